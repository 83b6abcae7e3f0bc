"""A folder of Parquet shards. Each holds whole, consecutive games, and appears only once it is complete.

A shard's name says which games it holds, so the names alone say what is left to play. Readers of Parquet
folders pass over the files that start with an underscore.
"""

import contextlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import filelock

from spieltisch.core.errors import BadOption, Error, quoted
from spieltisch.core.records import Record
from spieltisch.core.util.extras import requires_extra
from spieltisch.core.util.files import MEGABYTE, read_text

with requires_extra("research", "Self-play"):
    import pyarrow as pa
    import pyarrow.parquet as pq

SETTINGS, LOCK, UNFINISHED = "_selfplay.json", "_lock", "_draft"
# A record without moves, which holds the options and the pack that the games replay with.
START = "_start.json"
SHARD = re.compile(r"games-(\d+)-(\d+)\.parquet")
CHOOSE_ANOTHER_FOLDER = "Choose another folder with --out"


class CannotWrite(Error):
    """The folder of shards cannot be used."""


class Shards:
    def __init__(self, folder: Path, schema: Any, games_a_shard: int) -> None:
        # Arrow would read a colon in a relative path as a URI's, and a tilde as the home folder.
        self._folder = folder.absolute()
        self._schema = _with_columns_in_use(self._folder, schema)
        self._games_a_shard = games_a_shard
        self._writer: Any = None
        self._unfinished = range(0)

    def missing(self, games: int) -> list[range]:
        """The numbers below `games` that are in no shard."""
        found = (SHARD.fullmatch(path.name) for path in self._folder.iterdir())
        gaps, start = [], 0
        for first, last in [*sorted((int(name[1]), int(name[2])) for name in found if name), (games, games)]:
            gaps.append(range(start, min(first, games)))
            start = max(start, last + 1)
        return [gap for gap in gaps if gap]

    def keep_start(self, record: Record) -> None:
        """Store the record that all games start from, before any is added. An earlier one stays."""
        if not ((self._folder / START).exists() and _shard_paths(self._folder)):
            record.write(self._folder / UNFINISHED)
            _publish(self._folder, START)

    def add(self, number: int, table: Any) -> None:
        if number != self._unfinished.stop:
            self.finish()
        writer = self._writer or pq.ParquetWriter(self._folder / UNFINISHED, self._schema, compression="zstd")
        # Interrupted in the middle of a game, the unfinished shard is dropped.
        self._writer = None
        writer.write_table(table.select(self._schema.names))
        self._unfinished = range(self._unfinished.start if self._unfinished else number, number + 1)
        self._writer = writer
        if len(self._unfinished) == self._games_a_shard:
            self.finish()

    def finish(self) -> None:
        writer, games = self._writer, self._unfinished
        self._writer, self._unfinished = None, range(0)
        if writer is not None:
            writer.close()
            _publish(self._folder, f"games-{games[0]:09}-{games[-1]:09}.parquet")


@contextlib.contextmanager
def open_shards(folder: Path, settings: dict[str, Any], schema: Any, games_a_shard: int) -> Iterator[Shards]:
    """Lock the folder and yield its shards. The games that were added are kept however the block ends."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / SETTINGS).exists() and any(folder.glob("*.parquet")):
            raise CannotWrite(f"{folder} holds other Parquet files. {CHOOSE_ANOTHER_FOLDER}.")
        with (folder / LOCK).open("ab") as lock_file:
            if not filelock.lock_descriptor(lock_file.fileno(), blocking=False):
                raise CannotWrite(f"Another self-play is writing to {folder}. Wait for it to end.")
            _write_or_check_settings(folder, settings)
            shards = Shards(folder, schema, games_a_shard)
            try:
                yield shards
            finally:
                shards.finish()
    except OSError as failure:
        cause = "it is a file" if isinstance(failure, FileExistsError) else failure.strerror or failure
        raise CannotWrite(f"Cannot write to the folder {folder}: {cause}.") from None


def stored_settings(folder: Path) -> dict[str, Any]:
    """The settings that the folder's games were played with. They are empty while it has no games."""
    path = folder / SETTINGS
    if not (os.path.exists(path) and any(folder.glob("*.parquet"))):  # noqa: PTH110 (Path raises for a long name)
        return {}
    try:
        return dict(json.loads(read_text(path, MEGABYTE, CannotWrite)))
    except (ValueError, TypeError, RecursionError):
        raise CannotWrite(f"{path} is damaged. {CHOOSE_ANOTHER_FOLDER}.") from None


def read_shards(folder: Path, columns: list[str]) -> Iterator[Any]:
    """Each shard's table, in the order of the games, with those of the columns that it has."""
    for path in _shard_paths(folder):
        with _open_shard(path) as shard:
            table = shard.read(columns)
        yield table


def _shard_paths(folder: Path) -> list[Path]:
    return sorted(path for path in folder.absolute().iterdir() if SHARD.fullmatch(path.name))


@contextlib.contextmanager
def _open_shard(path: Path) -> Iterator[Any]:
    try:
        with pq.ParquetFile(path) as shard:
            yield shard
    except (OSError, pa.ArrowException) as failure:
        raise BadOption(f"Cannot read {path}: {failure}") from None


def _with_columns_in_use(folder: Path, schema: Any) -> Any:
    """The schema without the columns that are newer than the folder, so that all its shards are alike."""
    paths = _shard_paths(folder)
    if not paths:
        return schema
    with _open_shard(paths[0]) as shard:
        names = shard.schema_arrow.names
    return pa.schema([column for column in schema if column.name in names], schema.metadata)


def _write_or_check_settings(folder: Path, settings: dict[str, Any]) -> None:
    """Write the settings into a new folder, or refuse one whose games were played with other settings."""
    if not any(folder.glob("*.parquet")):
        (folder / UNFINISHED).write_text(json.dumps(settings, indent=1) + "\n", "utf-8")
        _publish(folder, SETTINGS)
        return
    earlier = stored_settings(folder)
    for key, value in settings.items():
        if (was := earlier.get(key)) != value:
            if isinstance(was, dict) and isinstance(value, dict):
                key = next(name for name in (*value, *was) if was.get(name, ...) != value.get(name, ...))
                was, value = was.get(key), value.get(key)
            raise BadOption(
                f"The games in {folder} were played with {key} {quoted(was)}, not {quoted(value)}. "
                f"{CHOOSE_ANOTHER_FOLDER}, or repeat the earlier command."
            )


def _publish(folder: Path, name: str) -> None:
    with (folder / UNFINISHED).open("r+b") as draft:
        os.fsync(draft.fileno())
    (folder / UNFINISHED).replace(folder / name)
