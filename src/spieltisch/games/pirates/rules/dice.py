"""Rolling the three dice, raids (M10), and the roll of two dice (C9)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.vecs import replaced
from spieltisch.games.pirates.pack.codes import (
    COLOURS,
    DIE_FACES,
    EMERALD,
    GOLD,
    PEARL,
    TREASURE_KINDS,
    Power,
    Source,
    Verb,
    When,
)
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.gains import gain, pay_rewards
from spieltisch.games.pirates.rules.steps import Rule, Step, first_of, second_of, source_of, step_of

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def roll(state: PiratesState, question: i64, dice: i64, rerolls: i64) -> None:
    """Roll the first `dice` colours, and then ask."""
    state.push(question)
    state.rerolls = rerolls
    state.dice = vec[i64]([0, 0, 0])
    for colour in range(dice - 1, -1, -1):
        state.push(step_of(Step.ROLL, colour, dice))


def rerolls_of(state: PiratesState) -> i64:
    return state.content.numbers.rerolls + state.me.powers[Power.REROLLS]


def start_raid(state: PiratesState, swords: i64) -> None:
    if state.telling():
        state.say("raid", {"swords": swords})
    pay_rewards(state, When.RAID)
    fixed = state.me.powers[Power.FIXED_DICE]
    if fixed:
        state.push(step_of(Step.RAID, swords))
        state.dice = vec[i64]([fixed, fixed, fixed])
        state.rerolls = 0
    else:
        roll(state, step_of(Step.RAID, swords), COLOURS, rerolls_of(state))


def start_two_dice(state: PiratesState, source: i64) -> None:
    roll(state, step_of(Step.TWO_DICE, 0, 0, source), 2, rerolls_of(state))


def raid_swords(state: PiratesState, colour: i64, extra: i64) -> i64:
    dice, powers = state.dice, state.me.powers
    lowest = dice[colour] == min(dice[GOLD], min(dice[EMERALD], dice[PEARL]))
    return dice[colour] + extra + powers[Power.SWORDS] + (powers[Power.LOWEST_DIE] if lowest else 0)


@final
class Roll(Rule):
    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for face in range(i64(DIE_FACES)):
            state.offer(choices, Move.ROLL, first_of(step) * DIE_FACES + face)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.dice = replaced(state.dice, first_of(step), which % DIE_FACES + 1)
        if first_of(step) + 1 == second_of(step) and state.telling():
            state.say("roll", {"dice": list(state.dice[: second_of(step)])})


class ChooseDie(Rule):
    """Pick a die, or roll them all again."""

    def dice(self) -> i64:
        return COLOURS

    def choose(self, state: PiratesState, step: i64, colour: i64) -> None:
        raise NotImplementedError

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for colour in range(self.dice()):
            state.offer(choices, Move.DIE, colour)
        if state.rerolls:
            state.offer(choices, Move.REROLL, 0)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        if move == Move.REROLL:
            if state.telling():
                state.say("reroll", {})
            roll(state, step, self.dice(), state.rerolls - 1)
        else:
            state.rerolls = 0
            self.choose(state, step, which)


@final
class Raid(ChooseDie):
    def choose(self, state: PiratesState, step: i64, colour: i64) -> None:
        swords = raid_swords(state, colour, first_of(step))
        if state.telling():
            state.say(
                "swords", {"colour": TREASURE_KINDS[colour], "die": state.dice[colour], "swords": swords}
            )
        state.push(step_of(Step.SPEND, swords, colour))


@final
class Spend(Rule):
    """Each raid option at most once a turn."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        left = state.me.options & ~state.spent
        option: i64 = 0
        while left >> option:
            if left >> option & 1 and state.content.options[option].price <= first_of(step):
                state.offer(choices, Move.SPEND, option)
            option += 1

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        option = state.content.options[which]
        state.spent |= 1 << which
        if state.telling():
            state.say("spend", {"option": option.key, "swords": option.price})
        state.push(step_of(Step.SPEND, first_of(step) - option.price, second_of(step)))
        state.resolve(option.gives, Source.RAID, second_of(step))


@final
class TwoDice(ChooseDie):
    def dice(self) -> i64:
        return 2

    def choose(self, state: PiratesState, step: i64, colour: i64) -> None:
        gain(state, Verb.POINTS, state.dice[colour], source_of(step))
        gain(state, Verb.DOUBLOONS, state.dice[1 - colour], source_of(step))
