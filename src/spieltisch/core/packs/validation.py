"""Turn Pydantic's errors into validation issues in plain words."""

from collections.abc import Iterable, Iterator
from datetime import date, time

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from spieltisch.core import messages
from spieltisch.core.errors import ValidationIssue, did_you_mean, nearest, quoted
from spieltisch.core.i18n import Message, joined
from spieltisch.core.packs.shapes import Shape, shape_of

# The message for each type of error. Each takes the `value`, and the limits under Pydantic's names.
MESSAGES = {
    "model_type": messages.NO_TABLE,
    "dict_type": messages.NO_TABLE,
    "tuple_type": messages.NO_LIST,
    "list_type": messages.NO_LIST,
    "int_type": messages.NO_INTEGER,
    "int_parsing": messages.NO_INTEGER,
    "int_from_float": messages.NO_INTEGER,
    "string_type": messages.NO_STRING,
    "bool_type": messages.NO_BOOLEAN,
    "bool_parsing": messages.NO_BOOLEAN,
    "greater_than_equal": messages.TOO_LOW,
    "less_than_equal": messages.TOO_HIGH,
    "string_too_long": messages.LONG_TEXT,
    "too_short": messages.FEW_ITEMS,
    "too_long": messages.MANY_ITEMS,
}
# Pydantic hands out its errors only all at once, and each then takes over a kilobyte.
MOST_EXPLAINED = 20_000
# In TOML, a key that is added at the end of a file lands in the last table.
TOP_KEYS = ("extends", "remove")


class MultipleIssues(ValueError):
    """Raised by a validator to report several issues. Their paths are relative to its model."""

    def __init__(self, mistakes: Iterable[ValidationIssue]) -> None:
        self.mistakes = tuple(mistakes)
        super().__init__(self.mistakes[0].text)


def issues_in(
    model: type[BaseModel], failure: ValidationError, most: int
) -> tuple[list[ValidationIssue], int]:
    """Return at most `most` issues of a failed validation, and the number of those left out."""
    if failure.error_count() > MOST_EXPLAINED:
        return [ValidationIssue((), messages.COUNTLESS_MISTAKES(limit=MOST_EXPLAINED))], 0
    shape, details = shape_of(model), failure.errors(include_url=False)
    first = details[:most]
    # Pydantic also calls a list short when its items fail, and misses a key that is only misspelt.
    ancestors = {detail["loc"][:end] for detail in first for end in range(len(detail["loc"]))}
    misspelt = {
        (*detail["loc"][:-1], nearest(detail["loc"][-1], shape.at(detail["loc"][:-1]).fields))
        for detail in first
        if detail["type"] == "extra_forbidden"
    }
    issues = [
        issue
        for detail in first
        if not (detail["type"] == "too_short" and detail["loc"] in ancestors)
        and not (detail["type"] == "missing" and detail["loc"] in misspelt)
        for issue in _issues_for_error(shape, detail)
    ]
    return issues[:most], len(details) - len(first) + len(issues[most:])


def _issues_for_error(shape: Shape, detail: ErrorDetails) -> Iterator[ValidationIssue]:
    path = tuple(part for part in detail["loc"] if part != "[key]")
    value = detail["input"]
    shown = messages.DATE_OR_TIME(value=value) if isinstance(value, (date, time)) else quoted(value)
    context = detail.get("ctx", {})
    text: str
    match detail["type"]:
        case "extra_forbidden":
            misplaced = path[-1] in TOP_KEYS and path[-1] in shape.fields and int not in map(type, path)
            advice = (
                messages.BELONGS_AT_TOP() if misplaced else did_you_mean(path[-1], shape.at(path[:-1]).fields)
            )
            text = joined(messages.UNKNOWN_KEY(key=quoted(path[-1])), advice)
        case "missing":
            text = (
                messages.MISSING_ITEM()
                if isinstance(path[-1], int)
                else messages.MISSING_KEY(key=quoted(path[-1]))
            )
        case "literal_error":
            words = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
            advice = did_you_mean(value, ["true"] if words == ["True"] else words)
            text = joined(messages.NOT_ALLOWED(value=shown), advice)
        case "value_error":
            error = context["error"]
            if isinstance(error, MultipleIssues):
                yield from (ValidationIssue(path + issue.path, issue.text) for issue in error.mistakes)
                return
            text = next((each for each in error.args if isinstance(each, Message)), str(error))
        case "string_too_short" if context["min_length"] == 1:
            text = messages.EMPTY_TEXT(value=shown)
        case "too_short" if context["min_length"] == 1:
            text = messages.NO_ITEMS()
        case kind if kind in MESSAGES:
            text = MESSAGES[kind](value=shown, **context)
        case _:
            message = detail["msg"].replace("Input should", "should")
            text = messages.BAD_VALUE(value=shown).with_detail(
                f"{message[0].lower()}{message[1:]}, not {shown}."
            )
    yield ValidationIssue(path, text)
