"""How long the server waits, in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    hold: float = 3.0
    """How long undo stays open after a person's turn, at a table with `hold`."""
    pace: float = 0.8
    """The time between the visible steps of bots, at a table with `hold`. It shrinks in a long turn."""
    thinking: float | None = None
    """A searching bot's time for a decision. `None` means each level's default."""
    overrun: float = 10.0
    """After this long a bot is stopped, and a random legal move is made for it."""
    loading: float = 300.0
    """How long the factory of a user's own agent may take."""
    turn: float = 1.6
    """A built-in bot's thinking time for a whole turn. The late decisions of a long turn get less."""


DEFAULT_TIMING = Timing()
