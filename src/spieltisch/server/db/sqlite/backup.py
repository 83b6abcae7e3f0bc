"""A consistent copy of the database, made while a server may be writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from spieltisch.server.db.sqlite.engine import DATABASE
from spieltisch.server.errors import BackupFailed


def back_up(folder: Path, file: Path, overwrite: bool = False) -> int:
    """Copy the database to `file`, which appears only once it is complete and checked.

    Returns the number of tables.
    """
    source = folder / DATABASE
    try:
        _check(source, file, overwrite)
        with tempfile.TemporaryDirectory(prefix=".spieltisch-", dir=file.parent) as scratch:
            copy = Path(scratch) / DATABASE
            # It holds the secrets of running games.
            copy.touch(0o600)
            tables = _copy(source, copy)
            with copy.open("r+b") as written:
                os.fsync(written.fileno())
            _check(source, file, overwrite)
            copy.replace(file)
    except OSError as failure:
        raise BackupFailed(f"Cannot write the backup {file}: {failure.strerror}.") from None
    except sqlite3.Error as failure:
        raise BackupFailed(f"Cannot copy the database {source} to {file}: {failure}.") from None
    return tables


def _check(source: Path, file: Path, overwrite: bool) -> None:
    if not source.is_file():
        raise BackupFailed(f"There is no database in {source.parent}. Name the server's folder with --data.")
    if file.resolve().parent == source.resolve().parent and file.resolve().stem == source.stem:
        raise BackupFailed(f"{file} would replace one of the server's own files. Choose another name.")
    if file.is_dir():
        raise BackupFailed(f"{file} is a folder. Name a file, such as {file / 'backup.sqlite'}.")
    if os.path.lexists(file) and not overwrite:
        raise BackupFailed(f"{file} exists already. Choose another name, or add --overwrite.")


def _copy(source: Path, copy: Path) -> int:
    with closing(sqlite3.connect(source)) as running, closing(sqlite3.connect(copy)) as target:
        target.execute("PRAGMA fullfsync = ON")
        running.backup(target)
        # One file with no journal beside it, which opens on a read-only disk too.
        target.execute("PRAGMA journal_mode = DELETE")
        (verdict,) = target.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise BackupFailed(f"The database {source} is damaged: {verdict.splitlines()[-1]}.")
        return int(target.execute("SELECT count(*) FROM tables").fetchone()[0])
