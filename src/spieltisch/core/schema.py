"""The base model for options, packs, positions and records, and validation with plain error messages."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from spieltisch.core import messages
from spieltisch.core.bounds import MOST_IN_RECORD, check_bounds
from spieltisch.core.errors import BadPack, Error, issue_summary
from spieltisch.core.i18n import Message
from spieltisch.core.packs.validation import issues_in

MOST_ISSUES = 50

Model = TypeVar("Model", bound=BaseModel)


class Schema(BaseModel):
    """A frozen model that refuses unknown keys, and accepts keys and keywords in any letter case."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _fold_case(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        keywords = _keywords(cls)
        folded: dict[Any, Any] = {}
        for key, value in data.items():
            name = key.strip().lower() if isinstance(key, str) else key
            if name not in keywords or name in folded:
                folded[key] = value
            else:
                folded[name] = _normalize_keywords(value, keywords[name]) if keywords[name] else value
        return folded


@functools.cache
def _keywords(model: type[BaseModel]) -> dict[str, dict[str, str]]:
    """For each key of a model, the keywords that its type allows, by their lower-case form."""
    return {
        field.alias or name: {
            word.lower(): word
            for part in _nested_types(field.annotation)
            if get_origin(part) is Literal
            for word in get_args(part)
            if isinstance(word, str)
        }
        for name, field in model.model_fields.items()
    }


def _nested_types(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _nested_types(argument)


def _normalize_keywords(value: Any, keywords: dict[str, str], depth: int = 2) -> Any:
    if isinstance(value, str):
        return keywords.get(value.strip().lower(), value)
    if depth and isinstance(value, (list, tuple)):
        return [_normalize_keywords(item, keywords, depth - 1) for item in value]
    if depth and isinstance(value, Mapping):
        return {_normalize_keywords(key, keywords, 0): item for key, item in value.items()}
    return value


def checked(
    model: type[Model], data: object, error: type[Error], what: str, most: int = MOST_IN_RECORD
) -> Model:
    """Validate `data` as the model, or raise `error` with every issue.

    `what` names the data at the start of the message, as in "The pack". The data may hold `most` values.
    """
    check_bounds(data, most, error, what)
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        issues, more = issues_in(model, failure, MOST_ISSUES)
    except RecursionError:
        detail = f"{what}: the data is nested too deeply."
        raise error((error.summary or messages.BAD_INPUT)().with_detail(detail)) from None
    if error is BadPack:
        raise BadPack.listing(what, issues, more)
    detail, first = issue_summary(what, issues, more), issues[0].text
    if isinstance(first, Message) and first.template.package != messages.BAD_INPUT.package:
        # A model's own check speaks to people. The core's complaints make sense only beside their keys.
        raise error(first.with_detail(detail))
    if isinstance(first, Message) or error.summary:
        raise error((error.summary or messages.BAD_INPUT)().with_detail(detail))
    raise error(detail)
