"""The request and response models that all features share."""

from typing import Any

from pydantic import BeforeValidator, ConfigDict
from typing_extensions import TypedDict

from spieltisch.core.schema import Schema, checked
from spieltisch.server.errors import MalformedRequest


class Problem(TypedDict):
    detail: str


REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Refused. Nothing has changed."},
    503: {"model": Problem, "description": "The database cannot be used. Nothing has changed."},
}


class Health(TypedDict):
    status: str
    version: str


class RequestBody(Schema):
    """The base class of the models of request bodies."""

    # FastAPI prints warnings for a model that is built only on its first use.
    model_config = ConfigDict(defer_build=False)


def validated_as(model: type[Schema]) -> BeforeValidator:
    """Validate a body before FastAPI does, so that errors have the core's messages and suggestions."""

    def check(data: object) -> Schema:
        if isinstance(data, bytes):
            raise MalformedRequest("Send the body as JSON, with the header `Content-Type: application/json`.")
        return checked(model, data, MalformedRequest, "The request")

    return BeforeValidator(check)
