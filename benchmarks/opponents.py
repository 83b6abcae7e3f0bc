"""Opponents for measuring the bots. The fitting never sees them."""

import random
from dataclasses import dataclass

from spieltisch import State
from spieltisch.bots.levels import MOST_ITERATIONS
from spieltisch.bots.playouts import search_with_playouts
from spieltisch.core.util.hex_sets import (
    HexSet,
    members,
    nearest_first,
)
from spieltisch.core.util.rng import Rng
from spieltisch.games.havalandi.pack.codes import GRAVEL
from spieltisch.games.havalandi.rules.end_cards import card_points
from spieltisch.games.havalandi.rules.pavilions import has_reached


@dataclass
class Plain:
    """A bot that searches with random playouts, and has no knowledge of the game."""

    seconds: float
    seed: int

    def __post_init__(self) -> None:
        self.rng = Rng(self.seed)

    def choose(self, state: State) -> int:
        actions = state.actions()
        return (
            actions[0]
            if len(actions) == 1
            else search_with_playouts(state, self.rng, self.seconds, MOST_ITERATIONS)
        )


class Balloonist:
    """Havalandi by rules of thumb, as a player with a few games behind them might put it.

    Take points, and count the end cards in. Grow groups where they have room. Build fleets next to the
    gravel, and hold one back while another region is within reach. Keep a special balloon for a move that is
    clearly better.
    """

    SPECIAL_PRICE = 4.0
    HOLDS_UNTIL = 4

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)

    def choose(self, state: State) -> int:
        return state.game.action(self.best(state, state.actor)[1])

    def best(self, state: State, seat: int) -> tuple[float, str]:
        """The best rest of the turn, and its first move. Fleets go up whole."""
        rated = []
        for move in state.moves():
            if not move.startswith("lift"):
                after = state.clone()
                after.play(move)
                worth = self.best(after, seat)[0] if after.actor == seat else self.rating(after, seat)
                rated.append((worth + self.rng.random() / 100, move))
        return max(rated)

    def rating(self, state: State, seat: int) -> float:
        if state.winners:
            return state.scores[seat]
        left = state.balloons_left[seat]
        worth = state.scores[seat] + sum(
            card_points(state, card, seat) * (1 - left / 30) for card in state.cards
        )
        specials = sum(state.has_special(seat, special) for special in range(3))
        worth += specials * self.SPECIAL_PRICE * min(1, left / 4)
        return (
            worth
            + self.groups(state, seat, left)
            + self.fleets(state, seat, left)
            + self.pavilions(state, seat, left)
        )

    def groups(self, state: State, seat: int, left: int) -> float:
        """Part of what the next balloons of each group would score."""
        links, worth = state.board.touching_in_region, 0.0
        for group in sets_of(links, state.balloons(seat)):
            room = min(len(free_beside(state, links, group)), left, 2)
            worth += sum(
                0.3 * size if size >= 3 else 0.3 for size in range(len(group) + 1, len(group) + 1 + room)
            )
        return worth

    def fleets(self, state: State, seat: int, left: int) -> float:
        """Most of what a waiting fleet would score, and more if another region touches it."""
        board, worth = state.board, 0.0
        for fleet in sets_of(board.touching, state.grounded(seat)) if left else ():
            free = free_beside(state, board.touching, fleet)
            if free and any(board.terrain[site] == GRAVEL for site in (*fleet, *free)):
                reached, near = (
                    {
                        (board.side[site], board.terrain[site])
                        for site in sites
                        if board.terrain[site] != GRAVEL
                    }
                    for sites in (fleet, free)
                )
                patience = min(1, left / self.HOLDS_UNTIL)
                worth += patience * (0.6 * 4 * len(reached) + (2.0 if near - reached else 0))
        return worth

    def pavilions(self, state: State, seat: int, left: int) -> float:
        """A share of each colour's bonus, growing as it comes near."""
        board, worth = state.board, 0.0
        for colour in set(board.colour) - {-1}:
            pavilions = [each for each in board.pavilions if board.colour[each] == colour]
            missing = sum(not has_reached(board, state.balloons(seat), each) for each in pavilions)
            worth += board.pavilion_bonus * 0.5**missing if 0 < missing <= left / 2 else 0
        return worth


def sets_of(links, balloons: HexSet) -> list[list[int]]:
    sets: list[list[int]] = []
    for site in members(balloons):
        if not any(site in each for each in sets):
            sets.append(list(nearest_first(links, site, balloons)))
    return sets


def free_beside(state: State, links, sites: list[int]) -> set[int]:
    return {near for site in sites for near in links[site] if state.is_free(near)}
