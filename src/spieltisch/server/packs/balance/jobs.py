"""The job that plays the games of a balance report. It runs in a worker process."""

import json
import time
from collections.abc import Callable
from typing import NamedTuple

from spieltisch.core.registry import box_named
from spieltisch.lab.arena import Level
from spieltisch.lab.balance.report import as_html
from spieltisch.lab.balance.results import summarize
from spieltisch.lab.balance.simulation import Simulation
from spieltisch.lab.balance.totals import Totals
from spieltisch.server.packs.jobs import game_for_players

# The search budget for each decision of a usual turn, as in `spieltisch balance`.
ITERATIONS = 2
PROGRESS_STEPS = 200


class Report(NamedTuple):
    games: int
    html: str


def balance_report(
    game: str, whole: str, wanted: int, seconds: float, progress: Callable[[int, int], None]
) -> Report:
    """Play `wanted` games over all numbers of players from two on, or as many as begin within `seconds`."""
    box, pack = box_named(game), json.loads(whole)
    playable = [each for players in box.players if (each := game_for_players(box, pack, players))]
    games = [each for each in playable if each.players > 1] or playable
    iterations = ITERATIONS * box.decisions_a_turn
    simulation, totals = Simulation(games, Level("hard", iterations=iterations)), Totals()
    began, reported = time.monotonic(), 0
    for number in range(wanted):
        totals.add(simulation.play(number))
        if (spent := time.monotonic() - began) >= seconds:
            break
        if (step := int(PROGRESS_STEPS * max(totals.games / wanted, spent / seconds))) > reported:
            progress(reported := step, PROGRESS_STEPS)
    bot = f"the bot hard at {iterations} iterations a decision"
    return Report(totals.games, as_html(summarize(simulation, totals), games[0], bot))
