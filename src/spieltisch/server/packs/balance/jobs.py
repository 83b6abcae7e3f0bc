"""The job that plays the games of a balance report. It runs in a worker process."""

import json
import time
from collections.abc import Callable
from typing import NamedTuple

from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.registry import box_named
from spieltisch.lab.arena import Level
from spieltisch.lab.balance.report import as_html
from spieltisch.lab.balance.results import summarize
from spieltisch.lab.balance.simulation import ITERATIONS, Simulation
from spieltisch.lab.balance.totals import Totals
from spieltisch.lab.balance.wording import BotDescription
from spieltisch.server.packs.jobs import game_for_players

PROGRESS_STEPS = 200


class Report(NamedTuple):
    games: int
    html: str
    """One whole document for each language, one after the other."""


def balance_report(
    game: str, whole: str, wanted: int, seconds: float, progress: Callable[[int, int], None]
) -> Report:
    """Play `wanted` games over all numbers of players from two on, or as many as begin within `seconds`."""
    box, pack = box_named(game), json.loads(whole)
    playable = [each for players in box.players if (each := game_for_players(box, pack, players))]
    games = [each for each in playable if each.players > 1] or playable
    player = Level("hard", iterations=ITERATIONS * box.decisions_a_turn)
    simulation, totals = Simulation(games, player), Totals()
    began, reported = time.monotonic(), 0
    for number in range(wanted):
        totals.add(simulation.play(number))
        if (spent := time.monotonic() - began) >= seconds:
            break
        if (step := int(PROGRESS_STEPS * max(totals.games / wanted, spent / seconds))) > reported:
            progress(reported := step, PROGRESS_STEPS)
    results, bot = summarize(simulation, totals), BotDescription(player.name, player.budget())
    return Report(totals.games, "".join(as_html(results, games[0], bot, each) for each in LANGUAGES))
