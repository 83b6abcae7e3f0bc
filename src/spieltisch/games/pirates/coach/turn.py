"""Replays one pirate's consecutive moves, and keeps what the coach needs to explain them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from spieltisch.core.events import Event
from spieltisch.core.i18n import Translator
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.position.views import step_data
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.rulebook import is_sequence_step
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.scene.cards import Faces, faces_for


class Phrase(NamedTuple):
    """A part of a sentence. If there are too many, those with the lowest weight are left out."""

    text: str
    weight: float


@dataclass(frozen=True)
class PlayedDecision:
    state: PiratesState
    """The position before the move."""
    step: dict[str, Any]
    legal: list[str]
    move: str
    events: list[Event]
    """The events of the move that belong to the pirate who made it."""

    @property
    def forced(self) -> bool:
        return len(self.legal) == 1


@dataclass(frozen=True)
class PlayedTurn:
    seat: int
    decisions: list[PlayedDecision]
    after: PiratesState
    """The position after the last move, but before any income, final scoring or turn of a rival."""
    names: Sequence[str]
    translator: Translator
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
        """The index that the rules use for a key in a move."""
        return self.after.content.moves.names[kind].index(key)


def replay_turn(state: PiratesState, moves: Sequence[str], names: Sequence[str], _: Translator) -> PlayedTurn:
    seat, decisions, after = state.actor, [], state
    for move in (state.game.texts[state.game.action(move)] for move in moves):
        after = _without_follow_up(state)
        events = [event for event in after.narrate(move) if event.seat == seat]
        step = step_data(state, state.pending[state.depth - 1])
        decisions.append(PlayedDecision(state, step, state.moves(), move, events))
        state = state.clone()
        state.play(move)
    return PlayedTurn(seat, decisions, after, names, _, faces_for(cast(Pirates, state.game), _.language))


def most_important(phrases: Sequence[Phrase], most: int) -> list[str]:
    """The texts of the `most` phrases with the highest weights, in their original order."""
    kept = sorted(range(len(phrases)), key=lambda index: -phrases[index].weight)[:most]
    return [phrases[index].text for index in sorted(kept)]


def _without_follow_up(state: PiratesState) -> PiratesState:
    """A copy that stops once the open decision and the effects that are pending with it are done."""
    alone, bottom = state.clone(), state.depth - 1
    while bottom and not is_sequence_step(state.pending[bottom - 1]):
        bottom -= 1
    alone.pending, alone.depth = state.pending[bottom : state.depth], state.depth - bottom
    return alone
