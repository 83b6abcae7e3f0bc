"""The explorer track (M12, C9), and the neutral explorer (C11)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.vecs import without
from spieltisch.games.pirates.pack.codes import (
    COLOURS,
    NONE,
    ON_TRACK,
    TREASURE_KINDS,
    Power,
    Source,
    Verb,
    When,
)
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.forts import fort_at
from spieltisch.games.pirates.rules.gains import gain, pay_rewards
from spieltisch.games.pirates.rules.steps import Rule, Step, first_of, second_of, source_of, step_of

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState

OUT_OF_REACH: Final = 999
AHEAD: Final = 1
BEHIND: Final = 2
BOTH_SIDES: Final = 3


def start_exploring(state: PiratesState, steps: i64) -> None:
    pay_rewards(state, When.EXPLORE)
    state.push(step_of(Step.EXPLORE, steps + state.me.powers[Power.EXPLORING]))


def rival_spaces(state: PiratesState) -> i64:
    """Bits for the spaces that are jumped. The start and the last space hold any number."""
    taken: i64 = 0
    for rival in state.pirates:
        if rival.seat != state.me.seat:
            taken |= 1 << rival.explorer
            if rival.second_explorer != NONE:
                taken |= 1 << rival.second_explorer
    return taken & ~(1 | 1 << state.track.last)


def steps_ahead(state: PiratesState, start: i64, taken: i64) -> vec[i64]:
    """The fewest steps to each space."""
    track = state.track
    steps = vec[i64]([OUT_OF_REACH] * (track.last + 1))
    steps[start] = 0
    for space in range(start + 1, track.last + 1):
        for before in track.behind[space]:
            steps[space] = min(steps[space], steps[before] + 1 - (taken >> space & 1))
    return steps


def offer_spaces(
    state: PiratesState, choices: Choices, move: i64, start: i64, most: i64, farthest: i64
) -> None:
    taken = rival_spaces(state)
    steps = steps_ahead(state, start, taken)
    for space in range(start + 1, len(steps)):
        if steps[space] <= most and not taken >> space & 1 and state.track.progress[space] <= farthest:
            state.offer(choices, move, space)


def offer_following(state: PiratesState, choices: Choices, most: i64) -> None:
    pirate = state.me
    if pirate.second_explorer != NONE:
        offer_spaces(
            state, choices, Move.FOLLOW, pirate.second_explorer, most, state.track.progress[pirate.explorer]
        )


def advance(state: PiratesState, space: i64) -> i64:
    """Move the pirate's own explorer by the shortest way. Returns the steps taken."""
    pirate = state.me
    steps = steps_ahead(state, pirate.explorer, rival_spaces(state))
    passed = space
    while passed != pirate.explorer:
        pirate.trail |= 1 << passed
        ways = state.track.behind[passed]
        passed = ways[0] if steps[ways[0]] <= steps[ways[len(ways) - 1]] else ways[len(ways) - 1]
    tell_move(state, "explore", pirate.explorer, space)
    pirate.explorer = space
    return steps[space]


def follow(state: PiratesState, space: i64) -> None:
    tell_move(state, "follow", state.me.second_explorer, space)
    state.me.second_explorer = space
    state.push(step_of(Step.VISIT, space))


def find_treasures(state: PiratesState, space: i64) -> None:
    """On stopping, before any space is used: what is left later is for the next explorer to stop there."""
    for left in state.left_on_track:
        if left // COLOURS == space:
            colour = left % COLOURS
            state.left_on_track = without(state.left_on_track, left)
            state.me.tally[colour] += 1
            if state.telling():
                state.say("find-treasure", {"colour": TREASURE_KINDS[colour], "space": space})
            state.push(step_of(Step.STOW, colour))


def tell_move(state: PiratesState, kind: str, start: i64, end: i64) -> None:
    if state.telling():
        state.say(
            kind, {"from": start, "to": end, "rivers": state.track.rivers[end] - state.track.rivers[start]}
        )


