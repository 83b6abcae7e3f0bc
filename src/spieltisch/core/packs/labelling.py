"""Tell a user's pack from the built-in one, by its name and by the sources of its components."""

import copy
import functools
import operator
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

from spieltisch.core import messages
from spieltisch.core.box import Box
from spieltisch.core.errors import KeyPath, ValidationIssue
from spieltisch.core.packs.components import components
from spieltisch.core.packs.merging import own_values
from spieltisch.core.packs.model import LONGEST_LABEL
from spieltisch.core.packs.released import as_released


def labelled(box: Box, whole: Mapping[str, Any], file_name: str = "") -> dict[str, Any]:
    """A copy of a whole pack in which nothing that its user has changed passes for built in.

    A changed component that still has its built-in source becomes `owner`. A pack with a blank name, or a
    changed one with the built-in name, is called after its file. Packs of earlier releases count as built in.
    """
    pack, known = copy.deepcopy(dict(whole)), _builtin_components(box)
    for path, source, values in _described(box, whole):
        if (originals := known.get((path, source))) and values not in originals:
            functools.reduce(operator.getitem, path, pack)["source"] = "owner"  # type: ignore[arg-type]
    builtin = _builtin_packs(box)
    if not pack["name"].strip() or (pack["name"] == builtin[0]["name"] and pack not in builtin):
        stem = PurePosixPath(file_name).stem.strip()[:LONGEST_LABEL].strip()
        pack["name"] = (
            stem if stem not in ("", box.name, builtin[0]["name"]) else f"{builtin[0]['name']} (edited)"
        )
    return pack


def blank_names(value: object, path: KeyPath = ()) -> Iterator[ValidationIssue]:
    """The names in unchecked data that are only spaces. The schema takes them, so that old packs open."""
    if isinstance(value, str) and "name" in path[-2:] and value.isspace():
        yield ValidationIssue(path, messages.BLANK_NAME())
    elif isinstance(value, (dict, list)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from blank_names(item, (*path, key))


@functools.cache
def _builtin_packs(box: Box) -> list[dict[str, Any]]:
    return [box.builtin_data(), *as_released(box, None)]


@functools.cache
def _builtin_components(box: Box) -> dict[tuple[KeyPath, str], list[dict[str, Any]]]:
    """By path and source, the values that a component has had in any release."""
    known: dict[tuple[KeyPath, str], list[dict[str, Any]]] = {}
    for pack in _builtin_packs(box):
        for path, source, values in _described(box, pack):
            known.setdefault((path, source), []).append(values)
    return known


def _described(box: Box, whole: Mapping[str, Any]) -> Iterator[tuple[KeyPath, str, dict[str, Any]]]:
    """Each component's path, source and own values. To spell out a default changes nothing."""
    for path, component in components(box, whole):
        yield path, component.source, own_values(component.model_dump(mode="json", exclude_defaults=True))
