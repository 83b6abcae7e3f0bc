import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext

from spieltisch.server.db import schema
from spieltisch.server.db.engine import DATABASE, MIGRATIONS, open_database
from spieltisch.server.tables import autoplayer
from tests.server.support import relay
from tests.server.support.client import ANN, RANDOM, TableClient, app_client, eventually, kinds, refusal, sql

FILL_THE_DISK = "CREATE TRIGGER full BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'disk is full'); END"


def test_the_migrations_make_the_schema_and_the_database_syncs_fully(tmp_path):
    engine = open_database(tmp_path)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas] == ["wal", 2, 1]
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    engine.dispose()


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
        sql(tmp_path, FILL_THE_DISK)
        assert "disk is full" in refusal(table.post("moves", 0, move="end"), 503)
        refusal(client.post("/api/tables", json={"game": "relay", "seats": [ANN]}), 503)
        assert table.see(0) == before
        assert sql(tmp_path, "SELECT version FROM tables") == [(2,)]
        sql(tmp_path, "DROP TRIGGER full")
        assert table.play(0, "step")["scores"] == [2, 0]


def test_the_server_tries_its_own_move_again_after_a_failed_write(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(autoplayer, "RETRY_SECONDS", 0.01)
    with app_client(tmp_path) as client:
        table = TableClient(client, seats=[ANN, RANDOM], options={"simple": [1]}, hold=True)
        table.play(0, "shove")
        sql(tmp_path, FILL_THE_DISK)
        waiting = table.do("continue", 0)
        eventually(lambda: "disk is full" in caplog.text)
        assert table.see(0) == waiting
        sql(tmp_path, "DROP TRIGGER full")
        table.until(lambda seen: seen["actor"] == 0)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("UPDATE moves SET text = 'escape' WHERE table_id = ?", "log says why"),
        ("UPDATE tables SET options = '{', due = 1 WHERE id = ?", "log says why"),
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


@pytest.mark.parametrize("revision", ["001", "002", "004"])
def test_a_database_of_an_earlier_schema_keeps_its_tables_and_their_undo(tmp_path, revision):
    new, old = tmp_path / "new", tmp_path / "old"
    with app_client(new) as client:
        table = TableClient(client)
        before = table.play(0, "step")
        alone = TableClient(client, seats=[ANN, RANDOM])
        alone_before = alone.play(0, "step")
    old.mkdir()
    config, engine = Config(), sa.create_engine(f"sqlite:///{old / DATABASE}")
    config.set_main_option("script_location", str(MIGRATIONS))
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, revision)
    engine.dispose()
    for part in ("packs", "tables", "seats", "moves"):
        columns = [column[1] for column in sql(old, f"PRAGMA table_info({part})")]
        for row in sql(new, f"SELECT {', '.join(columns)} FROM {part}"):
            sql(old, f"INSERT INTO {part} VALUES ({', '.join('?' * len(row))})", *row)
    with app_client(old) as table.client:
        alone.client = table.client
        assert (table.see(0), alone.see(0)) == (before, alone_before)
        assert (before["hints"], alone_before["hints"]) == (False, True)
        table.relink(1)
        assert kinds(table.do("undo", 0)) == ["roll", "new-link"]
        assert table.client.get("/api/packs").json() == []


def test_when_sqlite_itself_is_full_no_half_of_a_move_stays(tmp_path):
    with app_client(tmp_path) as client:
        table, database = TableClient(client), client.app.state.database

        def allow(pages):
            pragma = f"PRAGMA max_page_count = {pages}"
            client.portal.call(database.run, lambda connection: connection.exec_driver_sql(pragma).all())

        before = table.see(0)
        allow(1)
        assert "disk is full" in refusal(table.post("moves", 0, moves=["step"] * 200), 503)
        assert table.see(0) == before
        allow(10_000)
        after = table.do("moves", 0, moves=["step"] * 200)
    with app_client(tmp_path) as table.client:
        assert table.see(0) == after
