"""Normalize the letter case and the types in a pack's data, so that it can be merged and compared."""

import functools
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import AfterValidator, BeforeValidator, TypeAdapter, ValidationError

from spieltisch.core import messages
from spieltisch.core.errors import KeyPath, ValidationIssue, quoted
from spieltisch.core.packs.shapes import Shape


def normalized(shape: Shape, value: Any, mistakes: list[ValidationIssue], path: KeyPath = ()) -> Any:
    """Return a copy with keys and keywords in their normal case. Invalid values are left for validation.

    Ambiguities that validation would accept, such as `true` for a number, are appended to `mistakes`.
    """
    if isinstance(value, Mapping):
        table: dict[Any, Any] = {}
        typed: dict[Any, Any] = {}
        for key, item in value.items():
            name = normalized_key(shape, key)
            if name in typed:
                duplicate = messages.SAME_KEY(one=quoted(typed[name]), other=quoted(key))
                mistakes.append(ValidationIssue((*path, name), duplicate))
            typed[name] = key
            if not (item is None and _is_optional(shape, name)):
                table[name] = normalized(shape.inside(name), item, mistakes, (*path, name))
        return table
    if isinstance(value, (list, tuple)):
        return [normalized(shape.inside(at), item, mistakes, (*path, at)) for at, item in enumerate(value)]
    if shape.kind is int and isinstance(value, bool):
        mistakes.append(ValidationIssue(path, messages.TRUTH_FOR_NUMBER(value=str(value).lower())))
    if shape.kind is str and isinstance(value, str):
        return _normalize_text(shape, value)
    if shape.kind in (int, bool) and type(value) is not shape.kind:
        with suppress(ValidationError):
            # By its plain type, since a choice of numbers takes no text.
            return _adapter(shape.kind).validate_python(value)
    return value


@functools.cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def normalized_key(shape: Shape, key: Any) -> Any:
    if not isinstance(key, str):
        return key
    if shape.key:
        return _normalize_text(shape.key, key)
    return name if (name := key.strip().lower()) in shape.fields else key


def _is_optional(shape: Shape, name: Any) -> bool:
    """Whether the key defaults to `None`. JSON can say `null` for it where TOML leaves it out."""
    field = shape.model.model_fields.get(name) if shape.model else None
    return field is not None and field.default is None


def _normalize_text(shape: Shape, text: str) -> str:
    for word in shape.words:
        if word.lower() == text.strip().lower():
            return str(word)
    for mark in shape.marks:
        if isinstance(mark, (BeforeValidator, AfterValidator)):
            clean: Any = mark.func
            with suppress(ValueError):
                text = clean(text)
    return text
