"""A change to a table, worked out on a copy. It counts only once it is stored."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from spieltisch.core.automatic_moves import unasked_move
from spieltisch.core.errors import IllegalMove, quoted
from spieltisch.core.events import Event
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.server import clock
from spieltisch.server.tables import messages
from spieltisch.server.tables.errors import NotInLesson
from spieltisch.server.tables.lessons import ActiveLesson
from spieltisch.server.tables.notices import TIME_UP, TURN_MADE, Notice
from spieltisch.server.tables.options import DEFAULT_OPTIONS, TableOptions
from spieltisch.server.tables.seats import Departure, Seat
from spieltisch.server.tables.turns import STAND_IN, Turn, bot_to_move, turn_is_over

SYSTEM_RANDOM = random.SystemRandom()


class Move(NamedTuple):
    """A move as it is stored."""

    text: str
    chosen: bool
    """Whether it starts a person's choice, so that undo can return to before it."""
    made: int | None = None
    """Seconds since 1970. None for a move from before times were stored, or from another table."""


class UndoPoint(NamedTuple):
    """A point that undo can return to: the position before a choice, and how much had happened by then."""

    state: State
    moves: int
    events: int
    notices: int


@dataclass
class TableChange:
    """A table's next version: a copy of its state, and the moves and events that lead there.

    `kept_moves` and `kept_events` count those of the earlier version that stay. An undo lowers them.
    """

    state: State
    seats: Sequence[Seat]
    hold: bool
    """The table's setting, for each seat that has none of its own."""
    held: bool = False
    undo_points: tuple[UndoPoint, ...] = ()
    """The choices that can still be taken back. They are all of one seat."""
    kept_moves: int = 0
    kept_events: int = 0
    moves: list[Move] = field(default_factory=list)
    """The moves that follow the kept ones."""
    events: list[Event] = field(default_factory=list)
    notices: tuple[Notice, ...] = ()
    """All the table's notices, including those of earlier versions."""
    rematch: str | None = None
    hints: bool = False
    active_lesson: ActiveLesson | None = None
    """The lesson whose script the moves have kept to, until its learner plays freely."""
    options: TableOptions = DEFAULT_OPTIONS
    last_move: Move | None = None
    """The move that ends the game, while it is held. It is not made yet, so nothing has shown its result."""
    turn: Turn | None = None
    """None between two turns, and in a bot's."""
    ended_turn: Turn | None = None
    """The turn that this change has ended."""
    seconds_used: int = 0
    """Of the latest turn that has ended. If an undo reopens it, its clock goes on from there."""
    times: list[tuple[Event, int]] = field(default_factory=list)
    """Those of `events` whose time is known, each with it."""
    undone: bool = False
    undoer: int | None = None
    """The seat that has asked for the undo."""
    rewritten: bool = False
    """Whether `moves` replace stored ones, even without an undo."""
    seats_changed: bool = False
    """The seats or the notices have changed, and have to be stored again."""

    @property
    def due(self) -> bool:
        return self.held or self.state.actor == CHANCE or self.bot is not None

    @property
    def bot(self) -> str | None:
        return bot_to_move(self.state, self.seats, self.turn)

    @property
    def awaited(self) -> int | None:
        """The seat whose person has the next move."""
        return None if self.due or self.state.actor == OVER else self.state.actor

    @property
    def paced(self) -> bool:
        """Whether bots move at a pace that people can follow. They do if any person's turns are held."""
        holds = [seat.holds(self.hold) for seat in self.seats if not seat.bot]
        return any(holds) if holds else self.hold

    @property
    def stored_entries(self) -> str | None:
        """What the table stores beside its moves, as JSON."""
        if self.undo_points and self.options.turn_seconds:
            return json.dumps({"seconds_used": self.seconds_used})
        return None

    @property
    def remaining_script(self) -> tuple[str, ...]:
        """What is left of the lesson's script."""
        return (
            self.active_lesson.lesson.script[self.kept_moves + len(self.moves) :]
            if self.active_lesson
            else ()
        )

    def make_move(self, move: int | str, chosen: bool = False) -> list[Event]:
        """Make one move and return its events. With `chosen`, undo can return to the position before it."""
        return self.make_timed_move(move, chosen, clock.now())

    def make_timed_move(self, move: int | str, chosen: bool, made: int | None) -> list[Event]:
        state = self.state
        action = state.game.action(move) if isinstance(move, str) else move
        if self.undo_points and self.undo_points[-1].state.actor != state.actor:
            self.undo_points = ()
        if chosen:
            self._add_undo_point()
        new_events = state.narrate(action)
        if (remaining_script := self.remaining_script) and remaining_script[0] != state.game.texts[action]:
            self.active_lesson = None
        self.moves.append(Move(state.game.texts[action], chosen, made))
        self.events += new_events
        self.times += [(event, made) for event in new_events if made is not None]
        if self.turn and turn_is_over(self.turn.seat, state, new_events):
            if self.turn.by_bot:
                self.add_notice(self.turn.seat, None, TURN_MADE)
            self.ended_turn, self.turn = self.turn, None
        if state.actor == OVER or any(event.reveals for event in new_events):
            self.undo_points = ()
        return new_events

    def hold_last_move(self, move: Move) -> None:
        """Let the move that ends the game wait, with undo open."""
        if move.chosen:
            self._add_undo_point()
        self.last_move, self.held = move, True

    def open_with(self, moves: Sequence[str]) -> None:
        """Begin a table with moves that cannot be undone."""
        for move in moves:
            self.make_timed_move(move, False, None)
        self.make_automatic_moves()

    def choose(self, moves: Sequence[str], may_hold: bool = True) -> None:
        """Make a person's consecutive decisions as one choice.

        Without `may_hold`, no hold follows it, unless it ends the game.
        """
        seat = self.state.actor
        self._keep_to_lesson(moves)
        new_events = self._make_or_hold(moves[0], chosen=True)
        for move in moves[1:]:
            # Refusing a later move would list the legal ones, and so show another's secret at no cost.
            if any(event.reveals and not event.own_secret for event in new_events):
                raise IllegalMove(messages.SECRET_BEFORE_LAST(move=self.moves[-1].text))
            if self.last_move or self.state.actor != seat:
                before = self.last_move or self.moves[-1]
                raise IllegalMove(messages.MOVE_PAST_TURN(move=quoted(move), before=before.text))
            new_events = self._make_or_hold(move)
        self.make_automatic_moves(may_hold)

    def choose_for_bot(self, action: int) -> None:
        self.make_move(action)
        # People see the bot's move before the roll or draw that follows it.
        if not (self.paced and self.state.actor == CHANCE):
            self.make_automatic_moves()

    def undo(self) -> None:
        point = self.undo_points[-1]
        self.state, self.kept_moves, self.kept_events = point.state, point.moves, point.events
        self.undo_points = self.undo_points[:-1]
        self.undone = True
        self.held, self.last_move = False, None
        if self.turn and self.turn.seat != self.state.actor:
            self.turn = None
        self.notices, later = self.notices[: point.notices], self.notices[point.notices :]
        for notice in later:
            self.add_notice(notice.seat, notice.bot, notice.kind)

    def add_notice(self, seat: int, bot: str | None, kind: str | None = None) -> None:
        notice = Notice(self.kept_moves + len(self.moves), seat, bot, kind)
        self.notices += (notice,)
        self.events.append(notice.event())
        self.seats_changed = True

    def reseat(
        self,
        number: int,
        bot: str | None,
        token_hash: str | None,
        kind: str | None = None,
        departure: Departure | None = None,
    ) -> None:
        """Give a seat to a bot, or to the holder of a token. `kind` is that of the notice."""
        before = self.seats[number]
        # Undo closes if a bot is already thinking, or if the seat that could undo goes to a bot.
        if (self.due and not self.held) or (
            bot and self.undo_points and self.undo_points[-1].state.actor == number
        ):
            self.undo_points = ()
        after = replace(before, bot=bot, token_hash=token_hash, departure=departure)
        self.seats = (*self.seats[:number], after, *self.seats[number + 1 :])
        self.add_notice(number, bot, kind)
        if self.turn and self.turn.seat == number and (bot != before.bot or self.turn.by_bot):
            self.turn = None
        if bot != before.bot:
            self._end_hold()

    def let_bot_finish_turn(self) -> None:
        assert self.turn is not None
        self.turn, self.undo_points = self.turn._replace(by_bot=True), ()
        self.add_notice(self.turn.seat, STAND_IN, TIME_UP)

    def begin_turn(self, uptime: int) -> bool:
        """Start the clock if a person is awaited and it does not run yet. Returns whether it was started."""
        if self.ended_turn and self.options.turn_seconds:
            self.seconds_used = uptime - self.ended_turn.began
        if self.awaited is None or self.turn is not None:
            return False
        self.turn = Turn(self.awaited, uptime - self.seconds_used if self.undone else uptime)
        return True

    def switch_hold(self, hold: bool, numbers: Sequence[int] | None = None) -> None:
        """Set the hold for these seats, or else for the whole table. If it is switched off, nothing waits."""
        if numbers is None:
            self.hold = hold
        self.seats = [
            replace(seat, hold=None)
            if numbers is None
            else replace(seat, hold=hold)
            if at in numbers
            else seat
            for at, seat in enumerate(self.seats)
        ]
        self.seats_changed = True
        if not hold and self.due and not (self._holds_turn() if self.held else self.paced):
            self.resume()

    def resume(self) -> None:
        """End the hold: drop the undo points, and make the automatic moves that have waited."""
        self.undo_points = ()
        self._end_hold()

    def make_automatic_moves(self, may_hold: bool = True) -> None:
        """Make chance's moves and those that need no choice, up to the next decision or hold."""
        state = self.state
        while state.actor != OVER and not self.last_move:
            if may_hold and self._holds_turn() and self._turn_has_passed():
                self.held = True
                return
            if state.actor == CHANCE:
                self.make_move(
                    self.remaining_script[0] if self.remaining_script else state.sample(SYSTEM_RANDOM)
                )
                continue
            bot = self.bot
            # A lesson teaches each of its decisions, whether or not it could matter.
            action = unasked_move(state, self.options.auto_moves and not bot and not self.remaining_script)
            if action is None or (bot and self.paced):
                return
            self._make_or_hold(state.game.texts[action])

    def _add_undo_point(self) -> None:
        own = tuple(point for point in self.undo_points if point.state.actor == self.state.actor)
        moves, events = self.kept_moves + len(self.moves), self.kept_events + len(self.events)
        self.undo_points = (*own, UndoPoint(self.state.clone(), moves, events, len(self.notices)))

    def _make_or_hold(self, move: str, chosen: bool = False) -> list[Event]:
        """Make a player's move and return its events, unless it ends the game and is held."""
        state, game = self.state, self.state.game
        may_undo = chosen or (bool(self.undo_points) and self.undo_points[-1].state.actor == state.actor)
        if (
            self.options.hold_last_move
            and may_undo
            and self.seats[state.actor].holds(self.hold)
            and (game.box.public_end or not game.box.secrets)
        ):
            trial = state.clone()
            trial.play(move)
            if trial.actor == OVER:
                self.hold_last_move(Move(game.texts[game.action(move)], chosen))
                return []
        return self.make_move(move, chosen)

    def _end_hold(self) -> None:
        last_move, self.last_move, self.held = self.last_move, None, False
        if last_move:
            self.make_move(last_move.text, last_move.chosen)
        self.make_automatic_moves()

    def _holds_turn(self) -> bool:
        """Whether there is a choice to undo, and its player wants a hold after their turns."""
        return bool(self.undo_points) and self.seats[self.undo_points[-1].state.actor].holds(self.hold)

    def _keep_to_lesson(self, moves: Sequence[str]) -> None:
        """Refuse moves that depart from the lesson's script. A move past the script's end ends the lesson."""
        game, remaining_script = self.state.game, self.remaining_script
        for move, wanted in zip(moves, remaining_script, strict=False):
            if game.action(move) != game.action(wanted):
                raise NotInLesson(messages.NOT_IN_LESSON(wanted=wanted, move=quoted(move)))
        if len(moves) > len(remaining_script):
            self.active_lesson = None

    def _turn_has_passed(self) -> bool:
        return self.state.between_turns() if self.state.actor == CHANCE else self.due
