"""A game in progress: who may do what, one change at a time, each stored before it is shown."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from spieltisch.core.errors import quoted
from spieltisch.core.events import Event
from spieltisch.core.records import History as RecordHistory
from spieltisch.core.records import Record
from spieltisch.core.seat_names import NameStyle, seat_names
from spieltisch.core.state import CHANCE, OVER
from spieltisch.server.errors import Conflict, Forbidden
from spieltisch.server.tables import messages
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.errors import NoSuchTable, Outdated
from spieltisch.server.tables.history import History
from spieltisch.server.tables.lessons import ActiveLesson
from spieltisch.server.tables.notices import AGENT_BACK, AGENT_MISSING, substitutions
from spieltisch.server.tables.presence import Presence
from spieltisch.server.tables.real_table.changes import RealChange
from spieltisch.server.tables.repository import TableRepository
from spieltisch.server.tables.restoring import catch_up, first_open_move, restored
from spieltisch.server.tables.seats import Colour, Seat, colours_of, winners_of
from spieltisch.server.tables.turns import Turn, bot_to_move
from spieltisch.server.tokens import Keys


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
        self.host_hash = host_hash
        self._repository = repository
        self._lock = asyncio.Lock()
        self._moves: list[str] = []
        self._move_times: list[int | None] = []
        # Events cannot be hashed, so their ids are the keys.
        self._event_times: dict[int, int] = {}
        self._logs: dict[int | None, list[Event]] = {seat: [] for seat in (None, *range(len(self.seats)))}
        self._apply(initial)

    # What a token may see and do.

    def seats_of(self, keys: Keys) -> tuple[int, ...]:
        """The seats that these keys play. A spectator, the host and a person replaced by a bot have none."""
        seats = self.seats_held(keys)
        if keys and not seats and not self.is_host(keys):
            raise Forbidden(messages.UNKNOWN_TOKEN())
        return tuple(number for number in seats if not self.seats[number].bot)

    def seats_held(self, keys: Keys) -> tuple[int, ...]:
        """The seats whose token is among the keys, even if a bot has taken over."""
        self._check_exists()
        return tuple(number for number, seat in enumerate(self.seats) if seat.token_hash in keys)

    def is_host(self, keys: Keys) -> bool:
        return self.host_hash in keys

    def require_host(self, keys: Keys) -> None:
        self._check_exists()
        if not self.is_host(keys):
            raise Forbidden(messages.ONLY_HOST())

    def viewer(self, seats: Sequence[int]) -> int | None:
        """The seat whose view a holder of these seats gets, or None for a spectator's view.

        A screen that several seats share shows secrets only while one of them is to move. A table with
        real cards shows none, since it has only made up those that nobody has named.
        """
        if self.real and self.game.box.secrets:
            return None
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
        if self.real:
            return bool(seats and self.real.entries.steps) and self.state.actor != OVER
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
        if self.request and self.request.kind != "move":
            return bool(seats)
        return self.state.actor in seats and not self.due

    @property
    def due(self) -> bool:
        """Whether the server has the next move."""
        if self.real:
            return not self.deleted and self.real.due
        bot = bot_to_move(self.state, self.seats, self.turn)
        return not self.deleted and (self.held or self.state.actor == CHANCE or bot is not None)

    @property
    def deadline(self) -> int | None:
        """When a bot makes the turn of the person who is awaited, in seconds since 1970."""
        turn, limit = self.turn, self.options.turn_seconds
        if turn is None or limit is None or turn.by_bot:
            return None
        return turn.began + limit + self._repository.uptime.downtime

    @property
    def winners(self) -> list[int]:
        return winners_of(self.state, self.seats)

    @property
    def colours(self) -> list[Colour]:
        return colours_of([seat.colour for seat in self.seats])

    def time_of(self, event: Event) -> int | None:
        """When the move was made that caused one of this table's events."""
        return self._event_times.get(id(event))

    def check_may_ask_hints(self, keys: Keys, version: int) -> None:
        seats = self._require_player(keys, version)
        if not self.hints:
            raise Forbidden(messages.NO_HINTS())
        if not self.may_move(seats):
            raise Forbidden(self._whose_turn())
        if self.remaining_script:
            raise Conflict(messages.HINT_IN_LESSON())
        if self.request and self.request.kind != "move":
            raise Conflict(messages.HINT_BEFORE_ENTRY())
        if self.real and self.real.hands.unnamed(self.state.actor):
            raise Conflict(messages.HINT_WITH_UNNAMED())

    async def record(self, history: bool = False) -> Record:
        """The record so far. For a game with secrets, it is refused until the game is over."""
        if self.game.box.secrets and self.state.actor != OVER:
            raise Forbidden(messages.SECRET_RECORD())
        return await self.whole_record(history)

    async def whole_record(self, history: bool = False) -> Record:
        """The record with all secrets, even of a running game. Only the server's owner may see it."""
        seated = [seat.as_it_began() for seat in self.seats] if history else self.seats
        seats = [{"name": seat.name, "bot": seat.bot} for seat in seated]
        past = RecordHistory(times=list(self._move_times), substitutions=substitutions(self._notices))
        record = await asyncio.to_thread(Record.of, self.game, list(self._moves), seats)
        return record.with_history(past) if history else record

    # What people do.

    async def play(self, keys: Keys, version: int, moves: Sequence[str], may_hold: bool = True) -> None:
        def edit(change: TableChange) -> None:
            seats = self._require_player(keys, version)
            if not self.may_move(seats):
                raise Forbidden(self._whose_turn())
            change.choose(moves, may_hold)

        await self.change(edit)

    async def undo(self, keys: Keys, version: int) -> None:
        def edit(change: TableChange) -> None:
            seats = self._require_player(keys, version)
            if self.state.actor == OVER:
                raise Conflict(messages.UNDO_AFTER_END())
            if not self.may_undo(seats):
                raise Conflict(messages.NOTHING_TO_UNDO())
            change.undo()
            change.undoer = seats[0] if self.real else change.state.actor

        await self.change(edit)

    async def end_hold(self, keys: Keys, version: int) -> None:
        def edit(change: TableChange) -> None:
            seats = self._require_player(keys, version)
            if self.held and not self.may_undo(seats):
                raise Forbidden(messages.OTHERS_HOLD())
            if not self.held and self.state.actor != CHANCE:
                raise Conflict(messages.NOT_HELD())
            change.resume()

        await self.change(edit)

    async def switch_hold(self, keys: Keys, hold: bool, own: bool = False) -> None:
        """Switch the hold for the whole table, or with `own` for the token's seats alone."""

        def edit(change: TableChange) -> None:
            change.switch_hold(hold, self._require_player(keys, self.version) if own else None)

        seats = self._require_player(keys, self.version)
        concerned = [self.seats[seat] for seat in seats] if own else self.seats
        if any(seat.holds(self.hold) != hold for seat in concerned) or (not own and hold != self.hold):
            await self.change(edit)

    async def leave_lesson(self, keys: Keys) -> None:
        def edit(change: TableChange) -> None:
            change.active_lesson = None

        self._require_player(keys, self.version)
        if self.active_lesson is not None:
            await self.change(edit)

    async def add_rematch(self, opening: Callable[[], tuple[str, TableChange]]) -> str:
        """The id of this table's rematch. If there is none, `opening` gives its id and its first version."""

        async def add() -> None:
            self._check_exists()
            if self.rematch is None or not await self._repository.version(self.rematch):
                change = self.begin_change()
                change.rematch, first = opening()
                await self._repository.add_rematch(self.id, self.version, change, self.host_hash, first)
                self._publish(change)

        await self._locked(add)
        assert self.rematch is not None
        return self.rematch

    # What the host does.

    async def delete(self, keys: Keys) -> None:
        async def delete() -> None:
            self.require_host(keys)
            await self._repository.delete(self.id)
            self.deleted = True
            self._notify_listeners()

        await self._locked(delete)

    # What the server does.

    def begin_change(self) -> TableChange:
        """A copy of the current version, on which a change can be worked out."""
        if self.real:
            return self.real.following()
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
            turn=self.turn,
            seconds_used=self._seconds_used,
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
            await self.change(edit)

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

    async def change(self, edit: Callable[[TableChange], None]) -> None:
        """Store what `edit` does to the next version. It runs under the lock, and raises to refuse."""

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
        if stored is not None and (
            stored.version < self.version or (self.real and stored.version > self.version)
        ):
            # The database has been put back to an earlier day, or earlier moves may have been rewritten.
            stored = await self._repository.read(self.id)
            change = await asyncio.to_thread(restored, stored) if stored else change
        elif stored is not None and stored.version > self.version:
            catch_up(change, self._moves, stored)
        if stored is None:
            self.deleted = True
            self._notify_listeners()
        elif stored.version != self.version:
            made = [*self._moves[: change.kept_moves], *(move.text for move in change.moves)]
            moved = made != self._moves[: len(made)] or self.real is not None
            self._adopt(change, stored.version, moved, undoer if change.undone else None, here=False)

    def _publish(self, change: TableChange) -> None:
        moved = bool(change.moves) or self.real is not None
        self._adopt(change, self.version + 1, moved, change.undoer, here=True)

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
        self.real: RealChange | None = change if isinstance(change, RealChange) else None
        """At a table with real dice and cards: the change that made this version. It is only to be read."""
        self.request = self.real.request() if self.real else None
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
        self._move_times[change.kept_moves :] = [move.made for move in change.moves]
        self.turn: Turn | None = change.turn
        self._seconds_used = change.seconds_used
        undone = self.events[change.kept_events :]
        for event in undone:
            self._event_times.pop(id(event), None)
        self._event_times.update((id(event), made) for event, made in change.times)
        self.events[change.kept_events :] = change.events
        for viewer, log in self._logs.items():
            kept = len(log) - sum(event.seen_by(viewer) for event in undone)
            log[kept:] = [event for event in change.events if event.seen_by(viewer)]
        if change.events:
            self.shown_at = time.monotonic()

    def _require_player(self, keys: Keys, version: int) -> tuple[int, ...]:
        """The token's seats, if it has any and `version` is current.

        A change calls this under the lock, so that a token which was replaced meanwhile is refused.
        """
        seats = self.seats_of(keys)
        if not seats:
            raise Forbidden(messages.ONLY_PLAYERS())
        if version != self.version:
            raise Conflict(messages.STALE_VERSION(now=self.version, sent=quoted(version)))
        return seats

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
        if self.turn and self.turn.by_bot:
            return messages.TIME_IS_UP()
        return messages.OTHERS_TURN(name=self.api_names()[self.state.actor])
