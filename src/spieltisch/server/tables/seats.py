"""Who sits at a table, and the tokens that prove it."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Seat:
    """A seat that was handed to a bot keeps its person's name and token."""

    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None

    def as_json(self) -> dict[str, str | None]:
        return {"bot": self.bot} if self.bot else {"name": self.name}


def plays_alone(seats: Sequence[Seat]) -> bool:
    """Whether the table began with one person. Only then does it give hints unless told otherwise."""
    return sum(seat.token_hash is not None for seat in seats) == 1
