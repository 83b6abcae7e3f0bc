"""Report a custom agent's failures in the server's log, and save the game's record in the data folder."""

import asyncio
import contextlib
import logging
from pathlib import Path

from spieltisch.core.errors import Error
from spieltisch.core.records import Record
from spieltisch.lab.agents import AgentFailed
from spieltisch.server.folder import AGENT_FAILURES
from spieltisch.server.tables.table import Table

log = logging.getLogger(__name__)


class AgentFailureLog:
    def __init__(self, data: Path) -> None:
        self._folder = data.absolute() / AGENT_FAILURES

    async def report(self, table: Table, seat: int, name: str, failure: AgentFailed) -> None:
        """Log a failure and save the record.

        Each seat has one file, so that a failing agent cannot fill the disk.
        """
        record, path = await table.whole_record(), self._path(table, seat)
        try:
            await asyncio.to_thread(self._save, record, path)
            saved = f"It was to move after {len(record.moves)} moves of the record {path}"
        except (OSError, Error) as cause:
            saved = f"The record could not be saved: {cause}"
        if table.deleted:
            await self.delete_records(table.id)
        lines = (f"The bot {name} failed at table {table.id}, and moves at random. {failure}", saved)
        log.error("%s", "\n".join((*lines, failure.trace)).rstrip())

    async def delete_records(self, table_id: str) -> None:
        def delete() -> None:
            with contextlib.suppress(OSError):
                for path in self._folder.glob(f"{table_id}-*.json"):
                    path.unlink(missing_ok=True)

        await asyncio.to_thread(delete)

    def _path(self, table: Table, seat: int) -> Path:
        return self._folder / f"{table.id}-{seat}.json"

    def _save(self, record: Record, path: Path) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        record.write(path)
