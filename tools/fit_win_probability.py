"""Fit how a game's leads become chances of winning, and write it to the game's `ai/win_probability.json`.

    .check/bin/python tools/fit_win_probability.py GAME [--games N] [--jobs N]

For each number of players, `hard` plays itself with small budgets of different sizes, over the box's sets of
options. The weights are those under which the real winners are likeliest. Run it after each training.
"""

import argparse
import json
import os
import random
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

import spieltisch
from spieltisch.core.registry import box_named
from spieltisch.lab.analysis import win_probability
from spieltisch.lab.runners.processes import usable_cores

SOURCE = Path(__file__).resolve().parent.parent / "src"
# For each decision of a usual turn. Players differ in strength, which the chances have to allow for.
ITERATIONS = (1, 2, 4)
RIDGE = 1.0


def play_game(name: str, players: int, seed: int) -> dict[str, list]:
    """Play one game. Return the softmax terms after each run of a seat's decisions, and the result.

    The terms under "own" use what that seat knows, and those under "open" use every secret.
    """
    box, luck = box_named(name), random.Random(f"chances {players} {seed}")
    options = luck.choice([{"players": players}, *(t for t in box.trials() if t["players"] == players)])
    state, evaluation = spieltisch.load(name, **options).start(), box.evaluation()
    bots = [
        spieltisch.bot(
            "hard", seed=luck.getrandbits(32), iterations=luck.choice(ITERATIONS) * box.decisions_a_turn
        )
        for _ in range(players)
    ]
    found: dict[str, list] = {"own": [], "open": []}
    while (seat := state.actor) != spieltisch.OVER:
        state.step(state.sample(luck) if seat == spieltisch.CHANCE else bots[seat].choose(state))
        if seat != spieltisch.CHANCE and state.actor not in (seat, spieltisch.OVER):
            guessed = win_probability.estimated_leads(state, seat, evaluation)
            found["own"].append(win_probability.softmax_terms(state, seat, guessed, evaluation))
            if state.actor != spieltisch.CHANCE or state.between_turns():
                found["open"].append(
                    win_probability.softmax_terms(
                        state, seat, win_probability.leads(state, evaluation), evaluation
                    )
                )
    return found | {"result": win_probability.win_shares(state)}


def fit_weights(terms: np.ndarray, results: np.ndarray) -> list[float]:
    """A conditional logit, by Newton's method. `terms` is positions × seats × terms."""
    weights, ridge = np.zeros(terms.shape[2]), RIDGE * np.eye(terms.shape[2])
    for _ in range(30):
        strengths = terms @ weights
        powers = np.exp(strengths - strengths.max(1, keepdims=True))
        shares = powers / powers.sum(1, keepdims=True)
        centred = terms - np.einsum("ps,pst->pt", shares, terms)[:, None]
        slope = np.einsum("ps,pst->t", results, centred) - ridge @ weights
        weights += np.linalg.solve(np.einsum("ps,pst,psu->tu", shares, centred, centred) + ridge, slope)
    return weights.round(5).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit a game's chances of winning.")
    parser.add_argument("game", choices=spieltisch.game_names())
    parser.add_argument("--games", type=int, default=400, help="for each number of players")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    given = parser.parse_args()
    box, weights = box_named(given.game), {"own": {}, "open": {}}
    with ProcessPoolExecutor(given.jobs) as pool:
        for players in box.players:
            games = list(pool.map(play_game, repeat(box.name), repeat(players), range(given.games)))
            for sight, by_players in weights.items():
                terms = np.array([row for game in games for row in game[sight]])
                results = np.array([game["result"] for game in games for _ in game[sight]])
                by_players[str(players)] = fit_weights(terms, results)
            print(f"{players} players: {len(terms)} turns", flush=True)
    path = SOURCE.joinpath(*box.package.split("."), box.win_probability_file)
    path.write_text(json.dumps(weights).replace("], ", "],\n").replace("}, ", "},\n") + "\n")


if __name__ == "__main__":
    main()
