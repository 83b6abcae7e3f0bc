"""Fit a game's evaluation by self-play, and write it to the game's `weights.json`.

    .check/bin/python tools/fit.py GAME [--generations N] [--games N] [--jobs N] [--resume]

Each generation, the search plays itself over the box's sets of options. The network then learns, for the
position after each decision, the lead that its seat went on to make, by temporal differences. It starts from
no knowledge, and the same arguments give the same games whatever `--jobs` is.
"""

import argparse
import json
import math
import os
import random
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

import spieltisch
from spieltisch.bots.search import Search
from spieltisch.core.ai.evaluation import DIRECT_SUMS, FADING_SUM, LINEAR_SUM, Network, points_ahead
from spieltisch.core.registry import box_named
from spieltisch.core.util.rng import Rng
from spieltisch.lab.runners.processes import usable_cores

SOURCE = Path(__file__).resolve().parent.parent / "src"
HIDDEN = 22
# The share of decisions made at random, to see what else there is.
EXPLORING = 0.04
REMEMBERED_GENERATIONS = 4
BATCH = 256
DECAY = 2e-5
GAMES_A_TASK = 10


@dataclass
class Samples:
    """Training data: one row for each decision, with each seat's decisions of a game in sequence."""

    features: np.ndarray
    made: np.ndarray
    """The lead already made, to which the network adds."""
    regret: np.ndarray
    """What the search thought a random move gave away."""
    ends: np.ndarray
    """The final lead at a seat's last decision, and NaN elsewhere."""
    scores: np.ndarray

    @classmethod
    def joined(cls, parts: "list[Samples]") -> "Samples":
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in cls.__annotations__))


def self_play(name: str, weights: dict[str, object], seeds: range, iterations: int) -> Samples:
    box = box_named(name)
    evaluation, trials = box.evaluation_type()(Network(weights)), box.trials()
    rows, scores = [], []
    for seed in seeds:
        luck, rng = random.Random(seed), Rng(seed)
        state = spieltisch.load(name, **trials[seed % len(trials)]).start()
        samples, ledger = [[] for _ in range(state.game.players)], box.ledger(state.game)
        while (seat := state.actor) != spieltisch.OVER:
            if seat == spieltisch.CHANCE:
                state.step(state.sample(luck))
                continue
            search = Search(state, evaluation, rng)
            search.run(math.inf, iterations if len(search.root.children) > 1 else 0)
            moves = search.moves()
            # A choice for the whole game goes by lot, or what the network dislikes early on is never learnt.
            exploring = luck.random() < EXPLORING or ledger.lot(state)
            move = luck.choice(moves[:8]) if exploring else moves[0]
            state.step(move.action)
            if state.actor != spieltisch.OVER:
                seen = evaluation.features
                seen.clear()
                made = evaluation.describe(state, seat, seen)
                values = np.frombuffer(seen.values, np.float64, seen.at).astype(np.float32)
                samples[seat].append([values, made, moves[0].value - move.value, math.nan])
        for seat, line in enumerate(samples):
            line[-1][-1] = points_ahead(state, seat)
            rows += line
        scores += state.scores[: len(samples)]
    return Samples(*(np.array(column, np.float32) for column in (*zip(*rows, strict=True), scores)))


