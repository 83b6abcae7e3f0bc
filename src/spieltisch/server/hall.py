"""All tables of a server. Each is loaded once, when it is first asked for."""

import asyncio
import contextlib
import json
import logging
import secrets
from collections.abc import AsyncIterator, Sequence

from spieltisch.core.errors import Error, quoted
from spieltisch.core.game import Game
from spieltisch.core.shelf import box_named
from spieltisch.server.dealer import Dealer
from spieltisch.server.drafts import Draft
from spieltisch.server.errors import DamagedTable, NoSuchTable
from spieltisch.server.seats import Seat
from spieltisch.server.store import Store, StoredTable
from spieltisch.server.table import Table
from spieltisch.server.timing import Timing

# The id is all that a spectator needs, so it cannot be guessed.
ID_BYTES = 12

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, store: Store, timing: Timing) -> None:
        self._store = store
        self._dealer = Dealer(timing)
        self._tables: dict[str, Table] = {}
        self._loading: dict[str, asyncio.Task[Table]] = {}

    @contextlib.asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        """Take up the bots' turns and holds that a restart interrupted. Close the store afterwards."""
        resuming = asyncio.create_task(self._resume())
        try:
            yield
        finally:
            pending = [resuming, *self._loading.values()]
            for task in pending:
                task.cancel()
            await asyncio.gather(*pending, return_exceptions=True)
            await self._dealer.close()
            await asyncio.to_thread(self._store.close)

    async def new_table(self, game: Game, seats: Sequence[Seat], hold: bool, host_hash: str) -> Table:
        table_id = secrets.token_hex(ID_BYTES)
        opening = Draft(game.start(), seats, hold)
        opening.settle()
        await self._store.add(table_id, host_hash, opening)
        return await self.table(table_id)

    async def table(self, table_id: str) -> Table:
        if table_id in self._tables:
            return self._tables[table_id]
        if table_id not in self._loading:
            self._loading[table_id] = asyncio.create_task(self._load(table_id))
        return await asyncio.shield(self._loading[table_id])

    async def _load(self, table_id: str) -> Table:
        try:
            stored = await self._store.read(table_id)
            if stored is None:
                raise NoSuchTable(f"There is no table {quoted(table_id)} on this server. Check the link.")
            try:
                so_far = await asyncio.to_thread(_replayed, stored)
            except (Error, ValueError) as failure:
                log.error("The table %s cannot be opened: %s", table_id, failure)
                # An illegal move's message lists the legal ones, which may be secret.
                cause = failure if isinstance(failure, DamagedTable) else "The server's log says why."
                raise DamagedTable(f"This table cannot be opened. {cause}") from None
            table = Table(table_id, stored.host_hash, stored.version, so_far, self._store)
            self._tables[table_id] = table
            self._dealer.attend(table)
            return table
        finally:
            del self._loading[table_id]

    async def _resume(self) -> None:
        for table_id in await self._store.due():
            try:
                await self.table(table_id)
            except Error:
                continue
            except Exception:
                log.exception("The table %s cannot be opened.", table_id)


def _replayed(stored: StoredTable) -> Draft:
    box = box_named(stored.game)
    if stored.revision > box.revision:
        raise DamagedTable(f"It needs a newer revision of the rules of {box.title}. Update Spieltisch.")
    game = box.load(json.loads(stored.options), json.loads(stored.pack), stored.revision)
    if len(stored.seats) != game.players:
        raise DamagedTable(f"It is damaged: it has {len(stored.seats)} seats for {game.players} players.")
    so_far = Draft(game.start(), stored.seats, stored.hold, stored.held)
    for move in stored.moves:
        so_far.make(move.text, move.chosen)
    return so_far
