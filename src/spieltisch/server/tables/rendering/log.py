"""The log as one viewer reads it, and the events that a scene marks as recent."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from spieltisch.core.events import NOBODY, TURN_STARTS, Event
from spieltisch.server.tables.notices import TO_BOT
from spieltisch.server.tables.rendering.notices import describe_notice
from spieltisch.server.tables.rendering.passages import Passage, Story, ToldPassage

LOG_PASSAGES = 10
MOST_RECENT = 200
PAUSE_SECONDS = 300


class LogEntry(NamedTuple):
    passage: ToldPassage
    notices: list[tuple[int, str]]
    """The number and the sentence of each notice that came during the passage."""
    take_overs: list[tuple[int, str]]
    """The same for the notices that stand before the passage, since they say why a bot has played it."""
    time: int | None = None
    """When the passage was played, if that was after a pause."""


class Log(NamedTuple):
    entries: list[LogEntry]
    """Oldest first."""
    complete: bool
    first_missed: ToldPassage | None
    """The first passage after the viewer's last turn."""
    moments: dict[str, Markup]
    """Those of the entries, by the key of their line."""
    handicap: list[tuple[str, int]]
    """The name and the points of each player who began with extra points."""


def log_of(
    story: Story,
    seen: Sequence[Event],
    viewer: int | None,
    actor: int,
    *,
    whole: bool,
    covered: int | None = None,
    handicap: Sequence[int] = (),
    time_of: Callable[[Event], int | None] = lambda event: None,
) -> Log:
    """The newest `LOG_PASSAGES` passages of a viewer's log, and always all since their own last turn.

    `covered` is the seat of a player who reads a spectator's log, since their secrets are covered.
    """
    own = viewer if covered is None else covered
    entries: list[LogEntry] = []
    shown, complete = 0, True
    # The turn that the viewer is playing is not their last one.
    in_own_turn, searching, first_missed = own == actor, own is not None, None
    passages = story.passages(seen, viewer)
    for at, passage in reversed(list(enumerate(passages))):
        if shown >= LOG_PASSAGES and not searching and not whole:
            complete = False
            break
        told = story.told(passage, viewer)
        time = _time_after_pause(passages[max(0, at - 1) : at + 1], time_of)
        entry = LogEntry(told, [], [], time)
        for number, event in passage.notices:
            if text := describe_notice(event, story.names, story.translator):
                is_take_over = (
                    event.kind in TO_BOT and event.seat == told.mover and event.seat in told.bots[-1]
                )
                (entry.take_overs if is_take_over else entry.notices).append((number, text))
        entries.append(entry)
        shown += bool(told.lines)
        if searching and told.mover == own and not in_own_turn:
            searching = False
        elif searching and told.lines and told.mover != own:
            first_missed = told
        in_own_turn = in_own_turn and told.mover == own
    entries.reverse()
    if searching:
        # Before their first turn, the viewer has missed the others' turns, and not the set-up.
        turns = (entry.passage for entry in entries if entry.passage.mover not in (None, own))
        first_missed = next((turn for turn in turns if turn.lines), None)
    moments = {key: html for entry in entries for key, html in entry.passage.moments.items()}
    extra = [(story.names[seat], points) for seat, points in enumerate(handicap) if points]
    return Log(entries, complete, first_missed, moments, extra)


def _time_after_pause(passages: Sequence[Passage], time_of: Callable[[Event], int | None]) -> int | None:
    """When the last of these passages ended, if that was long after the first had."""
    if not passages[0].events:
        return None
    before, time = time_of(passages[0].events[-1]), time_of(passages[-1].events[-1])
    return time if before and time and time - before >= PAUSE_SECONDS else None


def last_round(seen: Sequence[Event], seats: int) -> Sequence[Event]:
    """The events of the last full round, and of the turn that has just begun."""
    seen = seen[-MOST_RECENT:]
    starts = 0
    for at in reversed(range(len(seen))):
        if seen[at].kind == TURN_STARTS:
            starts += 1
            if starts > seats:
                return seen[at:]
    if starts:
        return seen
    seats_seen: set[int] = set()
    current_seat, spare_turns = NOBODY, 1
    for at in reversed(range(len(seen))):
        seat = seen[at].seat
        if seat in (NOBODY, current_seat):
            continue
        if len(seats_seen) == seats:
            if not spare_turns:
                return seen[at + 1 :]
            spare_turns -= 1
        seats_seen.add(seat)
        current_seat = seat
    return seen
