import pytest

from tests.server.support.client import ANN, BEN, TableClient, kinds, refusal
from tests.server.support.databases import on_both_databases

pytestmark = on_both_databases


def test_undo_goes_back_a_choice_at_a_time_and_the_version_rises(client):
    table = TableClient(client)
    start, first = table.see(0), table.play(0, "step")
    table.play(0, "mutter")
    assert table.do("undo", 0) == first | {"version": 4}
    assert table.do("undo", 0) == start | {"version": 5}
    refusal(table.post("undo", 0), 409)


def test_several_moves_in_one_request_are_one_choice(client):
    table = TableClient(client)
    assert table.do("moves", 0, moves=["step", "lean", "step"])["scores"] == [2, 0]
    assert table.do("undo", 0)["scores"] == [0, 0]


def test_the_server_makes_a_forced_move_and_undo_returns_to_the_real_choice(client):
    table = TableClient(client)
    assert kinds(table.play(0, "corner")) == ["roll", "corner", "escape"]
    assert table.record().json()["moves"][1:] == ["corner", "escape"]
    assert kinds(table.do("undo", 0)) == ["roll"]
    assert table.record().json()["moves"][1:] == []


def test_no_forced_move_is_put_between_the_moves_of_one_request(client):
    table = TableClient(client)
    refusal(table.post("moves", 0, moves=["corner", "step"]), 422)
    assert kinds(table.do("moves", 0, moves=["corner", "escape", "step"]))[1:] == ["corner", "escape", "step"]


def test_a_forced_move_that_would_give_a_secret_away_is_left_to_the_player(client):
    table = TableClient(client)
    assert table.play(0, "hide")["moves"] == ["escape"]
    table.play(0, "escape")
    assert table.do("undo", 0)["moves"] == ["escape"]


@pytest.mark.parametrize("move", ["toss", "end", "peek", "shove", "finish"])
def test_undo_never_crosses_chance_a_secret_another_seats_move_or_the_end(client, move):
    table = TableClient(client)
    seen = table.play(0, "step", move)
    assert not seen["undo"]
    refusal(table.post("undo", 0), 409)
    refusal(table.post("undo", 1), 409)
    assert table.see(0) == seen


def test_a_choice_after_a_secret_can_be_undone_but_no_earlier_one(client):
    table = TableClient(client)
    table.play(0, "step", "peek", "step")
    assert kinds(table.do("undo", 0))[-1] == "peek"
    refusal(table.post("undo", 0), 409)


def test_undo_is_ones_own_and_stays_open_until_the_next_seat_acts(client):
    table = TableClient(client)
    table.play(0, "pass")
    refusal(table.post("undo", 1), 409)
    refusal(table.post("undo", None), 403)
    refusal(table.post("undo", 0, version=1), 409)
    assert table.do("undo", 0)["actor"] == 0
    table.play(0, "pass")
    table.play(1, "step")
    refusal(table.post("undo", 0), 409)
    table.do("undo", 1)
    refusal(table.post("undo", 0), 409)


def test_at_one_screen_undo_stops_at_the_other_seats_move_too(client):
    table = TableClient(client, seats=[ANN | {"screen": "sofa"}, BEN | {"screen": "sofa"}])
    table.play(0, "pass", "step")
    assert table.do("undo", 0)["actor"] == 1
    refusal(table.post("undo", 0), 409)
