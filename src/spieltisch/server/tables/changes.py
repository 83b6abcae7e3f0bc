"""A change to a table, worked out on a copy. It counts only once it is stored."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from spieltisch.core.errors import IllegalMove, quoted
from spieltisch.core.events import Event
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.server.errors import NotInLesson
from spieltisch.server.tables.lessons import Course
from spieltisch.server.tables.seats import Seat

DICE = random.SystemRandom()

# The kinds of notice about a user's own agent.
AGENT_FAILED, AGENT_MISSING, AGENT_BACK = "agent-failed", "agent-missing", "agent-back"


class Move(NamedTuple):
    text: str
    chosen: bool
    """It starts a person's choice, so undo can return to before it."""


class Mark(NamedTuple):
    """A point that undo can return to: the position before a choice, and the moves and events up to it."""

    state: State
    moves: int
    events: int


class Notice(NamedTuple):
    """The host has handed a seat to a bot or, without one, given it a new link. Or news of an agent."""

    moves: int
    """How many moves came before it."""
    seat: int
    bot: str | None
    kind: str | None = None
    """`None` for what the host did."""

    def event(self) -> Event:
        if self.bot is None:
            return Event("new-link", self.seat)
        return Event(self.kind or "hand-over", self.seat, facts={"bot": self.bot})


@dataclass
class Draft:
    state: State
    seats: Sequence[Seat]
    hold: bool
    held: bool = False
    marks: tuple[Mark, ...] = ()
    """The choices that can still be taken back. They are all of one seat."""
    kept_moves: int = 0
    kept_events: int = 0
    moves: list[Move] = field(default_factory=list)
    """The moves that follow the kept ones."""
    events: list[Event] = field(default_factory=list)
    notices: tuple[Notice, ...] = ()
    """All of the table's, the kept ones too."""
    rematch: str | None = None
    hints: bool = False
    course: Course | None = None
    """The lesson whose script the moves have kept to, until its learner plays freely."""
    taken_back: bool = False
    reseated: bool = False
    """The seats or the notices have changed, and have to be stored again."""

    @property
    def due(self) -> bool:
        return server_is_next(self.state, self.seats)

    @property
    def scripted(self) -> tuple[str, ...]:
        """What is left of the lesson's script."""
        return self.course.lesson.script[self.kept_moves + len(self.moves) :] if self.course else ()

    def make(self, move: int | str, chosen: bool = False) -> list[Event]:
        state = self.state
        action = state.game.action(move) if isinstance(move, str) else move
        if self.marks and self.marks[-1].state.actor != state.actor:
            self.marks = ()
        if chosen:
            moves, events = self.kept_moves + len(self.moves), self.kept_events + len(self.events)
            self.marks += (Mark(state.clone(), moves, events),)
        told = state.narrate(action)
        if (scripted := self.scripted) and scripted[0] != state.game.texts[action]:
            self.course = None
        self.moves.append(Move(state.game.texts[action], chosen))
        self.events += told
        if state.actor == OVER or any(event.reveals for event in told):
            self.marks = ()
        return told

    def open_with(self, moves: Sequence[str]) -> None:
        """Begin a table with moves that are nobody's choice."""
        for move in moves:
            self.make(move)
        self.settle()

    def choose(self, moves: Sequence[str]) -> None:
        """Make a person's consecutive decisions as one choice."""
        seat = self.state.actor
        self._keep_to_lesson(moves)
        told = self.make(moves[0], chosen=True)
        for move in moves[1:]:
            # Refusing a later move would list the legal ones, and so show another's secret at no cost.
            if any(event.reveals and not event.own_secret for event in told):
                raise IllegalMove(
                    f"{self.moves[-1].text!r} shows a secret, so it has to be the last of the moves."
                )
            if self.state.actor != seat:
                raise IllegalMove(
                    f"{quoted(move)} cannot follow {self.moves[-1].text!r}: the next move is not yours."
                )
            told = self.make(move)
        self.settle()

    def choose_for_bot(self, action: int) -> None:
        self.make(action)
        # With `hold`, people see the bot's move before the roll or draw that follows it.
        if not (self.hold and self.state.actor == CHANCE):
            self.settle()

    def take_back(self) -> None:
        mark = self.marks[-1]
        self.state, self.kept_moves, self.kept_events = mark
        self.marks = self.marks[:-1]
        self.taken_back = True
        self.held = False
        later = [notice for notice in self.notices if notice.moves > mark.moves]
        self.notices = self.notices[: len(self.notices) - len(later)]
        for notice in later:
            self.note(notice.seat, notice.bot, notice.kind)

    def note(self, seat: int, bot: str | None, kind: str | None = None) -> None:
        notice = Notice(self.kept_moves + len(self.moves), seat, bot, kind)
        self.notices += (notice,)
        self.events.append(notice.event())
        self.reseated = True

    def reseat(self, number: int, bot: str | None, token_hash: str | None) -> None:
        """Give a seat to a bot, or to the holder of a new token."""
        before = self.seats[number]
        # What a bot has begun to answer stands, and a bot takes nothing back.
        if (self.due and not self.held) or (bot and self.marks and self.marks[-1].state.actor == number):
            self.marks = ()
        after = replace(before, bot=bot, token_hash=token_hash)
        self.seats = (*self.seats[:number], after, *self.seats[number + 1 :])
        self.note(number, bot)
        if bot != before.bot:
            self.held = False
            self.settle()

    def go_on(self) -> None:
        """Close undo, and make the moves that have waited."""
        self.marks = ()
        self.held = False
        self.settle()

    def settle(self) -> None:
        """Make chance's moves and forced ones, up to the next decision or hold."""
        state = self.state
        while state.actor != OVER:
            if self.hold and self.marks and self._turn_has_passed():
                self.held = True
                return
            if state.actor == CHANCE:
                self.make(self.scripted[0] if self.scripted else state.sample(DICE))
                continue
            actions = state.actions()
            paced = self.hold and self.seats[state.actor].bot
            if len(actions) > 1 or paced or state.choices_are_secret():
                return
            self.make(actions[0])

    def _keep_to_lesson(self, moves: Sequence[str]) -> None:
        """The first move past the script ends the lesson."""
        game, scripted = self.state.game, self.scripted
        for move, wanted in zip(moves, scripted, strict=False):
            if game.action(move) != game.action(wanted):
                raise NotInLesson(
                    f"The lesson goes on with {wanted!r}, so {quoted(move)} has to wait. "
                    "Make that move, or leave the lesson to play freely."
                )
        if len(moves) > len(scripted):
            self.course = None

    def _turn_has_passed(self) -> bool:
        return self.state.between_turns() if self.state.actor == CHANCE else self.due


def server_is_next(state: State, seats: Sequence[Seat]) -> bool:
    """Whether the next move is chance's or a bot's."""
    return state.actor == CHANCE or (state.actor != OVER and seats[state.actor].bot is not None)