class Learner:
    """The network of `core/ai/evaluation.py` on standardised features, trained with Adam."""

    def __init__(self, features: np.ndarray, start: dict[str, object] | None) -> None:
        self.rng = np.random.default_rng(0)
        self.mean, self.spread = features.mean(0), np.maximum(features.std(0), 0.3)
        if start:
            inner = np.array(start["inner"])
            parts = [inner * self.spread[:, None], start["bias"] + self.mean @ inner, start["outer"]]
        else:
            inner = self.rng.normal(
                0, 0.5 / math.sqrt(len(self.mean)), (len(self.mean), DIRECT_SUMS + HIDDEN)
            )
            inner[:, :DIRECT_SUMS] = 0
            parts = [inner, np.zeros(DIRECT_SUMS + HIDDEN), self.rng.normal(0, 0.5, HIDDEN)]
        self.parts = [np.array(part, np.float32) for part in parts]
        self.momentum = [np.zeros_like(part) for part in self.parts]
        self.second_moment = [np.ones_like(part) for part in self.parts]

    def forward(self, features: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        inner, bias, outer = self.parts
        inputs = (features - self.mean) / self.spread
        sums = inputs @ inner + bias
        hidden = np.maximum(sums[:, DIRECT_SUMS:], 0)
        return inputs, hidden, sums[:, LINEAR_SUM] + features[:, 0] * sums[:, FADING_SUM] + hidden @ outer

    def targets(self, samples: Samples, trace: float) -> np.ndarray:
        """TD(λ) returns, with what random moves gave away added back."""
        chunks = np.array_split(samples.features, len(samples.made) // 50_000 + 1)
        values = (np.concatenate([self.forward(chunk)[2] for chunk in chunks]) + samples.made).tolist()
        returns, regret = samples.ends.tolist(), samples.regret.tolist()
        for at in range(len(returns) - 2, -1, -1):
            if math.isnan(returns[at]):
                returns[at] = trace * returns[at + 1] + (1 - trace) * values[at + 1] + regret[at + 1]
        return np.array(returns, np.float32) - samples.made

    def learn(self, samples: Samples, trace: float, rate: float) -> float:
        """Train for one epoch with a falling learning rate. Returns the root mean square error."""
        targets, order = self.targets(samples, trace), self.rng.permutation(len(samples.made))
        squares = 0.0
        for start in range(0, len(order), BATCH):
            rows = order[start : start + BATCH]
            features = samples.features[rows]
            inputs, hidden, output = self.forward(features)
            error = output - targets[rows]
            squares += float(error @ error)
            error /= BATCH
            sums = np.column_stack(
                [error, error * features[:, 0], np.outer(error, self.parts[2]) * (hidden > 0)]
            )
            slopes = (inputs.T @ sums, sums.sum(0), error @ hidden)
            step = rate * (1.02 - start / len(order))
            for part, slope, momentum, second_moment in zip(
                self.parts, slopes, self.momentum, self.second_moment, strict=True
            ):
                momentum += 0.1 * (slope - momentum)
                second_moment += 0.01 * (slope * slope - second_moment)
                part -= step * momentum / (np.sqrt(second_moment) + 1e-3) + DECAY * part * step / rate
        return math.sqrt(squares / len(order))

    def weights(self) -> dict[str, object]:
        inner, bias, outer = (part.astype(np.float64) for part in self.parts)
        inner = inner / self.spread[:, None]
        parts = {"bias": bias - self.mean @ inner, "outer": outer, "inner": inner}
        return {name: part.round(4).tolist() for name, part in parts.items()}


def write(weights: dict[str, object], path: Path) -> None:
    path.write_text(json.dumps(weights, separators=(",", ":")).replace("],", "],\n") + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit a game's evaluation by self-play.")
    parser.add_argument("game", choices=spieltisch.game_names())
    parser.add_argument("--generations", type=int, default=30)
    parser.add_argument("--games", type=int, default=400, help="in each generation")
    parser.add_argument("--iterations", type=int, default=12, help="of the search, for each decision")
    parser.add_argument("--trace", type=float, default=0.85, help="the λ of the later generations")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    parser.add_argument("--resume", action="store_true", help="start from the weights that are there")
    parser.add_argument("--out", type=Path, help="instead of the game's weights.json in this checkout")
    given = parser.parse_args()
    box = box_named(given.game)
    path = given.out or SOURCE.joinpath(*box.package.split("."), box.weights_file)
    start = json.loads(path.read_text()) if given.resume else None
    weights = start or {"bias": [0, 0], "outer": [], "inner": []}
    learner, memory, began = None, deque(maxlen=REMEMBERED_GENERATIONS), time.monotonic()
    with ProcessPoolExecutor(given.jobs) as pool:
        for generation in range(given.generations):
            first = generation * given.games + 10**6 * given.resume
            batches = [range(at, at + GAMES_A_TASK) for at in range(first, first + given.games, GAMES_A_TASK)]
            tasks = [
                pool.submit(self_play, given.game, weights, seeds, given.iterations) for seeds in batches
            ]
            memory.append(Samples.joined([task.result() for task in tasks]))
            samples = Samples.joined(list(memory))
            learner = learner or Learner(samples.features, start)
            # Early on the network knows nothing to bootstrap from, so whole games count for more.
            fresh = 0.0 if start else 0.8**generation
            trace = given.trace + (1 - given.trace) * fresh
            rate = 0.001 + 0.01 * fresh + 0.003 * (1 - generation / given.generations)
            error = [learner.learn(samples, trace, rate) for _ in range(2)][-1]
            write(weights := learner.weights(), path)
            score, seconds = memory[-1].scores.mean(), time.monotonic() - began
            print(
                f"{generation + 1:3}: mean score {score:6.1f}, error {error:5.2f}, {seconds:4.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
