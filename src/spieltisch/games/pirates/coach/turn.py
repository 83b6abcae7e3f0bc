"""A run of one pirate's decisions, played through so that it can be told."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from spieltisch.core.events import Event
from spieltisch.core.i18n import Translator
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.position.views import step_data
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.rules.steps import Step, kind_of
from spieltisch.games.pirates.scene.cards import Faces, faces_for


class Remark(NamedTuple):
    """A part of a sentence. Only the weightiest are said."""

    text: str
    weight: float


@dataclass(frozen=True)
class Decision:
    state: PiratesState
    """Before the move."""
    step: dict[str, Any]
    legal: list[str]
    move: str
    events: list[Event]
    """The pirate's own."""

    @property
    def forced(self) -> bool:
        return len(self.legal) == 1


@dataclass(frozen=True)
class Turn:
    seat: int
    decisions: list[Decision]
    after: PiratesState
    """Without the income, the final scoring or the rival's turn that may follow by themselves."""
    names: Sequence[str]
    words: Translator
    faces: Faces

    @property
    def before(self) -> PiratesState:
        return self.decisions[0].state

    @property
    def events(self) -> list[Event]:
        return [event for decision in self.decisions for event in decision.events]

    def pirate(self, state: PiratesState) -> Pirate:
        return state.pirates[self.seat]

    def index(self, kind: str, key: str) -> int:
        """The rules' number for a name in a move."""
        return self.after.content.moves.names[kind].index(key)


def played(state: PiratesState, moves: Sequence[str], names: Sequence[str], _: Translator) -> Turn:
    seat, decisions, after = state.actor, [], state
    for move in (state.game.texts[state.game.action(move)] for move in moves):
        after = _by_itself(state)
        events = [event for event in after.narrate(move) if event.seat == seat]
        step = step_data(state, state.pending[state.depth - 1])
        decisions.append(Decision(state, step, state.moves(), move, events))
        state = state.clone()
        state.play(move)
    return Turn(seat, decisions, after, names, _, faces_for(cast(Pirates, state.game), _.language))


def weightiest(remarks: Sequence[Remark], most: int) -> list[str]:
    """Their texts, in the order given."""
    kept = sorted(range(len(remarks)), key=lambda at: -remarks[at].weight)[:most]
    return [remarks[at].text for at in sorted(kept)]


def _by_itself(state: PiratesState) -> PiratesState:
    """A copy in which nothing follows the open decision and the effects that are pending with it."""
    alone, bottom = state.clone(), state.depth - 1
    while bottom and kind_of(state.pending[bottom - 1]) < Step.FRAME:
        bottom -= 1
    alone.pending, alone.depth = state.pending[bottom : state.depth], state.depth - bottom
    return alone
