import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from spieltisch.server.db import schema
from spieltisch.server.db.migrations import migrate
from spieltisch.server.db.sqlite.engine import DATABASE, migrated_engine
from tests.server.support.client import ANN, RANDOM, TableClient, app_client, kinds, refusal
from tests.server.support.databases import sql


def test_the_migrations_make_the_schema_and_the_database_syncs_fully(tmp_path):
    engine = migrated_engine(tmp_path)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas] == ["wal", 2, 1]
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    engine.dispose()


@pytest.mark.parametrize("revision", ["001", "002", "004"])
def test_a_database_of_an_earlier_schema_keeps_its_tables_and_their_undo(tmp_path, revision):
    new, old = tmp_path / "new", tmp_path / "old"
    with app_client(new) as client:
        table = TableClient(client)
        before = table.play(0, "step")
        alone = TableClient(client, seats=[ANN, RANDOM])
        alone_before = alone.play(0, "step")
    old.mkdir()
    engine = sa.create_engine(f"sqlite:///{old / DATABASE}")
    with engine.begin() as connection:
        migrate(connection, revision)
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
