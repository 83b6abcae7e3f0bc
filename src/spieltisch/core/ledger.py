"""A ledger follows one game for the balance report: which components were to be had, and who took them."""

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
    key: str
    name: str
    source: Source


@dataclass(frozen=True)
class Group:
    key: str
    title: str
    taken: str
    """What its rate of taking counts, as a sentence."""
    entries: tuple[Entry, ...]


class Ledger:
    """This one is for a game without components to choose from."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.offered: Counter[Ref] = Counter()
        """How often each could have been taken."""
        self.taken: list[Counter[Ref]] = [Counter() for _ in game.start().scores]
        """By seat."""

    def groups(self) -> Sequence[Group]:
        return ()

    def lot(self, state: State) -> str | None:
        """The group from which the actor picks here, if every second game should leave that to chance.

        It measures components that the bots would hardly ever choose.
        """
        return None

    def note(self, state: State, events: Sequence[Event]) -> None:
        """After each move, with all its events, secret ones included."""
