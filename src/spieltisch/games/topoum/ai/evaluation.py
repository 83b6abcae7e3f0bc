"""What a position is worth to a player, for the bots. No feature knows a card by name."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Evaluation, Features, Network
from spieltisch.core.state import State
from spieltisch.core.util.bits import has_bit
from spieltisch.games.topoum.ai.prospects import Prospects
from spieltisch.games.topoum.pack.codes import (
    CATEGORIES,
    DIRECTIONS,
    NOBODY,
    NONE,
    OPERATION_CODES,
    Mark,
    Phase,
    is_players_mole,
)
from spieltisch.games.topoum.rules.cards import card_type, current_effect
from spieltisch.games.topoum.rules.deck import cards_left, copies_in_hand
from spieltisch.games.topoum.rules.field import step_destination
from spieltisch.games.topoum.rules.scoring import base_count, complete_sets, most_by_a_rival, played_in
from spieltisch.games.topoum.rules.sight import line_points, moles_of

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState

OPERATIONS: Final[i64] = len(OPERATION_CODES)
TURN_STAGES: Final = 6


class MoleSum:
    """The features that are summed over a seat's moles, by their place in their block."""

    LINE_POINTS: Final = 0
    POINTS_AFTER_BEST_STEP: Final = 1
    POSSIBLE_STEPS: Final = 2
    STUCK: Final = 3
    BESIDE_AN_ENEMY: Final = 4
    DISTANCE_FROM_CENTRE: Final = 5
    LONGEST_VIEW: Final = 6
    ON_OWN_BASE: Final = 7
    # These three count only the moles that can still step in this turn.
    READY: Final = 8
    READY_POINTS_AFTER_BEST_STEP: Final = 9
    READY_LINE_POINTS: Final = 10
    ENEMIES_BESIDE_ACTIVE: Final = 11
    COUNT: Final = 12


@final
class TopoumEvaluation(Evaluation):
    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self.prospects: Final = Prospects()

    def feature_sets(self) -> dict[str, int]:
        return {"topoum-1": 160, "topoum-2": 277}

    def describe(self, position: State, seat: i64, features: Features) -> float:
        state = cast("TopoumState", position)
        players = state.content.players
        describe_table(state, seat, features)
        describe_cards(state, seat, features)
        describe_moles(state, seat, features)
        lead = float(state.standing(seat))
        features.weight = 1.0 / float(players - 1)
        start = features.at
        for rival in range(players):
            if rival != seat:
                features.at = start
                describe_moles(state, rival, features)
                lead -= features.weight * float(state.standing(rival))
        if self.needs_more(features):
            self.prospects.describe(state, seat, features)
        return lead


