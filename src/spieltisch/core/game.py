"""A game with fixed options and a fixed pack. It is immutable, so all its states and tables share it."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import TYPE_CHECKING, Any

from spieltisch.core import messages
from spieltisch.core.errors import BadOption, UnreadableMove, did_you_mean, quoted

if TYPE_CHECKING:
    from spieltisch.core.box import Box
    from spieltisch.core.state import State

LONGEST_MOVE = 400


@dataclass(frozen=True)
class Setup:
    """Everything that decides how a game plays. Options and pack are JSON text, which makes it hashable."""

    box: Box
    revision: int
    options: str
    pack: str

    def build(self) -> Game:
        return self.box.game_for(self)


class Game(ABC):
    def __init__(self, setup: Setup, players: int, texts: Sequence[str], max_moves: int) -> None:
        self.setup = setup
        self.box = setup.box
        self.name = setup.box.name
        self.revision = setup.revision
        self.players = players
        """The number of seats that make decisions. An opponent that the rules run has a score but is not
        counted.
        """
        self.texts = tuple(texts)
        """The text of each move id, chance's included."""
        self.action_count = len(self.texts)
        self.max_moves = max_moves
        self._ids = {text.lower(): action for action, text in enumerate(self.texts)}

    @abstractmethod
    def start(self) -> State:
        """The position before the first move."""

    @abstractmethod
    def position(self, data: object) -> State:
        """The state that `state.dump()` describes. Raises `BadPosition` if it is none."""

    # A state asks for these three unless it answers itself. That keeps JSON and words out of the rules.

    def dump_of(self, state: Any) -> dict[str, Any]:
        """What `state.dump()` returns."""
        raise NotImplementedError

    def view_of(self, state: Any, seat: int) -> dict[str, Any]:
        """What `state.seen(seat)` returns."""
        raise NotImplementedError

    def objection_to(self, state: Any, action: int) -> str:
        """What `state.objection(action)` returns."""
        return ""

    @property
    def options(self) -> dict[str, Any]:
        """Every option with its value, defaults included."""
        return dict(json.loads(self.setup.options))

    @property
    def pack(self) -> dict[str, Any]:
        """The whole pack as JSON data."""
        return dict(json.loads(self.setup.pack))

    def with_rules(self, revision: object) -> Game:
        """The game with the same options and pack, under this revision of the rules."""
        known = self.box.revisions()
        if isinstance(revision, bool) or not isinstance(revision, Integral) or int(revision) not in known:
            advice = did_you_mean(None, map(str, known))
            raise BadOption(
                messages.NO_REVISION(game=self.box.title, revision=quoted(revision), advice=advice)
            )
        return replace(self.setup, revision=int(revision)).build()

    def action(self, move: object) -> int:
        """The id of a move's text."""
        if not isinstance(move, str):
            raise UnreadableMove(f"A move is text, such as {self.texts[-1]!r}, not {quoted(move)}.")
        words = move[:LONGEST_MOVE].lower().split()
        action = self._ids.get(" ".join(words)) if len(move) <= LONGEST_MOVE else None
        if action is None:
            alike = [text for text in self.texts if words and text.split()[0] == words[0]]
            verbs = dict.fromkeys(text.split()[0] for text in self.texts)
            advice = did_you_mean(move, alike) if alike else did_you_mean(words[0] if words else "", verbs)
            raise UnreadableMove(f"{quoted(move)} is no move of {self.box.title}. {advice}")
        return action

    def checked(self, action: object) -> int:
        """Return a move id as a plain `int`, or raise `UnreadableMove`. NumPy's integers are accepted."""
        index = getattr(action, "__index__", None)
        if index is None or isinstance(action, bool) or not 0 <= index() < self.action_count:
            raise UnreadableMove(
                f"{quoted(action)} is no move id: ids are whole numbers from 0 to {self.action_count - 1}. "
                "Take one from actions(), or pass text to play()."
            )
        return int(index())

    def __reduce__(self) -> tuple[Any, ...]:
        return (self.setup.build, ())

    def __repr__(self) -> str:
        return f"<{self.name} {self.setup.options}>"
