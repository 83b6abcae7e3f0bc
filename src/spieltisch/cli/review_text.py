"""A review as text for the terminal."""

import random
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from spieltisch.core.errors import strip_controls
from spieltisch.core.records import Record
from spieltisch.core.state import State
from spieltisch.lab.analysis.findings import LuckEvent, Mistake, Review

MOST_ROWS = 12
MOST_MOVES = 3


def print_findings(record: Record, review: Review, names: Sequence[str]) -> None:
    console = Console()
    moments = review.chances[:: -(len(review.chances) // MOST_ROWS + 1)][::-1]
    chances = {f"after move {each.at}": [f"{chance:.0%}" for chance in each.chances] for each in moments}
    shares = {
        "rolls and draws gave": [f"{points:+.1f}" for points in review.luck],
        "mistakes cost": [f"{points:.1f}" for points in review.lost],
        "decisions judged": [str(count) for count in review.decisions],
    }
    for heading, rows in (("Chance of winning", chances), ("Luck and skill, in points", shares)):
        table = Table(heading, box=None, pad_edge=False)
        for name in names:
            table.add_column(Text(name), justify="right")
        for label, cells in rows.items():
            table.add_row(label, *cells)
        console.print("", table)
    print("\nThe decisions that cost most, judged on what the player knew:")
    for mistake in review.mistakes:
        for line in _mistake(_position(record, mistake.at), mistake, names):
            print(strip_controls(line))
    if not review.mistakes:
        print("None cost more than the search's own noise.")
    if review.strokes:
        print("\nThe rolls and draws that mattered most:")
    for stroke in review.strokes:
        print(strip_controls(_stroke(record, stroke, names)))


def _position(record: Record, at: int) -> State:
    state = record.load().start()
    for move in record.moves[:at]:
        state.play(move)
    return state


def _mistake(state: State, mistake: Mistake, names: Sequence[str]) -> list[str]:
    cost = f"{mistake.points:.1f} ± {mistake.noise:.1f} points"
    if mistake.chance_better - mistake.chance_played >= 0.01:
        cost += f", a chance of {mistake.chance_played:.0%} instead of {mistake.chance_better:.0%}"
    lines = [f"Move {mistake.at + 1}, {names[mistake.seat]}: {cost}."]
    for label, moves in (("played", mistake.played), ("better", mistake.better)):
        known = state.resample(mistake.seat, random.Random(0))
        told = state.game.box.coach().explain(known, moves, names, "en")
        lines += [f"  {label}: {', '.join(moves)}", f"          {told.reason}"]
    return lines


def _stroke(record: Record, stroke: LuckEvent, names: Sequence[str]) -> str:
    moves = record.moves[stroke.at : stroke.until]
    # A long deal goes to several seats, so its first cards would mislead.
    what = ", ".join(moves) if len(moves) <= MOST_MOVES else f"{len(moves)} draws or dice"
    return f"Move {stroke.at + 1}, {names[stroke.seat]}: {stroke.points:+.1f} points ({what})"
