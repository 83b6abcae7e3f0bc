"""What is stored of a pinned game. The tool that pins games and the test that replays them share it."""

import hashlib
import json
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spieltisch import OVER, Game, State

PINNED = Path(__file__).parents[1] / "tests" / "released" / "games"
STEP_COLUMNS = ("move", "actor", "legal moves", "scores", "digest of the legal ids", "digest of the events")
SEPARATOR = " | "
STEPS_BETWEEN_CHECKPOINTS = 40


def digest(data: object, length: int = 12) -> str:
    """A short hash of bytes, or of JSON data whatever the order of its keys."""
    content = data if isinstance(data, bytes) else json.dumps(data, sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()[:length]


def layout(game: Game) -> dict[str, Any]:
    """What a trained network depends on: the move ids, and the fields of an observation."""
    fields = [
        [field.name, list(field.shape), field.offset, float(field.low), float(field.high)]
        for field in game.box.observer(game).fields
    ]
    return {"action_count": game.action_count, "texts": digest(game.texts), "fields": digest(fields)}


def play_step(state: State, move: str) -> str:
    """Make the move, and describe it by `STEP_COLUMNS`. The scores are those after it."""
    actor, legal = state.actor, state.actions()
    events = [
        [event.kind, event.seat, event.points, event.facts, event.audience, event.reveals, event.own_secret]
        for event in state.narrate(move)
    ]
    scores = " ".join(map(str, state.scores))
    return SEPARATOR.join([move, str(actor), str(len(legal)), scores, digest(legal, 4), digest(events, 4)])


def moves_of(steps: Sequence[str]) -> list[str]:
    return [step.split(SEPARATOR)[0] for step in steps]


def checkpoints(game: Game, moves: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Labelled digests of every seat's view and observation, at regular steps and at the end."""
    state, observer = game.start(), game.box.observer(game)
    for number, move in enumerate(moves, 1):
        state.play(move)
        if number % STEPS_BETWEEN_CHECKPOINTS == 0 or state.actor == OVER:
            views = [state.view(seat) for seat in [*range(game.players), None]]
            yield f"views after step {number}", " ".join(digest(view, 6) for view in views)
            vectors = [observer.observe(state, seat) for seat in range(game.players)]
            packed = [struct.pack(f"<{observer.size}f", *vector) for vector in vectors]
            yield f"observations after step {number}", " ".join(digest(each, 6) for each in packed)


def pinned(game: Game, moves: Sequence[str]) -> dict[str, Any]:
    """All that is stored of one game. The position is JSON text, which keeps it on one line."""
    state, middle = game.start(), len(moves) // 2
    steps = [play_step(state, move) for move in moves[:middle]]
    position = json.dumps(state.dump(), separators=(",", ":"))
    steps += [play_step(state, move) for move in moves[middle:]]
    return {
        "options": game.options,
        "layout": layout(game),
        "steps": steps,
        "scores": state.scores,
        "winners": state.winners,
        "checkpoints": dict(checkpoints(game, moves)),
        "position_after_step": middle,
        "position": position,
    }
