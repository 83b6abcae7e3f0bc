"""The faces of a draft's components. A mistake in one of them leaves the others drawable."""

import copy
import functools
import operator
from collections.abc import Iterator
from typing import Any

from pydantic import TypeAdapter, ValidationError

from spieltisch.core.box import Box
from spieltisch.core.editor import EACH, ComponentEditor, Place
from spieltisch.server.errors import BadRequest

MOST_THINGS = 3000


def previews(
    box: Box, editor: ComponentEditor, data: dict[str, Any], language: str, only: str | None
) -> dict[str, Any]:
    """By address, the small faces of all things that can be drawn, or both faces of `only` one."""
    things = _things(editor, data)
    if len(things) > MOST_THINGS:
        raise BadRequest(f"The draft has {len(things)} components, and the editor draws up to {MOST_THINGS}.")
    pack, broken = _mended(box, editor, data, things)
    draw, drawn = editor.faces(pack, language), {}
    for place, section in things.items():
        address = "/".join(map(str, place))
        if place in broken or only not in (None, address):
            continue
        try:
            face = draw(section, place)
        except (LookupError, RecursionError):
            continue
        drawn[address] = {"name": face.name, "text": face.text, "small": face.small}
        if only:
            drawn[address]["large"] = face.large
    return drawn


def _things(editor: ComponentEditor, data: dict[str, Any]) -> dict[Place, str]:
    """The section of each place."""
    return {
        place: section.name
        for section in editor.sections
        for pattern in section.places
        for place in _matching(data, pattern)
    }


def _matching(value: object, pattern: Place) -> Iterator[Place]:
    if not pattern:
        yield ()
    elif isinstance(value, (dict, list)):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if pattern[0] in (EACH, key):
                yield from ((key, *rest) for rest in _matching(inner, pattern[1:]))


def _mended(
    box: Box, editor: ComponentEditor, data: dict[str, Any], things: dict[Place, str]
) -> tuple[Any, set[Place]]:
    """A pack in which built-in things stand in for the broken ones, and the places of those."""
    builtin = box.builtin_data()
    originals = _things(editor, builtin)
    samples = {section: place for place, section in originals.items()}
    parts, broken = {}, set[Place]()
    for key, adapter in _adapters(box).items():
        if key not in builtin:
            continue
        while key not in parts:
            try:
                parts[key] = adapter.validate_python(data.get(key))
            except ValidationError as failure:
                faulty = {_holder((key, *error["loc"]), things) for error in failure.errors()}
                if () in faulty or faulty & broken:
                    broken |= {place for place in things if place[0] == key}
                    parts[key] = adapter.validate_python(builtin[key])
                    break
                broken |= faulty
                for place in sorted(faulty, key=len, reverse=True):
                    sample = place if place in originals else samples[things[place]]
                    _replace(data, place, _at(builtin, sample), things)
    return box.pack_schema().model_construct(**parts), broken


def _holder(path: Place, things: dict[Place, str]) -> Place:
    return next((path[:size] for size in range(len(path), 0, -1) if path[:size] in things), ())


def _replace(data: dict[str, Any], place: Place, sample: dict[str, Any], things: dict[Place, str]) -> None:
    """The things within it stay as they are."""
    size, old = len(place), _at(data, place)
    within = {other[size] for other in things if len(other) > size and other[:size] == place}
    _at(data, place[:-1])[place[-1]] = copy.deepcopy(sample) | {key: old[key] for key in within}


def _at(data: Any, place: Place) -> Any:
    return functools.reduce(operator.getitem, place, data)


@functools.cache
def _adapters(box: Box) -> dict[str, TypeAdapter[Any]]:
    """One for each part of the pack, since the pack's own would also ask whether they fit together."""
    fields = box.pack_schema().model_fields
    return {key: TypeAdapter(field.rebuild_annotation()) for key, field in fields.items()}
