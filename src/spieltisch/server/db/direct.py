"""Reach either database from a command, without locking or migrating it. A server may be running."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from spieltisch.core.errors import Error
from spieltisch.server.db.connecting import require_postgres
from spieltisch.server.db.sqlite.engine import DATABASE, check_database, engine_for


@contextlib.contextmanager
def transaction(folder: Path, url: str | None, verb: str, error: type[Error]) -> Iterator[sa.Connection]:
    """On the PostgreSQL database at `url`, or else on the file in `folder`.

    `verb` and `error` are as for `explained`. A database that no server could use raises `CannotStart`.
    """
    if url is not None:
        require_postgres()
        from spieltisch.server.db.postgres.engine import Address, checked_connection

        with checked_connection(Address(url)) as connection:
            yield connection
        return
    require_database(folder, error)
    engine = engine_for(folder)
    try:
        with explained(folder, verb, error):
            check_database(folder / DATABASE)
            with engine.begin() as connection:
                yield connection
    finally:
        engine.dispose()


def require_database(folder: Path, error: type[Error]) -> None:
    if not (folder / DATABASE).is_file():
        raise error(f"There is no database in {folder}. Name the server's folder with --data.")


@contextlib.contextmanager
def explained(folder: Path, verb: str, error: type[Error]) -> Iterator[None]:
    """Turn a failure of SQLite into an `error` that says "Cannot VERB the database"."""
    try:
        yield
    except (sqlite3.Error, sa.exc.DBAPIError) as failure:
        cause = getattr(failure, "orig", failure)
        raise error(f"Cannot {verb} the database {folder / DATABASE}: {cause}.") from None


def lacks_table(failure: sa.exc.DBAPIError) -> bool:
    """Whether a statement has failed because its table does not exist."""
    return getattr(failure.orig, "sqlstate", None) == "42P01" or "no such table" in str(failure.orig)
