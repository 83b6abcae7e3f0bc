"""The options and the pack of Pirates of Maracaibo."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from spieltisch.core.errors import quoted
from spieltisch.core.packs import Component, Key, Named, Pack
from spieltisch.core.schema import Schema
from spieltisch.games.pirates.vocabulary import (
    Abilities,
    Amount,
    Colour,
    Counter,
    Effects,
    Times,
    require_verbs,
)

Number = Annotated[int, Field(ge=0, le=200)]
Kind = Literal["crew", "equipment", "ship"]
Target = Literal["raid", "explore", "quest", "improvement", "fort"]
TrackName = Literal["base", "near-a", "near-b", "far-a", "far-b"]

# Sets of these are bit masks in the rules.
MOST = 60
JORDANS_VERBS = ("points", "raid", "explore", "upgrade", "quest", "figurehead", "residence", "strength")


class Options(Schema):
    players: int = 2
    commanders: bool = True
    auction: bool = False
    difficulty: Annotated[int, Field(ge=0)] = 0
    jordan_forts: Literal["always", "card"] = "always"

    @field_validator("players")
    @classmethod
    def _one_to_four(cls, players: int) -> int:
        if not 1 <= players <= 4:
            raise ValueError(f"Pirates of Maracaibo is for 1 to 4 players, not {quoted(players)}.")
        return players

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.auction and self.players == 1:
            raise ValueError("solo has no auction. Turn the auction off, or add a player.")
        if self.auction and not self.commanders:
            raise ValueError("the auction is for commanders. Turn the auction off, or Commanders on.")
        if self.difficulty and self.players > 1:
            raise ValueError("difficulty is Jordan's, who plays only in solo. Leave it at 0, or play alone.")
        return self


class Piece(Named):
    expansion: bool = False
    """It belongs to Commanders."""


class Improvement(Piece, Abilities):
    tier: Literal[1, 2]
    kind: Kind
    cost: Number
    points: Annotated[int, Field(ge=-50, le=100)] = 0
    stops: bool = False
    """A ship that enters must stop."""


class Location(Piece):
    tier: Literal[1, 2] = 1
    actions: Annotated[Effects, Field(min_length=1)]


class Residence(Piece):
    cost: Number
    end: Annotated[Effects, Field(min_length=1)]

    @model_validator(mode="after")
    def _scores(self) -> Self:
        require_verbs(self.end, ("points",), "a Residence")
        return self


class Goal(Schema):
    need: Amount
    points: Amount


class Quest(Piece):
    counts: Annotated[tuple[Counter, ...], Field(min_length=1, max_length=3)]
    """A goal needs so many of each of these."""
    upper: Goal
    lower: Goal

    @model_validator(mode="after")
    def _lower_is_harder(self) -> Self:
        if self.lower.need <= self.upper.need or self.lower.points <= self.upper.points:
            raise ValueError("the lower condition must need more, and score more, than the upper one.")
        return self


class Figurehead(Piece, Abilities):
    pass


class Scroll(Component, Abilities):
    takes: Literal["gold", "emerald", "pearl", "rum"]
    """Traded rum, or a fort beaten with the die of this colour."""


class Row(Component):
    scrolls: tuple[Scroll, Scroll]
    bonus: Effects


class Commander(Named, Abilities):
    first_turn: Effects = ()
    front: Row
    back: tuple[Row, Row]

    @property
    def rows(self) -> tuple[Row, ...]:
        return (self.front, *self.back)

    @property
    def scrolls(self) -> list[Scroll]:
        """Scrolls 1 and 2 are on the front, and 3 to 6 on the back."""
        return [scroll for row in self.rows for scroll in row.scrolls]


class Fort(Named):
    strength: Amount
    points: Number


class BlackMarket(Named):
    tile: Annotated[int, Field(ge=1, le=10)] | None = None
    """The tile of which it is one side. A commander's market has none."""
    gives: Annotated[Effects, Field(min_length=1)]


class RaidOption(Component):
    swords: Times
    gives: Annotated[Effects, Field(min_length=1)]


class Slot(Component, Abilities):
    section: Annotated[int, Field(ge=0, le=5)]
    """How many of the ship's lines lie before it."""


class Ship(Component):
    lines: Annotated[tuple[Number, ...], Field(max_length=5)]
    """The cubes needed to cross each line."""
    doubloon_income: Number
    slots: Annotated[dict[Key, Slot], Field(max_length=MOST)]


class Spot(Component):
    """A bonus space of the hideout, or a burial space."""

    kind: Colour | Literal["any"] = "any"
    gives: Effects
    needs: Key | None = None
    """The figurehead or commander that brings it."""
    row: Key | None = None
    """Spaces of one row are filled in the order in which they are listed."""


class Space(Schema):
    gives: Effects = ()
    fort: bool = False
    """It starts with a fort, and `gives` only once that is beaten."""


class Leg(Space):
    """A space on the main line of a track, or a fork into two branches that meet again."""

    river: bool = False
    """A river lies just before it."""
    fork: tuple[Branch, Branch] | None = None

    @model_validator(mode="after")
    def _space_or_fork(self) -> Self:
        if self.fork and (self.gives or self.fort or self.river):
            raise ValueError("a fork has no key but 'fork'.")
        return self


