"""The prices, rewards and counts of the rules, as a pack gives them."""

from typing import Annotated

from pydantic import Field

from spieltisch.core.packs.model import Component
from spieltisch.games.pirates.pack.vocabulary import Amount, Times

Number = Annotated[int, Field(ge=0, le=200)]


class Numbers(Component):
    """The base game's."""

    rounds: Annotated[int, Field(ge=1, le=6)] = Field(description="The voyages to Maracaibo.")
    starting_doubloons: tuple[Number, Number, Number, Number] = Field(
        description="For the first to the fourth seat."
    )
    residences_dealt: Number = Field(description="The Residences on the chart at the start.")
    island_cubes: Number = Field(description="The cubes on each island at the start.")
    quests_drawn: Annotated[int, Field(ge=1, le=4)] = Field(
        description="The quests drawn at the start, to keep one."
    )
    quest_market: Annotated[int, Field(ge=1, le=4)] = Field(description="The quests that lie open.")
    extra_figureheads: Annotated[int, Field(ge=0, le=6)] = Field(
        description="The figureheads in the market, beyond one for each player."
    )
    sailing: Times = Field(description="The most steps of a move.")
    short_sail: Number = Field(description="The longest move that counts as a `short-sail`.")
    toll: Number = Field(description="The doubloons for each rival where you stop.")
    cash: Number = Field(description="The doubloons for not buying a card.")
    first_marker: Number = Field(description="The points for the first marker on a Residence.")
    rerolls: Annotated[int, Field(ge=0, le=3)] = Field(description="The re-rolls that everyone has.")
    last_space: Number = Field(description="The points for exploring from the track's end.")
    river_points: Number = Field(description="The points for each crossed river.")
    doubloons_per_point: Amount = Field(description="The doubloons that make a point at the end.")
    treasure_values: Annotated[tuple[Number, ...], Field(min_length=1, max_length=20)] = Field(
        description="A treasure's points by its island's cubes, from 0. The last holds for any more."
    )
    buried_points: Number = Field(description="The extra points for each buried treasure.")
    many_quests: Amount = Field(description="The scoring quests that earn a bonus.")
    many_quests_points: Number = Field(description="That bonus.")


class CommanderNumbers(Component):
    rum_markets: Annotated[int, Field(ge=0, le=12)] = Field(
        description="The Locations that get a rum market."
    )
    rum_price: Number = Field(description="The doubloons for one rum.")
    gulf_forts: tuple[Number, Number, Number, Number] = Field(
        description="The forts in the Gulf, for one to four players."
    )
    bribe_doubloons: Amount = Field(description="The doubloons that weaken a fort by 1.")
    bribe_points: Amount = Field(description="The points that weaken a fort by 1.")
    full_board_points: Number = Field(description="The points for all four scrolls of the turned board.")
    auction_prices: Annotated[tuple[Number, ...], Field(min_length=1, max_length=5)] = Field(
        description="The price of leaving in each round of the auction."
    )
