"""What a table with real dice and cards waits for, and the moves that are the table's and not the game's."""

from typing import Literal, NamedTuple

from spieltisch.core.real_table import deck_of, key_of

SERVER_DRAWS = "table draw"
SERVER_SETS_UP = "table set-up"
FACE_DOWN = "table face-down"
DONE = "table done"
NAME = "table name "
"""The key of a card follows it."""

Kind = Literal["chance", "bot", "name", "end", "move"]
"""An outcome; word that a bot's move is carried out; a card that is turned up; word that the game may end;
or a person's decision."""


class Request(NamedTuple):
    kind: Kind
    seat: int | None
    """Who draws face down, has moved, holds the card or is to move. Otherwise None."""
    answers: tuple[str, ...]
    cards: tuple[str, ...] = ()
    """Those that the seat may name."""

    @property
    def moves(self) -> tuple[str, ...]:
        """All that may be sent now."""
        return (*self.answers, *map(naming, self.cards))

    def card_named(self, move: str) -> str:
        """The card of a move that names one. One that is not on offer is taken to be of the same deck."""
        unknown = f"{deck_of(self.cards[0])} {key_of(move)}" if self.cards else ""
        return next((card for card in self.cards if naming(card) == move), unknown)


def naming(card: str) -> str:
    return NAME + key_of(card)
