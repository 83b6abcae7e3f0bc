"""Merge an extending pack with the built-in one."""

import copy
from collections.abc import Iterator
from typing import Any

from spieltisch.core import messages
from spieltisch.core.errors import KeyPath, ValidationIssue, did_you_mean, dotted_path, nearest, quoted
from spieltisch.core.i18n import Message, joined
from spieltisch.core.packs.model import Component
from spieltisch.core.packs.normalizing import normalized_key
from spieltisch.core.packs.shapes import Shape

MOST_SUGGESTIONS = 50


def merge_with_builtin(
    shape: Shape, builtin: dict[str, Any], changes: dict[str, Any], mistakes: list[ValidationIssue]
) -> dict[str, Any]:
    """Apply `changes` to a copy of the built-in pack, and append any issues to `mistakes`.

    Removals come first, so a component that is removed and given again is replaced outright.
    """
    whole = copy.deepcopy(builtin)
    removals = changes.get("remove")
    for at, name in enumerate(removals if isinstance(removals, list) else ()):
        if isinstance(name, str) and (cause := _remove(shape, builtin, whole, name, mistakes)):
            mistakes.append(ValidationIssue(("remove", at), cause))
    _merge(whole, copy.deepcopy(changes))
    # Inner components come first: `own_values` knows them by their source.
    for path, inner, value in reversed(list(shape.walk(whole))):
        is_component = inner.model and issubclass(inner.model, Component) and isinstance(value, dict)
        if not is_component or "source" in _table_at(changes, path):
            continue
        if "source" not in value or own_values(value) != own_values(_table_at(builtin, path)):
            value["source"] = "owner"
    return whole


def with_key_suggestions(
    builtin: dict[str, Any], mistakes: list[ValidationIssue]
) -> Iterator[ValidationIssue]:
    """Add "did you mean" to the issues of a component whose key may be misspelt.

    Such a component counts as a new one, so it shows up as missing its required keys.
    """
    asked: set[KeyPath] = set()
    for path, text in mistakes:
        fresh = len(path) > 2 and path[:-1] not in asked and len(asked) < MOST_SUGGESTIONS
        if fresh and isinstance(text, Message) and text.template == messages.MISSING_KEY:
            asked.add(path[:-1])
            key, known = path[-2], _table_at(builtin, path[:-2])
            if key not in known and (guess := nearest(key, known)):
                text = joined(
                    text, joined(messages.COUNTS_AS_NEW(name=quoted(key)), messages.DID_YOU_MEAN(guess=guess))
                )
        yield ValidationIssue(path, text)


def own_values(component: dict[str, Any]) -> dict[str, Any]:
    """A component's values without its `source`, and without the components inside it."""
    return {key: value for key, value in component.items() if key != "source" and not _has_source(value)}


def _has_source(value: Any) -> bool:
    if isinstance(value, dict):
        return "source" in value or any(map(_has_source, value.values()))
    return isinstance(value, list) and any(map(_has_source, value))


def _merge(table: dict[str, Any], changes: dict[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            _merge(table[key], value)
        else:
            table[key] = value


def _remove(
    shape: Shape, builtin: dict[str, Any], whole: dict[str, Any], name: str, issues: list[ValidationIssue]
) -> str:
    """Remove the dotted path `name` from `whole`. Return why that failed, or an empty string."""
    path: KeyPath = ()
    for part in name.split("."):
        table, key = _table_at(builtin, path), normalized_key(shape.at(path), part)
        if key not in table:
            lacks = messages.NOT_BUILT_IN(name=quoted(name))
            if not table:
                return joined(lacks, messages.GIVE_ANEW(path=dotted_path(path)))
            if section := next((each for each in builtin if name in _table_at(builtin, (each,))), None):
                return joined(lacks, messages.DID_YOU_MEAN(guess=f"{section}.{name}"))
            return joined(lacks, did_you_mean(part, table)) if len(issues) < MOST_SUGGESTIONS else lacks
        path = (*path, key)
    _table_at(whole, path[:-1]).pop(str(path[-1]), None)
    return ""


def _table_at(data: Any, path: KeyPath) -> dict[str, Any]:
    for key in path:
        try:
            data = data[key]
        except (LookupError, TypeError):
            return {}
    return data if isinstance(data, dict) else {}
