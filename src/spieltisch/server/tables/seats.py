"""Who sits at a table."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Seat:
    """A person or a bot. A seat that was handed over to a bot keeps its person's name and token."""

    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None
    hold: bool | None = None
    """Whether this person's turns are held. None leaves it to the table's setting."""

    def holds(self, table_hold: bool) -> bool:
        return table_hold if self.hold is None else self.hold

    def as_json(self) -> dict[str, str | None]:
        return {"bot": self.bot} if self.bot else {"name": self.name}


def plays_alone(seats: Sequence[Seat]) -> bool:
    """Whether the table began with exactly one person. Such a table gives hints by default."""
    return sum(seat.token_hash is not None for seat in seats) == 1
