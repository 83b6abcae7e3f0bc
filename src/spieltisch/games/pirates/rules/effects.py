"""Resolving effects: the step that each verb becomes, and the choice of order or of branch."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.games.pirates.pack.codes import NONE, OF_THE_DIE, Per, Power, Verb
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules import jordan
from spieltisch.games.pirates.rules.dice import start_raid, start_two_dice
from spieltisch.games.pirates.rules.exploring import BOTH_SIDES, start_exploring
from spieltisch.games.pirates.rules.forts import ANYWHERE
from spieltisch.games.pirates.rules.gains import amount, gain, income
from spieltisch.games.pirates.rules.steps import Rule, Step, first_of, kind_of, second_of, source_of, step_of

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def question(state: PiratesState, effect: CompiledEffect, source: i64) -> i64:
    """The step that an effect asks, if it is just one; else NONE."""
    verb = effect.verb
    if verb == Verb.UPGRADE:
        return step_of(Step.UPGRADE)
    if verb == Verb.BURY:
        return step_of(Step.FETCH)
    if verb == Verb.QUEST:
        return step_of(Step.QUEST, 1 if state.me.powers[Power.REFRESH_QUESTS] else 0)
    if verb == Verb.CUBE:
        return step_of(Step.CUBE)
    if verb == Verb.BLACK_MARKET:
        return step_of(Step.MARKET_TILE)
    if verb == Verb.RUM_MARKET:
        return step_of(Step.RUM_MARKET)
    if verb == Verb.BUY:
        return step_of(Step.BUY, effect.amount)
    if verb == Verb.RESIDENCE:
        return step_of(Step.BUILD, effect.amount)
    if verb == Verb.FIGUREHEAD:
        return step_of(Step.FIGUREHEAD, effect.amount)
    if verb == Verb.ATTACK:
        return step_of(Step.ATTACK, state.content.chart.gulf if effect.detail else ANYWHERE, effect.amount)
    if verb == Verb.PLACE_MARKET:
        return step_of(Step.PLACE_MARKET, effect.detail)
    if verb == Verb.USE_MARKET:
        return step_of(Step.TRIGGER_MARKET)
    if verb == Verb.PLAY_QUEST:
        return step_of(Step.PLAY_QUEST)
    if verb == Verb.AROUND:
        return step_of(Step.AROUND, state.me.explorer, BOTH_SIDES)
    if verb == Verb.GO_BACK:
        return step_of(Step.GO_BACK, effect.index, 0, source)
    if verb == Verb.LEAVE_TREASURE:
        return step_of(Step.LEAVE_TREASURE, effect.index, 0, source)
    return NONE


def is_repeated(verb: i64) -> bool:
    """Whether the effect's number says how often its question is asked."""
    return verb in (Verb.UPGRADE, Verb.BURY, Verb.QUEST, Verb.CUBE, Verb.BLACK_MARKET, Verb.RUM_MARKET)


def is_possible(state: PiratesState, effect: CompiledEffect, choices: Choices) -> bool:
    """Whether any of it can be carried out now. It leaves `choices` as it found them."""
    if effect.verb >= Verb.EITHER:
        for part in effect.parts:
            if is_possible(state, part, choices):
                return True
        return False
    if effect.verb == Verb.CANNONS:
        return state.me.spare_cubes() > 0
    step = question(state, effect, 0)
    if step == NONE:
        return True
    before = choices.count
    state.list_offers(step, choices)
    possible = choices.count > before
    choices.count = before
    return possible


