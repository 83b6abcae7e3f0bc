"""Run a test on either database. On PostgreSQL, each data folder that it names stands for a database."""

import contextlib
import functools
import sqlite3
import subprocess
import tempfile
from pathlib import Path

import pytest

from spieltisch.server.db.sqlite.backup import back_up
from spieltisch.server.db.sqlite.engine import DATABASE, migrated_engine
from tests.support.postgres import execute, program

on_both_databases = pytest.mark.parametrize(
    "database",
    ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)],
    indirect=True,
    scope="module",
)

_in_use = {"server": None, "urls": {}}


@contextlib.contextmanager
def using(server):
    """Within the block, data folders stand for databases of this PostgreSQL server, unless it is None."""
    _in_use.update(server=server, urls={})
    try:
        yield
    finally:
        urls = _in_use["urls"].values()
        _in_use.update(server=None, urls={})
        for url in urls:
            execute(server.url("postgres"), f"DROP DATABASE {url.rpartition('/')[2]} (FORCE)")


def url_of(data):
    """None on SQLite."""
    server, urls = _in_use.values()
    if server and data not in urls:
        urls[data] = server.new_database()
    return urls.get(data)


def add_empty_database(data):
    """Put a migrated SQLite file into an empty folder. Migrating is most of an app's start."""
    if data.is_dir() and not any(data.iterdir()):
        (data / DATABASE).write_bytes(_empty_database())


@functools.cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        migrated_engine(Path(folder)).dispose()
        return (Path(folder) / DATABASE).read_bytes()


def sql(data, statement, *values):
    if url := url_of(data):
        return execute(url, statement.replace("?", "%s"), *values)
    with contextlib.closing(sqlite3.connect(data / DATABASE)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def back_up_and_restore(data, restored):
    """As docs/hosting.md has it for each database."""
    if url := url_of(data):
        dump = subprocess.check_output([program("pg_dump"), "--format", "custom", url])
        subprocess.run([program("pg_restore"), "--dbname", url_of(restored)], input=dump, check=True)
    else:
        back_up(data, restored / DATABASE)


on_postgres = pytest.mark.parametrize(
    "database", [pytest.param("postgres", marks=pytest.mark.postgres)], indirect=True, scope="module"
)
