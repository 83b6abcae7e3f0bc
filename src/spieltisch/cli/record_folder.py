"""The folder into which `arena --records` writes a record of each game."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from spieltisch.core.errors import BadOption
from spieltisch.core.records import Record


class RecordFolder:
    """Made before the first game, so that a folder which cannot be used costs no time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with self._as_refusal():
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            if any(folder.glob("game-*.json")):
                raise BadOption(f"{folder} already holds records. Choose another folder with --records.")

    def add(self, number: int, record: Record) -> None:
        with self._as_refusal():
            record.write(self._folder / f"game-{number:06}.json")

    @contextlib.contextmanager
    def _as_refusal(self) -> Iterator[None]:
        try:
            yield
        except OSError as failure:
            cause = "it is a file" if isinstance(failure, FileExistsError) else failure.strerror
            raise BadOption(f"Cannot write records to the folder {self._folder}: {cause}.") from None
