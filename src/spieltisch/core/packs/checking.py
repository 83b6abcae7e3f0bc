"""Turn a pack's unchecked data into a whole pack, or report all its issues at once."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from spieltisch.core import messages
from spieltisch.core.bounds import DEEPEST_PACK, MOST_IN_PACK, MOST_IN_STORED_PACK, check_bounds
from spieltisch.core.errors import BadPack, KeyPath, ValidationIssue, nearest, strip_controls
from spieltisch.core.packs.merging import merge_with_builtin, with_key_suggestions
from spieltisch.core.packs.model import MOST_LISTED, Part, check_game_and_format
from spieltisch.core.packs.normalizing import normalized
from spieltisch.core.packs.parsing import nested_too_deeply
from spieltisch.core.packs.shapes import Shape, shape_of
from spieltisch.core.packs.validation import MOST_EXPLAINED, issues_in

if TYPE_CHECKING:
    from spieltisch.core.box import Box


def whole_pack(box: Box, data: Mapping[str, Any], what: str, stored: bool = False) -> dict[str, Any]:
    """Normalize a pack, merge it with the pack it extends, and validate it. Raises `BadPack`.

    The pack of a `stored` game is read leniently: what an earlier release accepted keeps its meaning.
    """
    what = strip_controls(what)
    check_game_and_format(box.name, data, what)
    check_pack_bounds(data, what, stored)
    schema = box.pack_schema()
    shape = shape_of(schema)
    issues: list[ValidationIssue] = []
    whole: dict[str, Any] = normalized(shape, data, [] if stored else issues)
    if "extends" in whole and stored:
        raise BadPack(messages.STORED_EXTENDS(what=what))
    if "extends" in whole:
        whole = merge_with_builtin(shape, box.builtin_data(), whole, issues)
    elif "remove" in whole:
        issues.append(ValidationIssue(("remove",), messages.REMOVES_ALONE()))
    more = 0
    try:
        schema.model_validate(whole)
    except ValidationError as failure:
        found, more = issues_in(schema, failure, MOST_LISTED)
        issues += found
        if not more and failure.error_count() <= MOST_EXPLAINED:
            issues += _hidden_issues(shape, whole, issues)
    except RecursionError:
        raise nested_too_deeply(what) from None
    if issues:
        issues = list(dict.fromkeys(issues))
        if "extends" in whole:
            issues = list(with_key_suggestions(box.builtin_data(), issues))
        elif sum(key not in whole for key in box.builtin_data()) > 1:
            issues.insert(0, ValidationIssue((), messages.NEEDS_EXTENDS()))
        listed = issues[:MOST_LISTED]
        raise BadPack.listing(what, listed, more + len(issues) - len(listed))
    return {key: value for key, value in whole.items() if key not in ("extends", "remove")}


def check_pack_bounds(data: Mapping[str, Any], what: str, stored: bool = False) -> None:
    check_bounds(data, MOST_IN_STORED_PACK if stored else MOST_IN_PACK, BadPack, what, DEEPEST_PACK)


class _Unusable(Exception):
    """A value is invalid, and nothing can take its place."""


def _hidden_issues(
    shape: Shape, whole: dict[str, Any], known: list[ValidationIssue]
) -> list[ValidationIssue]:
    """Find the issues that validation missed because it skips the checks of a part with an invalid value.

    The checks run on copies of the parts that lack the invalid values. A check that needs such a value stops
    there, so it never reports on a guess.
    """
    invalid = {issue.path for issue in known}
    ancestors = {path[:end] for path in invalid for end in range(len(path))}
    found: list[ValidationIssue] = []

    def salvage(shape: Shape, value: Any, path: KeyPath) -> Any:
        if shape.model and (path in invalid or not isinstance(value, dict)):
            return _unvalidated_part(shape, {})
        if path in invalid:
            raise _Unusable
        if path not in ancestors:
            try:
                return shape.adapter.validate_python(value)
            except ValidationError:
                raise _Unusable from None
        if shape.model:
            return salvage_part(shape, value, path)
        if isinstance(value, dict):
            return {str(key): salvage(shape.inside(key), item, (*path, key)) for key, item in value.items()}
        if not isinstance(value, list) or (*path, len(value)) in invalid:
            raise _Unusable
        return tuple(salvage(shape.inside(at), item, (*path, at)) for at, item in enumerate(value))

    def salvage_part(shape: Shape, table: dict[str, Any], path: KeyPath) -> Any:
        assert shape.model
        misspelt = {nearest(key, shape.fields) for key in table if key not in shape.fields}
        values = {}
        for name, field in shape.model.model_fields.items():
            if name in table:
                with suppress(_Unusable):
                    values[name] = salvage(shape.inside(name), table[name], (*path, name))
            elif not (field.is_required() or name in misspelt or (path and None in misspelt)):
                values[name] = field.get_default(call_default_factory=True)
        built = _unvalidated_part(shape, values, set(table) & set(values))
        for check in built.checks() if isinstance(built, Part) else ():
            with suppress(AttributeError):
                for issue in islice(check(built), MOST_LISTED):
                    found.append(ValidationIssue(path + issue.path, issue.text))
        return built

    salvage_part(shape, whole, ())
    return found


def _unvalidated_part(shape: Shape, values: dict[str, Any], given: set[str] | None = None) -> Any:
    assert shape.model
    built = shape.model.model_construct(given or set())
    vars(built).clear()
    vars(built).update(values)
    return built
