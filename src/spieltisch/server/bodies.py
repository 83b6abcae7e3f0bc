"""The bodies of requests."""

import unicodedata
from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    field_validator,
    model_validator,
)

from spieltisch.bots import bot
from spieltisch.core.schema import Schema, checked
from spieltisch.server.errors import BadRequest

LONGEST_NAME = 60
MOST_SEATS = 16
MOST_MOVES = 200


class Sent(Schema):
    # FastAPI prints warnings for a model that is built only on its first use.
    model_config = ConfigDict(defer_build=False)


class SeatWanted(Sent):
    name: Annotated[str, Field(max_length=LONGEST_NAME)] | None = None
    screen: Annotated[str, Field(max_length=LONGEST_NAME, coerce_numbers_to_str=True)] | None = None
    bot: str | None = None

    @field_validator("name")
    @classmethod
    def _readable(cls, name: str | None) -> str | None:
        if name is None:
            return None
        name = " ".join(name.split())
        if not name:
            raise ValueError("a name cannot be empty.")
        if any(unicodedata.category(letter) == "Cc" for letter in name):
            raise ValueError("a name cannot hold control characters.")
        return name

    @field_validator("bot")
    @classmethod
    def _known(cls, level: str | None) -> str | None:
        return None if level is None else bot(level).name

    @model_validator(mode="after")
    def _person_or_bot(self) -> Self:
        if (self.name is None) == (self.bot is None):
            raise ValueError("a seat has either a `name` or a `bot`.")
        if self.bot is not None and self.screen is not None:
            raise ValueError("a bot has no `screen`.")
        return self


class TableWanted(Sent):
    game: str
    options: dict[str, Any] = Field(default_factory=dict)
    seats: Annotated[list[SeatWanted], Field(max_length=MOST_SEATS)]
    hold: StrictBool = False
    shuffle: StrictBool = False


class AtVersion(Sent):
    version: StrictInt


class Choice(AtVersion):
    move: str | None = None
    moves: Annotated[list[str], Field(min_length=1, max_length=MOST_MOVES)] | None = None

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.move is None) == (self.moves is None):
            raise ValueError("give either `move` or `moves`.")
        return self

    @property
    def texts(self) -> list[str]:
        return self.moves or [self.move or ""]


class HoldSetting(Sent):
    hold: StrictBool


class HandOver(Sent):
    bot: str

    @field_validator("bot")
    @classmethod
    def _known(cls, level: str) -> str:
        return bot(level).name


class Greeting(Sent):
    token: str | None = None


def plainly(model: type[Schema]) -> BeforeValidator:
    """Check a body with the core's messages, which name the way out, before FastAPI does."""

    def check(data: object) -> Schema:
        if isinstance(data, bytes):
            raise BadRequest("Send the body as JSON, with the header `Content-Type: application/json`.")
        return checked(model, data, BadRequest, "The request")

    return BeforeValidator(check)
