"""Which figurehead Jordan takes, and on which Residence he builds (M22).

His die gives each the same chance, so the move of chance names the piece and not the face.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import highest_bit
from spieltisch.core.util.vecs import plus
from spieltisch.games.pirates.pack.codes import NONE, Kind
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.cards import build, is_unbuilt
from spieltisch.games.pirates.rules.sailing import is_farther
from spieltisch.games.pirates.rules.ship import offer_figureheads, take_figurehead
from spieltisch.games.pirates.rules.steps import Rule, Step

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def pick_figurehead(state: PiratesState) -> None:
    """Jordan takes a figurehead from the market, once in a game."""
    if state.figurehead_market and not state.me.has_bought_figurehead:
        if state.content.revision.jordan_picks_by_die:
            state.push(Step.JORDAN_FIGUREHEAD)
        else:
            keep_figurehead(state, highest_bit(state.figurehead_market))


def keep_figurehead(state: PiratesState, figurehead: i64) -> None:
    """Jordan takes this figurehead for free, and never uses it."""
    state.me.has_bought_figurehead = True
    state.me.assets = plus(state.me.assets, take_figurehead(state, figurehead, 0))


def pick_residence(state: PiratesState) -> None:
    """Jordan builds for free on a Residence that does not have his marker yet."""
    if state.content.revision.jordan_picks_by_die:
        state.push(Step.JORDAN_RESIDENCE)
        return
    best: i64 = NONE
    for place in range(state.content.chart.places):
        if may_build(state, place) and (best == NONE or is_better_residence(state, place, best)):
            best = place
    if best != NONE:
        build(state, best, 0)


def may_build(state: PiratesState, place: i64) -> bool:
    return state.kind_at(place) == Kind.RESIDENCE and state.card_at(place).asset not in state.me.assets


def is_better_residence(state: PiratesState, place: i64, other: i64) -> bool:
    """Without a die he prefers a Residence with no marker, then the later column, then the higher place."""
    unbuilt = is_unbuilt(state, state.card_at(place))
    if unbuilt != is_unbuilt(state, state.card_at(other)):
        return unbuilt
    return is_farther(state, place, other)


@final
class PickFigurehead(Rule):
    """Chance picks Jordan's figurehead from the market."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        offer_figureheads(state, choices, Move.SHOW, state.figurehead_market)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        if state.telling():
            state.report("jordan-figurehead", {})
        keep_figurehead(state, which)


@final
class PickResidence(Rule):
    """Chance picks the Residence on which Jordan builds."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for place in range(len(state.cards)):
            if may_build(state, place):
                state.offer(choices, Move.PICK, state.cards[place])

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        if state.telling():
            state.report("jordan-residence", {})
        for place in range(len(state.cards)):
            if state.cards[place] == which:
                build(state, place, 0)
