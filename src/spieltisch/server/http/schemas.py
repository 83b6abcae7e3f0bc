"""The shapes of answers, as the OpenAPI description gives them."""

from pydantic import BeforeValidator, ConfigDict
from typing_extensions import TypedDict

from spieltisch.core.schema import Schema, checked
from spieltisch.server.errors import BadRequest


class Problem(TypedDict):
    detail: str


class Health(TypedDict):
    status: str
    version: str


class Sent(Schema):
    # FastAPI prints warnings for a model that is built only on its first use.
    model_config = ConfigDict(defer_build=False)


def plainly(model: type[Schema]) -> BeforeValidator:
    """Check a body with the core's messages, which name the way out, before FastAPI does."""

    def check(data: object) -> Schema:
        if isinstance(data, bytes):
            raise BadRequest("Send the body as JSON, with the header `Content-Type: application/json`.")
        return checked(model, data, BadRequest, "The request")

    return BeforeValidator(check)
