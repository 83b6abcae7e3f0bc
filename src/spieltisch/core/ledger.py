"""A ledger counts, for the balance report, which components one game offered and who took them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.core.packs.model import Source
from spieltisch.core.state import State

Ref = tuple[str, str]
"""The key of a group, and of a component in it."""


@dataclass(frozen=True)
class Entry:
    """One component in the report."""

    key: str
    name: str
    source: Source


@dataclass(frozen=True)
class Group:
    """One kind of component, which gets its own part of the report."""

    key: str
    title: str
    taken: str
    """A sentence that says what counts as taking one of these components."""
    entries: tuple[Entry, ...]


class Ledger:
    """The default ledger, which counts nothing. A game with components to choose from subclasses it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.offered: Counter[Ref] = Counter()
        """How often each component could have been taken."""
        self.taken: list[Counter[Ref]] = [Counter() for _ in game.start().scores]
        """For each seat, how often it took each component."""

    def groups(self) -> Sequence[Group]:
        return ()

    def lot(self, state: State) -> str | None:
        """The key of the group from which the actor chooses here, if that choice should be randomized.

        Every second game then makes the choice at random, which measures components that the bots would
        hardly ever choose.
        """
        return None

    def note(self, state: State, events: Sequence[Event]) -> None:
        """Count a move. It is called after each one, with all its events, secret ones included."""