def describe_table(state: TopoumState, seat: i64, features: Features) -> None:
    content = state.content
    # Cards that this turn has used but not yet replaced count as drawn.
    left = cards_left(state)
    for slot in state.row:
        left -= 1 if slot == NONE else 0
    left -= content.hand
    for slot in range(content.deck_types):
        left += copies_in_hand(state, seat, slot)
    left = max(i64(0), left)
    features.put(float(left) / float(content.deck_types * content.copies))
    features.one_of(left // 2, 7)
    features.flag(state.peace)
    features.count(content.players - 1 - seat if left < content.peace_among else 0)
    features.one_of(content.players - 2, 3)
    features.count(seat)
    features.flag(content.all_lines)
    features.flag(content.count_ends)
    features.flag(len(content.ice) > 0)
    features.count(state.reserve[seat] if state.truce_in_deck else 0)
    features.count(min(state.points[seat], i64(4)))
    mid_turn = state.is_mid_turn(seat)
    features.one_of(turn_stage(state.phase) if mid_turn else 0, TURN_STAGES)
    features.flag(mid_turn and state.entered)
    features.flag(state.turn == seat and state.phase == Phase.START)
    features.flag(state.founded < 2 * content.players)


def turn_stage(phase: i64) -> i64:
    """The feature of a phase in the middle of a turn. Stage 0 stands for all other times."""
    if phase == Phase.ENTERED:
        return 1
    if phase == Phase.STEPPED:
        return 2
    if phase == Phase.TARGET:
        return 3
    return 4 if phase == Phase.ICE else 5


def describe_cards(state: TopoumState, seat: i64, features: Features) -> None:
    """Count cards by operation: the one being played, the hand, the row's cheap end and the deck's types.

    Then describe how the seat stands for majorities and sets.
    """
    content = state.content
    in_play, in_hand, in_row = (
        features.block(OPERATIONS),
        features.block(OPERATIONS),
        features.block(OPERATIONS),
    )
    in_deck = features.block(OPERATIONS)
    if state.phase == Phase.TARGET and state.turn == seat:
        features.add(in_play + current_effect(state).operation, 1.0)
    for slot in range(len(state.types)):
        operation = card_type(state, slot).effects[0].operation
        features.add(in_hand + operation, float(copies_in_hand(state, seat, slot)))
        features.add(in_deck + operation, 1.0)
    cheapest: i64 = -4
    for place in range(min(len(state.row), i64(3)) - 1, -1, -1):
        if state.row[place] != NONE:
            features.add(in_row + card_type(state, state.row[place]).effects[0].operation, 1.0)
            cheapest = content.row[place]
    features.count(cheapest if state.is_mid_turn(seat) else 0)
    margins, gaps = features.block(7), features.block(2)
    complete = complete_sets(state, seat)
    for category in range(i64(CATEGORIES)):
        own = played_in(state, seat, category)
        features.add(
            margins + max(i64(0), min(i64(6), own - most_by_a_rival(state, seat, category) + 3)), 1.0
        )
        if own - complete < 2:
            features.add(gaps + own - complete, 1.0)


def describe_moles(state: TopoumState, seat: i64, features: Features) -> None:
    grid, moles = state.content.grid, moles_of(state, seat)
    mid_turn = state.is_mid_turn(seat)
    features.one_of(len(moles), 5)
    features.count(state.reserve[seat])
    features.count(min(state.supply[seat], i64(4)))
    features.count(base_count(state, seat))
    sums = features.block(MoleSum.COUNT)
    best_step: i64 = 0
    for at in moles:
        here = lines_from(state, seat, moles, at, at)
        steps: i64 = 0
        best: i64 = 0
        for direction in range(i64(DIRECTIONS)):
            to = step_destination(state, at, direction)
            if to != NONE:
                steps += 1
                best = max(best, lines_from(state, seat, moles, to, at))
        enemies: i64 = 0
        for near in grid.touching[at]:
            if is_players_mole(state.mole[near]) and state.mole[near] != seat:
                enemies += 1
        best_step = max(best_step, best)
        features.add(sums + MoleSum.LINE_POINTS, float(here))
        features.add(sums + MoleSum.POINTS_AFTER_BEST_STEP, float(best))
        features.add(sums + MoleSum.POSSIBLE_STEPS, float(min(steps, i64(3))))
        features.add(sums + MoleSum.STUCK, 1.0 if steps == 0 else 0.0)
        features.add(sums + MoleSum.BESIDE_AN_ENEMY, 1.0 if enemies else 0.0)
        features.add(sums + MoleSum.DISTANCE_FROM_CENTRE, float(grid.distance(at, grid.centre)))
        features.add(sums + MoleSum.LONGEST_VIEW, float(longest_view(state, at)))
        features.add(sums + MoleSum.ON_OWN_BASE, 1.0 if state.colour[at] == seat else 0.0)
        if mid_turn and not state.entered and steps and not has_bit(state.marks[at], Mark.STEPPED):
            features.add(sums + MoleSum.READY, 1.0)
            features.add(sums + MoleSum.READY_POINTS_AFTER_BEST_STEP, float(best))
            features.add(sums + MoleSum.READY_LINE_POINTS, float(here))
        if mid_turn and at == state.active:
            features.add(sums + MoleSum.ENEMIES_BESIDE_ACTIVE, float(enemies))
    features.count(best_step)


def lines_from(state: TopoumState, seat: i64, moles: vec[i64], at: i64, start: i64) -> i64:
    """What the lines of the mole on `start` would score with it on `at`."""
    total: i64 = 0
    for other in moles:
        if other != start:
            total += max(i64(0), line_points(state, seat, at, other, False, start))
    return total


def longest_view(state: TopoumState, start: i64) -> i64:
    """The levels of tile that a mole sees in its longest direction, where a partner could make a line."""
    grid = state.content.grid
    longest: i64 = 0
    for direction in range(i64(DIRECTIONS)):
        seen: i64 = 0
        at = grid.next_hex(start, direction)
        while at != NONE and state.height[at] and state.mole[at] == NOBODY:
            seen += state.height[at]
            at = grid.next_hex(at, direction)
        longest = max(longest, seen)
    return longest
