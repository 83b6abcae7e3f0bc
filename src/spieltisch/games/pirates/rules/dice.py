"""Rolling the three dice, raids (M10), and the roll of two dice (C9)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import has_any_from, has_bit, with_bit, without_bits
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
from spieltisch.games.pirates.rules.step_fields import colour_of, dice_of, die_colour_of, source_of, swords_of
from spieltisch.games.pirates.rules.steps import Rule, raid_step, roll_step, spend_step, two_dice_step

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def roll(state: PiratesState, decision: i64, dice: i64, rerolls: i64) -> None:
    """Roll `dice` dice, in the order yellow, green, white. The step `decision` follows the roll."""
    state.push(decision)
    state.rerolls = rerolls
    state.dice = vec[i64]([0, 0, 0])
    for colour in range(dice - 1, -1, -1):
        state.push(roll_step(colour=colour, dice=dice))


def rerolls_of(state: PiratesState) -> i64:
    """How often the pirate whose turn it is may roll all dice again."""
    return state.content.numbers.rerolls + state.me.powers[Power.REROLLS]


def start_raid(state: PiratesState, swords: i64) -> None:
    """Begin a raid with so many extra swords."""
    if state.telling():
        state.report("raid", {"swords": swords})
    pay_rewards(state, When.RAID)
    fixed = state.me.powers[Power.FIXED_DICE]
    if fixed:
        state.push(raid_step(swords))
        state.dice = vec[i64]([fixed, fixed, fixed])
        state.rerolls = 0
    else:
        roll(state, raid_step(swords), COLOURS, rerolls_of(state))


def start_two_dice(state: PiratesState, source: i64) -> None:
    roll(state, two_dice_step(source), 2, rerolls_of(state))


def raid_swords(state: PiratesState, colour: i64, extra: i64) -> i64:
    """The swords that choosing this die would give, with `extra` from the raid's effect."""
    dice, powers = state.dice, state.me.powers
    lowest = dice[colour] == min(dice[GOLD], min(dice[EMERALD], dice[PEARL]))
    return dice[colour] + extra + powers[Power.SWORDS] + (powers[Power.LOWEST_DIE] if lowest else 0)


@final
class Roll(Rule):
    """Chance rolls one die."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        first = state.content.moves.first[Move.ROLL] + colour_of(step) * DIE_FACES
        for face in range(i64(DIE_FACES)):
            choices.add(first + face)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.dice = replaced(state.dice, colour_of(step), which % DIE_FACES + 1)
        if colour_of(step) + 1 == dice_of(step) and state.telling():
            state.report("roll", {"dice": list(state.dice[: dice_of(step)])})


class ChooseDie(Rule):
    """A step in which the player picks one of the rolled dice, or rolls them all again."""

    def dice(self) -> i64:
        """How many dice are rolled."""
        return COLOURS

    def choose(self, state: PiratesState, step: i64, colour: i64) -> None:
        """Go on with the die that the player has picked."""
        raise NotImplementedError

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for colour in range(self.dice()):
            state.offer(choices, Move.DIE, colour)
        if state.rerolls:
            state.offer(choices, Move.REROLL, 0)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        if move == Move.REROLL:
            if state.telling():
                state.report("reroll", {})
            roll(state, step, self.dice(), state.rerolls - 1)
        else:
            state.rerolls = 0
            self.choose(state, step, which)


@final
class Raid(ChooseDie):
    """The chosen die gives the raid's swords and its colour."""

    def choose(self, state: PiratesState, step: i64, colour: i64) -> None:
        swords = raid_swords(state, colour, swords_of(step))
        if state.telling():
            state.report(
                "swords", {"colour": TREASURE_KINDS[colour], "die": state.dice[colour], "swords": swords}
            )
        state.push(spend_step(swords=swords, die_colour=colour))


@final
class Spend(Rule):
    """The player spends swords on raid options, each at most once in a turn."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        left = without_bits(state.me.options, state.spent)
        option: i64 = 0
        while has_any_from(left, option):
            if has_bit(left, option) and state.content.options[option].price <= swords_of(step):
                state.offer(choices, Move.SPEND, option)
            option += 1

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        option = state.content.options[which]
        state.spent = with_bit(state.spent, which)
        if state.telling():
            state.report("spend", {"option": option.key, "swords": option.price})
        state.push(spend_step(swords=swords_of(step) - option.price, die_colour=die_colour_of(step)))
        state.resolve(option.gives, Source.RAID, die_colour_of(step))


@final
class TwoDice(ChooseDie):
    """The chosen die pays points, and the other one doubloons."""

    def dice(self) -> i64:
        return 2

    def choose(self, state: PiratesState, step: i64, colour: i64) -> None:
        gain(state, Verb.POINTS, state.dice[colour], source_of(step))
        gain(state, Verb.DOUBLOONS, state.dice[EMERALD if colour == GOLD else GOLD], source_of(step))
