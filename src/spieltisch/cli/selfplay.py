"""The command that writes self-play data."""

import itertools
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from spieltisch.cli.entrants import player_factory
from spieltisch.cli.flags import (
    BotForEverySeat,
    GameName,
    Iterations,
    Jobs,
    Options,
    PackFile,
    Rules,
    Scheduler,
    Seconds,
    load_game,
    make_runner,
    parse_options,
)
from spieltisch.cli.plurals import counted_noun
from spieltisch.cli.progress import exit_if_incomplete, run_with_progress
from spieltisch.core.records import LONGEST_NAME, Record
from spieltisch.lab.arena import Level
from spieltisch.lab.selfplay.resuming import game_settings, with_earlier_pack, with_earlier_rules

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
    rules: Rules = None,
    whole_games: Annotated[
        bool,
        typer.Option("--whole-games", help="A row for each game, with its moves, as `train` reads them."),
    ] = False,
) -> None:
    """Write observations, masks, visit counts and outcomes for training. Run it again to resume."""
    from spieltisch.lab.selfplay.games import PlayedGame, WholeGames
    from spieltisch.lab.selfplay.rows import SelfPlay, unpack_table
    from spieltisch.lab.selfplay.shards import open_shards, stored_settings

    loaded, earlier = load_game(game, pack, option, rules), stored_settings(out)
    if rules is None:
        loaded = with_earlier_rules(loaded, earlier)
    loaded = with_earlier_pack(loaded, parse_options(option).get("pack", pack), earlier)
    if seconds is None and iterations is None:
        iterations = ITERATIONS * loaded.box.decisions_a_turn
    player = player_factory(bot, seconds, iterations)
    work, runner = (
        (WholeGames if whole_games else SelfPlay)(loaded, player, seed),
        make_runner(jobs, scheduler, games),
    )
    as_table: Callable[[Any], Any] = PlayedGame.table if whole_games else unpack_table
    settings = {
        **game_settings(loaded, earlier),
        "bot": player.label,
        "weights": player.weights.digest() if isinstance(player, Level) and player.weights else None,
        "seconds": seconds,
        "iterations": iterations,
        "seed": seed,
        "whole games": whole_games or None,
    }
    with open_shards(out, settings, work.schema(), shard_games) as shards:
        shards.keep_start(Record.of(loaded, [], [{"bot": player.label[-LONGEST_NAME:]}] * loaded.players))
        gaps = shards.missing(games)
        numbers, wanted = itertools.chain(*gaps), sum(map(len, gaps))
        status = 0
        if wanted:
            results = runner.results(work.play, itertools.chain(*gaps))
            status = run_with_progress(
                results, wanted, lambda result: shards.add(next(numbers), as_table(result))
            )
        shards.finish()
        left = sum(map(len, shards.missing(games)))
    new = wanted - left
    verb = "is" if new == 1 else "are"
    print(f"{out} holds {games - left} of {counted_noun(games, 'game')}; {new} {verb} new.")
    exit_if_incomplete(games - left, games, status)
