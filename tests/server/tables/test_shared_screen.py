"""Several people at one screen: whose secrets it shows, and whose choice it can undo."""

import random

import pytest

import spieltisch
from spieltisch import CHANCE, OVER
from spieltisch.core.scene import SeatView
from spieltisch.lab.clicks import clicks_in
from tests.server.support.client import app_client
from tests.server.support.pages import ANN, BEN, PageClient
from tests.support.play import random_move

UNDO, COVER, MOVES = 'data-action="undo"', 'data-action="cover"', "data-moves"


@pytest.fixture
def client(tmp_path):
    with app_client(tmp_path) as client:
        yield client


def play_until(table, step):
    while table.seen()["view"]["pending"][0]["step"] != step:
        table.play()


def test_whoever_has_said_who_they_are_cannot_undo_anothers_choice(client):
    table = PageClient(client, "pirates", ANN, BEN)
    table.play()
    assert "Undo for Ann" in table.drawing()["html"]
    assert UNDO not in table.drawing(present=1)["html"]
    assert UNDO not in table.drawing(present=1, covered=True)["html"]


def test_a_turn_of_pirates_begins_without_the_curtain_and_with_the_quests_covered(client):
    table = PageClient(client, "pirates", ANN, BEN)
    assert table.drawing()["curtain"]
    play_until(table, "sail")
    secret = table.seen()["view"]["pirates"][0]["quests"][0]["quest"]
    for covered in table.drawing(), table.drawing(present=1), table.drawing(present=0, covered=True):
        assert not covered["curtain"]
        assert MOVES in covered["html"]
        assert "Show Ann’s secrets" in covered["html"]
        assert f"quest-{secret}" not in covered["html"]
    shown = table.drawing(present=0)["html"]
    assert f"quest-{secret}" in shown
    assert COVER in shown


def test_a_choice_that_needs_secrets_waits_until_they_are_uncovered(client):
    table = PageClient(client, "pirates", ANN, BEN)
    covered = table.drawing(present=0, covered=True)
    assert not covered["curtain"]
    assert MOVES not in covered["html"]
    assert "Show your secrets to make this choice." in covered["html"]


def test_a_screen_of_ones_own_has_nothing_to_cover(client):
    html = PageClient(client, "pirates", {"name": "Ann"}, {"name": "Ben"}).drawing(covered=True)["html"]
    assert MOVES in html
    assert 'id="secrets"' not in html


@pytest.mark.parametrize(("name", "options"), [("pirates", {}), ("topoum", {"expansion": True})])
def test_covered_secrets_change_neither_the_moves_on_offer_nor_the_drawing_nor_the_end(name, options):
    game, rng = spieltisch.load(name, players=2, **options), random.Random(3)
    state, scene, drawn = game.start(), game.box.scene(), set()

    def draw(position, seat):
        return scene.draw(SeatView(position, seat, True, ("Ann", "Ben"), (), "", "en"))

    while state.actor != OVER:
        move, other = random_move(state, rng), state.resample(None, rng)
        if state.actor != CHANCE and not scene.needs_secrets(state):
            assert other.moves() == state.moves()
            if (verbs := frozenset(each.split()[0] for each in state.moves())) not in drawn:
                drawn.add(verbs)
                covered = draw(state, None)
                assert covered == draw(other, None)
                assert set(clicks_in(covered)) == set(clicks_in(draw(state, state.actor)))
        believed = state.resample(state.actor, rng) if state.actor != CHANCE else state.clone()
        state.play(move)
        believed.play(move)
        assert (believed.actor == OVER) == (state.actor == OVER)
    assert len(drawn) > 2
