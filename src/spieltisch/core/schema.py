"""Validation at the edges: one base for options, packs, positions and records, and plain messages."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from spieltisch.core.errors import Error, quoted, way_out

MOST_MISTAKES = 50

Model = TypeVar("Model", bound=BaseModel)


class Schema(BaseModel):
    """An unknown key is an error. Keys and keywords may be in any letter case."""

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
                folded[name] = _folded(value, keywords[name]) if keywords[name] else value
        return folded


@functools.cache
def _keywords(model: type[BaseModel]) -> dict[str, dict[str, str]]:
    """For each key of a model, the keywords that its type allows, by their lower-case form."""
    return {
        field.alias or name: {
            word.lower(): word
            for part in _parts(field.annotation)
            if get_origin(part) is Literal
            for word in get_args(part)
            if isinstance(word, str)
        }
        for name, field in model.model_fields.items()
    }


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)


def _folded(value: Any, keywords: dict[str, str], depth: int = 2) -> Any:
    if isinstance(value, str):
        return keywords.get(value.strip().lower(), value)
    if depth and isinstance(value, (list, tuple)):
        return [_folded(item, keywords, depth - 1) for item in value]
    if depth and isinstance(value, Mapping):
        return {_folded(key, keywords, 0): item for key, item in value.items()}
    return value


def checked(model: type[Model], data: object, error: type[Error], what: str) -> Model:
    """`data` as the model, or `error` with every mistake. `what` names the thing, as a sentence starts."""
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        details = failure.errors(include_url=False)
    except RecursionError:
        raise error(f"{what}: the data is nested too deeply.") from None
    mistakes = [_described(model, detail) for detail in details[:MOST_MISTAKES]]
    if len(details) > MOST_MISTAKES:
        mistakes.append(f"and {len(details) - MOST_MISTAKES} more")
    if len(mistakes) == 1:
        raise error(f"{what}: {mistakes[0]}")
    raise error(f"{what}: {len(details)} mistakes." + "".join(f"\n- {each}" for each in mistakes))


def _described(model: type[BaseModel], detail: ErrorDetails) -> str:
    path = [part for part in detail["loc"] if part != "[key]"]
    value = detail["input"]
    match detail["type"]:
        case "extra_forbidden":
            key = path.pop()
            text = f"unknown key {quoted(key)}. {way_out(key, _keywords(_model_at(model, path)))}"
        case "missing":
            text = f"{quoted(path.pop())} is missing."
        case "literal_error":
            words = detail["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
            text = f"{quoted(value)} is not allowed. {way_out(value, words)}"
        case "value_error":
            text = str(detail["ctx"]["error"])
        case "model_type" | "dict_type":
            text = f"expected keys with values, not {quoted(value)}."
        case "tuple_type" | "list_type":
            text = f"expected a list, not {quoted(value)}."
        case _:
            message = detail["msg"].replace("Input should", "should").replace(" after validation", "")
            counted = detail["type"] in ("too_long", "too_short")
            text = f"{message[0].lower()}{message[1:]}" + ("." if counted else f", not {quoted(value)}.")
    where = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{quoted(part)[1:-1]}" for part in path)
    return f"{where.lstrip('.')}: {text}" if where else text


def _model_at(model: type[BaseModel], path: list[int | str]) -> type[BaseModel]:
    """The model that a path of keys leads to. Indexes and components' names are passed over."""
    for part in path:
        for name, field in model.model_fields.items():
            if part == (field.alias or name):
                inner = (each for each in _parts(field.annotation) if type(each) is type(BaseModel))
                model = next(inner, model)
                break
    return model
