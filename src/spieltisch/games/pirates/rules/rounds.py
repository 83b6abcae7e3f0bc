"""Turns, rounds, income and the end (M17, M18)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import Event
from spieltisch.core.util.bits import with_bit
from spieltisch.core.util.vecs import replaced, without
from spieltisch.games.pirates.pack.codes import GAP, NONE, OPEN_SEA, Source, Verb, is_held
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules import jordan
from spieltisch.games.pirates.rules.gains import give, income
from spieltisch.games.pirates.rules.quests import KNOWN, is_face_down, quest_points
from spieltisch.games.pirates.rules.scoring import PART_NAMES, PARTS, final_points
from spieltisch.games.pirates.rules.step_fields import seat_of
from spieltisch.games.pirates.rules.steps import Rule, Step, turn_step

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def lay_card(state: PiratesState, place: i64, card: i64) -> None:
    state.cards = replaced(state.cards, place, card)
    if state.content.cards[card].stops:
        state.stops = with_bit(state.stops, place)


def first_gap(state: PiratesState) -> i64:
    """The first place that waits for a card, or NONE."""
    for place in range(len(state.cards)):
        if state.cards[place] == GAP:
            return place
    return NONE


def is_round_ending(state: PiratesState) -> bool:
    """Whether a ship has reached Maracaibo in this round."""
    for pirate in state.pirates:
        if pirate.ship == state.content.chart.maracaibo:
            return True
    return False


@final
class Turn(Rule):
    """Begin a seat's turn."""

    def run(self, state: PiratesState, step: i64) -> None:
        state.begin(seat_of(step))
        pirate = state.me
        if state.telling():
            state.tell(Event("turn", pirate.seat, 0, {"round": state.round}, starts_turn=True))
        state.push(Step.END_TURN)
        state.push(Step.REFILL)
        if pirate.seat == state.content.jordan:
            jordan.start_turn(state)
            return
        state.push(Step.SAIL)
        if not pirate.has_sailed and pirate.front != NONE:
            state.resolve(state.content.boards[pirate.front].first_turn, Source.COMMANDER)
        pirate.has_sailed = True


@final
class Refill(Rule):
    """Chance fills each gap on the chart from tier II. With no card left, a gap becomes open sea (M6)."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if GAP in state.cards:
            state.offer_each(choices, Move.DEAL, state.pile)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        place = first_gap(state)
        state.pile = without(state.pile, which)
        lay_card(state, place, which)
        if state.telling():
            state.report("refill", {"place": state.content.chart.names[place], "card": state.card_key(place)})
        state.push(step)

    def run(self, state: PiratesState, step: i64) -> None:
        while GAP in state.cards:
            state.cards = replaced(state.cards, first_gap(state), OPEN_SEA)


@final
class EndTurn(Rule):
    """Pass the turn to the next seat, after ending the round or the game if a ship has reached Maracaibo."""

    def run(self, state: PiratesState, step: i64) -> None:
        following = (state.me.seat + 1) % state.content.seats
        last_round = state.round == state.content.numbers.rounds
        if is_round_ending(state) and (following == 0 or not last_round):
            pay_income(state)
            if last_round:
                score_game(state)
                return
            state.round += 1
            for pirate in state.pirates:
                pirate.ship = state.content.chart.start
            if following == state.content.jordan and state.content.revision.player_opens_solo_rounds:
                following = 0
        state.push(turn_step(seat=following))


def pay_income(state: PiratesState) -> None:
    """Pay every pirate both incomes, as they stood before either was paid. Jordan has none."""
    if state.telling():
        state.report("round-ends", {"round": state.round})
    for pirate in state.pirates:
        points = income(state, pirate, Verb.POINTS)
        give(state, pirate, Verb.DOUBLOONS, income(state, pirate, Verb.DOUBLOONS), Source.INCOME)
        give(state, pirate, Verb.POINTS, points, Source.INCOME)


def score_game(state: PiratesState) -> None:
    """Turn all quests face up, and add each part of the final scoring to the points."""
    draws = state.quest_draws[:]
    for quest in range(len(draws)):
        if is_face_down(draws[quest]):
            draws[quest] = KNOWN
        if is_held(state.quest_holders[quest]) and state.telling():
            holder = state.pirates[state.quest_holders[quest]]
            met = holder.seat == state.content.jordan or quest_points(state, holder, quest, False) > 0
            state.reveal(holder, "show-quest", {"quest": state.content.quests[quest].key, "met": met})
    state.quest_draws = draws
    for part in range(i64(PARTS)):
        for pirate in state.pirates:
            points = final_points(state, pirate, part)
            state.points[pirate.seat] += points
            if state.telling():
                state.report_about(
                    pirate, "final", {"source": f"final-{PART_NAMES[part]}", "final": True}, points
                )
