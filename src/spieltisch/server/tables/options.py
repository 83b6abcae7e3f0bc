"""The options of a table that do not belong to its game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TableOptions:
    """They are fixed when the table is made, and a rematch keeps them."""

    auto_moves: bool = False
    """Whether the table also makes the moves that `Box.automatic_move` names."""
    hold_last_move: bool = False
    """Whether a person's move that ends the game waits for a hold, in which it can be undone."""


DEFAULT_OPTIONS = TableOptions()
