"""Find the person behind a request, and keep their name, settings and devices."""

import contextlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from starlette.requests import HTTPConnection

from spieltisch.server import clock
from spieltisch.server.db.database import Database
from spieltisch.server.db.news import News
from spieltisch.server.errors import DatabaseFailed, Forbidden, NotFound
from spieltisch.server.http.links import client_of
from spieltisch.server.limits import Limits, RateLimiter
from spieltisch.server.people import cookie, messages
from spieltisch.server.people.repository import PeopleRepository
from spieltisch.server.people.schemas import DeviceSeen, LinkSeen, Person, PersonSeen
from spieltisch.server.tokens import hashed, new_token

DAY = 24 * 3600
LINK_SECONDS = 7 * DAY


class Credential(NamedTuple):
    """What a request shows to prove that a pack or an upload is its own."""

    token: str | None = None
    person_id: str | None = None

    def owns(self, token_hash: str, person_id: str | None) -> bool:
        return self.person_id == person_id if self.person_id else hashed(self.token or "") == token_hash


class PeopleService:
    def __init__(self, database: Database, limits: Limits, news: News) -> None:
        self._repository = PeopleRepository(database)
        self._limits = limits
        self._news = news
        self._rate_limiter = RateLimiter(limits.people_a_minute, "made {} people")

    async def find(self, request: HTTPConnection) -> Person | None:
        key = cookie.key_in(request)
        return await self._repository.by_key(hashed(key)) if key else None

    async def find_or_make(self, request: HTTPConnection, key: str | None = None) -> Person:
        """A browser becomes a person only once it has something to keep, so that a crawler leaves none."""
        key = key or cookie.key_in(request)
        if key is None:
            raise Forbidden(messages.NO_COOKIE())
        while (person := await self._repository.by_key(hashed(key))) is None:
            self._rate_limiter.take(client_of(request))
            await self._repository.add(hashed(key), cookie.device_label(request), self._limits.people)
        return person

    async def credential(self, request: HTTPConnection, token: str | None, make: bool = False) -> Credential:
        """With `make`, a browser that is nobody yet becomes a person."""
        if token != cookie.ME or cookie.key_in(request) is None:
            return Credential(token)
        person = await (self.find_or_make(request) if make else self.find(request))
        return Credential(None, person.id if person else None)

    async def for_page(self, person: Person) -> dict[str, Any]:
        """What each page's scripts know of the person. It also notes the day of the device's visit."""
        if clock.now() - person.seen > DAY / 2:
            with contextlib.suppress(DatabaseFailed):
                await self._repository.note_visit(person.device_id)
        packs = await self._repository.pack_ids(person.id)
        return {"id": person.id, "name": person.name, "settings": person.settings, "packs": packs}

    async def seen(self, person: Person) -> PersonSeen:
        devices = [
            DeviceSeen(
                id=row.id,
                label=row.label,
                created=row.created,
                seen=row.seen,
                this=row.id == person.device_id,
            )
            for row in await self._repository.devices(person.id)
        ]
        return {"id": person.id, "name": person.name, "settings": person.settings, "devices": devices}

    async def change(self, person: Person, name: str | None, settings: Mapping[str, Any]) -> None:
        await self._repository.change(person.id, name, settings)

    async def new_link(self, person_id: str) -> tuple[str, int]:
        """The key of a personal link, which replaces the one before, and the time at which it ends."""
        key, until = new_token(), clock.now() + LINK_SECONDS
        if not await self._repository.set_link(person_id, hashed(key), until):
            raise NotFound(messages.NO_PERSON())
        return key, until

    async def person_of_link(self, key: str) -> LinkSeen:
        row = await self._repository.by_link(hashed(key))
        return {"id": row.id, "name": row.name}

    async def add_device(self, request: HTTPConnection, link_key: str, bring: bool) -> tuple[Person, str]:
        """Make the browser a device of the link's person. Returns that person, and the browser's new key."""
        before, key, label = await self.find(request), new_token(), cookie.device_label(request)
        await self._repository.add_device(
            hashed(link_key), hashed(key), label, self._limits.devices, before, bring
        )
        person = await self.find_or_make(request, key)
        self._news.tell(person.id, *([before.id] if before else []))
        return person, key

    async def remove_device(self, person: Person, device_id: str) -> None:
        if not await self._repository.remove_device(person.id, device_id):
            raise NotFound(messages.NO_DEVICE())
        self._news.tell(person.id)
