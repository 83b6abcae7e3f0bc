"""What a table with real dice and cards waits for, and the moves that are the table's and not the game's."""

from typing import Literal, NamedTuple

SERVER_DRAWS = "table draw"
SERVER_SETS_UP = "table set-up"
FACE_DOWN = "table face-down"
DONE = "table done"
NAME = "table name "
"""The key of a card follows it."""


class Request(NamedTuple):
    kind: Literal["chance", "bot", "name", "move"]
    """An outcome; word that a bot's move is carried out; a card that is turned up; or a person's decision."""
    seat: int | None
    """Who draws face down, has moved, holds the card or is to move. None for an open roll or draw."""
    moves: tuple[str, ...]
    """All that may be sent now."""
