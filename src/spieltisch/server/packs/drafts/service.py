"""Keep people's drafts. A draft may have any mistakes, so only its form and size are checked."""

import asyncio
import json

from spieltisch.core.errors import strip_controls
from spieltisch.core.packs.checking import check_pack_bounds
from spieltisch.core.packs.model import LONGEST_LABEL
from spieltisch.core.registry import box_named
from spieltisch.server.db.database import Database
from spieltisch.server.errors import MalformedRequest, NotFound
from spieltisch.server.limits import Limits, RateLimiter
from spieltisch.server.packs import messages
from spieltisch.server.packs.drafts.repository import DraftRepository
from spieltisch.server.packs.drafts.schemas import DraftListed, DraftSeen, Precondition

UNREADABLE = "The draft cannot be read. Send the whole pack as one JSON object."


class DraftService:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._repository = DraftRepository(database, limits)
        self._rate_limiter = RateLimiter(limits.drafts_a_minute, "had {} drafts kept")

    async def all(self, person_id: str) -> list[DraftListed]:
        """The person's drafts, the most recently changed first."""
        return await self._repository.all(person_id)

    async def get(self, person_id: str, draft_id: str) -> DraftSeen:
        if (draft := await self._repository.get(person_id, draft_id)) is None:
            raise NotFound(messages.NO_DRAFT())
        return draft

    async def keep(
        self,
        person_id: str,
        draft_id: str,
        known: Precondition,
        raw: bytes,
        client: str,
        *,
        game: str,
        pack: str | None,
        version: int | None,
    ) -> DraftListed:
        self._rate_limiter.take(client)
        values = await asyncio.to_thread(_read, raw, game)
        return await self._repository.keep(
            person_id, draft_id, known, {**values, "pack": pack, "version": version}
        )

    async def delete(self, person_id: str, draft_id: str, known: Precondition) -> None:
        await self._repository.delete(person_id, draft_id, known)


def _read(raw: bytes, game: str) -> dict[str, str]:
    try:
        data = json.loads(raw)
        # In ASCII, since a draft may hold half a surrogate pair.
        content = json.dumps(data, separators=(",", ":"), allow_nan=False)
    except (ValueError, RecursionError):
        raise MalformedRequest(UNREADABLE) from None
    if not isinstance(data, dict):
        raise MalformedRequest(UNREADABLE)
    check_pack_bounds(data, "The draft")
    name = data["name"] if isinstance(data.get("name"), str) else ""
    return {
        "game": box_named(game).name,
        "name": strip_controls(name[:LONGEST_LABEL]).strip(),
        "content": content,
    }
