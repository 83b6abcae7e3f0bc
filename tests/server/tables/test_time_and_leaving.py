"""The limit for a turn, leaving a seat, and what the log and the record then say."""

import json
import time

import pytest

import spieltisch
from spieltisch.server import clock as server_clock
from spieltisch.server.records.replays import Replay
from spieltisch.server.tables.bots import Bots
from tests.server.support.client import ANN, BEN, CY, TableClient, app_client, eventually, kinds, refusal
from tests.server.support.databases import on_both_databases, sql
from tests.server.support.people import Device
from tests.support.clock import DAY, HOUR, MovableClock

pytestmark = on_both_databases


@pytest.fixture
def clock(monkeypatch):
    return MovableClock(monkeypatch)


@pytest.fixture(autouse=True)
def _plain_bot(monkeypatch):
    """In Relay it scores one point in each turn, with a roll in the middle."""

    async def bot_move(self, level, state, table_id, budget):
        if state.game.name != "relay":
            return state.actions()[0]
        tossed[table_id] = step = tossed.get(table_id, -1) + 1
        return state.game.action(("toss", "step", "end")[step % 3])

    tossed = {}
    monkeypatch.setattr(Bots, "bot_move", bot_move)


def leave(table, seat, **how):
    return table.client.post(f"{table.path}/seats/{seat}/leave", json=how, headers=table.headers(seat))


def come_back(table, seat):
    return table.client.post(f"{table.path}/seats/{seat}/return", headers=table.headers(seat))


def test_when_time_is_up_a_bot_makes_that_turn_and_no_more(tmp_path, clock):
    with app_client(tmp_path) as client:
        table = TableClient(client, turn_seconds=DAY)
        deadline = table.see()["deadline"]
        clock.advance(DAY - HOUR)
        assert table.play(0, "toss", "step")["deadline"] == deadline
        clock.advance(HOUR)
        seen = table.until(lambda seen: seen["actor"] == 1)
        assert kinds(seen)[4:] == ["seat-time-up", "toss", "roll", "step", "end", "seat-turn-made", "roll"]
        assert (seen["seats"], seen["scores"]) == ([ANN, BEN], [2, 0])
        assert seen["deadline"] - deadline in range(DAY, DAY + 60)
        table.play(1, "pass")
        assert table.play(0, "step")["scores"] == [3, 0]
        before = table.see(0)
        record = client.get(f"{table.path}/record?history=true").json()
    with app_client(tmp_path) as table.client:
        assert table.see(0) == before
    assert record["history"]["substitutions"] == [
        {"at": 4, "seat": 0, "bot": "medium", "reason": "time"},
        {"at": 8, "seat": 0, "bot": None, "reason": "time"},
    ]
    times = record["history"]["times"]
    assert [round((time - times[0]) / HOUR) for time in times[:6]] == [0, 23, 23, 23, 24, 24]
    assert spieltisch.Record.parse(json.dumps(record)).replay().scores == [3, 0]


def test_the_limit_survives_a_restart_and_does_not_count_the_downtime(tmp_path, clock):
    with app_client(tmp_path) as client:
        table = TableClient(client, turn_seconds=2 * HOUR)
        deadline = table.see()["deadline"]
        clock.advance(HOUR)
    sql(tmp_path, "UPDATE site_values SET value = ? WHERE name = 'last-beat'", str(int(time.time()) - DAY))
    clock.advance(DAY)
    with app_client(tmp_path) as table.client:
        seen = table.see()
        assert (seen["version"], round((seen["deadline"] - deadline) / HOUR)) == (1, 24)
        clock.advance(HOUR + 60)
        eventually(lambda: sql(tmp_path, "SELECT awaited FROM tables") == [(1,)])


def test_a_turn_that_an_undo_reopens_has_only_the_time_that_was_left(tmp_path, clock):
    def hours_left(seen):
        return round((seen["deadline"] - server_clock.now()) / HOUR)

    with app_client(tmp_path) as client:
        table = TableClient(client, turn_seconds=DAY, hold=True)
        clock.advance(10 * HOUR)
        assert table.play(0, "end")["held"]
        assert hours_left(table.do("undo", 0)) == 14
        clock.advance(10 * HOUR)
        assert hours_left(table.play(0, "pass")) == 24
        clock.advance(20 * HOUR)
    with app_client(tmp_path) as table.client:
        assert hours_left(table.do("undo", 0)) == 4
        table.play(0, "pass")
        assert hours_left(table.play(1, "pass")) == 24


