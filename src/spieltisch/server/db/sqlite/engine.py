"""Open the database: check it before anything is written, then migrate it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from spieltisch.core.errors import quoted
from spieltisch.server.db.migrations import check_tables, is_known, migrate
from spieltisch.server.errors import BadDatabase, CannotStart
from spieltisch.server.folder import ANOTHER_FOLDER, unwritable

DATABASE = "spieltisch.sqlite"
# How long a write waits for another program's lock.
LOCK_SECONDS = 0.5
CANNOT_WRITE = ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_PERM")


def migrated_engine(folder: Path) -> sa.Engine:
    path = folder.resolve() / DATABASE
    engine = engine_for(folder)
    try:
        if path.exists():
            check_database(path)
        with engine.begin() as connection:
            migrate(connection)
            check_tables(connection)
    except (sqlite3.Error, sa.exc.DBAPIError) as failure:
        engine.dispose()
        raise _explained(path, getattr(failure, "orig", failure)) from None
    return engine


def engine_for(folder: Path) -> sa.Engine:
    """An engine with a single connection, which it opens on first use."""
    path = folder.resolve() / DATABASE
    engine = sa.create_engine("sqlite://", creator=lambda: _connect(path), poolclass=sa.StaticPool)
    # Python's own transactions would leave out the statements that change the schema.
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def is_locked(failure: BaseException) -> bool:
    """Whether a statement has failed because another program holds a lock on the database."""
    return getattr(getattr(failure, "orig", failure), "sqlite_errorname", "").startswith("SQLITE_BUSY")


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    # On macOS, a commit reaches the disk only with fullfsync. Other systems ignore it.
    for pragma in ("fullfsync = ON", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
    return connection


def check_database(path: Path) -> None:
    """Raise `CannotStart` if the database is write-protected, damaged or from a newer release."""
    if not os.access(path, os.R_OK | os.W_OK):
        raise unwritable(path.parent, f"{path.name} is write-protected")
    with closing(sqlite3.connect(path)) as connection:
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise _damaged(path, verdict.splitlines()[-1])
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not names:
            return
        stamped = "alembic_version" in names
        stamp = connection.execute("SELECT version_num FROM alembic_version").fetchone() if stamped else None
    if stamp is None:
        raise _damaged(path, "it does not hold Spieltisch's tables")
    if not is_known(stamp[0]):
        raise BadDatabase(
            f"The database {path} comes from a newer release: it has revision {quoted(stamp[0])}. "
            f"Update Spieltisch, or {ANOTHER_FOLDER}."
        )


def _explained(path: Path, failure: BaseException) -> CannotStart:
    code = getattr(failure, "sqlite_errorname", "")
    if code.startswith(CANNOT_WRITE):
        return unwritable(path.parent, failure)
    if is_locked(failure):
        return BadDatabase(f"Another program has locked the database {path}. Close it, or {ANOTHER_FOLDER}.")
    return _damaged(path, failure)


def _damaged(path: Path, cause: object) -> BadDatabase:
    return BadDatabase(
        f"The database {path} is damaged: {cause}. "
        f"Restore it from a backup, move it away to start afresh, or {ANOTHER_FOLDER}."
    )
