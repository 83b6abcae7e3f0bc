"""Havalandi's fields say what their names say."""

import numpy as np
import pytest

import spieltisch
from spieltisch.adapters.pettingzoo import observe, split
from tests.support.play import play

pytestmark = pytest.mark.engine


def fields(state, seat):
    return split(state.game, observe(state, seat))


def hexes(game, plane):
    """The names of the hexes that are set in a plane. Planes list hexes in the order of the move ids."""
    names = [text.split()[1] for text in game.texts if text.startswith("place ")]
    return [names[at] for at in np.flatnonzero(plane)]


def test_a_seat_finds_itself_first():
    game = spieltisch.load("havalandi", players=3, cards=["fleet", "edge"])
    state = game.start()
    play(state, "roll 2", "wind B2", "roll 5")
    for seat, row in ((0, 0), (1, 2), (2, 1)):
        seen = fields(state, seat)
        assert [hexes(game, plane) for plane in seen["grounded"]] == [["B2"] * (at == row) for at in range(3)]
        assert [hexes(game, plane) for plane in seen["specials"][row]] == [["B2"], [], []]
        assert seen["specials_left"][row].tolist() == [0, 1, 1]
        # B2 lies beside the pavilion on B1.
        assert seen["scores"][row] == pytest.approx(3 / 100)
        assert (seen["seat"].argmax(), seen["turn"].argmax()) == (seat, (row + 1) % 3)
        assert (seen["die"].argmax(), seen["airship"].argmax()) == (5 - 1, 2 + 5)
        assert seen["cards"].argmax(1).tolist() == [3, 0]
        assert hexes(game, seen["sight"]) == state.view(seat)["sight"]


def test_the_board_is_the_packs():
    game = spieltisch.load("havalandi")
    seen, board = fields(game.start(), 0), game.pack["boards"]["A"]
    assert "".join("gmts1"[kind] for kind in seen["terrain"].argmax(0)) == "".join(board["map"].split())
    assert hexes(game, seen["neutral"]) == board["flags"]
