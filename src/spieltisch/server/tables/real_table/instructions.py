"""A bot's move as what people are to do with its pieces."""

import random
import weakref
from typing import NamedTuple

from spieltisch.core.events import PUBLIC
from spieltisch.core.seat_names import seat_names
from spieltisch.server.pages.catalogue import scene_of
from spieltisch.server.tables.real_table.entries import BotTurn
from spieltisch.server.tables.table import Table


class ScoreChange(NamedTuple):
    name: str
    points: int
    total: int


class Instructions(NamedTuple):
    seat: int
    steps: tuple[str, ...]
    results: tuple[str, ...]
    """The log's sentences for the move, which also say what is paid and gained."""
    marks: tuple[str, ...]
    """The ids of the pieces concerned."""
    scores: tuple[ScoreChange, ...]
    """For each seat whose marker moves. The log's sentences name no points."""


_latest: weakref.WeakKeyDictionary[Table, tuple[int, dict[str, Instructions]]] = weakref.WeakKeyDictionary()


def instructions(table: Table, language: str) -> Instructions | None:
    """Those for the move that people have yet to carry out, if there is one."""
    turn = table.real.entries.bot_turn if table.real else None
    if turn is None or not turn.complete:
        return None
    if table not in _latest or _latest[table][0] != table.version:
        _latest[table] = table.version, {}
    by_language = _latest[table][1]
    if language not in by_language:
        by_language[language] = _worked_out(table, turn, language)
    return by_language[language]


def _worked_out(table: Table, turn: BotTurn, language: str) -> Instructions:
    game, moves = table.game, table.moves[turn.first_move :]
    state, names, scene = game.start(), seat_names(game, table.seats, language), scene_of(game.box)
    for move in table.moves[: turn.first_move]:
        state.play(move)
    # The coach's reason is left out, since it may rest on the bot's secrets.
    told = game.box.coach().explain(state.resample(turn.seat, random.Random(0)), moves, names, language)
    before = list(state.scores)
    events = [event for move in moves for event in state.narrate(move)]
    shown = [event for event in events if event.audience == PUBLIC and not event.final]
    results = [scene.tell(game, event, names, language) for event in shown] if scene else []
    gains = [sum(event.points for event in shown if event.seat == seat) for seat in range(len(before))]
    scores = tuple(
        ScoreChange(names[seat], gain, before[seat] + gain) for seat, gain in enumerate(gains) if gain
    )
    return Instructions(
        turn.seat, told.steps or tuple(moves), tuple(filter(None, results)), told.rings, scores
    )
