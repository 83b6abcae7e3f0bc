"""The commands that read a record."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from spieltisch.cli.flags import AsJson
from spieltisch.cli.plurals import counted_noun
from spieltisch.cli.review_text import print_review
from spieltisch.core.events import points_by_source
from spieltisch.core.game import Game
from spieltisch.core.handicap.option import handicap_of
from spieltisch.core.records import Record
from spieltisch.core.seat_names import NameStyle, seat_names
from spieltisch.core.state import OVER, State
from spieltisch.lab.analysis.review import review as reviewed

RecordFile = Annotated[str, typer.Argument(metavar="RECORD", help="A record, or a list of moves.")]
ListPack = Annotated[Path | None, typer.Option(metavar="FILE", help="With which a list of moves was played.")]


def replay(record: RecordFile, as_json: AsJson = False, pack: ListPack = None) -> None:
    """Replay a record, checking every move, and print the result."""
    played = Record.read(record, pack)
    game = played.load()
    state = game.start()
    events = [event for step in played.steps(state) for event in step]
    sources = points_by_source(events, len(state.scores), game.start().scores, handicap_of(game))
    if as_json:
        result = {
            "game": game.name,
            "options": game.options,
            "moves": len(played.moves),
            "over": state.actor == OVER,
            "scores": state.scores,
            "winners": state.winners,
            "points": sources,
        }
        print(json.dumps(result))
        return
    _print_result(played, state, sources)


def review(
    record: RecordFile,
    seed: int = 0,
    iterations: Annotated[
        int | None, typer.Option(help="For a decision, instead of a fixed time, for a repeatable review.")
    ] = None,
    as_json: AsJson = False,
    pack: ListPack = None,
    so_far: Annotated[
        bool, typer.Option("--so-far", help="Also an unfinished game, if it has no secrets.")
    ] = False,
) -> None:
    """Review a game: the chances turn by turn, the costliest decisions, and the luck."""
    played = Record.read(record, pack)
    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Reviewing")
        found = reviewed(
            played,
            seed,
            iterations,
            lambda done, total: bar.update(task, completed=done, total=total),
            so_far=so_far,
        )
    if as_json:
        print(found.model_dump_json())
        return
    end = played.replay()
    _print_result(played, end, found.points)
    print_review(played, found, _names(played, end.game))


def _print_result(played: Record, end: State, sources: Mapping[str, Sequence[int]]) -> None:
    names = _names(played, end.game)
    table = Table("Points", box=None, pad_edge=False)
    for name in names:
        table.add_column(Text(name), justify="right")
    for source, points in {**sources, "total": end.scores}.items():
        table.add_row(Text(source), *map(str, points))
    print(f"{end.game.box.title}, {counted_noun(len(played.moves), 'move')}")
    Console().print(table)
    winners = " and ".join(names[seat] for seat in end.winners)
    print(f"Won by {winners}." if winners else "The game is not over.")


def _names(played: Record, game: Game) -> list[str]:
    return seat_names(game, played.seats, style=NameStyle.TERMINAL)
