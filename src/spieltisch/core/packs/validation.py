"""Pydantic's errors in plain words."""

from collections.abc import Iterable, Iterator
from datetime import date, time

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from spieltisch.core import messages as say
from spieltisch.core.errors import Mistake, nearest, quoted, way_out
from spieltisch.core.packs.shapes import Shape, shape_of
from spieltisch.core.phrases import Phrase, joined

# By the type of the error. They take the `value`, and the limits by the names that Pydantic gives them.
COMPLAINTS = {
    "model_type": say.NO_TABLE,
    "dict_type": say.NO_TABLE,
    "tuple_type": say.NO_LIST,
    "list_type": say.NO_LIST,
    "int_type": say.NO_INTEGER,
    "int_parsing": say.NO_INTEGER,
    "int_from_float": say.NO_INTEGER,
    "string_type": say.NO_STRING,
    "bool_type": say.NO_BOOLEAN,
    "bool_parsing": say.NO_BOOLEAN,
    "greater_than_equal": say.TOO_LOW,
    "less_than_equal": say.TOO_HIGH,
    "string_too_long": say.LONG_TEXT,
    "too_short": say.FEW_ITEMS,
    "too_long": say.MANY_ITEMS,
}
# In TOML, a key that is added at the end of a file lands in the last table.
TOP_KEYS = ("extends", "remove")


class Flaws(ValueError):
    """What a validator raises for several mistakes. Their paths start at its model."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = tuple(mistakes)
        super().__init__(self.mistakes[0].text)


def mistakes_in(model: type[BaseModel], failure: ValidationError, most: int) -> tuple[list[Mistake], int]:
    """The first mistakes, and how many more there are."""
    shape, details = shape_of(model), failure.errors(include_url=False)
    first = details[:most]
    # Pydantic also calls a list short when its items fail, and misses a key that is only misspelt.
    around = {detail["loc"][:end] for detail in first for end in range(len(detail["loc"]))}
    meant = {
        (*detail["loc"][:-1], nearest(detail["loc"][-1], shape.at(detail["loc"][:-1]).fields))
        for detail in first
        if detail["type"] == "extra_forbidden"
    }
    mistakes = [
        mistake
        for detail in first
        if not (detail["type"] == "too_short" and detail["loc"] in around)
        and not (detail["type"] == "missing" and detail["loc"] in meant)
        for mistake in _described(shape, detail)
    ]
    return mistakes[:most], len(details) - len(first) + len(mistakes[most:])


def _described(shape: Shape, detail: ErrorDetails) -> Iterator[Mistake]:
    path = tuple(part for part in detail["loc"] if part != "[key]")
    value = detail["input"]
    shown = f"the date or time {value}" if isinstance(value, (date, time)) else quoted(value)
    context = detail.get("ctx", {})
    text: str
    match detail["type"]:
        case "extra_forbidden":
            astray = path[-1] in TOP_KEYS and path[-1] in shape.fields and int not in map(type, path)
            advice = say.BELONGS_AT_TOP() if astray else way_out(path[-1], shape.at(path[:-1]).fields)
            text = joined(say.UNKNOWN_KEY(key=quoted(path[-1])), advice)
        case "missing":
            text = say.MISSING_ITEM() if isinstance(path[-1], int) else say.MISSING_KEY(key=quoted(path[-1]))
        case "literal_error":
            words = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
            advice = way_out(value, ["true"] if words == ["True"] else words)
            text = joined(say.NOT_ALLOWED(value=shown), advice)
        case "value_error":
            error = context["error"]
            if isinstance(error, Flaws):
                yield from (Mistake(path + flaw.path, flaw.text) for flaw in error.mistakes)
                return
            text = next((each for each in error.args if isinstance(each, Phrase)), str(error))
        case "string_too_short" if context["min_length"] == 1:
            text = say.EMPTY_TEXT(value=shown)
        case "too_short" if context["min_length"] == 1:
            text = say.NO_ITEMS()
        case kind if kind in COMPLAINTS:
            text = COMPLAINTS[kind](value=shown, **context)
        case _:
            message = detail["msg"].replace("Input should", "should")
            text = f"{message[0].lower()}{message[1:]}, not {shown}."
    yield Mistake(path, text)
