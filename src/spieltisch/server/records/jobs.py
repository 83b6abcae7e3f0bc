"""The jobs that check an uploaded record and review a game. They run in worker processes."""

import json
import time
from collections.abc import Callable
from typing import NamedTuple

from spieltisch.core.packs.model import LARGEST_PACK
from spieltisch.core.records import Record
from spieltisch.core.registry import box_named, game_names
from spieltisch.core.scene import seat_view
from spieltisch.core.util.files import MEGABYTE
from spieltisch.lab.analysis.review import review
from spieltisch.server.records.errors import RecordTooCostly
from spieltisch.server.records.replays import Replay

TOO_SLOW = "The record takes too long to replay on this server. Open it with `spieltisch replay`."


class CheckedRecord(NamedTuple):
    content: str
    """The record in its plain form, as compact JSON."""
    game: str
    over: bool
    moves: int


def check_record(
    raw: bytes, most_moves: int, most_seconds: float, pack_json: str | None = None
) -> CheckedRecord:
    """Replay and draw the record as the server will, and refuse it if that takes too long.

    `pack_json` is the whole pack with which a list of moves was played.
    """
    record = Record.parse(raw, pack=json.loads(pack_json) if pack_json else None)
    if len(record.moves) > most_moves:
        raise RecordTooCostly(
            f"The record is too long: it has {len(record.moves)} moves, and this server takes {most_moves}."
        )
    if len(_compact(record.pack)) > LARGEST_PACK:
        raise RecordTooCostly(f"The record's pack is larger than the limit of {LARGEST_PACK // MEGABYTE} MB.")
    if record.game in game_names():
        # Importing the game is not the record's fault.
        box_named(record.game).scene()
    began = time.process_time()
    replay = Replay(record)
    game = replay.game
    if scene := game.box.scene():
        scene.art(game, "en")
        scene.draw(seat_view(replay.end, None, [str(seat) for seat in range(len(replay.end.scores))]))
    if time.process_time() - began > most_seconds:
        raise RecordTooCostly(TOO_SLOW)
    moves = [game.texts[game.action(move)] for move in record.moves]
    content = _compact(record.as_json() | {"game": game.name, "moves": moves})
    return CheckedRecord(content, game.name, replay.over, replay.length)


def review_record(record: Record, iterations: int | None, progress: Callable[[int, int], None]) -> str:
    return review(record, iterations=iterations, progress=progress, so_far=True).model_dump_json()


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
