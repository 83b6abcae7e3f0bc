"""The options of a table that do not belong to its game."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class TableOptions:
    """They are fixed when the table is made. A rematch keeps all but `origin`, `follows` and the scores."""

    auto_moves: bool = False
    """Whether the table also makes the moves that `Box.automatic_move` names."""
    hold_last_move: bool = False
    """Whether a person's move that ends the game waits for a hold, in which it can be undone."""
    turn_seconds: int | None = None
    """How long a person may take for a turn. After that, a bot makes it."""
    listed: bool = False
    """Whether everyone on the server sees the table on the start page."""
    origin: Literal["new", "lesson", "played-on"] | None = "new"
    """None for a table from before this was stored."""
    follows: str | None = None
    """The id of the table whose rematch this is."""
    earlier_scores: tuple[tuple[int, ...], ...] | None = None
    """In a match: the scores of its earlier games, in the order of this table's seats."""
    chance: Literal["drawn", "entered"] = "drawn"
    """Whether the server rolls and draws, or people enter what their own dice and cards show."""


DEFAULT_OPTIONS = TableOptions()
