import pytest

from spieltisch.server.tables import autoplayer
from tests.server.support import relay
from tests.server.support.client import ANN, RANDOM, TableClient, app_client, eventually, kinds, refusal
from tests.server.support.databases import on_both_databases, sql, url_of

pytestmark = on_both_databases


def fill_the_disk(data):
    if url_of(data):
        sql(
            data,
            "CREATE FUNCTION f() RETURNS trigger AS $$BEGIN RAISE 'disk is full'; END$$ LANGUAGE plpgsql",
        )
        sql(data, "CREATE TRIGGER no_room BEFORE INSERT ON moves EXECUTE FUNCTION f()")
    else:
        sql(
            data,
            "CREATE TRIGGER no_room BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'disk is full'); END",
        )


def make_room(data):
    sql(data, "DROP TRIGGER no_room ON moves" if url_of(data) else "DROP TRIGGER no_room")


def test_a_table_is_the_same_after_a_restart_and_undo_reaches_as_far(tmp_path):
    with app_client(tmp_path) as client:
        table = TableClient(client, hold=True)
        table.play(0, "step", "peek", "step")
        table.do("undo", 0)
        table.do("moves", 0, moves=["mutter", "corner"])
        assert table.play(0, "end")["held"]
        before = [table.see(seat) for seat in (0, 1, None)]
    with app_client(tmp_path) as table.client:
        assert [table.see(seat) for seat in (0, 1, None)] == before
        assert kinds(table.do("undo", 0))[-1] == "escape"
        assert kinds(table.do("undo", 0))[-1] == "peek"
        refusal(table.post("undo", 0), 409)


def test_after_a_restart_a_hold_runs_out_and_the_bot_moves_unasked(tmp_path):
    with app_client(tmp_path) as client:
        table = TableClient(client, seats=[ANN, RANDOM], options={"simple": [1]}, hold=True)
        table.play(0, "pass")
    with app_client(tmp_path, hold=0.01) as table.client:
        eventually(lambda: sql(tmp_path, "SELECT due FROM tables") == [(0,)])
        assert (table.see()["actor"], len(table.see()["log"])) == (0, 4)


def test_a_table_keeps_its_pack_and_revision_and_each_pack_is_stored_once(tmp_path, monkeypatch):
    with app_client(tmp_path) as client:
        old, _ = TableClient(client), TableClient(client)
    pack = relay.BOX._builtin_json.replace('"points": 1', '"points": 5')
    monkeypatch.setattr(relay.BOX, "_builtin_json", pack)
    monkeypatch.setattr(relay.RelayBox, "revision", 2)
    with app_client(tmp_path) as old.client:
        new = TableClient(old.client)
        assert (old.play(0, "step")["scores"], old.record().json()["rules"]) == ([1, 0], 1)
        assert (new.play(0, "step")["scores"], new.record().json()["rules"]) == ([5, 0], 2)
    assert sql(tmp_path, "SELECT count(*) FROM packs") == [(2,)]


def test_a_failed_write_refuses_the_move_and_keeps_the_table(tmp_path):
    with app_client(tmp_path) as client:
        table = TableClient(client)
        before = table.play(0, "step")
        fill_the_disk(tmp_path)
        assert "disk is full" in refusal(table.post("moves", 0, move="end"), 503)
        refusal(client.post("/api/tables", json={"game": "relay", "seats": [ANN]}), 503)
        assert table.see(0) == before
        assert sql(tmp_path, "SELECT version FROM tables") == [(2,)]
        make_room(tmp_path)
        assert table.play(0, "step")["scores"] == [2, 0]


def test_the_server_tries_its_own_move_again_after_a_failed_write(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(autoplayer, "RETRY_SECONDS", 0.01)
    with app_client(tmp_path) as client:
        table = TableClient(client, seats=[ANN, RANDOM], options={"simple": [1]}, hold=True)
        table.play(0, "shove")
        fill_the_disk(tmp_path)
        waiting = table.do("continue", 0)
        eventually(lambda: "disk is full" in caplog.text)
        assert table.see(0) == waiting
        make_room(tmp_path)
        table.until(lambda seen: seen["actor"] == 0)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("UPDATE moves SET text = 'escape' WHERE table_id = ?", "log says why"),
        ("UPDATE tables SET options = '{', due = true WHERE id = ?", "log says why"),
        ("UPDATE tables SET game = 'gone' WHERE id = ?", "log says why"),
        ("UPDATE tables SET revision = 9 WHERE id = ?", "Update Spieltisch"),
        ("DELETE FROM seats WHERE table_id = ?", "0 seats"),
    ],
)
def test_one_damaged_table_does_not_stop_the_others(tmp_path, damage, words):
    with app_client(tmp_path) as client:
        damaged, sound = TableClient(client), TableClient(client)
    sql(tmp_path, damage, damaged.id)
    with app_client(tmp_path) as sound.client:
        assert words in refusal(sound.client.get(damaged.path), 503)
        assert sound.play(0, "step")["scores"] == [1, 0]
