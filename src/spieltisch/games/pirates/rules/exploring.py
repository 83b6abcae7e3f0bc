"""The explorer track (M12, C9), and the neutral explorer (C11)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import bits_up_to, has_bit, with_bit, without_bit, without_bits
from spieltisch.core.util.vecs import without
from spieltisch.games.pirates.pack.codes import (
    NONE,
    START_SPACE,
    TREASURE_KINDS,
    Power,
    Source,
    Verb,
    When,
    track_site,
)
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.forts import fort_at
from spieltisch.games.pirates.rules.gains import gain, pay_rewards
from spieltisch.games.pirates.rules.step_fields import (
    effect_of,
    has_moved,
    sides_of,
    source_of,
    space_of,
    steps_of,
    traded_of,
)
from spieltisch.games.pirates.rules.steps import (
    Rule,
    around_step,
    attack_step,
    explore_step,
    follow_step,
    stow_step,
    visit_step,
)
from spieltisch.games.pirates.rules.treasure import left_colour, left_space
from spieltisch.games.pirates.rules.visit_limit import is_exhausted, note_visit

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState

OUT_OF_REACH: Final = 999
# The sides of an explorer, and the set of both.
AHEAD: Final = 0
BEHIND: Final = 1
BOTH_SIDES: Final = 0b11


def start_exploring(state: PiratesState, steps: i64) -> None:
    pay_rewards(state, When.EXPLORE)
    state.push(explore_step(steps=steps + state.me.powers[Power.EXPLORING]))


def rival_spaces(state: PiratesState) -> i64:
    """The set of spaces that are jumped because a rival is there. The start and the last space never are."""
    taken: i64 = 0
    for rival in state.pirates:
        if rival.seat != state.me.seat:
            taken = with_bit(taken, rival.explorer)
            if rival.second_explorer != NONE:
                taken = with_bit(taken, rival.second_explorer)
    return without_bit(without_bit(taken, START_SPACE), state.track.last)


def step_cost(taken: i64, space: i64) -> i64:
    """The steps that it takes to enter a space. One in the set `taken` is jumped, and costs none."""
    return i64(not has_bit(taken, space))


def steps_ahead(state: PiratesState, start: i64, taken: i64, until: i64 = OUT_OF_REACH) -> vec[i64]:
    """By space up to `until`, the fewest steps from `start`, if the spaces in the set `taken` are jumped."""
    track = state.track
    steps = vec[i64]([OUT_OF_REACH] * (min(track.last, until) + 1))
    steps[start] = 0
    for space in range(start + 1, len(steps)):
        for before in track.behind[space]:
            steps[space] = min(steps[space], steps[before] + step_cost(taken, space))
    return steps


def offer_spaces(
    state: PiratesState, choices: Choices, move: i64, start: i64, most: i64, farthest: i64
) -> None:
    """Offer each free space within `most` steps of `start` whose progress is at most `farthest`."""
    taken = rival_spaces(state)
    steps = steps_ahead(state, start, taken)
    for space in range(start + 1, len(steps)):
        if steps[space] <= most and not has_bit(taken, space) and state.track.progress[space] <= farthest:
            state.offer(choices, move, space)


def offer_following(state: PiratesState, choices: Choices, most: i64) -> None:
    """Offer the neutral explorer's moves. It never overtakes the pirate's own."""
    pirate = state.me
    if pirate.second_explorer != NONE:
        offer_spaces(
            state, choices, Move.FOLLOW, pirate.second_explorer, most, state.track.progress[pirate.explorer]
        )


def advance(state: PiratesState, space: i64) -> i64:
    """Move the pirate's own explorer by the shortest way. Returns the steps taken."""
    pirate = state.me
    steps = steps_ahead(state, pirate.explorer, rival_spaces(state), until=space)
    passed = space
    while passed != pirate.explorer:
        pirate.trail = with_bit(pirate.trail, passed)
        ways = state.track.behind[passed]
        passed = ways[0] if steps[ways[0]] <= steps[ways[len(ways) - 1]] else ways[len(ways) - 1]
    report_move(state, "explore", pirate.explorer, space)
    pirate.explorer = space
    return steps[space]


def follow(state: PiratesState, space: i64) -> None:
    """Move the neutral explorer, and push the visit to its new space."""
    report_move(state, "follow", state.me.second_explorer, space)
    state.me.second_explorer = space
    state.push(visit_step(space))


def find_treasures(state: PiratesState, space: i64) -> None:
    """An explorer that stops takes the treasures left on its space.

    This comes before any space is used, so a treasure left later in the turn stays for the next explorer.
    """
    for left in state.left_on_track:
        if left_space(left) == space:
            colour = left_colour(left)
            state.left_on_track = without(state.left_on_track, left)
            state.me.tally[colour] += 1
            if state.telling():
                state.report("find-treasure", {"colour": TREASURE_KINDS[colour], "space": space})
            state.push(stow_step(colour))


