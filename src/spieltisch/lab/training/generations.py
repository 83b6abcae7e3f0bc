"""The training loop. Each generation plays itself, and the network then learns from the recent games."""

import contextlib
import functools
import itertools
import json
import random
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spieltisch.core.errors import BadOption, quoted
from spieltisch.core.game import Game
from spieltisch.lab.runners.protocol import Runner
from spieltisch.lab.selfplay.games import SCHEMA, PlayedGame, read_games
from spieltisch.lab.selfplay.resuming import game_settings
from spieltisch.lab.selfplay.shards import open_shards, stored_settings
from spieltisch.lab.training.model import Learner
from spieltisch.lab.training.players import UNTRAINED, TrainingGames, evaluation_with
from spieltisch.lab.training.samples import Samples, samples_of

# So many generations are kept in memory, and so many of those are learnt again with each new one.
RECENT_GENERATIONS = 10
REPEATED_GENERATIONS = 3
# In the course of the training, λ falls from this value, and the learning rate from the first to the second.
FIRST_TRACE = 0.95
RATES = (3e-3, 4e-4)
# An untrained network plays poor games, so the first generations are small: this share of the last one.
FIRST_SIZE = 0.15


@dataclass(frozen=True)
class Progress:
    games: int
    """Learnt from so far."""
    mean_score: float
    error: float
    """In points: the root mean square of the differences between the network and its targets."""
    superseded: bool = False
    """Whether the folder has games of the next generation, so that an earlier run has come further."""


class Training:
    """Trains weights for the pack and rules of `game`, from nothing.

    The `fixed` options hold in all games. `trace` is the λ of TD(λ) at the end of the training.
    """

    def __init__(self, game: Game, fixed: Mapping[str, Any], trace: float, seed: int, threads: int) -> None:
        self.weights = UNTRAINED
        self._game, self._fixed, self._seed, self._threads = game, fixed, seed, threads
        self._trace = trace
        self._evaluation = evaluation_with(game.box, UNTRAINED)
        self._game_for = functools.cache(self._load)
        self._learner: Learner | None = None
        self._recent: deque[Samples] = deque(maxlen=RECENT_GENERATIONS)
        self._rng = random.Random(seed)
        self._games = 0

    def run(
        self, out: Path, data: Sequence[Path], sizes: Sequence[int], iterations: int, runner: Runner
    ) -> Iterator[Progress]:
        """Learn from the folders in `data`, and then from generations of these sizes, which go into `out`.

        Games that are already in `out` are not played again.
        """
        steps = len(data) + len(sizes)
        if steps == 0:
            raise BadOption("There is nothing to learn from. Give --games above 0, or --data.")
        for folder in data:
            self._check_data(folder)
        generations = [out / f"generation-{at + 1:03}" for at in range(len(sizes))]
        for step, folder in enumerate([*data, *generations]):
            generation = step - len(data)
            if generation >= 0:
                self._play(folder, sizes[generation], iterations, generation, runner)
            progress = self.learn(list(read_games(folder)), step / steps)
            later = generations[max(0, generation + 1) :]
            yield replace(progress, superseded=bool(later and stored_settings(later[0])))

    def learn(self, games: Sequence[PlayedGame], done: float) -> Progress:
        """Fit the weights to new games, when the share `done` of the training has passed."""
        samples = samples_of(games, self._game_for, self._evaluation)
        learner = self._learner = self._learner or Learner(samples, self._seed, self._threads)
        repeated = self._rng.sample(self._recent, min(len(self._recent), REPEATED_GENERATIONS))
        self._recent.append(samples)
        trace = self._trace + (FIRST_TRACE - self._trace) * (1 - done) ** 3
        error = learner.learn([samples, *repeated], trace, RATES[0] * (RATES[1] / RATES[0]) ** done)
        names = {size: name for name, size in self._evaluation.feature_sets().items()}
        self.weights = {"features": names.get(samples.features.shape[1], ""), **learner.weights()}
        self._games += len(games)
        scores = [score for each in games for score in each.scores]
        return Progress(self._games, sum(scores) / len(scores), error)

    def _check_data(self, folder: Path) -> None:
        stored = stored_settings(folder)
        if not stored.get("whole games"):
            raise BadOption(f"{folder} holds no whole games. Write them with `selfplay --whole-games`.")
        ours = game_settings(self._game, stored)
        for key in ("game", "rules", "pack"):
            if stored.get(key) != ours[key]:
                raise BadOption(
                    f"The games in {folder} were played with {key} {quoted(stored.get(key))}, "
                    f"not {quoted(ours[key])}."
                )

    def _play(self, folder: Path, size: int, iterations: int, generation: int, runner: Runner) -> None:
        work = TrainingGames(self._variants(), self.weights, iterations, f"{self._seed} {generation}")
        settings = {
            **game_settings(self._game, {}),
            # An option at its default varies from game to game, unless it is fixed.
            "fixed options": sorted(self._fixed) or None,
            "iterations": iterations,
            "seed": self._seed,
            "whole games": True,
        }
        with open_shards(folder, settings, SCHEMA, size) as shards:
            for played in runner.results(work.play, itertools.chain(*shards.missing(size))):
                shards.add(played.game, played.table())

    def _variants(self) -> list[Game]:
        """The box's trials, and as many games with the default options, most of them for two players.

        Those that the fixed options or the pack rule out are left out.
        """
        box = self._game.box
        counts = itertools.cycle([*box.players, *(count for count in (2, 2) if count in box.players)])
        games = []
        for trial in box.trials():
            for options in (trial, {"players": next(counts)}):
                with contextlib.suppress(BadOption):
                    games.append(self._game_for(json.dumps({**options, **self._fixed})))
        return games or [self._game]

    def _load(self, options: str) -> Game:
        return self._game.box.load(json.loads(options), self._game.pack).with_rules(self._game.revision)


def generation_sizes(games: int, generations: int) -> list[int]:
    """Split the games into generations that grow evenly."""
    shares = [FIRST_SIZE + (1 - FIRST_SIZE) * at / generations for at in range(1, generations + 1)]
    ends = [round(games * part / sum(shares)) for part in itertools.accumulate(shares, initial=0.0)]
    return [end - start for start, end in itertools.pairwise(ends) if end > start]
