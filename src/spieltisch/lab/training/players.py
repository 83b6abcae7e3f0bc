"""The self-play games of one generation. It imports no training library, so workers need none."""

import functools
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spieltisch.bots.exploring import play_exploring
from spieltisch.core.ai.evaluation import Evaluation, Network
from spieltisch.core.box import Box
from spieltisch.core.errors import BadOption
from spieltisch.core.game import Game
from spieltisch.core.util.rng import Rng
from spieltisch.lab.selfplay.games import PlayedGame

UNTRAINED: dict[str, Any] = {"bias": [0, 0], "outer": [], "inner": []}


def evaluation_with(box: Box, weights: dict[str, Any]) -> Evaluation:
    kind = box.evaluation_type()
    if kind is None:
        raise BadOption(f"{box.title} has no evaluation, so it has no weights.")
    return kind(Network(weights))


@dataclass(frozen=True)
class TrainingGames:
    """Games with these weights in every seat. They take turns among `games`."""

    games: Sequence[Game]
    weights: dict[str, Any]
    iterations: int
    seed: str

    def play(self, number: int) -> PlayedGame:
        game, rng = self.games[number % len(self.games)], random.Random(f"train {self.seed} {number}")
        state, by_lot = game.start(), game.box.ledger(game).lot
        actions, regrets = play_exploring(
            state, self._evaluation, Rng(rng.getrandbits(63)), self.iterations, by_lot
        )
        return PlayedGame(number, json.dumps(game.options), actions, regrets, state.scores)

    @functools.cached_property
    def _evaluation(self) -> Evaluation:
        return evaluation_with(self.games[0].box, self.weights)
