import pytest

from spieltisch import CHANCE
from tests.server.support.client import ANN, FOR_EVER, RANDOM, TableClient, app_client, kinds, refusal
from tests.server.support.databases import on_both_databases

pytestmark = on_both_databases


def against_a_bot(client, hold=True):
    return TableClient(client, seats=[ANN, RANDOM], options={"simple": [1]}, hold=hold)


def test_the_roll_after_a_turn_waits_with_undo_open(client):
    table = TableClient(client, hold=True)
    seen = table.play(0, "end")
    assert (seen["actor"], seen["held"], seen["undo"], seen["moves"]) == (CHANCE, True, True, [])
    assert "held" in refusal(table.post("moves", 1, move="step"), 403)
    seen = table.do("undo", 0)
    assert (seen["actor"], seen["held"], kinds(seen)) == (0, False, ["roll"])


def test_continue_rolls_and_closes_undo(client):
    table = TableClient(client, hold=True)
    refusal(table.post("continue", 0), 409)
    table.play(0, "end")
    refusal(table.post("continue", None), 403)
    refusal(table.post("continue", 1), 403)
    refusal(table.post("continue", 0, version=1), 409)
    seen = table.do("continue", 0)
    assert (seen["version"], seen["actor"], seen["held"], seen["undo"]) == (3, 1, False, False)


def test_a_hold_runs_out(tmp_path):
    with app_client(tmp_path, hold=0.02) as client:
        table = TableClient(client, hold=True)
        table.play(0, "end")
        assert kinds(table.until(lambda seen: not seen["held"])) == ["roll", "end", "roll"]


@pytest.mark.parametrize(("move", "actor"), [("toss", 0), ("pass", 1), ("step", 0)])
def test_nothing_is_held_within_a_turn_or_before_a_person(client, move, actor):
    seen = TableClient(client, hold=True).play(0, move)
    assert (seen["actor"], seen["held"]) == (actor, False)


def test_a_bot_waits_for_the_hold(client):
    table = against_a_bot(client)
    seen = table.play(0, "pass")
    assert (seen["actor"], seen["held"], seen["undo"]) == (1, True, True)
    assert table.do("undo", 0)["actor"] == 0
    table.play(0, "pass")
    assert not table.do("continue", 0)["undo"]
    assert [entry["seat"] for entry in table.until(lambda seen: seen["actor"] == 0)["log"]] == [0, 0, 1, 0]


def test_switching_the_hold_off_lets_the_table_go_on(client):
    table = TableClient(client)
    refusal(table.post("hold", None, hold=True), 403)
    assert table.do("hold", 1, hold=False)["version"] == 1
    assert table.do("hold", 1, hold=True)["version"] == 2
    assert table.play(0, "end")["held"]
    seen = table.do("hold", 0, hold=False)
    assert (seen["actor"], seen["hold"], seen["held"]) == (1, False, False)


def test_with_hold_a_bots_move_and_the_next_roll_are_shown_apart(client):
    table = against_a_bot(client)
    table.play(0, "end")
    with client.websocket_connect(f"{table.path}/live") as socket:
        socket.send_json({"token": None})
        socket.receive_json()
        table.do("continue", 0)
        assert [socket.receive_json()["actor"] for _ in range(3)] == [1, CHANCE, 0]


def test_bots_are_paced_only_with_hold_and_only_before_what_shows(tmp_path):
    with app_client(tmp_path, pace=FOR_EVER) as client:
        paced, unpaced = against_a_bot(client), against_a_bot(client, hold=False)
        paced.play(0, "end")
        waiting = paced.do("continue", 0)
        unpaced.play(0, "end")
        unpaced.until(lambda seen: seen["actor"] == 0)
        assert paced.see(0) == waiting
        paced.do("hold", 0, hold=False)
        paced.until(lambda seen: seen["actor"] == 0)

        silent = TableClient(client, seats=[ANN, RANDOM], options={"simple": [1]}, hold=True)
        silent.play(0, "tiptoe")
        silent.do("continue", 0)
        assert silent.until(lambda seen: seen["version"] == 4)["actor"] == 1
        assert silent.record().json()["moves"][1:] == ["tiptoe", "lean"]


def test_a_choice_can_do_without_the_hold(client):
    seen = TableClient(client, hold=True).do("moves", 0, move="end", hold=False)
    assert (seen["actor"], seen["held"], seen["undo"], seen["hold"]) == (1, False, False, True)


def test_a_persons_own_setting_leaves_the_others_alone_and_outlives_a_restart(tmp_path):
    with app_client(tmp_path) as client:
        table = TableClient(client, hold=True)
        assert table.play(0, "end")["held"]
        seen = table.do("hold", 1, hold=False, own=True)
        assert (seen["hold"], seen["held"]) == (False, True)
        assert table.do("hold", 1, hold=False, own=True)["version"] == seen["version"]
    with app_client(tmp_path) as table.client:
        assert [table.see(seat)["hold"] for seat in (0, 1, None)] == [True, False, True]
        table.do("continue", 0)
        assert not table.play(1, "end")["held"]
        assert table.play(0, "end")["held"]
        assert not table.do("hold", 0, hold=False, own=True)["held"]


def test_the_tables_setting_replaces_each_persons_own(client):
    table = TableClient(client, hold=True)
    table.do("hold", 1, hold=False, own=True)
    table.do("hold", 0, hold=True)
    assert table.see(1)["hold"]


def test_bots_are_not_paced_once_no_person_wants_a_hold(tmp_path):
    with app_client(tmp_path, pace=FOR_EVER) as client:
        table = against_a_bot(client)
        table.do("hold", 0, hold=False, own=True)
        table.play(0, "end")
        assert kinds(table.until(lambda seen: seen["actor"] == 0))[-1] == "roll"
