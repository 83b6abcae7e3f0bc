import asyncio
import contextlib
import sqlite3

from spieltisch.server.db.schema import packs
from spieltisch.server.db.sqlite import engine
from spieltisch.server.db.sqlite.database import SqliteDatabase
from tests.server.support.client import FOR_EVER, WAIT_SECONDS, TableClient, app_client, refusal


@contextlib.contextmanager
def write_lock(data):
    with contextlib.closing(sqlite3.connect(data / engine.DATABASE)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


def test_under_another_programs_lock_reads_go_on_and_writes_are_refused(tmp_path):
    with app_client(tmp_path) as client:
        table = TableClient(client)
        before = table.play(0, "step")
    with app_client(tmp_path) as table.client:
        with write_lock(tmp_path):
            assert table.see(0) == before
            assert table.client.get("/health").status_code == 200
            assert table.client.get("/api/packs").json() == []
            assert "Another program has locked" in refusal(table.post("moves", 0, move="step"), 503)
            german = table.client.delete(table.path, headers=table.host | {"Spieltisch-Language": "de"})
            assert "Ein anderes Programm" in refusal(german, 503)
        assert table.play(0, "step")["scores"] == [2, 0]


def test_a_read_does_not_wait_behind_a_write(tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "LOCK_SECONDS", FOR_EVER)

    async def write_and_read(database):
        row = {"digest": "a", "content": ""}
        with write_lock(tmp_path):
            writing = asyncio.create_task(
                database.run(lambda connection: connection.execute(packs.insert(), row))
            )
            await asyncio.sleep(0)
            await asyncio.wait_for(database.check_readable(), WAIT_SECONDS)
            assert not writing.done()
        await writing
        return await database.read(lambda connection: connection.execute(packs.select()).all())

    with contextlib.closing(SqliteDatabase(tmp_path)) as database:
        assert asyncio.run(write_and_read(database)) == [("a", "")]
