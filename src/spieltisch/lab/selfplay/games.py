"""Self-play with a row for each whole game: its options, all its moves and the search's regrets."""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spieltisch.core.game import Game
from spieltisch.core.util.extras import requires_extra
from spieltisch.lab.bot_game import BotGame, Player
from spieltisch.lab.selfplay.shards import read_shards

with requires_extra("research", "Self-play"):
    import pyarrow as pa

COLUMNS = {
    "game": pa.int64(),
    "options": pa.string(),
    "actions": pa.list_(pa.int32()),
    "regrets": pa.list_(pa.float32()),
    "scores": pa.list_(pa.int64()),
}
SCHEMA = pa.schema(COLUMNS.items())


@dataclass(frozen=True)
class PlayedGame:
    game: int
    """Its number."""
    options: str
    """As JSON."""
    actions: list[int]
    """Every move from the start, chance's too."""
    regrets: list[float]
    """For each move: by how many points the search rated another one higher."""
    scores: list[int]

    def table(self) -> Any:
        return pa.table({name: [value] for name, value in vars(self).items()}, schema=SCHEMA)


class _RegretsGame(BotGame):
    def __init__(self, game: Game, players: Sequence[Player], luck: random.Random) -> None:
        super().__init__(game, players, luck)
        self.regrets: dict[int, float] = {}

    def decide(self, seat: int) -> int:
        result = self.think(seat)
        if result.action in result.values:
            self.regrets[len(self.actions)] = max(result.values.values()) - result.values[result.action]
        return result.action


@dataclass(frozen=True)
class WholeGames:
    game: Game
    entrant: Callable[[int], Player]
    seed: int = 0

    def schema(self) -> Any:
        return SCHEMA

    def play(self, number: int) -> PlayedGame:
        game, luck = self.game, random.Random(f"selfplay {self.seed} {number}")
        played = _RegretsGame(game, [self.entrant(luck.getrandbits(63)) for _ in range(game.players)], luck)
        scores = played.play().scores
        regrets = [played.regrets.get(at, 0.0) for at in range(len(played.actions))]
        return PlayedGame(number, json.dumps(game.options), played.actions, regrets, scores)


def read_games(folder: Path) -> Iterator[PlayedGame]:
    """The games of a folder, in the order of their numbers."""
    for table in read_shards(folder, list(COLUMNS)):
        yield from (PlayedGame(**row) for row in table.to_pylist())
