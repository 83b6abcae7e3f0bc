"""Render a review as HTML, with its chart of win probabilities."""

from dataclasses import dataclass

from babel.numbers import format_decimal, format_percent
from markupsafe import Markup

from spieltisch.lab.analysis.findings import LuckEvent, Review
from spieltisch.lab.analysis.totals import split_totals
from spieltisch.server.records.positions import ReplayView
from spieltisch.server.tables.rendering.ending import score_rows

# The chart's plot, in the units of its view box.
LEFT, RIGHT, TOP, BOTTOM = 38, 326, 28, 140
# The mistakes' numbers stand in a row above it, this far apart at least.
PIN_GAP = 18
LINES_A_LUCK_EVENT = 4


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    at: int
    chance: float


def report(view: ReplayView, review: Review) -> Markup:
    replay, _ = view.replay, view.translator
    names = view.names
    lines = [_line(view, review, seat) for seat in range(len(names))]
    places = [_on_line(view, lines[mistake.seat], mistake.at) for mistake in review.mistakes]

    def number(value: float, pattern: str = "0.#") -> str:
        # Rounding first keeps a minus off a zero.
        shown = round(value, 1) or 0.0
        return format_decimal(shown, pattern if shown else "0", locale=_.language).replace("-", "−")

    return _.render(
        "report.html",
        review=review,
        replay=replay,
        names=names,
        verdict=view.result,
        plot=(LEFT, RIGHT, TOP, BOTTOM),
        lines=lines,
        mistakes=[(mistake, *view.explain(mistake)) for mistake in review.mistakes],
        pins=list(zip(review.mistakes, places, _spread([x for x, _y in places]), strict=True)),
        luck_events=[(luck, _luck_text(view, luck)) for luck in review.strokes],
        lost=split_totals(review.lost, review.mistakes),
        luck=split_totals(review.luck, review.strokes),
        rows=score_rows(replay.game, replay.events, view.scene, _),
        number=number,
        signed=lambda value: number(value, "+0.#;-0.#"),
        percent=lambda chance: format_percent(chance, locale=_.language),
    )


def _x(view: ReplayView, at: int) -> float:
    """A position's x coordinate in the chart, which is spaced by steps like the replay's slider."""
    replay = view.replay
    return round(LEFT + (RIGHT - LEFT) * replay.step_at(at) / max(1, len(replay.stops) - 1), 1)


def _line(view: ReplayView, review: Review, seat: int) -> list[Point]:
    chances = ((moment.at, moment.chances[seat]) for moment in review.chances)
    return [
        Point(_x(view, at), round(BOTTOM - (BOTTOM - TOP) * chance, 1), at, chance) for at, chance in chances
    ]


def _on_line(view: ReplayView, line: list[Point], at: int) -> tuple[float, float]:
    x = _x(view, at)
    before = next((point for point in reversed(line) if point.x <= x), line[0])
    after = next((point for point in line if point.x > x), before)
    share = (x - before.x) / (after.x - before.x) if after.x > before.x else 0
    return x, round(before.y + (after.y - before.y) * share, 1)


def _spread(wanted: list[float]) -> list[float]:
    """Move the pins' x coordinates apart until none overlap, keeping their order."""
    places, last = list(wanted), float(LEFT - PIN_GAP)
    for rank, index in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__), 1):
        places[index] = last = min(max(wanted[index], last + PIN_GAP), RIGHT - PIN_GAP * (len(wanted) - rank))
    return places


def _luck_text(view: ReplayView, luck: LuckEvent) -> str:
    """The log's lines for a lucky or unlucky event, as its player saw them.

    A roll that has no line of its own is described by the events that follow it.
    """
    replay, names = view.replay, view.names
    for until in range(luck.until, replay.length + 1):
        # The final scoring may follow a draw, but is none of its luck.
        events = [
            event
            for event in replay.events_of(luck.at, until)
            if event.seen_by(luck.seat) and not event.final
        ]
        told = [view.scene.tell(replay.game, event, names, view.translator.language) for event in events]
        if any(told):
            return " ".join([line for line in told if line][:LINES_A_LUCK_EVENT])
    return ""
