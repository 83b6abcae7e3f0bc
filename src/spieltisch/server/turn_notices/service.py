"""Keep the devices' subscriptions, and send the notices that are due. No move waits for any of this."""

import asyncio
import contextlib
import functools
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable

from spieltisch.server.club import Club
from spieltisch.server.db.database import Database
from spieltisch.server.errors import BadRequest, Conflict, DatabaseFailed
from spieltisch.server.http.links import Links
from spieltisch.server.limits import RateLimiter
from spieltisch.server.people.schemas import Person
from spieltisch.server.tables.errors import DamagedTable, NoSuchTable
from spieltisch.server.tables.service import TableService
from spieltisch.server.tasks import Tasks, running
from spieltisch.server.turn_notices import messages, web_push
from spieltisch.server.turn_notices.channels import channels_of
from spieltisch.server.turn_notices.outbox import Outbox
from spieltisch.server.turn_notices.push_services import PushServices
from spieltisch.server.turn_notices.repository import DueTurn, TurnNoticeRepository
from spieltisch.server.turn_notices.schedule import Schedule, Wanted, next_notice
from spieltisch.server.turn_notices.schemas import Outcome, PushNotice, PushSeen, PushWanted, Subscription
from spieltisch.server.turn_notices.wording import TurnNotice, trial_notice

LOOK_SECONDS = 2.0
PUSHES_AT_ONCE = 4
"""To one service."""
TURN_TTL, TRIAL_TTL = 7 * 24 * 3600, 60
TRIALS_A_MINUTE = 5
TRIAL_PATIENCE = 2.0
"""How long the request for a test notice waits for the push service's answer."""

log = logging.getLogger(__name__)


class TurnNoticeService:
    def __init__(self, database: Database, tables: TableService, links: Links, club: Club) -> None:
        self._repository = TurnNoticeRepository(database)
        self._tables = tables
        self._site = links.public
        self._channel_language = club.channel_language
        self._channels = {channel: Outbox(channel.name, at_once=1) for channel in channels_of(club)}
        self._services = PushServices(club.push_origins)
        self._outboxes: dict[str, Outbox] = {}
        self._schedule = Schedule(self._repository, tables, bool(self._channels))
        self._trials = RateLimiter(TRIALS_A_MINUTE, "asked for {} test notices")
        self._sending = Tasks()
        self._key: str | None = None

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        try:
            async with running(self._keep_looking()):
                yield
        finally:
            await self._sending.close()

    # A device's subscription.

    async def seen(self, person: Person | None) -> PushSeen:
        own = await self._repository.subscription(person.device_id) if person else None
        key = await asyncio.to_thread(web_push.public_key_of, await self._private_key())
        return {"key": key, "endpoint": own.endpoint if own else None}

    async def subscribe(self, person: Person, wanted: PushWanted, usual_language: str, origin: str) -> None:
        keys = wanted.keys
        if self._services.name_of(wanted.endpoint) is None:
            raise BadRequest(messages.UNKNOWN_SERVICE())
        if not await asyncio.to_thread(web_push.are_valid_keys, keys.p256dh, keys.auth):
            raise BadRequest(messages.BAD_KEYS())
        before = await self._repository.subscription(person.device_id)
        language = wanted.language or (before.language if before else usual_language)
        await self._repository.subscribe(
            Subscription(person.device_id, wanted.endpoint, keys.p256dh, keys.auth, language, origin)
        )

    async def unsubscribe(self, person: Person) -> None:
        await self._repository.unsubscribe(person.device_id)

    async def send_trial(self, person: Person) -> Outcome:
        """Make one attempt at a test notice for the person's present device."""
        own = await self._repository.subscription(person.device_id)
        if own is None:
            raise Conflict(messages.NOT_SUBSCRIBED())
        self._trials.take(person.id)
        outcome: asyncio.Queue[Outcome] = asyncio.Queue()

        async def send() -> None:
            outcome.put_nowait(await self._push(own, trial_notice(own.language), TRIAL_TTL))

        self._sending.start(send())
        try:
            return await asyncio.wait_for(outcome.get(), TRIAL_PATIENCE)
        except TimeoutError:
            return "waiting"

    # Sending.

    async def look(self) -> None:
        """Look once at the notices that are due, and start to send those that this process can claim."""
        await self._tables.uptime.catch_up()
        for wanted in await self._schedule.look(self._tables.uptime.now()):
            await self._announce(wanted)

    async def _keep_looking(self) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            try:
                await self.look()
            except DatabaseFailed:
                continue
            except Exception:
                log.exception("A turn notice has failed.")

    async def _announce(self, wanted: Wanted) -> None:
        turn, now = wanted.turn, self._tables.uptime.now()
        reminder = next_notice(turn, now)
        if not await self._repository.claim(turn, reminder):
            return
        try:
            table = await self._tables.get(turn.table_id)
        except (NoSuchTable, DamagedTable):
            return
        left = None if turn.deadline is None else max(1, turn.deadline - now)
        is_reminder = left is not None and reminder is None
        notice = TurnNotice(table.id, table.game, tuple(table.seats), turn.seat, left, is_reminder)
        for each in wanted.recipients:
            is_wanted = functools.partial(self._is_wanted, turn, each)
            self._sending.start(self._push(each, notice.for_push(each.language), left or TURN_TTL, is_wanted))
        for channel, outbox in self._channels.items():
            send = functools.partial(channel.send, notice.for_channel(self._channel_language, self._site))
            self._sending.start(outbox.deliver(send, functools.partial(self._is_wanted, turn)))

    async def _is_wanted(self, turn: DueTurn, to: Subscription | None = None) -> bool:
        """While a notice waits, its turn may end, and its device may be switched off or removed."""
        with contextlib.suppress(DatabaseFailed):
            if to and not await self._repository.subscription(to.device_id):
                return False
            return await self._repository.lasts(turn)
        return True

    async def _push(
        self,
        to: Subscription,
        notice: PushNotice,
        ttl: int,
        is_wanted: Callable[[], Awaitable[bool]] | None = None,
    ) -> Outcome:
        service = self._services.name_of(to.endpoint)
        if service is None:
            log.warning("A turn notice was not sent, since its push service is no longer allowed.")
            return "failed"
        if service not in self._outboxes:
            self._outboxes[service] = Outbox(service, PUSHES_AT_ONCE)
        post = functools.partial(web_push.post, to, notice, time.monotonic() + ttl, await self._private_key())
        outcome = await self._outboxes[service].deliver(post, is_wanted)
        if outcome == "gone":
            with contextlib.suppress(DatabaseFailed):
                await self._repository.unsubscribe(to.device_id, to.endpoint)
        return outcome

    async def _private_key(self) -> str:
        """The key with which the site signs its notices (VAPID). It is made when it is first needed."""
        self._key = self._key or await self._repository.private_key()
        if self._key is None:
            self._key = await self._repository.first_private_key(
                await asyncio.to_thread(web_push.new_private_key)
            )
        return self._key