@final
class Resolve(Rule):
    def run(self, state: PiratesState, step: i64) -> None:
        effect, colour, source = state.content.effects[first_of(step)], second_of(step), source_of(step)
        verb = effect.verb
        if state.me.seat == state.content.jordan:
            jordan.resolve(state, effect, source)
        elif verb <= Verb.CANNONS:
            gain(state, verb, amount(state, state.me, effect), source)
        elif verb == Verb.ANY_ORDER:
            state.any_order(state.push_parts(effect, source, colour))
        elif verb == Verb.IN_ORDER:
            for at in range(len(effect.parts) - 1, -1, -1):
                state.resolve(effect.parts[at], source, colour)
        elif verb == Verb.EITHER:
            state.push(step_of(Step.EITHER, effect.index, colour, source))
        elif verb == Verb.COLLECT:
            gain(state, effect.detail, income(state, state.me, effect.detail), source)
        elif verb == Verb.TREASURE:
            kind = colour if effect.detail == OF_THE_DIE else effect.detail
            state.push(step_of(Step.TREASURE, kind, effect.amount, source))
        elif verb == Verb.RAID:
            start_raid(state, effect.amount)
        elif verb == Verb.TWO_DICE:
            start_two_dice(state, source)
        elif verb == Verb.EXPLORE:
            start_exploring(state, effect.amount)
        elif verb == Verb.AGAIN:
            state.push(step_of(Step.VISIT, state.me.explorer))
        elif verb == Verb.DRAW_FIGUREHEADS:
            state.push(step_of(Step.KEEP_FIGUREHEAD))
            for _ in range(effect.amount):
                state.push(step_of(Step.DRAW_FIGUREHEAD))
        elif verb != Verb.STRENGTH:
            for _ in range(effect.amount if is_repeated(verb) else 1):
                state.push(question(state, effect, source))


@final
class Either(Rule):
    """One side of a slash. A side that can do nothing is not offered."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for part in state.content.effects[first_of(step)].parts:
            if is_possible(state, part, choices):
                state.offer_once(choices, Move.DO, part.index)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.resolve(state.content.effects[which], source_of(step), second_of(step))


@final
class Order(Rule):
    """Which of the steps just below goes first. It is asked only where the order can matter."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        below = state.depth - 1
        if self.obvious(state, below - first_of(step), below, choices) == NONE:
            for at in range(below - first_of(step), below):
                entry = state.pending[at]
                if is_ready(state, entry, choices):
                    state.offer_once(
                        choices, Move.VISIT if kind_of(entry) == Step.VISIT else Move.DO, first_of(entry)
                    )

    def obvious(self, state: PiratesState, start: i64, end: i64, choices: Choices) -> i64:
        """Where the step lies that goes first unasked, or NONE."""
        ready: i64 = NONE
        several = False
        only_gains = True
        for at in range(end - 1, start - 1, -1):
            entry = state.pending[at]
            if is_never_better_later(state, entry):
                return at
            if is_ready(state, entry, choices):
                only_gains = only_gains and is_gain(state, entry)
                if ready == NONE:
                    ready = at
                elif kind_of(entry) != kind_of(state.pending[ready]) or first_of(entry) != first_of(
                    state.pending[ready]
                ):
                    several = True
        if several and not only_gains:
            return NONE
        return end - 1 if ready == NONE else ready

    def run(self, state: PiratesState, step: i64) -> None:
        self.bring_up(
            state, step, self.obvious(state, state.depth - first_of(step), state.depth, state.offered)
        )

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        kind: i64 = Step.VISIT if move == Move.VISIT else Step.EFFECT
        at = state.depth - 1
        while kind_of(state.pending[at]) != kind or first_of(state.pending[at]) != which:
            at -= 1
        self.bring_up(state, step, at)

    def bring_up(self, state: PiratesState, step: i64, at: i64) -> None:
        entry = state.pending[at]
        for above in range(at + 1, state.depth):
            state.pending[above - 1] = state.pending[above]
        state.depth -= 1
        state.any_order(first_of(step) - 1)
        state.push(entry)


def is_ready(state: PiratesState, entry: i64, choices: Choices) -> bool:
    return kind_of(entry) == Step.VISIT or is_possible(state, state.content.effects[first_of(entry)], choices)


def is_gain(state: PiratesState, entry: i64) -> bool:
    """Doubloons or points that no other such gain can change."""
    if kind_of(entry) != Step.EFFECT:
        return False
    effect = state.content.effects[first_of(entry)]
    return effect.verb <= Verb.POINTS and effect.per != Per.DOUBLOON


def is_never_better_later(state: PiratesState, entry: i64) -> bool:
    if kind_of(entry) != Step.EFFECT:
        return False
    effect = state.content.effects[first_of(entry)]
    if effect.verb == Verb.CANNONS:
        return effect.amount <= state.me.spare_cubes()
    return effect.verb <= Verb.RUM and effect.per == NONE
