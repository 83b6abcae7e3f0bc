"""The command that writes self-play data."""

import hashlib
import itertools
import json
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.flags import (
    BotForEverySeat,
    GameName,
    Iterations,
    Jobs,
    Options,
    PackFile,
    Scheduler,
    Seconds,
    load_game,
    make_runner,
    player_factory,
)
from spieltisch.cli.plurals import counted_noun
from spieltisch.cli.progress import exit_if_incomplete, run_with_progress

# The default search budget, for each decision of a usual turn.
ITERATIONS = 20


def selfplay(
    game: GameName,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder of Parquet shards.")],
    games: Annotated[int, typer.Option(min=1, max=10**9, help="In all, with those in the folder.")] = 100,
    bot: BotForEverySeat = "hard",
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
    from spieltisch.lab.selfplay.rows import SelfPlay, unpack_table
    from spieltisch.lab.selfplay.shards import open_shards

    loaded = load_game(game, pack, option)
    if seconds is None and iterations is None:
        iterations = ITERATIONS * loaded.box.decisions_a_turn
    player = player_factory(bot, seconds, iterations)
    work, runner = SelfPlay(loaded, player, seed), make_runner(jobs, scheduler, games)
    settings = {
        "game": loaded.name,
        "rules": loaded.revision,
        "options": loaded.options,
        "pack": hashlib.sha256(json.dumps(loaded.pack).encode()).hexdigest(),
        "observation size": loaded.box.observer(loaded).size,
        "bot": player.name,
        "seconds": seconds,
        "iterations": iterations,
        "seed": seed,
    }
    with open_shards(out, settings, work.schema(), shard_games) as shards:
        gaps = shards.missing(games)
        numbers, wanted = itertools.chain(*gaps), sum(map(len, gaps))
        status = 0
        if wanted:
            results = runner.results(work.play, itertools.chain(*gaps))
            status = run_with_progress(
                results, wanted, lambda packed: shards.add(next(numbers), unpack_table(packed))
            )
        shards.finish()
        left = sum(map(len, shards.missing(games)))
    new = wanted - left
    verb = "is" if new == 1 else "are"
    print(f"{out} holds {games - left} of {counted_noun(games, 'game')}; {new} {verb} new.")
    exit_if_incomplete(games - left, games, status)
