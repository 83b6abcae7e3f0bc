"""Resolving effects: the step that each verb becomes, and the choice of their order or of an alternative."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.games.pirates.pack.codes import (
    ANYWHERE,
    NONE,
    OF_THE_DIE,
    Per,
    Power,
    Verb,
    is_doubloons_or_points,
    is_gain,
    is_list,
)
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules import jordan
from spieltisch.games.pirates.rules.dice import start_raid, start_two_dice
from spieltisch.games.pirates.rules.exploring import BOTH_SIDES, start_exploring
from spieltisch.games.pirates.rules.gains import amount, gain, income
from spieltisch.games.pirates.rules.step_fields import (
    die_colour_of,
    effect_of,
    kind_of,
    source_of,
    space_of,
    to_order_of,
)
from spieltisch.games.pirates.rules.steps import (
    Rule,
    Step,
    around_step,
    attack_step,
    build_step,
    buy_step,
    either_step,
    figurehead_step,
    go_back_step,
    leave_treasure_step,
    place_market_step,
    quest_step,
    treasure_step,
    visit_step,
)

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def decision_step(state: PiratesState, effect: CompiledEffect, source: i64) -> i64:
    """The step in which the player decides about this effect, or NONE if there is not just one such step."""
    verb = effect.verb
    if verb == Verb.UPGRADE:
        return Step.UPGRADE
    if verb == Verb.BURY:
        return Step.FETCH
    if verb == Verb.QUEST:
        return quest_step(may_refresh=state.me.powers[Power.REFRESH_QUESTS] > 0)
    if verb == Verb.CUBE:
        return Step.CUBE
    if verb == Verb.BLACK_MARKET:
        return Step.MARKET_TILE
    if verb == Verb.RUM_MARKET:
        return Step.RUM_MARKET
    if verb == Verb.BUY:
        return buy_step(surcharge=effect.amount)
    if verb == Verb.RESIDENCE:
        return build_step(surcharge=effect.amount)
    if verb == Verb.FIGUREHEAD:
        return figurehead_step(price=effect.amount)
    if verb == Verb.ATTACK:
        return attack_step(
            site=state.content.chart.gulf if effect.gulf_only else ANYWHERE, weakened=effect.amount
        )
    if verb == Verb.PLACE_MARKET:
        return place_market_step(market=effect.market)
    if verb == Verb.USE_MARKET:
        return Step.TRIGGER_MARKET
    if verb == Verb.PLAY_QUEST:
        return Step.PLAY_QUEST
    if verb == Verb.AROUND:
        return around_step(space=state.me.explorer, sides=BOTH_SIDES)
    if verb == Verb.GO_BACK:
        return go_back_step(effect=effect.index, source=source)
    if verb == Verb.LEAVE_TREASURE:
        return leave_treasure_step(effect=effect.index, source=source)
    return NONE


def is_repeated(verb: i64) -> bool:
    """Whether the effect's amount says how often its decision is made."""
    return verb in (Verb.UPGRADE, Verb.BURY, Verb.QUEST, Verb.CUBE, Verb.BLACK_MARKET, Verb.RUM_MARKET)


def is_possible(state: PiratesState, effect: CompiledEffect, choices: Choices) -> bool:
    """Whether any part of the effect can be carried out now. It leaves `choices` as it found them."""
    if effect.verb == Verb.EITHER or is_list(effect.verb):
        for part in effect.parts:
            if is_possible(state, part, choices):
                return True
        return False
    if effect.verb == Verb.CANNONS:
        return state.me.spare_cubes() > 0
    step = decision_step(state, effect, 0)
    return step == NONE or offers_a_move(state, step, choices)


def offers_a_move(state: PiratesState, step: i64, choices: Choices) -> bool:
    """Whether the step would offer any move now. Its moves are added to `choices`, and taken off again."""
    before = choices.count
    state.list_offers(step, choices)
    offered = choices.count > before
    choices.count = before
    return offered


