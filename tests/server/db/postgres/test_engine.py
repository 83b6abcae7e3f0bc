"""Opening a PostgreSQL database, and each reason why that fails."""

import socket
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import spieltisch
from spieltisch.server.app import create_app
from spieltisch.server.db import schema
from spieltisch.server.db.postgres.engine import Address, migrated_connection
from spieltisch.server.db.prune import old_tables
from tests.support.commands import assert_refused, run
from tests.support.postgres import PASSWORD, execute

pytestmark = pytest.mark.postgres


def refused(folder, url, secret=PASSWORD):
    with pytest.raises(spieltisch.Error) as failure:
        create_app(folder, database_url=url)
    assert secret not in str(failure.value)
    assert failure.value.__suppress_context__ or failure.value.__context__ is None
    assert list(folder.iterdir()) == []
    return str(failure.value)


def test_the_migrations_make_the_schema(postgres):
    with migrated_connection(Address(postgres.new_database())) as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_servers_that_start_together_migrate_once(postgres):
    url = postgres.new_database()
    code = """
import sys
from spieltisch.server.db.postgres.engine import Address, migrated_connection
print(flush=True)
sys.stdin.read()
with migrated_connection(Address(sys.argv[1])):
    pass
"""
    command, pipe = [sys.executable, "-c", code, url], subprocess.PIPE
    servers = [subprocess.Popen(command, stdin=pipe, stdout=pipe) for _ in range(3)]
    for server in servers:
        server.stdout.readline()
        server.stdout.close()
    for server in servers:
        server.stdin.close()
    assert [server.wait() for server in servers] == [0, 0, 0]
    assert execute(url, "SELECT count(*) FROM alembic_version") == [(1,)]


def test_a_database_that_cannot_be_reached(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
        message = refused(tmp_path, f"postgresql://ann:{PASSWORD}@127.0.0.1:{port}/games")
    assert f"Cannot reach the database 127.0.0.1:{port}/games: Connection refused" in message


def test_a_wrong_password_and_a_wrong_name(tmp_path, postgres):
    message = refused(tmp_path, postgres.url("postgres", "guessed"), "guessed")
    assert "refuses the login: password authentication failed" in message
    in_the_query = f"postgres://127.0.0.1:{postgres.port}/postgres?user=spieltisch&password=guessed"
    assert "refuses the login" in refused(tmp_path, in_the_query, "guessed")
    assert 'database "nowhere" does not exist' in refused(tmp_path, postgres.url("nowhere"))


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("postgresql://ann:open@sesame@127.0.0.1/games", "percent-encode"),
        ("postgresql://ann:open/sesame@127.0.0.1/games", "percent-encode"),
        ("postgresql://ann:open%sesame@127.0.0.1/games", "percent-encode"),
        ("mysql://ann:sesame@127.0.0.1/games", "such as postgresql://"),
        ("sesame.sqlite", "use --data"),
    ],
)
def test_a_url_that_cannot_be_read_is_not_repeated(tmp_path, url, words):
    assert words in refused(tmp_path, url, "sesame")


def test_prune_says_that_a_database_is_empty(tmp_path, postgres):
    with pytest.raises(spieltisch.Error, match=r'"tables" does not exist\. Name the one that holds'):
        old_tables(tmp_path, 90, postgres.new_database())


def test_a_database_from_a_newer_release_or_of_another_program(tmp_path, postgres):
    newer, foreign = postgres.new_database(), postgres.new_database()
    with migrated_connection(Address(newer)) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    assert "comes from a newer release: it has revision '999'" in refused(tmp_path, newer)
    execute(foreign, "CREATE TABLE seats (plane text)")
    assert "a database of its own" in refused(tmp_path, foreign)
    assert execute(foreign, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [("seats",)]
    latin = postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0")
    assert "--encoding UTF8" in refused(tmp_path, latin)


def test_a_missing_extra(tmp_path, postgres, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "spieltisch[postgres]" in refused(tmp_path, postgres.url("postgres"))


def test_the_variable_names_the_database_and_no_command_shows_its_password(postgres, monkeypatch):
    monkeypatch.setenv("SPIELTISCH_DATABASE", postgres.url("postgres", "guessed"))
    served, backed_up = run("serve", "--port", "0", "--workers", "2"), run("backup", "copy.sqlite")
    assert_refused(served, "refuses the login")
    assert_refused(backed_up, "pg_dump")
    assert "guessed" not in served.stderr + backed_up.stderr + run("serve", "--help").stdout
