"""Check and store uploaded packs, and provide them to new tables."""

import asyncio
import contextlib
import json
import logging
from collections.abc import AsyncIterator, Callable
from typing import Any, TypeVar

from spieltisch.core.box import Box
from spieltisch.core.errors import BadPack, quoted
from spieltisch.core.game import Game
from spieltisch.server.db.database import Database
from spieltisch.server.errors import BadRequest, Forbidden, StorageFull
from spieltisch.server.limits import Capacity, Limits, RateLimiter
from spieltisch.server.packs import jobs, messages
from spieltisch.server.packs.errors import NoSuchPack
from spieltisch.server.packs.origins import is_builtin
from spieltisch.server.packs.repository import PackRepository, check_version
from spieltisch.server.packs.schemas import PackSeen, VersionSeen
from spieltisch.server.people.service import Credential
from spieltisch.server.tokens import hashed, new_id, new_token
from spieltisch.server.workers.errors import JobFailed, JobTimedOut
from spieltisch.server.workers.pool import WorkerPool

HOUR = 3600
REMEMBERED_PACKS = 16

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class PackService:
    """Where a method reads a `version` that is None, the newest is meant."""

    def __init__(self, database: Database, limits: Limits) -> None:
        self._limits = limits
        self._repository = PackRepository(database, limits)
        self._rate_limiter = RateLimiter(limits.packs_a_minute, "had {} packs checked")
        self._pool = WorkerPool("pack-checks", most_bytes=limits.check_bytes)
        self._capacity = Capacity(limits.uploads_at_once, messages.MANY_CHECKS())
        self._vetted_packs: dict[str, None] = {}

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await self._pool.close()

    async def all(self) -> list[PackSeen]:
        """All uploaded packs, the most recently changed first."""
        return await self._repository.all()

    async def get(self, pack_id: str, version: int | None = None) -> PackSeen:
        return _or_not_found(await self._repository.get(pack_id, version), pack_id, version)

    async def versions(self, pack_id: str) -> list[VersionSeen]:
        """All that are kept, the newest first."""
        return _or_not_found(await self._repository.versions(pack_id) or None, pack_id)

    async def text(self, pack_id: str, version: int | None = None) -> str:
        return _or_not_found(await self._repository.column(pack_id, version, "text"), pack_id, version)

    async def whole_json(self, pack_id: str, version: int | None = None) -> str:
        return _or_not_found(await self._repository.column(pack_id, version, "whole"), pack_id, version)

    async def whole(self, pack_id: str, box: Box) -> dict[str, Any]:
        """The pack's data as it was checked, merged with all that it takes from the built-in pack."""
        seen = await self.get(pack_id)
        if seen["game"] != box.name:
            raise BadRequest(
                messages.OTHER_GAME(pack=quoted(seen["name"]), game=seen["game"], wanted=box.name)
            )
        return dict(await asyncio.to_thread(json.loads, await self.whole_json(pack_id)))

    async def workbook(self, game: str, whole: str | None, language: str, client: str) -> bytes:
        """A pack's JSON, or else the built-in pack, as .xlsx. Writing it counts as a check."""
        return await self._run_check(client, jobs.write_workbook, game, whole, language)

    async def add(
        self, raw: bytes, file_name: str, client: str, person_id: str | None
    ) -> tuple[PackSeen, str]:
        """Returns the pack and its token."""
        most_packs, token = self._limits.packs, new_token()
        if await self._repository.count() < most_packs:
            checked = await self._run_check(client, jobs.check_pack, raw, file_name, None)
            if seen := await self._repository.add(new_id(), hashed(token), person_id, checked, most_packs):
                return seen, token
        raise StorageFull(messages.STORAGE_FULL(most=most_packs), HOUR)

    async def replace(
        self,
        pack_id: str,
        credential: Credential,
        raw: bytes,
        file_name: str,
        client: str,
        version: int | None = None,
    ) -> PackSeen:
        """Store the file as the next version. Raises `Conflict` if `version` is no longer the newest."""
        await self.check_owner(pack_id, credential)
        before = await self.get(pack_id)
        check_version(version, before["version"])
        checked = await self._run_check(
            client, jobs.check_pack, raw, file_name or before["file_name"], before["game"]
        )
        return _or_not_found(await self._repository.replace(pack_id, checked, version), pack_id)

    async def restore(self, pack_id: str, credential: Credential, version: int) -> PackSeen:
        """Store a copy of an earlier version as the next one."""
        await self.check_owner(pack_id, credential)
        checked = _or_not_found(await self._repository.contents(pack_id, version), pack_id, version)
        return _or_not_found(await self._repository.replace(pack_id, checked, None), pack_id)

    async def delete(self, pack_id: str, credential: Credential) -> None:
        await self.check_owner(pack_id, credential)
        await self._repository.delete(pack_id)

    async def check_owner(self, pack_id: str, credential: Credential) -> None:
        if not credential.owns(*_or_not_found(await self._repository.owner(pack_id), pack_id)):
            raise Forbidden(messages.ONLY_UPLOADER())

    async def check_recorded_pack(self, game: Game, client: str) -> None:
        """Raise `BadPack` unless the pack in an uploaded record passes the checks for an uploaded pack."""
        pack = game.setup.pack
        if pack in self._vetted_packs or await asyncio.to_thread(is_builtin, game):
            return
        await self._run_check(client, jobs.check_recorded, game.name, pack)
        self._vetted_packs[pack] = None
        if len(self._vetted_packs) > REMEMBERED_PACKS:
            del self._vetted_packs[next(iter(self._vetted_packs))]

    async def _run_check(self, client: str, job: Callable[..., Result], *values: object) -> Result:
        """Run a check in the worker process.

        The server's own process loads no pack that has not passed one.
        """
        with self._capacity.slot():
            self._rate_limiter.take(client)
            seconds = self._limits.pack_seconds
            try:
                return await self._pool.run(job, *values, seconds=seconds)
            except JobTimedOut:
                raise BadPack(messages.SLOW_CHECK(seconds=f"{seconds:g}")) from None
            except JobFailed as failure:
                log.warning("The check of a pack failed: %s", failure)
                raise BadPack(messages.CHECK_FAILED()) from None


def _or_not_found(stored: Result | None, pack_id: str, version: int | None = None) -> Result:
    if stored is None:
        raise NoSuchPack(
            messages.NO_VERSION(version=version) if version else messages.NO_PACK(pack=quoted(pack_id))
        )
    return stored
