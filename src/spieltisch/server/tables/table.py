"""A game in progress: who may do what, one change at a time, each stored before it is shown."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from spieltisch.bots import LEVELS
from spieltisch.core.errors import quoted
from spieltisch.core.events import Event
from spieltisch.core.records import Record
from spieltisch.core.seat_names import NameStyle, seat_names
from spieltisch.core.state import CHANCE, OVER
from spieltisch.server.errors import Conflict, Forbidden
from spieltisch.server.tables import messages
from spieltisch.server.tables.changes import AGENT_BACK, AGENT_MISSING, TableChange, server_is_next
from spieltisch.server.tables.errors import NoSuchSeat, NoSuchTable, Outdated
from spieltisch.server.tables.history import History
from spieltisch.server.tables.lessons import ActiveLesson
from spieltisch.server.tables.presence import Presence
from spieltisch.server.tables.repository import TableRepository
from spieltisch.server.tables.restoring import catch_up, first_open_move, restored
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tokens import hashed


class Table:
    """A table in memory. Use it only on the event loop: between two awaits, it shows one stored version."""

    def __init__(
        self, table_id: str, host_hash: str, version: int, initial: TableChange, repository: TableRepository
    ) -> None:
        self.id = table_id
        self.game = initial.state.game
        self.seats: tuple[Seat, ...] = tuple(initial.seats)
        self.hints = initial.hints
        self.options = initial.options
        self.deleted = False
        self.presence = Presence()
        self.version = version
        self.events: list[Event] = []
        self.listeners: set[Callable[[], None]] = set()
        """Each is called after every change."""
        self.shown_at = time.monotonic()
        """When the last event appeared."""
        self.last_undo: tuple[int, int] | None = None
        """The version that the latest undo made, and whose choice it took back. It is not stored."""
        self.moved_at = version
        """The version that the latest move made. After loading, the version that was loaded."""
        self.changed_here = True
        """Whether this process made the latest version or loaded it, and did not hear of it from another."""
        self._history = History(self.game)
        self._host_hash = host_hash
        self._repository = repository
        self._lock = asyncio.Lock()
        self._moves: list[str] = []
        self._logs: dict[int | None, list[Event]] = {seat: [] for seat in (None, *range(len(self.seats)))}
        self._apply(initial)

    # What a token may see and do.

    def seats_of(self, token: str | None) -> tuple[int, ...]:
        """The seats that a token plays. A spectator, the host and a person replaced by a bot have none."""
        self._check_exists()
        if not token:
            return ()
        token_hash = hashed(token)
        seats = tuple(number for number, seat in enumerate(self.seats) if seat.token_hash == token_hash)
        if not seats and token_hash != self._host_hash:
            raise Forbidden(messages.UNKNOWN_TOKEN())
        return tuple(number for number in seats if not self.seats[number].bot)

    def is_host(self, token: str | None) -> bool:
        return token is not None and hashed(token) == self._host_hash

    def viewer(self, seats: Sequence[int]) -> int | None:
        """The seat whose view a holder of these seats gets, or None for a spectator's view.

        A screen that several seats share shows secrets only while one of them is to move.
        """
        if self.state.actor in seats:
            return self.state.actor
        return seats[0] if len(seats) == 1 else None

    def log(self, viewer: int | None) -> Sequence[Event]:
        """The events that this viewer may see."""
        return self._logs[viewer]

    @property
    def moves(self) -> Sequence[str]:
        """All moves so far, the secret ones too."""
        return self._moves

    async def history(self) -> History:
        """The positions so far. They are worked out only when someone looks back, and then kept."""
        self._history = await asyncio.to_thread(self._history.updated, tuple(self._moves))
        return self._history

    def api_names(self) -> list[str]:
        """One name for each score, as the API's English sentences have them."""
        return seat_names(self.game, self.seats, style=NameStyle.API)

    def may_undo(self, seats: Sequence[int]) -> bool:
        return self.undo_seat in seats

    @property
    def undo_seat(self) -> int | None:
        """The seat whose choice can be undone now, if there is one."""
        return (
            self._undo_points[-1].state.actor if self._undo_points and (self.held or not self.due) else None
        )

    def holds(self, seats: Sequence[int]) -> bool:
        """The setting `hold` as it applies to these seats. Without any, it is the table's."""
        return any(self.seats[seat].holds(self.hold) for seat in seats) if seats else self.hold

    def may_move(self, seats: Sequence[int]) -> bool:
        return self.state.actor in seats and not self.held

    @property
    def due(self) -> bool:
        """Whether the server has the next move."""
        return not self.deleted and (self.held or server_is_next(self.state, self.seats))

    def check_may_ask_hints(self, token: str | None, version: int) -> None:
        seats = self._require_player(token, version)
        if not self.hints:
            raise Forbidden(messages.NO_HINTS())
        if not self.may_move(seats):
            raise Forbidden(self._whose_turn())
        if self.remaining_script:
            raise Conflict(messages.HINT_IN_LESSON())

    async def record(self) -> Record:
        """The record so far. For a game with secrets, it is refused until the game is over."""
        if self.game.box.secrets and self.state.actor != OVER:
            raise Forbidden(messages.SECRET_RECORD())
        return await self.whole_record()

    async def whole_record(self) -> Record:
        """The record with all secrets, even of a running game. Only the server's owner may see it."""
        seats = [seat.as_json() for seat in self.seats]
        return await asyncio.to_thread(Record.of, self.game, list(self._moves), seats)

    # What people do.

    async def play(
        self, token: str | None, version: int, moves: Sequence[str], may_hold: bool = True
    ) -> None:
        def edit(change: TableChange) -> None:
            seats = self._require_player(token, version)
            if not self.may_move(seats):
                raise Forbidden(self._whose_turn())
            change.choose(moves, may_hold)

        await self._change(edit)

    async def undo(self, token: str | None, version: int) -> None:
        def edit(change: TableChange) -> None:
            seats = self._require_player(token, version)
            if self.state.actor == OVER:
                raise Conflict(messages.UNDO_AFTER_END())
            if not self.may_undo(seats):
                raise Conflict(messages.NOTHING_TO_UNDO())
            change.undo()

        await self._change(edit)

    async def end_hold(self, token: str | None, version: int) -> None:
        def edit(change: TableChange) -> None:
            seats = self._require_player(token, version)
            if self.held and not self.may_undo(seats):
                raise Forbidden(messages.OTHERS_HOLD())
            if not self.held and self.state.actor != CHANCE:
                raise Conflict(messages.NOT_HELD())
            change.resume()

        await self._change(edit)

    async def switch_hold(self, token: str | None, hold: bool, own: bool = False) -> None:
        """Switch the hold for the whole table, or with `own` for the token's seats alone."""

        def edit(change: TableChange) -> None:
            change.switch_hold(hold, self._require_player(token, self.version) if own else None)

        seats = self._require_player(token, self.version)
        concerned = [self.seats[seat] for seat in seats] if own else self.seats
        if any(seat.holds(self.hold) != hold for seat in concerned) or (not own and hold != self.hold):
            await self._change(edit)

    async def leave_lesson(self, token: str | None) -> None:
        def edit(change: TableChange) -> None:
            change.active_lesson = None

        self._require_player(token, self.version)
        if self.active_lesson is not None:
            await self._change(edit)

    async def agree_rematch(self, token: str | None, new_id: Callable[[], str]) -> str:
        """The id of this table's rematch. The first call creates it, with an id from `new_id`."""

        async def agree() -> None:
            self.seats_of(token)
            if not token:
                raise Forbidden(messages.REMATCH_BY_SPECTATOR())
            if self.state.actor != OVER:
                raise Conflict(messages.REMATCH_BEFORE_END())
            if self.rematch is not None and await self._repository.version(self.rematch):
                return
            # A user's agent may have been trained on this revision's moves and observations.
            has_agent = any(seat.bot and seat.bot not in LEVELS for seat in self.seats)
            game = self.game if has_agent else self.game.with_rules(self.game.box.revision)
            change = self.begin_change()
            opening = TableChange(game.start(), self.seats, self.hold, hints=self.hints, options=self.options)
            change.rematch = new_id()
            opening.make_automatic_moves()
            await self._repository.add_rematch(self.id, self.version, change, self._host_hash, opening)
            self._publish(change)

        await self._locked(agree)
        assert self.rematch is not None
        return self.rematch

    # What the host does.

    async def new_link(self, token: str | None, number: int, token_hash: str) -> None:
        def edit(change: TableChange) -> None:
            self._require_host(token)
            self._persons_seat(number)
            change.reseat(number, None, token_hash)

        await self._change(edit)

    async def hand_over(self, token: str | None, number: int, bot: str) -> None:
        def edit(change: TableChange) -> None:
            self._require_host(token)
            seat = self._persons_seat(number)
            if self.state.actor == OVER:
                raise Conflict(messages.HAND_OVER_AFTER_END())
            change.reseat(number, bot, seat.token_hash)

        await self._change(edit)

    async def delete(self, token: str | None) -> None:
        async def delete() -> None:
            self._require_host(token)
            await self._repository.delete(self.id)
            self.deleted = True
            self._notify_listeners()

        await self._locked(delete)

    # What the server does.

    def begin_change(self) -> TableChange:
        """A copy of the current version, on which a change can be worked out."""
        return TableChange(
            self.state.clone(),
            self.seats,
            self.hold,
            self.held,
            self._undo_points,
            len(self._moves),
            len(self.events),
            notices=self._notices,
            rematch=self.rematch,
            hints=self.hints,
            active_lesson=self.active_lesson,
            options=self.options,
            last_move=self.last_move,
        )

    async def advance(self, version: int, change: TableChange) -> None:
        """Commit a change that was begun at `version`, unless the table has changed since."""

        async def advance() -> None:
            if version == self.version and not self.deleted:
                await self._commit(change)

        await self._locked(advance)

    async def refresh(self) -> None:
        """Catch up with all that other processes have stored so far."""
        if self._repository.shared:
            await self.follow(await self._repository.version(self.id))

    async def follow(self, version: int | None) -> None:
        """Catch up, given that the database has had this version, or None for no such table."""

        async def follow() -> None:
            if version != self.version and not self.deleted:
                await self._catch_up()

        if version != self.version:
            await self._locked(follow)

    @property
    def has_notices(self) -> bool:
        return bool(self._notices)

    @property
    def missing_agents(self) -> set[int]:
        """The seats whose agents this server does not offer."""
        latest = {notice.seat: notice.kind for notice in self._notices}
        return {seat for seat, kind in latest.items() if kind == AGENT_MISSING}

    async def note_missing_agents(self, missing: set[int]) -> None:
        def edit(change: TableChange) -> None:
            for seat in sorted(missing ^ self.missing_agents):
                change.add_notice(
                    seat, self.seats[seat].bot, AGENT_MISSING if seat in missing else AGENT_BACK
                )

        if missing != self.missing_agents and self.state.actor != OVER:
            await self._change(edit)

    async def wait(self, version: int, seconds: float | None = None) -> None:
        """Wait until the table has left `version`, or at most `seconds`."""
        if version != self.version or self.deleted:
            return
        changed = asyncio.Event()
        self.listeners.add(changed.set)
        try:
            async with asyncio.timeout(seconds):
                await changed.wait()
        except TimeoutError:
            pass
        finally:
            self.listeners.discard(changed.set)

    async def _change(self, edit: Callable[[TableChange], None]) -> None:
        async def commit() -> None:
            self._check_exists()
            change = self.begin_change()
            edit(change)
            await self._commit(change)

        await self._locked(commit)

    async def _locked(self, work: Callable[[], Awaitable[None]]) -> None:
        """Do work that may store a change. If another process was first, it is done again after that one."""

        async def locked() -> None:
            async with self._lock:
                while True:
                    try:
                        return await work()
                    except Outdated:
                        await self._catch_up()

        # A caller that is cancelled must not leave a change stored but not applied in memory.
        await asyncio.shield(locked())

    async def _commit(self, change: TableChange) -> None:
        await self._repository.update(self.id, self.version, change)
        self._publish(change)

    async def _catch_up(self) -> None:
        change, undoer = self.begin_change(), self._undo_points[0].state.actor if self._undo_points else None
        stored = await self._repository.read(self.id, first_open_move(change))
        if stored is not None and stored.version < self.version:
            # The database has been put back to an earlier day.
            stored = await self._repository.read(self.id)
            change = await asyncio.to_thread(restored, stored) if stored else change
        elif stored is not None and stored.version > self.version:
            catch_up(change, self._moves, stored)
        if stored is None:
            self.deleted = True
            self._notify_listeners()
        elif stored.version != self.version:
            made = [*self._moves[: change.kept_moves], *(move.text for move in change.moves)]
            moved = made != self._moves[: len(made)]
            self._adopt(change, stored.version, moved, undoer if change.undone else None, here=False)

    def _publish(self, change: TableChange) -> None:
        undoer = change.state.actor if change.undone else None
        self._adopt(change, self.version + 1, bool(change.moves), undoer, here=True)

    def _adopt(self, change: TableChange, version: int, moved: bool, undoer: int | None, here: bool) -> None:
        self.version, self.changed_here = version, here
        if moved:
            self.moved_at = version
        if undoer is not None:
            self.last_undo = version, undoer
        self._apply(change)
        self._notify_listeners()

    def _notify_listeners(self) -> None:
        for listener in list(self.listeners):
            listener()

    def _apply(self, change: TableChange) -> None:
        self.state = change.state
        self.seats = tuple(change.seats)
        self.rematch: str | None = change.rematch
        self.active_lesson: ActiveLesson | None = change.active_lesson
        self.remaining_script = change.remaining_script
        self._notices = change.notices
        self.hold = change.hold
        self.held = change.held
        self.last_move = change.last_move
        self._undo_points = change.undo_points
        self._moves[change.kept_moves :] = [move.text for move in change.moves]
        undone = self.events[change.kept_events :]
        self.events[change.kept_events :] = change.events
        for viewer, log in self._logs.items():
            kept = len(log) - sum(event.seen_by(viewer) for event in undone)
            log[kept:] = [event for event in change.events if event.seen_by(viewer)]
        if change.events:
            self.shown_at = time.monotonic()

    def _require_player(self, token: str | None, version: int) -> tuple[int, ...]:
        """The token's seats, if it has any and `version` is current.

        A change calls this under the lock, so that a token which was replaced meanwhile is refused.
        """
        seats = self.seats_of(token)
        if not seats:
            raise Forbidden(messages.ONLY_PLAYERS())
        if version != self.version:
            raise Conflict(messages.STALE_VERSION(now=self.version, sent=quoted(version)))
        return seats

    def _require_host(self, token: str | None) -> None:
        self._check_exists()
        if not self.is_host(token):
            raise Forbidden(messages.ONLY_HOST())

    def _persons_seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise NoSuchSeat(messages.NO_SEAT(seat=quoted(number), last=len(self.seats) - 1))
        if self.seats[number].token_hash is None:
            raise Conflict(messages.BOTS_SEAT(seat=number))
        return self.seats[number]

    def _check_exists(self) -> None:
        if self.deleted:
            raise NoSuchTable(messages.DELETED())

    def _whose_turn(self) -> str:
        if self.state.actor == OVER:
            return messages.GAME_OVER()
        if self.held:
            return messages.HELD()
        if self.state.actor == CHANCE:
            return messages.CHANCE_IS_NEXT()
        return messages.OTHERS_TURN(name=self.api_names()[self.state.actor])
