"""A change to a table, worked out on a copy. It counts only once it is stored."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from spieltisch.core.errors import IllegalMove, quoted
from spieltisch.core.events import Event
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.server.tables import messages
from spieltisch.server.tables.errors import NotInLesson
from spieltisch.server.tables.lessons import ActiveLesson
from spieltisch.server.tables.seats import Seat

SYSTEM_RANDOM = random.SystemRandom()

# The kinds of notice about a user's own agent.
AGENT_FAILED, AGENT_MISSING, AGENT_BACK = "agent-failed", "agent-missing", "agent-back"


class Move(NamedTuple):
    """A move as it is stored."""

    text: str
    chosen: bool
    """Whether it starts a person's choice, so that undo can return to before it."""


class UndoPoint(NamedTuple):
    """A point that undo can return to: the position before a choice, and the moves and events up to it."""

    state: State
    moves: int
    events: int


class Notice(NamedTuple):
    """A log entry from the server: a hand-over to a bot, a new link for a seat, or news of an agent."""

    moves: int
    """How many moves came before it."""
    seat: int
    bot: str | None
    kind: str | None = None
    """The kind of news about an agent. `None` for a hand-over or a new link."""

    def event(self) -> Event:
        if self.bot is None:
            return Event("new-link", self.seat)
        return Event(self.kind or "hand-over", self.seat, facts={"bot": self.bot})


@dataclass
class TableChange:
    """A table's next version: a copy of its state, and the moves and events that lead there.

    `kept_moves` and `kept_events` count those of the earlier version that stay. An undo lowers them.
    """

    state: State
    seats: Sequence[Seat]
    hold: bool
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
    undone: bool = False
    seats_changed: bool = False
    """The seats or the notices have changed, and have to be stored again."""

    @property
    def due(self) -> bool:
        return server_is_next(self.state, self.seats)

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
        state = self.state
        action = state.game.action(move) if isinstance(move, str) else move
        if self.undo_points and self.undo_points[-1].state.actor != state.actor:
            self.undo_points = ()
        if chosen:
            moves, events = self.kept_moves + len(self.moves), self.kept_events + len(self.events)
            self.undo_points += (UndoPoint(state.clone(), moves, events),)
        new_events = state.narrate(action)
        if (remaining_script := self.remaining_script) and remaining_script[0] != state.game.texts[action]:
            self.active_lesson = None
        self.moves.append(Move(state.game.texts[action], chosen))
        self.events += new_events
        if state.actor == OVER or any(event.reveals for event in new_events):
            self.undo_points = ()
        return new_events

    def open_with(self, moves: Sequence[str]) -> None:
        """Begin a table with moves that cannot be undone."""
        for move in moves:
            self.make_move(move)
        self.make_automatic_moves()

    def choose(self, moves: Sequence[str]) -> None:
        """Make a person's consecutive decisions as one choice."""
        seat = self.state.actor
        self._keep_to_lesson(moves)
        new_events = self.make_move(moves[0], chosen=True)
        for move in moves[1:]:
            # Refusing a later move would list the legal ones, and so show another's secret at no cost.
            if any(event.reveals and not event.own_secret for event in new_events):
                raise IllegalMove(messages.SECRET_BEFORE_LAST(move=self.moves[-1].text))
            if self.state.actor != seat:
                raise IllegalMove(messages.MOVE_PAST_TURN(move=quoted(move), before=self.moves[-1].text))
            new_events = self.make_move(move)
        self.make_automatic_moves()

    def choose_for_bot(self, action: int) -> None:
        self.make_move(action)
        # With `hold`, people see the bot's move before the roll or draw that follows it.
        if not (self.hold and self.state.actor == CHANCE):
            self.make_automatic_moves()

    def undo(self) -> None:
        point = self.undo_points[-1]
        self.state, self.kept_moves, self.kept_events = point
        self.undo_points = self.undo_points[:-1]
        self.undone = True
        self.held = False
        later = [notice for notice in self.notices if notice.moves > point.moves]
        self.notices = self.notices[: len(self.notices) - len(later)]
        for notice in later:
            self.add_notice(notice.seat, notice.bot, notice.kind)

    def add_notice(self, seat: int, bot: str | None, kind: str | None = None) -> None:
        notice = Notice(self.kept_moves + len(self.moves), seat, bot, kind)
        self.notices += (notice,)
        self.events.append(notice.event())
        self.seats_changed = True

    def reseat(self, number: int, bot: str | None, token_hash: str | None) -> None:
        """Give a seat to a bot, or to the holder of a new token."""
        before = self.seats[number]
        # Undo closes if a bot is already thinking, or if the seat that could undo goes to a bot.
        if (self.due and not self.held) or (
            bot and self.undo_points and self.undo_points[-1].state.actor == number
        ):
            self.undo_points = ()
        after = replace(before, bot=bot, token_hash=token_hash)
        self.seats = (*self.seats[:number], after, *self.seats[number + 1 :])
        self.add_notice(number, bot)
        if bot != before.bot:
            self.held = False
            self.make_automatic_moves()

    def resume(self) -> None:
        """End the hold: drop the undo points, and make the automatic moves that have waited."""
        self.undo_points = ()
        self.held = False
        self.make_automatic_moves()

    def make_automatic_moves(self) -> None:
        """Make chance's moves and forced ones, up to the next decision or hold."""
        state = self.state
        while state.actor != OVER:
            if self.hold and self.undo_points and self._turn_has_passed():
                self.held = True
                return
            if state.actor == CHANCE:
                self.make_move(
                    self.remaining_script[0] if self.remaining_script else state.sample(SYSTEM_RANDOM)
                )
                continue
            actions = state.actions()
            paced = self.hold and self.seats[state.actor].bot
            if len(actions) > 1 or paced or state.choices_are_secret():
                return
            self.make_move(actions[0])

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


def server_is_next(state: State, seats: Sequence[Seat]) -> bool:
    """Whether the next move is chance's or a bot's."""
    return state.actor == CHANCE or (state.actor != OVER and seats[state.actor].bot is not None)
