"""Each pirate's public belongings in an observation. In solo the second row is Jordan's."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.ai.observer import UNBOUNDED, Observer, Values
from spieltisch.games.pirates.ai.observed_sets import mark, mark_bits, mark_in_order
from spieltisch.games.pirates.pack.codes import COLOURS, COUNTERS, TALLY_SIZE, Per
from spieltisch.games.pirates.pack.content import Content
from spieltisch.games.pirates.rules.gains import count
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.state import PiratesState


@final
class ObservedPirates:
    def __init__(self, layout: Observer, content: Content) -> None:
        seats: int = content.seats
        spaces, field = len(content.moves.names["spaces"]), layout.field
        self.spaces: Final[i64] = spaces
        self.scores: Final = field("scores", (seats,), "Points ÷ 200.", -UNBOUNDED, UNBOUNDED)
        self.counts: Final = field(
            "counts", (seats, COUNTERS), "Each counter ÷ 10, but doubloons ÷ 50.", 0.0, UNBOUNDED
        )
        self.loose: Final = field(
            "loose", (seats, COLOURS), "Treasures in the hideout that cover no space ÷ 10.", 0.0, UNBOUNDED
        )
        self.ship: Final = field(
            "ship",
            (seats, len(content.chart.names)),
            "The ship's place, or the start, the Gulf or Maracaibo.",
        )
        self.explorer: Final = field("explorer", (seats, spaces), "The explorer's space.")
        self.second: Final = field("second_explorer", (seats, spaces), "The neutral explorer's, if any.")
        self.trail: Final = field("trail", (seats, spaces), "The spaces that the explorer came by.")
        self.assets: Final = field("assets", (seats, len(content.assets)), "The assets owned, ranked.")
        self.covers: Final = field(
            "covers", (seats, len(content.hideout), COLOURS), "The treasure on each space of the hideout."
        )
        self.buried: Final = field("buried", (seats, len(content.burial)), "The burial spaces used.")
        self.has_sailed: Final = field("has_sailed", (seats,), "The seat's first turn has begun.")
        self.has_bought: Final = field("has_bought_figurehead", (seats,), "It has bought a figurehead.")

    def write(self, state: PiratesState, pirate: Pirate, row: i64, values: Values) -> None:
        content = state.content
        values[self.scores + row] = float(state.points[pirate.seat]) / 200.0
        counts: i64 = self.counts + row * COUNTERS
        for counter in range(i64(TALLY_SIZE)):
            values[counts + counter] = float(pirate.tally[counter]) / 10.0
        for counter in range(i64(TALLY_SIZE), i64(COUNTERS)):
            divisor = 50.0 if counter == Per.DOUBLOON else 10.0
            values[counts + counter] = float(count(state, pirate, counter)) / divisor
        for colour in range(i64(COLOURS)):
            values[self.loose + row * COLOURS + colour] = float(pirate.loose(colour)) / 10.0
        values[self.ship + row * len(content.chart.names) + pirate.ship] = 1.0
        values[self.explorer + row * self.spaces + pirate.explorer] = 1.0
        mark(values, self.second + row * self.spaces, pirate.second_explorer)
        mark_bits(values, self.trail + row * self.spaces, pirate.trail)
        mark_in_order(values, self.assets + row * len(content.assets), pirate.assets)
        spots: i64 = len(pirate.covers)
        for spot in range(spots):
            mark(values, self.covers + (row * spots + spot) * COLOURS, pirate.covers[spot])
        mark_bits(values, self.buried + row * len(content.burial), pirate.buried)
        values[self.has_sailed + row] = 1.0 if pirate.has_sailed else 0.0
        values[self.has_bought + row] = 1.0 if pirate.has_bought_figurehead else 0.0
