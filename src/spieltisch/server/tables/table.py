"""A game in progress: who may do what, one change at a time, each stored before it is shown."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from spieltisch.core.errors import quoted
from spieltisch.core.events import Event
from spieltisch.core.records import Record
from spieltisch.core.seat_names import NameStyle, seat_names
from spieltisch.core.state import CHANCE, OVER
from spieltisch.server.errors import Conflict, Forbidden, NoSuchSeat, NoSuchTable
from spieltisch.server.tables.changes import AGENT_BACK, AGENT_MISSING, Draft, server_is_next
from spieltisch.server.tables.lessons import Course
from spieltisch.server.tables.presence import Presence
from spieltisch.server.tables.repository import Store
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tokens import hashed


class Table:
    """It belongs to the event loop. Between two awaits, its attributes describe one stored version."""

    def __init__(self, table_id: str, host_hash: str, version: int, so_far: Draft, store: Store) -> None:
        self.id = table_id
        self.game = so_far.state.game
        self.seats: tuple[Seat, ...] = tuple(so_far.seats)
        self.hints = so_far.hints
        self.deleted = False
        self.presence = Presence()
        self.version = version
        self.events: list[Event] = []
        self.watchers: set[Callable[[], None]] = set()
        """Each is called after every change."""
        self.shown_at = time.monotonic()
        """When the last event appeared."""
        self._host_hash = host_hash
        self._store = store
        self._lock = asyncio.Lock()
        self._moves: list[str] = []
        self._logs: dict[int | None, list[Event]] = {seat: [] for seat in (None, *range(len(self.seats)))}
        self._adopt(so_far)

    # What a token may see and do.

    def seats_of(self, token: str | None) -> tuple[int, ...]:
        """The seats that a token plays. A spectator, the host and a person replaced by a bot have none."""
        self._check_exists()
        if not token:
            return ()
        token_hash = hashed(token)
        seats = tuple(number for number, seat in enumerate(self.seats) if seat.token_hash == token_hash)
        if not seats and token_hash != self._host_hash:
            raise Forbidden(
                "This token is not for this table. Check the link, or leave the token out to watch."
            )
        return tuple(number for number in seats if not self.seats[number].bot)

    def is_host(self, token: str | None) -> bool:
        return token is not None and hashed(token) == self._host_hash

    def viewer(self, seats: Sequence[int]) -> int | None:
        """Whose view these seats get. Between its seats' decisions, a shared screen shows no secrets."""
        if self.state.actor in seats:
            return self.state.actor
        return seats[0] if len(seats) == 1 else None

    def log(self, viewer: int | None) -> Sequence[Event]:
        """The events that this viewer may see."""
        return self._logs[viewer]

    def api_names(self) -> list[str]:
        """One name for each score, as the API's English sentences have them."""
        return seat_names(self.game, self.seats, style=NameStyle.API)

    def may_undo(self, seats: Sequence[int]) -> bool:
        return bool(self._marks) and self._marks[-1].state.actor in seats and (self.held or not self.due)

    @property
    def due(self) -> bool:
        """Whether the server has the next move."""
        return not self.deleted and server_is_next(self.state, self.seats)

    def admit_to_hints(self, token: str | None, version: int) -> None:
        seats = self._admit(token, version)
        if not self.hints:
            raise Forbidden("This table gives no hints. Switch `hints` on when you set up a table.")
        if self.state.actor not in seats:
            raise Forbidden(self._whose_turn())
        if self.scripted:
            raise Conflict("The lesson says what to do here. Hints begin with free play.")

    async def record(self) -> Record:
        if self.game.box.secrets and self.state.actor != OVER:
            raise Forbidden("The record would show the players' secrets. Ask again when the game is over.")
        return await self.whole_record()

    async def whole_record(self) -> Record:
        """With all secrets, so it is for the server's owner alone."""
        seats = [seat.as_json() for seat in self.seats]
        return await asyncio.to_thread(Record.of, self.game, list(self._moves), seats)

    # What people do.

    async def play(self, token: str | None, version: int, moves: Sequence[str]) -> None:
        def plan(draft: Draft) -> None:
            seats = self._admit(token, version)
            if self.state.actor not in seats:
                raise Forbidden(self._whose_turn())
            draft.choose(moves)

        await self._change(plan)

    async def undo(self, token: str | None, version: int) -> None:
        def plan(draft: Draft) -> None:
            seats = self._admit(token, version)
            if self.state.actor == OVER:
                raise Conflict("The game is over, so nothing can be taken back.")
            if not self.may_undo(seats):
                raise Conflict(
                    "There is nothing that you can take back. A choice of yours stands once "
                    "chance has moved, a secret has been shown or another seat has acted."
                )
            draft.take_back()

        await self._change(plan)

    async def end_hold(self, token: str | None, version: int) -> None:
        def plan(draft: Draft) -> None:
            seats = self._admit(token, version)
            if self.held and not self.may_undo(seats):
                raise Forbidden(
                    "Only the player who has just moved can end the hold. It ends by itself soon."
                )
            if not self.held and self.state.actor != CHANCE:
                raise Conflict("The table is not held, so there is nothing to continue.")
            draft.go_on()

        await self._change(plan)

    async def switch_hold(self, token: str | None, hold: bool) -> None:
        def plan(draft: Draft) -> None:
            draft.hold = hold
            if not hold and self.due:
                draft.go_on()

        self._admit(token, self.version)
        if hold != self.hold:
            await self._change(plan)

    async def leave_lesson(self, token: str | None) -> None:
        def plan(draft: Draft) -> None:
            draft.course = None

        self._admit(token, self.version)
        if self.course is not None:
            await self._change(plan)

    async def agree_rematch(self, token: str | None, new_id: Callable[[], str]) -> str:
        """The id of the one table that follows this one. `new_id` is asked only if there is none."""

        async def agree() -> None:
            self.seats_of(token)
            if not token:
                raise Forbidden("Only a player or the host can ask for a rematch. Send your token.")
            if self.state.actor != OVER:
                raise Conflict("The game is not over. Ask for a rematch afterwards.")
            if self.rematch is not None and await self._store.has(self.rematch):
                return
            newest = self.game.with_rules(self.game.box.revision)
            draft, opening = self.draft(), Draft(newest.start(), self.seats, self.hold, hints=self.hints)
            draft.rematch = new_id()
            opening.settle()
            await self._store.add_rematch(self.id, self.version, draft, self._host_hash, opening)
            self._publish(draft)

        await self._locked(agree)
        assert self.rematch is not None
        return self.rematch

    # What the host does.

    async def new_link(self, token: str | None, number: int, token_hash: str) -> None:
        def plan(draft: Draft) -> None:
            self._admit_host(token)
            self._persons_seat(number)
            draft.reseat(number, None, token_hash)

        await self._change(plan)

    async def hand_over(self, token: str | None, number: int, bot: str) -> None:
        def plan(draft: Draft) -> None:
            self._admit_host(token)
            seat = self._persons_seat(number)
            if self.state.actor == OVER:
                raise Conflict("The game is over, so there is nothing left for a bot to play.")
            draft.reseat(number, bot, seat.token_hash)

        await self._change(plan)

    async def delete(self, token: str | None) -> None:
        async def delete() -> None:
            self._admit_host(token)
            await self._store.delete(self.id)
            self.deleted = True
            self._tell_watchers()

        await self._locked(delete)

    # What the server does.

    def draft(self) -> Draft:
        return Draft(
            self.state.clone(),
            self.seats,
            self.hold,
            self.held,
            self._marks,
            len(self._moves),
            len(self.events),
            notices=self._notices,
            rematch=self.rematch,
            hints=self.hints,
            course=self.course,
        )

    async def advance(self, version: int, draft: Draft) -> None:
        """Commit a draft that was made at `version`, unless the table has changed since."""

        async def advance() -> None:
            if version == self.version and not self.deleted:
                await self._commit(draft)

        await self._locked(advance)

    @property
    def missing_agents(self) -> set[int]:
        """The seats whose agents this server does not offer."""
        latest = {notice.seat: notice.kind for notice in self._notices}
        return {seat for seat, kind in latest.items() if kind == AGENT_MISSING}

    async def note_missing_agents(self, missing: set[int]) -> None:
        def plan(draft: Draft) -> None:
            for seat in sorted(missing ^ self.missing_agents):
                draft.note(seat, self.seats[seat].bot, AGENT_MISSING if seat in missing else AGENT_BACK)

        if missing != self.missing_agents and self.state.actor != OVER:
            await self._change(plan)

    async def wait(self, version: int, seconds: float | None = None) -> None:
        """Wait until the table has left `version`, or at most `seconds`."""
        if version != self.version or self.deleted:
            return
        changed = asyncio.Event()
        self.watchers.add(changed.set)
        try:
            async with asyncio.timeout(seconds):
                await changed.wait()
        except TimeoutError:
            pass
        finally:
            self.watchers.discard(changed.set)

    async def _change(self, plan: Callable[[Draft], None]) -> None:
        async def change() -> None:
            self._check_exists()
            draft = self.draft()
            plan(draft)
            await self._commit(draft)

        await self._locked(change)

    async def _locked(self, work: Callable[[], Awaitable[None]]) -> None:
        async def locked() -> None:
            async with self._lock:
                await work()

        # A caller that is cancelled must not leave a change stored but not adopted.
        await asyncio.shield(locked())

    async def _commit(self, draft: Draft) -> None:
        await self._store.change(self.id, self.version, draft)
        self._publish(draft)

    def _publish(self, draft: Draft) -> None:
        self.version += 1
        self._adopt(draft)
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def _adopt(self, draft: Draft) -> None:
        self.state = draft.state
        self.seats = tuple(draft.seats)
        self.rematch: str | None = draft.rematch
        self.course: Course | None = draft.course
        self.scripted = draft.scripted
        self._notices = draft.notices
        self.hold = draft.hold
        self.held = draft.held
        self._marks = draft.marks
        self._moves[draft.kept_moves :] = [move.text for move in draft.moves]
        undone = self.events[draft.kept_events :]
        self.events[draft.kept_events :] = draft.events
        for viewer, log in self._logs.items():
            kept = len(log) - sum(event.seen_by(viewer) for event in undone)
            log[kept:] = [event for event in draft.events if event.seen_by(viewer)]
        if draft.events:
            self.shown_at = time.monotonic()

    def _admit(self, token: str | None, version: int) -> tuple[int, ...]:
        """Asked under the lock, so that a token replaced meanwhile no longer counts."""
        seats = self.seats_of(token)
        if not seats:
            raise Forbidden(
                "Only a player can do this. Send a seat's token as `Authorization: Bearer TOKEN`."
            )
        if version != self.version:
            raise Conflict(
                f"The table is at version {self.version}, not {quoted(version)}. Fetch it and try again."
            )
        return seats

    def _admit_host(self, token: str | None) -> None:
        self._check_exists()
        if not self.is_host(token):
            raise Forbidden("Only the host can do this. Send `host_token` as `Authorization: Bearer TOKEN`.")

    def _persons_seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise NoSuchSeat(f"There is no seat {quoted(number)}. Use 0 to {len(self.seats) - 1}.")
        if self.seats[number].token_hash is None:
            raise Conflict(f"Seat {number} has been a bot's from the start. Choose a person's seat.")
        return self.seats[number]

    def _check_exists(self) -> None:
        if self.deleted:
            raise NoSuchTable("The host has deleted this table.")

    def _whose_turn(self) -> str:
        if self.state.actor == OVER:
            return "The game is over."
        if self.held:
            return "It is not your turn: the table is held until `continue`, or for a few seconds."
        if self.state.actor == CHANCE:
            return "It is not your turn: a roll or draw comes next."
        return f"It is not your turn: {self.api_names()[self.state.actor]} is to move."