Branch = Annotated[tuple[Space, ...], Field(min_length=1, max_length=10)]


class Track(Component):
    spaces: Annotated[tuple[Leg, ...], Field(min_length=1, max_length=MOST)]
    gulf: Annotated[tuple[Effects, ...], Field(max_length=4)] = ()
    """Lists of effects, one after the other. On `base` and the near halves."""
    maracaibo: Effects = ()
    """On `base` and the far halves."""

    @property
    def flat(self) -> list[Space]:
        return [
            space for leg in self.spaces for space in ([*leg.fork[0], *leg.fork[1]] if leg.fork else [leg])
        ]

    @model_validator(mode="after")
    def _forks_meet_again(self) -> Self:
        for leg, following in zip(self.spaces, [*self.spaces[1:], None], strict=True):
            if leg.fork and (following is None or following.fork):
                raise ValueError("a plain space must follow each fork.")
        return self


class Chart(Component):
    columns: Annotated[
        tuple[Annotated[str, Field(pattern=r"^[.#gepGEP]{1,5}$")], ...], Field(min_length=1, max_length=12)
    ]
    """From the start to the Gulf, each from the top: `.` a card, `#` a rock, or `g`, `e`, `p` an island."""
    value_tiles: Annotated[tuple[Colour, ...], Field(max_length=12)]


class Numbers(Component):
    """The base game's."""

    rounds: Annotated[int, Field(ge=1, le=6)]
    starting_doubloons: tuple[Number, Number, Number, Number]
    residences_dealt: Number
    island_cubes: Number
    quests_drawn: Annotated[int, Field(ge=1, le=4)]
    quest_market: Annotated[int, Field(ge=1, le=4)]
    extra_figureheads: Annotated[int, Field(ge=0, le=6)]
    sailing: Times
    short_sail: Number
    toll: Number
    cash: Number
    first_marker: Number
    rerolls: Annotated[int, Field(ge=0, le=3)]
    last_space: Number
    river_points: Number
    doubloons_per_point: Amount
    treasure_values: Annotated[tuple[Number, ...], Field(min_length=1, max_length=20)]
    """By an island's cubes, from 0. The last holds for any more."""
    buried_points: Number
    many_quests: Amount
    many_quests_points: Number


class CommanderNumbers(Component):
    rum_markets: Annotated[int, Field(ge=0, le=12)]
    rum_price: Number
    gulf_forts: tuple[Number, Number, Number, Number]
    bribe_doubloons: Amount
    bribe_points: Amount
    full_board_points: Number
    auction_prices: Annotated[tuple[Number, ...], Field(min_length=1, max_length=5)]


class JordanCard(Piece):
    letter: Literal["A", "B"]
    bonus: Effects = ()
    targets: Annotated[tuple[Target, ...], Field(min_length=1, max_length=5)]


class Level(Schema):
    treasures: Annotated[int, Field(ge=0, le=12)]
    raid_points: Number
    island_check: bool
    explore_points: Number
    steps: Annotated[int, Field(ge=0, le=12)]


class JordanShip(Component):
    slots: Annotated[tuple[Effects, ...], Field(max_length=MOST)]


class Jordan(Component):
    levels: Annotated[tuple[Level, ...], Field(min_length=1, max_length=8)]
    ship: JordanShip
    cards: Annotated[dict[Key, JordanCard], Field(max_length=24)]
    fullest_from: Annotated[int, Field(ge=1, le=7)]
    maracaibo_points: Number
    fort_points: Number
    improvement_points: Number
    residence_points: Number
    quest_points: Number

    @model_validator(mode="after")
    def _can_do_it(self) -> Self:
        for effects in (*self.ship.slots, *(card.bonus for card in self.cards.values())):
            require_verbs(effects, JORDANS_VERBS, "Jordan's cards and ship")
        return self


class PiratesPack(Pack):
    numbers: Numbers
    commander_numbers: CommanderNumbers
    chart: Chart
    ship: Ship
    jordan: Jordan
    tracks: dict[TrackName, Track]
    raid_options: Annotated[dict[Key, RaidOption], Field(max_length=10)]
    hideout: Annotated[dict[Key, Spot], Field(max_length=MOST)]
    burial: Annotated[dict[Key, Spot], Field(max_length=MOST)]
    black_markets: Annotated[dict[Key, BlackMarket], Field(max_length=MOST)]
    locations: Annotated[dict[Key, Location], Field(max_length=MOST)]
    residences: Annotated[dict[Key, Residence], Field(max_length=MOST)]
    improvements: Annotated[dict[Key, Improvement], Field(max_length=500)]
    quests: Annotated[dict[Key, Quest], Field(max_length=200)]
    figureheads: Annotated[dict[Key, Figurehead], Field(max_length=MOST)]
    forts: Annotated[dict[Key, Fort], Field(max_length=MOST)]
    commanders: Annotated[dict[Key, Commander], Field(max_length=MOST)]

    @model_validator(mode="after")
    def _playable(self) -> Self:
        from spieltisch.games.pirates.playable import flaws

        if found := list(flaws(self)):
            raise ValueError(" ".join(found))
        return self
