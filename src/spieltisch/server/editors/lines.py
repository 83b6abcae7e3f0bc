"""Read a line of the notation as it is typed: its values, its mistakes, how it can go on, and its face."""

import functools
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from spieltisch.core.box import Box
from spieltisch.core.editor import ComponentEditor, Place
from spieltisch.core.forms import ORIGIN, PICTURE
from spieltisch.core.notation import Notation

LONGEST_LINE = 4000
LARGEST_REQUEST = 100_000
MOST_COMPLETIONS = 60
MOST_REFERENCES = 500

Text = Annotated[str, Field(max_length=80)]


class Reference(BaseModel):
    """A component to which a line may refer."""

    name: Annotated[dict[Text, Text], Field(max_length=2)] = {}


class Line(BaseModel):
    place: Annotated[tuple[Text | int, ...], Field(max_length=8)]
    text: Annotated[str, Field(max_length=LONGEST_LINE)]
    caret: Annotated[int, Field(ge=0)] = 0
    given: Annotated[dict[Text, Any], Field(max_length=40)] = {}
    pack: Annotated[
        dict[Text, Annotated[dict[Text, Reference], Field(max_length=MOST_REFERENCES)]], Field(max_length=8)
    ] = {}
    drawn: bool = False


def read_line(
    box: Box, editor: ComponentEditor, notation: Notation, line: Line, language: str
) -> dict[str, Any]:
    """Positions count code points. A mistake is `missing` if it is only that the line lacks a field."""
    pack = line.model_dump(include={"pack"})["pack"]
    value, mistakes = notation.read(line.place, line.text, line.given, pack)
    completions = notation.complete(line.place, line.text[: line.caret], language, line.given, pack)
    return {
        "value": value,
        "mistakes": [
            {
                "start": each.start,
                "end": each.end,
                "text": each.message.said_in(language),
                "guess": each.guess,
                "missing": each.start == each.end and len(each.path) == 1,
            }
            for each in mistakes
        ],
        "completions": [each._asdict() for each in completions[:MOST_COMPLETIONS]],
        "face": _face(box, editor, notation, line.place, value, language) if line.drawn else None,
    }


def _face(
    box: Box, editor: ComponentEditor, notation: Notation, place: Place, value: dict[str, Any], language: str
) -> dict[str, Any] | None:
    """The component among the built-in ones. What it still lacks is filled in, so that icons show early."""
    blanks: dict[str, Any] = {"name": {"en": "…"}} if "name" in notation.fields(place) else {}
    sample = notation.sample(place)
    for key, field in notation.fields(place).items():
        if field.required and key not in blanks:
            zero = field.node.kind == "number" and field.node.low == 0
            blanks[key] = 0 if zero else sample[key]
    model = notation.model(place)
    source = {ORIGIN: "owner"} if ORIGIN in sample else {}
    try:
        part = model.model_validate(notation.completed(place, blanks | value) | source)
        draw = editor.faces(_with_part(_builtin(box), place, part), language)
        face = draw(notation.section_of(place).name, place)
    except (ValidationError, LookupError):
        return None
    return {"text": face.text, "small": face.small, "large": face.large}


def _with_part(whole: Any, place: Place, part: BaseModel) -> Any:
    if not place:
        return part
    key, rest = place[0], place[1:]
    if isinstance(whole, BaseModel):
        return whole.model_copy(update={str(key): _with_part(getattr(whole, str(key)), rest, part)})
    if isinstance(whole, dict):
        return whole | {key: _with_part(whole[key], rest, part) if rest else part}
    return tuple(_with_part(each, rest, part) if at == key else each for at, each in enumerate(whole))


@functools.cache
def _builtin(box: Box) -> Any:
    return box.checked_pack(box.builtin_data())


def write_line(notation: Notation, line: Line, language: str) -> dict[str, Any]:
    """The line of the component in `given`, without its picture. An invalid component has none."""
    model = notation.model(line.place)
    try:
        valid = model.model_validate(notation.completed(line.place, line.given))
    except (ValidationError, RecursionError):
        return {"text": None}
    data = valid.model_dump(mode="json", exclude_unset=True, exclude={PICTURE})
    return {"text": notation.write(line.place, data, language)}


def list_words(notation: Notation, section: str, language: str) -> dict[str, Any]:
    return {"words": [each._asdict() for each in notation.words(language, section)]}
