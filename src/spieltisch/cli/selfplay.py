"""The command that writes self-play data."""

import hashlib
import itertools
import json
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.flags import (
    EverySeat,
    GameName,
    Iterations,
    Jobs,
    Options,
    PackFile,
    Scheduler,
    Seconds,
    crew_for,
    entrant,
    game_with,
)
from spieltisch.cli.plurals import amount
from spieltisch.cli.progress import stop_if_short, tracked

# For each decision of a usual turn.
ITERATIONS = 20


def selfplay(
    game: GameName,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder of Parquet shards.")],
    games: Annotated[int, typer.Option(min=1, max=10**9, help="In all, with those in the folder.")] = 100,
    bot: EverySeat = "hard",
    seed: int = 0,
    seconds: Seconds = None,
    iterations: Iterations = None,
    option: Options = None,
    pack: PackFile = None,
    shard_games: Annotated[int, typer.Option(min=1, max=10_000, help="The games in a shard.")] = 100,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Write observations, masks, visit counts and outcomes for training. Run it again to resume."""
    from spieltisch.lab.selfplay.rows import SelfPlay, unpacked
    from spieltisch.lab.selfplay.shards import opened

    table = game_with(game, pack, option)
    if seconds is None and iterations is None:
        iterations = ITERATIONS * table.box.decisions_a_turn
    player = entrant(bot, seconds, iterations)
    work, crew = SelfPlay(table, player, seed), crew_for(jobs, scheduler, games)
    settings = {
        "game": table.name,
        "rules": table.revision,
        "options": table.options,
        "pack": hashlib.sha256(json.dumps(table.pack).encode()).hexdigest(),
        "observation size": table.box.observer(table).size,
        "bot": player.name,
        "seconds": seconds,
        "iterations": iterations,
        "seed": seed,
    }
    with opened(out, settings, work.schema(), shard_games) as shards:
        gaps = shards.missing(games)
        numbers, wanted = itertools.chain(*gaps), sum(map(len, gaps))
        status = 0
        if wanted:
            results = crew.results(work.play, itertools.chain(*gaps))
            status = tracked(results, wanted, lambda packed: shards.add(next(numbers), unpacked(packed)))
        shards.finish()
        left = sum(map(len, shards.missing(games)))
    new = wanted - left
    print(f"{out} holds {games - left} of {amount(games, 'game')}; {new} {'is' if new == 1 else 'are'} new.")
    stop_if_short(games - left, games, status)