def test_a_hold_and_a_table_without_a_limit_have_no_deadline(client):
    table = TableClient(client, turn_seconds=60, hold=True)
    assert table.play(0, "end")["deadline"] is None
    assert table.do("continue", 0)["deadline"] > time.time()
    assert TableClient(client).see()["deadline"] is None


def test_a_seat_that_was_left_comes_back_and_a_resigned_one_cannot_win(client):
    table = TableClient(client, seats=[ANN, BEN, CY])
    refusal(client.post(f"{table.path}/seats/0/leave", json={}, headers=table.headers(1)), 403)
    refusal(come_back(table, 0), 409)
    assert leave(table, 0, bot="easy").json()["you"] == []
    table.until(lambda seen: seen["actor"] == 1)
    assert come_back(table, 0).json()["you"] == [0]
    assert leave(table, 0, resign=True).json()["resigned"] == [0]
    refusal(come_back(table, 0), 409)
    table.play(1, "pass")
    table.play(2, "step", "pass")
    table.until(lambda seen: seen["actor"] == 1)
    end = table.play(1, "finish")
    assert (end["scores"], end["winners"]) == ([2, 0, 1], [2])
    assert [kind for kind in kinds(end) if "seat" in kind] == ["seat-left", "seat-returned", "seat-resigned"]


@pytest.mark.parametrize(("resigned", "winners"), [([0], [1]), ([], [])])
def test_leaving_for_good_forfeits_unless_all_others_have_resigned(client, resigned, winners):
    table = TableClient(client, "havalandi", match=True, hold=False)
    for seat in (0, 1):
        leave(table, seat, resign=seat in resigned).raise_for_status()
    table.tokens = [None, None]
    end = table.until(lambda seen: seen["over"])
    assert end["winners"] == winners
    assert end["match"]["scores"] == [[0, end["scores"][1] if winners else 0]]
    record = spieltisch.Record.parse(client.get(f"{table.path}/record?history=true").text)
    assert Replay(record).winners == winners


def test_a_host_who_hands_over_their_own_seat_has_left_it_in_the_replay_too(client):
    table, ann = TableClient(client), Device(client)
    table.play(0, "step", "pass")
    tokens = [table.tokens[0], table.created["host_token"]]
    ann.do("POST", "/api/me/adopt", tables=[{"id": table.id, "tokens": tokens}])
    handed = ann.do("POST", f"{table.path}/seats/0/bot", bot="easy")
    assert table.play(1, "finish")["winners"] == [1]
    record = spieltisch.Record.parse(client.get(f"{table.path}/record?history=true").text)
    assert (Replay(record).winners, handed["you"]) == ([1], [])


def test_earlier_moves_keep_their_persons_name_in_the_log_the_record_and_the_replay(client):
    table = TableClient(client, "havalandi")
    while (seen := table.see())["actor"] != 1:
        table.play(0, table.see(0)["moves"][0])
    table.as_host("seats/0/bot", bot="easy")
    table.tokens[0] = None
    table.play_out()
    texts = [entry["text"] for entry in table.see(since=0)["log"] if entry["seat"] == 0]
    handed = texts.index("The host hands the seat of Ann to the easy bot.")
    assert any("Ann" in text for text in texts[:handed])
    assert not any("bot" in text for text in texts[:handed])
    assert any("Easy bot" in text for text in texts[handed + 1 :])
    assert all(entry["time"] for entry in table.see(times=True)["log"])
    assert "time" not in seen["log"][0]

    plain = table.record().json()
    assert (plain["format"], plain["seats"], "history" in plain) == (
        1,
        [{"name": "Ann", "bot": "easy"}, BEN],
        False,
    )
    for page in ("drawing?", "replay/position?at=999&"):
        html = client.get(f"/tables/{table.id}/{page}whole_log=true").json()["html"]
        earlier, _, later = html.partition('id="log-passages"')[2].partition("has handed seat 1")
        assert "Ann" in earlier
        assert "(bot)" not in earlier
        assert "Ann (bot)" in later
