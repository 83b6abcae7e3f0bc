"""Who sits at a table, and the tokens that prove it."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

TOKEN_BYTES = 16


@dataclass(frozen=True)
class Seat:
    """A seat that was handed to a bot keeps its person's name and token."""

    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None

    def as_json(self) -> dict[str, str | None]:
        return {"bot": self.bot} if self.bot else {"name": self.name}


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def hashed(token: str) -> str:
    """A token is random and long, so it needs no salt and no slow hash."""
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()


def plays_alone(seats: Sequence[Seat]) -> bool:
    """Whether the table began with one person. Only then does it give hints unless told otherwise."""
    return sum(seat.token_hash is not None for seat in seats) == 1
