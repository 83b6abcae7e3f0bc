"""Draw the faces of a draft's components. An invalid component does not keep the others from being drawn."""

import copy
import functools
import operator
from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter, ValidationError

from spieltisch.core.box import Box
from spieltisch.core.editor import ComponentEditor, Face, Place
from spieltisch.core.packs.validation import MOST_EXPLAINED
from spieltisch.server.editors import messages
from spieltisch.server.errors import BadRequest

MOST_COMPONENTS = 3000


def previews(
    box: Box, editor: ComponentEditor, data: dict[str, Any], language: str, only: str | None
) -> dict[str, Any]:
    """The small faces of all valid components, by their path in the pack.

    With `only`, both faces of that one.
    """
    components = _components(editor, data)
    if len(components) > MOST_COMPONENTS:
        raise BadRequest(messages.MANY_COMPONENTS(count=len(components), most=MOST_COMPONENTS))
    draw, drawn = drawer(box, editor, data, language), {}
    for place in components:
        address = "/".join(map(str, place))
        if only not in (None, address) or (face := draw(place)) is None:
            continue
        drawn[address] = {"name": face.name, "text": face.text, "small": face.small}
        if only:
            drawn[address]["large"] = face.large
    return drawn


def drawer(
    box: Box, editor: ComponentEditor, data: dict[str, Any], language: str
) -> Callable[[Place], Face | None]:
    """A function that draws the component at a place, if it is valid. `data` may get changed."""
    components = _components(editor, data)
    pack, broken = _repaired_pack(box, editor, data, components)
    faces = editor.faces(pack, language)

    def draw(place: Place) -> Face | None:
        try:
            return None if place in broken else faces(components[place], place)
        except (LookupError, RecursionError):
            return None

    return draw


def _components(editor: ComponentEditor, data: dict[str, Any]) -> dict[Place, str]:
    """The path of each component in the pack's data, with the name of its section in the editor."""
    return {place: section.name for section in editor.sections for place in section.places_in(data)}


def _repaired_pack(
    box: Box, editor: ComponentEditor, data: dict[str, Any], components: dict[Place, str]
) -> tuple[Any, set[Place]]:
    """A pack in which built-in components replace the invalid ones, and the paths of the replaced ones."""
    builtin = box.builtin_data()
    originals = _components(editor, builtin)
    samples = {section: place for place, section in originals.items()}
    parts, broken = {}, set[Place]()
    for key, adapter in _adapters(box).items():
        if key not in builtin:
            continue
        while key not in parts:
            try:
                parts[key] = adapter.validate_python(data.get(key))
            except ValidationError as failure:
                errors = failure.errors() if failure.error_count() <= MOST_EXPLAINED else []
                faulty = {_enclosing_component((key, *error["loc"]), components) for error in errors}
                if not faulty or () in faulty or faulty & broken:
                    broken |= {place for place in components if place[0] == key}
                    parts[key] = adapter.validate_python(builtin[key])
                    break
                broken |= faulty
                for place in sorted(faulty, key=len, reverse=True):
                    sample = place if place in originals else samples[components[place]]
                    _replace(data, place, value_at(builtin, sample), components)
    return box.pack_schema().model_construct(**parts), broken


def _enclosing_component(path: Place, components: dict[Place, str]) -> Place:
    return next((path[:size] for size in range(len(path), 0, -1) if path[:size] in components), ())


def _replace(
    data: dict[str, Any], place: Place, sample: dict[str, Any], components: dict[Place, str]
) -> None:
    """Replace the component at `place` by a copy of `sample`, but keep the components nested in it."""
    size, old = len(place), value_at(data, place)
    within = {other[size] for other in components if len(other) > size and other[:size] == place}
    value_at(data, place[:-1])[place[-1]] = copy.deepcopy(sample) | {key: old[key] for key in within}


def value_at(data: Any, place: Place) -> Any:
    return functools.reduce(operator.getitem, place, data)


@functools.cache
def _adapters(box: Box) -> dict[str, TypeAdapter[Any]]:
    """A validator for each top-level key of the pack.

    The whole pack's would also check references between them.
    """
    fields = box.pack_schema().model_fields
    return {key: TypeAdapter(field.rebuild_annotation()) for key, field in fields.items()}