def report_move(state: PiratesState, kind: str, start: i64, end: i64) -> None:
    if state.telling():
        state.report(
            kind, {"from": start, "to": end, "rivers": state.track.rivers[end] - state.track.rivers[start]}
        )


@final
class Explore(Rule):
    """The player moves an explorer, or first gives up one of the steps for a reward.

    With no step left, the explorer stays and uses no space.
    """

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        pirate, most, last = state.me, steps_of(step), state.track.last
        before = choices.count
        offer_spaces(state, choices, Move.EXPLORE, pirate.explorer, most, last)
        offer_following(state, choices, most)
        if choices.count > before and (most > 1 or state.content.revision.last_step_may_be_traded):
            for trade in range(len(state.content.trades)):
                if has_bit(pirate.trades, trade) and not has_bit(traded_of(step), trade):
                    state.offer(choices, Move.TRADE, trade)
        if pirate.explorer == last:
            state.offer(choices, Move.EXPLORE, last)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        if move == Move.TRADE:
            trade = state.content.trades[which]
            if state.telling():
                state.report("trade-step", {"asset": trade.key})
            if steps_of(step) > 1:
                state.push(explore_step(steps=steps_of(step) - 1, traded=with_bit(traded_of(step), which)))
            state.resolve(trade.gives, trade.source)
        elif move == Move.FOLLOW:
            follow(state, which)
            find_treasures(state, which)
        elif which == state.me.explorer:
            gain(state, Verb.POINTS, state.content.numbers.last_space, Source.EXPLORE)
            state.push(follow_step(steps=max(i64(0), steps_of(step) - 1), moved=False))
        else:
            state.push(follow_step(steps=steps_of(step) - advance(state, which), moved=True))


@final
class Follow(Rule):
    """The steps left may go to the neutral explorer. Then the spaces of those that moved are used."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        offer_following(state, choices, steps_of(step))

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        follow(state, which)
        if has_moved(step):
            state.push(visit_step(space=state.me.explorer))
            state.any_order(2)
            find_treasures(state, state.me.explorer)
        find_treasures(state, which)

    def run(self, state: PiratesState, step: i64) -> None:
        if has_moved(step):
            state.push(visit_step(space=state.me.explorer))
            find_treasures(state, state.me.explorer)


@final
class Visit(Rule):
    """Use a space of the track: get its reward, or attack its fort."""

    def run(self, state: PiratesState, step: i64) -> None:
        space = space_of(step)
        if not is_exhausted(state, space):
            note_visit(state, space)
            if state.telling():
                state.report("visit", {"space": space})
            if fort_at(state, track_site(space)) == NONE:
                state.resolve(state.track.gives[space], Source.EXPLORE)
            else:
                state.push(attack_step(site=track_site(space)))


@final
class Around(Rule):
    """The player uses a space ahead of the explorer and one behind, in either order, whoever is there."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if has_bit(sides_of(step), AHEAD):
            for space in state.track.ahead[space_of(step)]:
                state.offer(choices, Move.VISIT, space)
        if has_bit(sides_of(step), BEHIND):
            for space in state.track.behind[space_of(step)]:
                if space != START_SPACE:
                    state.offer(choices, Move.VISIT, space)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        side: i64 = AHEAD if which > space_of(step) else BEHIND
        state.push(around_step(space=space_of(step), sides=without_bit(sides_of(step), side)))
        state.push(visit_step(space=which))


@final
class GoBack(Rule):
    """The player may move the explorer back along the way that it came, for the effect's reward.

    It jumps rivals, and never ends behind the pirate's neutral explorer.
    """

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        pirate, progress = state.me, state.track.progress
        nearest: i64 = 0 if pirate.second_explorer == NONE else progress[pirate.second_explorer]
        open_spaces = without_bits(pirate.trail, rival_spaces(state))
        steps: i64 = 0
        for space in range(pirate.explorer - 1, -1, -1):
            if has_bit(open_spaces, space):
                steps += 1
                if steps >= state.content.effects[effect_of(step)].amount and progress[space] >= nearest:
                    state.offer(choices, Move.BACK, space)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        report_move(state, "go-back", state.me.explorer, which)
        state.me.explorer = which
        state.me.trail = bits_up_to(state.me.trail, which)
        state.push(visit_step(space=which))
        steps: i64 = 1
        for reward in state.content.effects[effect_of(step)].parts:
            steps += state.push_parts(reward, source_of(step))
        state.any_order(steps)
        find_treasures(state, which)
