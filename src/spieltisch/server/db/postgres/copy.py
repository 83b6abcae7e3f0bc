"""Copy a data folder into an empty PostgreSQL database, and check the copy before it is committed."""

import contextlib
import hashlib
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from spieltisch.server.db.postgres.engine import Address, migrated_connection
from spieltisch.server.db.schema import metadata, site_values
from spieltisch.server.db.sqlite.backup import back_up
from spieltisch.server.db.sqlite.engine import DATABASE, check_database, migrated_engine
from spieltisch.server.errors import CopyFailed, FolderInUse
from spieltisch.server.folder import lock_folder

BATCH_ROWS = 500


def copy_folder(folder: Path, address: Address) -> dict[str, int]:
    """Returns the number of rows in each of the database's tables. The folder stays as it is."""
    with _migrated_copy(folder) as source, migrated_connection(address) as target:
        names = ", ".join(target.dialect.identifier_preparer.format_table(t) for t in metadata.sorted_tables)
        target.exec_driver_sql(f"LOCK TABLE {names}")
        # A server that has only started on it may have made keys.
        target.execute(site_values.delete())
        if any(target.execute(sa.select(table).limit(1)).first() for table in metadata.sorted_tables):
            raise CopyFailed(f"The database {address} is not empty. Create a new one. Nothing is copied.")
        counts = {table.name: _copy_rows(source, target, table) for table in metadata.sorted_tables}
        for table in metadata.sorted_tables:
            if _checksum(source, table) != _checksum(target, table):
                raise CopyFailed(f"The copy of `{table.name}` differs from the original. Nothing is copied.")
        target.exec_driver_sql(f"ANALYZE {names}")
    return counts


@contextlib.contextmanager
def _migrated_copy(folder: Path) -> Iterator[sa.Connection]:
    """The original is not migrated, so that the release which wrote it can still open it."""
    if not (folder / DATABASE).is_file():
        raise CopyFailed(f"There is no database in {folder}. Name the server's folder with --data.")
    try:
        lock = lock_folder(folder)
    except FolderInUse:
        raise CopyFailed(
            f"A server is using the data folder {folder}. Stop it first, so that no move is left behind."
        ) from None
    with lock, tempfile.TemporaryDirectory(prefix=".spieltisch-", dir=folder) as scratch:
        check_database(folder / DATABASE)
        back_up(folder, Path(scratch) / DATABASE)
        engine = migrated_engine(Path(scratch))
        try:
            with engine.begin() as connection:
                yield connection
        finally:
            engine.dispose()


def _batches(connection: sa.Connection, table: sa.Table) -> Iterator[Sequence[sa.Row[Any]]]:
    return connection.execute(sa.select(table).execution_options(yield_per=BATCH_ROWS)).partitions()


def _copy_rows(source: sa.Connection, target: sa.Connection, table: sa.Table) -> int:
    count = 0
    for rows in _batches(source, table):
        target.execute(table.insert(), [row._asdict() for row in rows])
        count += len(rows)
    if (column := table.autoincrement_column) is not None:
        sequence = sa.func.pg_get_serial_sequence(table.name, column.name)
        target.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))
    return count


def _checksum(connection: sa.Connection, table: sa.Table) -> int:
    """It does not depend on the order of the rows, which the two databases sort differently."""
    return sum(
        int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest())
        for rows in _batches(connection, table)
        for row in rows
    )
