"""Turn a stored table into a change: from the start of its game, or from a version that is in memory."""

import json
from collections import deque
from collections.abc import Sequence

from spieltisch.core.registry import box_named
from spieltisch.server.packs.origins import pack_in_play
from spieltisch.server.tables import messages
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.errors import DamagedTable
from spieltisch.server.tables.lessons import stored_lesson
from spieltisch.server.tables.real_table.changes import RealChange, first_change
from spieltisch.server.tables.real_table.entries import Entries
from spieltisch.server.tables.repository import StoredTable
from spieltisch.server.tables.seats import plays_alone


def restored(stored: StoredTable) -> TableChange:
    """Replay a whole table. It may take long, so call it in a thread."""
    box = box_named(stored.game)
    if stored.revision > box.revision:
        raise DamagedTable(messages.NEWER_RULES(game=box.title))
    game = box.load(json.loads(stored.options), json.loads(stored.pack), stored.revision)
    if len(stored.seats) != game.players:
        raise DamagedTable(messages.WRONG_SEATS(seats=len(stored.seats), players=game.players))
    if any(notice.seat not in range(game.players) for notice in stored.notices):
        raise DamagedTable(messages.UNKNOWN_SEAT_IN_LOG())
    # Fill this function's cache here, so that the event loop does not have to.
    pack_in_play(game)
    change = first_change(game.start(), stored.seats, stored.hold, stored.table_options)
    if isinstance(change, RealChange) and stored.entries:
        change.entries = Entries.from_text(stored.entries)
    change.hints = plays_alone(stored.seats) if stored.hints is None else stored.hints
    change.active_lesson = stored_lesson(game, stored.lesson)
    _play_on(change, stored)
    return change


def first_open_move(change: TableChange) -> int:
    """The number of the first move that an undo could still take back."""
    return change.undo_points[0].moves if change.undo_points else change.kept_moves


def catch_up(change: TableChange, known: Sequence[str], stored: StoredTable) -> None:
    """Bring a new change from the moves that are `known` to the stored ones, read from `first_open_move`."""
    open_moves = list(known[stored.first_move :])
    texts = [move.text for move in (*stored.moves, stored.last_move) if move]
    held_move = [change.last_move.text] if change.last_move else []
    change.undone = texts[: len(open_moves + held_move)] != open_moves + held_move
    # An undo also moves the later notices, and a held last move has an undo point without being made.
    same_notices = stored.notices[: len(change.notices)] == change.notices and all(
        notice.moves >= len(known) for notice in stored.notices[len(change.notices) :]
    )
    if change.undo_points and (change.undone or held_move or not same_notices):
        point = change.undo_points[0]
        change.state, change.kept_moves, change.kept_events = point.state.clone(), point.moves, point.events
        change.notices, change.undo_points = change.notices[: point.notices], ()
    if stored.lesson is None:
        change.active_lesson = None
    _play_on(change, stored)


def _play_on(change: TableChange, stored: StoredTable) -> None:
    """Make the stored moves and notices that the change lacks, and adopt all else that can change."""
    change.seats, change.hold, change.rematch = stored.seats, stored.hold, stored.rematch
    change.held, change.last_move, change.turn = stored.held, None, None
    notices = deque(stored.notices[len(change.notices) :])
    lacking = stored.moves[change.kept_moves - stored.first_move :]
    for number, move in enumerate((*lacking, None), change.kept_moves):
        while notices and notices[0].moves <= number:
            notice = notices.popleft()
            change.add_notice(notice.seat, notice.bot, notice.kind)
        if move is not None:
            change.make_timed_move(*move)
    change.turn, change.seconds_used = stored.turn, json.loads(stored.entries or "{}").get("seconds_used", 0)
    if stored.last_move:
        change.hold_last_move(stored.last_move)
    if stored.open_choices is not None:
        change.undo_points = change.undo_points[max(0, len(change.undo_points) - stored.open_choices) :]