@final
class Resolve(Rule):
    """Carry out an effect, or push the steps that do."""

    def run(self, state: PiratesState, step: i64) -> None:
        effect, colour, source = state.content.effects[effect_of(step)], die_colour_of(step), source_of(step)
        verb = effect.verb
        if state.me.seat == state.content.jordan:
            jordan.resolve(state, effect, source)
        elif is_gain(verb):
            gain(state, verb, amount(state, state.me, effect), source)
        elif verb == Verb.ANY_ORDER:
            state.any_order(state.push_parts(effect, source, colour))
        elif verb == Verb.IN_ORDER:
            for at in range(len(effect.parts) - 1, -1, -1):
                state.resolve(effect.parts[at], source, colour)
        elif verb == Verb.EITHER:
            state.push(either_step(effect=effect.index, die_colour=colour, source=source))
        elif verb == Verb.COLLECT:
            gain(state, effect.income_verb, income(state, state.me, effect.income_verb), source)
        elif verb == Verb.TREASURE:
            kind = colour if effect.treasure_kind == OF_THE_DIE else effect.treasure_kind
            state.push(treasure_step(kind=kind, treasures=effect.amount, source=source))
        elif verb == Verb.RAID:
            start_raid(state, effect.amount)
        elif verb == Verb.TWO_DICE:
            start_two_dice(state, source)
        elif verb == Verb.EXPLORE:
            start_exploring(state, effect.amount)
        elif verb == Verb.AGAIN:
            state.push(visit_step(space=state.me.explorer))
        elif verb == Verb.DRAW_FIGUREHEADS:
            state.push(Step.KEEP_FIGUREHEAD)
            for _ in range(effect.amount):
                state.push(Step.DRAW_FIGUREHEAD)
        elif verb != Verb.STRENGTH:
            for _time in range(effect.amount if is_repeated(verb) else i64(1)):
                state.push(decision_step(state, effect, source))


@final
class Either(Rule):
    """The player chooses one of an effect's alternatives. One that can do nothing is not offered."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for part in state.content.effects[effect_of(step)].parts:
            if is_possible(state, part, choices):
                state.offer_once(choices, Move.DO, part.index)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.resolve(state.content.effects[which], source_of(step), die_colour_of(step))


@final
class Order(Rule):
    """The player chooses which of the effects and visits just below this step goes first.

    It is asked only where the order can matter.
    """

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        end = state.depth - 1
        start = end - to_order_of(step)
        if self.automatic_choice(state, start, end, choices) == NONE:
            for at in range(start, end):
                entry = state.pending[at]
                if is_ready(state, entry, choices):
                    state.offer_once(choices, choosing_move(entry), subject_of(entry))

    def automatic_choice(self, state: PiratesState, start: i64, end: i64, choices: Choices) -> i64:
        """The index in `state.pending` of the step that goes first unasked, or NONE if the player chooses."""
        ready: i64 = NONE
        several = False
        only_gains = True
        for at in range(end - 1, start - 1, -1):
            entry = state.pending[at]
            if is_never_better_later(state, entry):
                return at
            if is_ready(state, entry, choices):
                only_gains = only_gains and is_independent_gain(state, entry)
                if ready == NONE:
                    ready = at
                elif not is_chosen_by(state.pending[ready], choosing_move(entry), subject_of(entry)):
                    several = True
        if several and not only_gains:
            return NONE
        return end - 1 if ready == NONE else ready

    def run(self, state: PiratesState, step: i64) -> None:
        start = state.depth - to_order_of(step)
        self.move_to_top(state, step, self.automatic_choice(state, start, state.depth, Choices()))

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        at = state.depth - 1
        while not is_chosen_by(state.pending[at], move, which):
            at -= 1
        self.move_to_top(state, step, at)

    def move_to_top(self, state: PiratesState, step: i64, at: i64) -> None:
        """Make the pending step at this index the next one. The others are ordered after it is done."""
        entry = state.pending[at]
        for above in range(at + 1, state.depth):
            state.pending[above - 1] = state.pending[above]
        state.depth -= 1
        state.any_order(to_order_of(step) - 1)
        state.push(entry)


def choosing_move(entry: i64) -> i64:
    """The verb of the move that puts this visit or effect first."""
    return Move.VISIT if kind_of(entry) == Step.VISIT else Move.DO


def subject_of(entry: i64) -> i64:
    """What that move names: the visit's space, or the effect."""
    return space_of(entry) if kind_of(entry) == Step.VISIT else effect_of(entry)


def is_chosen_by(entry: i64, move: i64, which: i64) -> bool:
    return choosing_move(entry) == move and subject_of(entry) == which


def is_ready(state: PiratesState, entry: i64, choices: Choices) -> bool:
    """Whether this pending visit or effect can do anything now."""
    return kind_of(entry) == Step.VISIT or is_possible(
        state, state.content.effects[effect_of(entry)], choices
    )


def is_independent_gain(state: PiratesState, entry: i64) -> bool:
    """Whether the step gives doubloons or points whose amount no other such step can change."""
    if kind_of(entry) != Step.EFFECT:
        return False
    effect = state.content.effects[effect_of(entry)]
    return is_doubloons_or_points(effect.verb) and effect.per != Per.DOUBLOON


def is_never_better_later(state: PiratesState, entry: i64) -> bool:
    """Whether the step is a fixed gain that is paid in full now, so that waiting cannot improve it."""
    if kind_of(entry) != Step.EFFECT:
        return False
    effect = state.content.effects[effect_of(entry)]
    if effect.verb == Verb.CANNONS:
        return effect.amount <= state.me.spare_cubes()
    return is_gain(effect.verb) and effect.per == NONE
