"""What a position is worth to a player, for the bots. No feature knows a card by name."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Evaluation, Features
from spieltisch.core.state import State
from spieltisch.games.topoum.pack.codes import BROWN, CATEGORIES, DIRECTIONS, NOBODY, NONE, Do, Mark, Phase
from spieltisch.games.topoum.rules.cards import card_type, current_effect
from spieltisch.games.topoum.rules.deck import cards_left
from spieltisch.games.topoum.rules.field import stepping
from spieltisch.games.topoum.rules.scoring import bases, most_by_a_rival, played_in, sets
from spieltisch.games.topoum.rules.sight import line_points, moles_of

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState

OPERATIONS: Final = Do.DISPATCH + 1


@final
class Outlook(Evaluation):
    def describe(self, position: State, seat: i64, features: Features) -> float:
        state = cast("TopoumState", position)
        players = state.content.players
        describe_table(state, seat, features)
        describe_cards(state, seat, features)
        describe_army(state, seat, features)
        lead = float(state.standing(seat))
        features.weight = 1.0 / float(players - 1)
        start = features.at
        for rival in range(players):
            if rival != seat:
                features.at = start
                describe_army(state, rival, features)
                lead -= features.weight * float(state.standing(rival))
        return lead


def describe_table(state: TopoumState, seat: i64, features: Features) -> None:
    content = state.content
    # Cards that this turn has used but not yet replaced count as drawn.
    left = cards_left(state)
    for slot in state.row:
        left -= 1 if slot == NONE else 0
    left -= content.hand
    for slot in range(content.deck_types):
        left += state.hands[seat * content.deck_types + slot]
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
    features.one_of(state.phase - Phase.START if mid_turn else 0, Phase.MORE - Phase.START + 1)
    features.flag(mid_turn and state.entered)
    features.flag(state.turn == seat and state.phase == Phase.START)
    features.flag(state.founded < 2 * content.players)


def describe_cards(state: TopoumState, seat: i64, features: Features) -> None:
    """By their first operation: the card at hand, the hand, the cheap end of the row and the whole deck."""
    content = state.content
    at_hand, in_hand, in_row = (
        features.block(OPERATIONS),
        features.block(OPERATIONS),
        features.block(OPERATIONS),
    )
    in_deck = features.block(OPERATIONS)
    if state.phase == Phase.TARGET and state.turn == seat:
        features.add(at_hand + current_effect(state).operation, 1.0)
    for slot in range(len(state.types)):
        operation = card_type(state, slot).effects[0].operation
        features.add(in_hand + operation, float(state.hands[seat * content.deck_types + slot]))
        features.add(in_deck + operation, 1.0)
    cheapest: i64 = -4
    for place in range(min(len(state.row), i64(3)) - 1, -1, -1):
        if state.row[place] != NONE:
            features.add(in_row + card_type(state, state.row[place]).effects[0].operation, 1.0)
            cheapest = content.row[place]
    features.count(cheapest if state.is_mid_turn(seat) else 0)
    margins, gaps = features.block(7), features.block(2)
    complete = sets(state, seat)
    for category in range(i64(CATEGORIES)):
        own = played_in(state, seat, category)
        features.add(
            margins + max(i64(0), min(i64(6), own - most_by_a_rival(state, seat, category) + 3)), 1.0
        )
        if own - complete < 2:
            features.add(gaps + own - complete, 1.0)


def describe_army(state: TopoumState, seat: i64, features: Features) -> None:
    grid, moles = state.content.grid, moles_of(state, seat)
    mid_turn = state.is_mid_turn(seat)
    features.one_of(len(moles), 5)
    features.count(state.reserve[seat])
    features.count(min(state.supply[seat], i64(4)))
    features.count(bases(state, seat))
    sums = features.block(12)
    best_step: i64 = 0
    for at in moles:
        here = lines_from(state, seat, moles, at, at)
        steps: i64 = 0
        best: i64 = 0
        for direction in range(i64(DIRECTIONS)):
            to = stepping(state, at, direction)
            if to != NONE:
                steps += 1
                best = max(best, lines_from(state, seat, moles, to, at))
        enemies: i64 = 0
        for near in grid.touching[at]:
            if 0 <= state.mole[near] < BROWN and state.mole[near] != seat:
                enemies += 1
        best_step = max(best_step, best)
        features.add(sums, float(here))
        features.add(sums + 1, float(best))
        features.add(sums + 2, float(min(steps, i64(3))))
        features.add(sums + 3, 1.0 if steps == 0 else 0.0)
        features.add(sums + 4, 1.0 if enemies else 0.0)
        features.add(sums + 5, float(grid.apart(at, grid.centre)))
        features.add(sums + 6, float(open_tiles(state, at)))
        features.add(sums + 7, 1.0 if state.colour[at] == seat else 0.0)
        if mid_turn and not state.entered and steps and not state.marks[at] & Mark.STEPPED:
            features.add(sums + 8, 1.0)
            features.add(sums + 9, float(best))
            features.add(sums + 10, float(here))
        if mid_turn and at == state.active:
            features.add(sums + 11, float(enemies))
    features.count(best_step)


def lines_from(state: TopoumState, seat: i64, moles: vec[i64], at: i64, start: i64) -> i64:
    """What the lines of the mole on `start` would score with it on `at`."""
    total: i64 = 0
    for other in moles:
        if other != start:
            total += max(i64(0), line_points(state, seat, at, other, False, start))
    return total


def open_tiles(state: TopoumState, start: i64) -> i64:
    """The levels of tile that a mole sees in its longest direction, where a partner could make a line."""
    grid = state.content.grid
    longest: i64 = 0
    for direction in range(i64(DIRECTIONS)):
        seen: i64 = 0
        at = grid.beyond(start, direction)
        while at != NONE and state.height[at] and state.mole[at] == NOBODY:
            seen += state.height[at]
            at = grid.beyond(at, direction)
        longest = max(longest, seen)
    return longest
