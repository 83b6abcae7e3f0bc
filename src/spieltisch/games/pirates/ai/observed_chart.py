"""The chart, the track and the forts in an observation."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.ai.observer import UNBOUNDED, Observer, Values, rotated
from spieltisch.games.pirates.ai.observed_sets import checksum, mark, mark_in_order, same_items
from spieltisch.games.pirates.pack.codes import (
    BEATEN,
    COLOURS,
    COLOURS_AND_RUM,
    IN_BOX,
    KIND_NAMES,
    NONE,
    OPEN_SEA,
    is_card,
    is_on_track,
    track_space,
)
from spieltisch.games.pirates.pack.content import Content
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.rules.treasure import left_colour, left_space, treasure_value


@final
class ObservedChart:
    def __init__(self, layout: Observer, content: Content) -> None:
        places: int = content.chart.places
        seats: int = content.seats
        cards, markets, forts = len(content.cards), len(content.markets), len(content.forts)
        spaces, field = len(content.moves.names["spaces"]), layout.field
        sites = len(content.chart.names) + spaces if forts else 0
        self.site_count: Final[i64] = sites

        self.cards: Final = field("cards", (places, cards), "The card on each place of the chart.")
        self.kinds: Final = field(
            "card_kinds",
            (places, len(KIND_NAMES)),
            "It is crew, equipment, a ship, a Residence or a Location.",
        )
        self.costs: Final = field("card_costs", (places,), "Its printed cost ÷ 20.", 0.0, 10.0)
        self.open_sea: Final = field("open_sea", (places,), "The place stays without a card.")
        self.tiles: Final = field(
            "tiles", (places, len(COLOURS_AND_RUM)), "Its tile: gold, emerald, pearl or a rum market."
        )
        self.markets: Final = field("markets", (places, markets), "Its black market.")
        self.owners: Final = field("market_owners", (places, seats), "The seat that owns that market.")
        self.pile: Final = field("pile", (cards,), "The cards left in tier II, ranked.")
        self.picked: Final = field("picked", (cards,), "The cards still to be dealt at set-up, ranked.")
        self.sides: Final = field("sides", (markets,), "The sides that the black market tiles show, ranked.")
        self.islands: Final = field("islands", (COLOURS,), "Each island's cubes ÷ 8.", 0.0, UNBOUNDED)
        self.worth: Final = field("treasure_values", (COLOURS,), "Its treasure's points ÷ 5.", 0.0, 40.0)
        self.track: Final = field(
            "track", (len(content.tracks),), "The track: with Commanders, the sides AA, AB, BA or BB."
        )
        self.left: Final = field(
            "left_on_track", (spaces, COLOURS), "The treasures left on each space.", 0.0, UNBOUNDED
        )
        self.left_order: Final = field(
            "left_order", (1,), "The order in which they were left: exact for three, and a checksum of more."
        )
        self.forts: Final = field("forts", (forts, 3), "Each fort is on the chart, on the track, or beaten.")
        self.sites: Final = field("fort_sites", (forts,), "Its site, from 1, ÷ all sites.")
        self.defences: Final = field(
            "defences",
            (3, sites),
            "At each site: its forts ÷ 4, their strength ÷ 20, and their points ÷ 20.",
            0.0,
            UNBOUNDED,
        )

    def write_lasting(self, state: PiratesState, values: Values) -> None:
        for place in range(len(state.cards)):
            self.write_place(state, place, values)
        mark_in_order(values, self.pile, state.pile)
        mark_in_order(values, self.picked, state.picked)
        mark_in_order(values, self.sides, state.sides)
        for fort in range(len(state.fort_sites)):
            self.write_fort(state, fort, values)

    def same_lasting(self, one: PiratesState, other: PiratesState) -> bool:
        return (
            same_items(one.cards, other.cards)
            and same_items(one.tiles, other.tiles)
            and same_items(one.pile, other.pile)
            and same_items(one.picked, other.picked)
            and same_items(one.sides, other.sides)
            and same_items(one.fort_sites, other.fort_sites)
        )

    def write_changing(self, state: PiratesState, seat: i64, values: Values) -> None:
        content = state.content
        for place in range(len(state.markets)):
            if state.markets[place] != NONE:
                values[self.markets + place * len(content.markets) + state.markets[place]] = 1.0
                owner = rotated(state.market_owners[place], seat, content.seats)
                values[self.owners + place * content.seats + owner] = 1.0
        for colour in range(i64(COLOURS)):
            values[self.islands + colour] = float(state.islands[colour]) / 8.0
            values[self.worth + colour] = float(treasure_value(state, colour)) / 5.0
        tracks = content.tracks
        for at in range(len(tracks)):
            if tracks[at] is state.track:
                values[self.track + at] = 1.0
        for left in state.left_on_track:
            values[self.left + left_space(left) * COLOURS + left_colour(left)] += 1.0
        values[self.left_order] = checksum(state.left_on_track, 0, len(state.left_on_track))

    def write_place(self, state: PiratesState, place: i64, values: Values) -> None:
        content, card = state.content, state.cards[place]
        if is_card(card):
            values[self.cards + place * len(content.cards) + card] = 1.0
            values[self.kinds + place * len(KIND_NAMES) + content.cards[card].kind] = 1.0
            values[self.costs + place] = float(content.cards[card].cost) / 20.0
        elif card == OPEN_SEA:
            values[self.open_sea + place] = 1.0
        mark(values, self.tiles + place * len(COLOURS_AND_RUM), state.tiles[place])

    def write_fort(self, state: PiratesState, fort: i64, values: Values) -> None:
        site, tile = state.fort_sites[fort], state.content.forts[fort]
        if site == BEATEN:
            values[self.forts + 3 * fort + 2] = 1.0
        elif site != IN_BOX:
            values[self.forts + 3 * fort + (1 if is_on_track(site) else 0)] = 1.0
            if is_on_track(site):
                site = len(state.content.chart.names) + track_space(site)
            values[self.sites + fort] = float(site + 1) / float(self.site_count)
            values[self.defences + site] += 0.25
            values[self.defences + self.site_count + site] += float(tile.strength) / 20.0
            values[self.defences + 2 * self.site_count + site] += float(tile.points) / 20.0
