"""One game of self-play as an Arrow table, with a row for each decision that had a choice."""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from spieltisch.bots.levels import SearchResult
from spieltisch.core.game import Game
from spieltisch.core.state import State
from spieltisch.core.util.extras import requires_extra
from spieltisch.lab.analysis.win_probability import win_shares
from spieltisch.lab.bot_game import BotGame, Player

with requires_extra("research", "Self-play"):
    import numpy as np
    import pyarrow as pa


@dataclass(frozen=True)
class Decision:
    ply: int
    seat: int
    observation: Any
    legal: list[int]
    thought: SearchResult


class _RecordingGame(BotGame):
    def __init__(self, game: Game, players: Sequence[Player], luck: random.Random) -> None:
        super().__init__(game, players, luck)
        self._observer = game.box.observer(game)
        self.decisions: list[Decision] = []

    def decide(self, seat: int) -> int:
        state, result = self.state, self.think(seat)
        if len(legal := state.actions()) > 1:
            seen = np.array(memoryview(self._observer.observe(state, seat)), np.float32)
            self.decisions.append(Decision(len(self.actions), seat, seen, legal, result))
        return result.action


@dataclass(frozen=True)
class SelfPlay:
    game: Game
    entrant: Callable[[int], Player]
    seed: int = 0

    def schema(self) -> Any:
        game, size = self.game, self.game.box.observer(self.game).size
        columns = {
            "game": pa.int64(),
            "ply": pa.int32(),
            "seat": pa.int8(),
            "observation": pa.list_(pa.float32(), size),
            "mask": pa.list_(pa.int8(), game.action_count),
            "visits": pa.list_(pa.int32(), game.action_count),
            "values": pa.list_(pa.float32(), game.action_count),
            "action": pa.int32(),
            "move": pa.string(),
            "outcome": pa.float32(),
            "scores": pa.list_(pa.int64()),
            "has_value": pa.list_(pa.int8(), game.action_count),
            "actions": pa.list_(pa.int32()),
        }
        return pa.schema(columns.items(), {"game": game.name, "options": json.dumps(game.options)})

    def play(self, number: int) -> bytes:
        """Play game `number`, and return its table compressed for transfer. `unpack_table` reads it."""
        table, sink = self._build_table(number, *self._play_game(number)), pa.BufferOutputStream()
        options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
        with pa.ipc.new_stream(sink, table.schema, options=options) as stream:
            stream.write_table(table)
        return bytes(sink.getvalue())

    def _play_game(self, number: int) -> tuple[list[Decision], State, list[int]]:
        game, luck = self.game, random.Random(f"selfplay {self.seed} {number}")
        players = [self.entrant(luck.getrandbits(63)) for _ in range(game.players)]
        bot_game = _RecordingGame(game, players, luck)
        end = bot_game.play()
        return bot_game.decisions, end, bot_game.actions

    def _build_table(self, number: int, decisions: list[Decision], end: State, actions: list[int]) -> Any:
        schema, shape = self.schema(), (len(decisions), self.game.action_count)
        seen = np.zeros((len(decisions), schema.field("observation").type.list_size), np.float32)
        mask, has_value = np.zeros(shape, np.int8), np.zeros(shape, np.int8)
        visits, values = np.zeros(shape, np.int32), np.zeros(shape, np.float32)
        for row, decision in enumerate(decisions):
            result, seen[row], mask[row, decision.legal] = decision.thought, decision.observation, 1
            visits[row, list(result.visits)] = list(result.visits.values())
            values[row, list(result.values)] = list(result.values.values())
            has_value[row, list(result.values)] = 1
        outcomes = win_shares(end)
        columns = [
            [number] * len(decisions),
            [each.ply for each in decisions],
            [each.seat for each in decisions],
            *map(_as_column, (seen, mask, visits, values)),
            [each.thought.action for each in decisions],
            [self.game.texts[each.thought.action] for each in decisions],
            [outcomes[each.seat] for each in decisions],
            [end.scores] * len(decisions),
            _as_column(has_value),
            [actions] * len(decisions),
        ]
        return pa.table(columns, schema=schema)


def _as_column(rows: Any) -> Any:
    return pa.FixedSizeListArray.from_arrays(rows.ravel(), rows.shape[1])


def unpack_table(packed: bytes) -> Any:
    return pa.ipc.open_stream(packed).read_all()
