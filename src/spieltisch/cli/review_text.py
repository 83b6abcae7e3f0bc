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
from spieltisch.lab.analysis.totals import split_totals

MOST_ROWS = 12
MOST_MOVES = 3


def print_review(record: Record, review: Review, names: Sequence[str]) -> None:
    console = Console()
    moments = review.chances[:: -(len(review.chances) // MOST_ROWS + 1)][::-1]
    chances = {f"after move {each.at}": [f"{chance:.0%}" for chance in each.chances] for each in moments}
    luck, lost = split_totals(review.luck, review.strokes), split_totals(review.lost, review.mistakes)
    shares = {
        "rolls and draws gave": [f"{each.whole:+.1f}" for each in luck],
        "  of it, not listed below": [f"{each.rest:+.1f}" for each in luck],
        "mistakes cost": [f"{each.whole:.1f}" for each in lost],
        "  of that, not listed below": [f"{each.rest:.1f}" for each in lost],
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
        for line in _describe_mistake(_position_at(record, mistake.at), mistake, names):
            print(strip_controls(line))
    if not review.mistakes:
        print("None cost more than the search's own noise.")
    if review.strokes:
        print("\nThe rolls and draws that mattered most:")
    for luck_event in review.strokes:
        print(strip_controls(_describe_luck_event(record, luck_event, names)))


def _position_at(record: Record, at: int) -> State:
    state = record.load().start()
    for move in record.moves[:at]:
        state.play(move)
    return state


def _describe_mistake(state: State, mistake: Mistake, names: Sequence[str]) -> list[str]:
    cost = f"{mistake.points:.1f} ± {mistake.noise:.1f} points"
    if mistake.chance_better - mistake.chance_played >= 0.01:
        cost += f", a chance of {mistake.chance_played:.0%} instead of {mistake.chance_better:.0%}"
    lines = [f"Move {mistake.at + 1}, {names[mistake.seat]}: {cost}."]
    for label, moves in (("played", mistake.played), ("better", mistake.better)):
        known = state.resample(mistake.seat, random.Random(0))
        explanation = state.game.box.coach().explain(known, moves, names, "en")
        lines += [f"  {label}: {', '.join(moves)}", f"          {explanation.reason}"]
    return lines


def _describe_luck_event(record: Record, luck_event: LuckEvent, names: Sequence[str]) -> str:
    moves = record.moves[luck_event.at : luck_event.until]
    # A long deal goes to several seats, so its first cards would mislead.
    what = ", ".join(moves) if len(moves) <= MOST_MOVES else f"{len(moves)} draws or dice"
    return f"Move {luck_event.at + 1}, {names[luck_event.seat]}: {luck_event.points:+.1f} points ({what})"