@final
class Explore(Rule):
    """Its numbers are the steps and the step trades already made."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        pirate, most, last = state.me, first_of(step), state.track.last
        before = choices.count
        offer_spaces(state, choices, Move.EXPLORE, pirate.explorer, most, last)
        offer_following(state, choices, most)
        if most > 1 and choices.count > before:
            for trade in range(len(state.content.trades)):
                if (pirate.trades & ~second_of(step)) >> trade & 1:
                    state.offer(choices, Move.TRADE, trade)
        if pirate.explorer == last:
            state.offer(choices, Move.EXPLORE, last)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        if move == Move.TRADE:
            trade = state.content.trades[which]
            if state.telling():
                state.say("trade-step", {"asset": trade.key})
            state.push(step_of(Step.EXPLORE, first_of(step) - 1, second_of(step) | 1 << which))
            state.resolve(trade.gives, trade.source)
        elif move == Move.FOLLOW:
            follow(state, which)
            find_treasures(state, which)
        elif which == state.me.explorer:
            gain(state, Verb.POINTS, state.content.numbers.last_space, Source.EXPLORE)
            state.push(step_of(Step.FOLLOW, max(i64(0), first_of(step) - 1), 0))
        else:
            state.push(step_of(Step.FOLLOW, first_of(step) - advance(state, which), 1))


@final
class Follow(Rule):
    """The steps left may go to the neutral explorer. Then the spaces of those that moved are used."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        offer_following(state, choices, first_of(step))

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        follow(state, which)
        if second_of(step):
            state.push(step_of(Step.VISIT, state.me.explorer))
            state.any_order(2)
            find_treasures(state, state.me.explorer)
        find_treasures(state, which)

    def run(self, state: PiratesState, step: i64) -> None:
        if second_of(step):
            state.push(step_of(Step.VISIT, state.me.explorer))
            find_treasures(state, state.me.explorer)


@final
class Visit(Rule):
    """Use a space. It pays at most twice in a turn."""

    def run(self, state: PiratesState, step: i64) -> None:
        space = first_of(step)
        if not state.paid_twice >> space & 1:
            state.paid_twice |= state.paid_once & 1 << space
            state.paid_once |= 1 << space
            if state.telling():
                state.say("visit", {"space": space})
            if fort_at(state, ON_TRACK + space) == NONE:
                state.resolve(state.track.gives[space], Source.EXPLORE)
            else:
                state.push(step_of(Step.ATTACK, ON_TRACK + space))


@final
class Around(Rule):
    """One space before and one behind, in either order, whoever stands there."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if second_of(step) & AHEAD:
            for space in state.track.ahead[first_of(step)]:
                state.offer(choices, Move.VISIT, space)
        if second_of(step) & BEHIND:
            for space in state.track.behind[first_of(step)]:
                if space != 0:
                    state.offer(choices, Move.VISIT, space)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        side: i64 = AHEAD if which > first_of(step) else BEHIND
        state.push(step_of(Step.AROUND, first_of(step), second_of(step) & ~side))
        state.push(step_of(Step.VISIT, which))


@final
class GoBack(Rule):
    """Back along the way you came, jumping rivals, and never behind your neutral explorer."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        pirate, progress = state.me, state.track.progress
        nearest: i64 = 0 if pirate.second_explorer == NONE else progress[pirate.second_explorer]
        open_spaces = pirate.trail & ~rival_spaces(state)
        steps: i64 = 0
        for space in range(pirate.explorer - 1, -1, -1):
            if open_spaces >> space & 1:
                steps += 1
                if steps >= state.content.effects[first_of(step)].amount and progress[space] >= nearest:
                    state.offer(choices, Move.BACK, space)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        tell_move(state, "go-back", state.me.explorer, which)
        state.me.explorer = which
        state.me.trail &= (2 << which) - 1
        state.push(step_of(Step.VISIT, which))
        steps: i64 = 1
        for reward in state.content.effects[first_of(step)].parts:
            steps += state.push_parts(reward, source_of(step))
        state.any_order(steps)
        find_treasures(state, which)
