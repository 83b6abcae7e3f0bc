"""The options and the pack of Pirates of Maracaibo."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from spieltisch.core.errors import KeyPath, ValidationIssue, quoted
from spieltisch.core.handicap.option import HandicapOptions
from spieltisch.core.packs.model import Check, Component, Key, Named, Pack, Part, issue_at
from spieltisch.games.pirates.pack import messages
from spieltisch.games.pirates.pack.numbers import CommanderNumbers, Number, Numbers
from spieltisch.games.pirates.pack.vocabulary import (
    Abilities,
    Amount,
    Colour,
    Counter,
    Effects,
    Times,
    check_verbs,
)

Kind = Literal["crew", "equipment", "ship"]
JordanTargetName = Literal["raid", "explore", "quest", "improvement", "fort"]
TrackName = Literal["base", "near-a", "near-b", "far-a", "far-b"]

# The most components of a kind whose sets the rules keep as the bits of an i64.
MOST = 60
COLUMN = "^[.#gep]{1,5}$"
JORDANS_VERBS = ("points", "raid", "explore", "upgrade", "quest", "figurehead", "residence", "strength")


class Options(HandicapOptions):
    players: int = 2
    commanders: bool = True
    auction: bool = False
    difficulty: Annotated[int, Field(ge=0)] = 0
    jordan_forts: Literal["always", "card"] = "always"
    # The side of the track's near half, and then that of its far half.
    track_sides: Literal["drawn", "AA", "AB", "BA", "BB"] = "drawn"

    @field_validator("players")
    @classmethod
    def _one_to_four(cls, players: int) -> int:
        if not 1 <= players <= 4:
            raise ValueError(messages.PLAYER_COUNT(players=quoted(players)))
        return players

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.auction and self.players == 1:
            raise ValueError(messages.SOLO_AUCTION())
        if self.auction and not self.commanders:
            raise ValueError(messages.AUCTION_NEEDS_COMMANDERS())
        if self.track_sides != "drawn" and not self.commanders:
            raise ValueError(messages.SIDES_NEED_COMMANDERS())
        if self.difficulty and self.players > 1:
            raise ValueError(messages.DIFFICULTY_NEEDS_SOLO())
        return self


class Piece(Named):
    expansion: bool = Field(False, description="It belongs to Commanders, and is in play only with it.")


class Improvement(Piece, Abilities):
    tier: Literal[1, 2] = Field(description="Tier 1 is dealt onto the chart, and tier 2 fills its gaps.")
    kind: Kind = Field(description="What it counts as.")
    cost: Number = Field(description="Its price in doubloons.")
    points: Annotated[int, Field(ge=-50, le=100)] = Field(0, description="The points that it shows.")
    stops: bool = Field(False, description="A ship that enters must stop.")


class Location(Piece):
    tier: Literal[1, 2] = Field(1, description="Tier 1 starts on the chart, and tier 2 in the pile.")
    actions: Annotated[Effects, Field(min_length=1)] = Field(description="What a ship does there.")


class Residence(Piece):
    cost: Number = Field(description="The price of a marker in doubloons.")
    end: Annotated[Effects, Field(min_length=1)] = Field(description="The points that it scores at the end.")

    def check_end(self) -> Iterator[ValidationIssue]:
        return check_verbs(self.end, ("points",), messages.A_RESIDENCE(), "end")


class Goal(Part):
    need: Amount = Field(description="So many of each thing that the quest counts.")
    points: Amount = Field(description="What meeting it scores.")


class Quest(Piece):
    counts: Annotated[tuple[Counter, ...], Field(min_length=1, max_length=3)] = Field(
        description="A goal needs so many of each of these."
    )
    upper: Goal = Field(description="The easier condition.")
    lower: Goal = Field(description="The harder condition.")

    def check_goals(self) -> Iterator[ValidationIssue]:
        if self.lower.need <= self.upper.need or self.lower.points <= self.upper.points:
            yield issue_at(messages.EASY_LOWER_GOAL(), "lower")


class Figurehead(Piece, Abilities):
    pass


class Scroll(Component, Abilities):
    takes: Literal["gold", "emerald", "pearl", "rum"] = Field(
        description="Traded rum, or a fort beaten with the die of this colour."
    )


class Row(Component):
    scrolls: tuple[Scroll, Scroll] = Field(description="Its two scrolls.")
    bonus: Effects = Field(description="The reward for both scrolls.")


class Commander(Named, Abilities):
    first_turn: Effects = Field((), description="What happens as your first turn begins.")
    front: Row = Field(description="The row on the commander's side of the board.")
    back: tuple[Row, Row] = Field(description="The two rows for a player who has turned this board over.")

    @property
    def rows(self) -> tuple[Row, ...]:
        return (self.front, *self.back)

    @property
    def scrolls(self) -> list[Scroll]:
        """Scrolls 1 and 2 are on the front, and 3 to 6 on the back."""
        return [scroll for row in self.rows for scroll in row.scrolls]


class Fort(Named):
    strength: Amount = Field(description="The firepower that beats it.")
    points: Number = Field(description="What beating it scores.")


class BlackMarket(Named):
    tile: Annotated[int, Field(ge=1, le=10)] | None = Field(
        None, description="The tile of which it is one side. A commander's market has none."
    )
    gives: Annotated[Effects, Field(min_length=1)] = Field(
        description="What it gives each time that it triggers."
    )


class RaidOption(Component):
    swords: Times = Field(description="Its price in swords.")
    gives: Annotated[Effects, Field(min_length=1)] = Field(description="The reward.")


class Slot(Component, Abilities):
    section: Annotated[int, Field(ge=0, le=5)] = Field(
        description="How many of the ship's lines lie before it."
    )


class Ship(Component):
    lines: Annotated[tuple[Number, ...], Field(max_length=5)] = Field(
        description="The cubes needed to cross each line."
    )
    doubloon_income: Number = Field(description="The income that everyone starts with.")
    slots: Annotated[dict[Key, Slot], Field(max_length=MOST)] = Field(
        description="The places for upgrade cubes."
    )


class Spot(Component):
    """A bonus space of the hideout, or a burial space."""

    kind: Literal[Colour, "any"] = Field("any", description="The treasure that it takes.")
    gives: Effects = Field(description="The reward.")
    needs: Key | None = Field(None, description="The key of the figurehead or commander that brings it.")
    row: Key | None = Field(None, description="Spaces with the same word here fill in the order listed.")


class Space(Part):
    gives: Effects = Field(default=(), description="What an explorer gets for stopping here.")
    fort: bool = Field(
        default=False, description="It starts with a fort, and `gives` only once that is beaten."
    )


class Leg(Space):
    """A space on the main line of a track, or a fork into two branches that meet again."""

    river: bool = Field(False, description="A river lies just before it.")
    fork: tuple[Branch, Branch] | None = Field(
        None, description="Two branches, which meet again at the next space."
    )

    def check_fork(self) -> Iterator[ValidationIssue]:
        if self.fork and (self.gives or self.fort or self.river):
            yield issue_at(messages.BUSY_FORK())


Branch = Annotated[tuple[Space, ...], Field(min_length=1, max_length=10)]


class Track(Component):
    spaces: Annotated[tuple[Leg, ...], Field(min_length=1, max_length=MOST)] = Field(
        description="Its spaces and forks, from the start."
    )
    gulf: Annotated[tuple[Effects, ...], Field(max_length=4)] = Field(
        (), description="The Gulf's lists of effects, one after the other. On `base` and the near halves."
    )
    maracaibo: Effects = Field(
        (), description="What Maracaibo gives, any attack last. On `base` and the far halves."
    )

    @property
    def flat(self) -> list[Space]:
        return [
            space for leg in self.spaces for space in ([*leg.fork[0], *leg.fork[1]] if leg.fork else [leg])
        ]

    def check_forks(self) -> Iterator[ValidationIssue]:
        for at, leg in enumerate(self.spaces):
            if leg.fork and (at + 1 == len(self.spaces) or self.spaces[at + 1].fork):
                yield issue_at(messages.OPEN_FORK(), "spaces", at)


def _column(drawn: str) -> str:
    column = drawn.strip().lower()
    if not re.fullmatch(COLUMN, column):
        raise ValueError(messages.BAD_COLUMN(column=quoted(drawn)))
    return column


Column = Annotated[str, AfterValidator(_column), Field(json_schema_extra={"pattern": COLUMN})]


class Chart(Component):
    columns: Annotated[tuple[Column, ...], Field(min_length=1, max_length=12)] = Field(
        description="Toward the Gulf, each from the top: `.` a card, `#` a rock, `g`, `e`, `p` an island."
    )
    value_tiles: Annotated[tuple[Colour, ...], Field(max_length=12)] = Field(
        description="The tiles that are dealt onto Locations."
    )


class JordanCard(Piece):
    letter: Literal["A", "B"] = Field(description="The difficulty swaps A cards for B cards.")
    bonus: Effects = Field((), description="What he gets before he sails.")
    targets: Annotated[tuple[JordanTargetName, ...], Field(min_length=1, max_length=5)] = Field(
        description="He sails to the first of these that is in reach."
    )


def hardest_level(cards: Iterable[JordanCard]) -> int:
    """The highest difficulty that these cards allow.

    Each level swaps one of Jordan's A cards for a B card.
    """
    letters = [card.letter for card in cards]
    return min(letters.count("A"), letters.count("B"))


class Level(Part):
    treasures: Annotated[int, Field(ge=0, le=12)] = Field(description="The treasures that a raid brings him.")
    raid_points: Number = Field(description="His points for a raid.")
    island_check: bool = Field(
        description="The raided island gets a cube if he has more of its treasure than you."
    )
    explore_points: Number = Field(description="His points for exploring.")
    steps: Annotated[int, Field(ge=0, le=12)] = Field(description="His extra steps when exploring.")


class JordanShip(Component):
    slots: Annotated[tuple[Effects, ...], Field(max_length=MOST)] = Field(
        description="What his upgrades give, in order."
    )


class Jordan(Component):
    levels: Annotated[tuple[Level, ...], Field(min_length=1, max_length=8)] = Field(
        description="His levels, from the first."
    )
    ship: JordanShip = Field(description="His ship.")
    cards: Annotated[dict[Key, JordanCard], Field(max_length=24)] = Field(description="His cards.")
    fullest_from: Annotated[int, Field(ge=1, le=7)] = Field(
        description="This roll or more raids the fullest island, and less the emptiest."
    )
    maracaibo_points: Number = Field(description="His points for reaching Maracaibo.")
    fort_points: Number = Field(description="His extra points for a fort.")
    improvement_points: Number = Field(description="His points for each Improvement.")
    residence_points: Number = Field(description="His points for each Residence.")
    quest_points: Number = Field(description="His points for each quest.")

    def check_ship(self) -> Iterator[ValidationIssue]:
        for at, effects in enumerate(self.ship.slots):
            yield from check_verbs(effects, JORDANS_VERBS, messages.JORDANS_PIECES(), "ship", "slots", at)

    def check_cards(self) -> Iterator[ValidationIssue]:
        for key, card in self.cards.items():
            yield from check_verbs(
                card.bonus, JORDANS_VERBS, messages.JORDANS_PIECES(), "cards", key, "bonus"
            )


class PiratesPack(Pack):
    numbers: Numbers = Field(description="The base game's prices, rewards and counts.")
    commander_numbers: CommanderNumbers = Field(description="Those that Commanders adds.")
    chart: Chart = Field(description="The sea.")
    ship: Ship = Field(description="Each player's ship.")
    jordan: Jordan = Field(description="The solo opponent.")
    tracks: dict[TrackName, Track] = Field(
        description="The explorer track, and the two sides of each half that Commanders uses instead."
    )
    raid_options: Annotated[dict[Key, RaidOption], Field(max_length=10)] = Field(
        description="The raid options that everyone has."
    )
    hideout: Annotated[dict[Key, Spot], Field(max_length=MOST)] = Field(
        description="The hideout's bonus spaces."
    )
    burial: Annotated[dict[Key, Spot], Field(max_length=MOST)] = Field(description="The burial spaces.")
    black_markets: Annotated[dict[Key, BlackMarket], Field(max_length=MOST)] = Field(
        description="The sides of the black market tiles."
    )
    locations: Annotated[dict[Key, Location], Field(max_length=MOST)] = Field(
        description="The Location cards."
    )
    residences: Annotated[dict[Key, Residence], Field(max_length=MOST)] = Field(
        description="The Residence cards."
    )
    improvements: Annotated[dict[Key, Improvement], Field(max_length=500)] = Field(
        description="The crew, equipment and ship cards."
    )
    quests: Annotated[dict[Key, Quest], Field(max_length=200)] = Field(description="The quest cards.")
    figureheads: Annotated[dict[Key, Figurehead], Field(max_length=MOST)] = Field(
        description="The figureheads."
    )
    forts: Annotated[dict[Key, Fort], Field(max_length=MOST)] = Field(description="The fort tiles.")
    commanders: Annotated[dict[Key, Commander], Field(max_length=MOST)] = Field(
        description="The commanders' boards."
    )

    @classmethod
    def checks(cls) -> tuple[Check, ...]:
        from spieltisch.games.pirates.pack.checks import CHECKS

        return CHECKS

    def in_play(self, options: Mapping[str, Any], path: KeyPath) -> bool:
        section, key = str(path[0]), str(path[-1])
        if section == "jordan" and options["players"] > 1:
            return False
        if section == "tracks":
            return bool(options["commanders"]) == (key != "base")
        if options["commanders"]:
            return True
        if section in ("commanders", "commander_numbers", "forts"):
            return False
        table = self.jordan.cards if section == "jordan" else getattr(self, section)
        piece = table.get(key) if isinstance(table, dict) else None
        if isinstance(piece, Spot):
            return piece.needs not in self.commanders
        if isinstance(piece, BlackMarket):
            return piece.tile is not None
        return not (isinstance(piece, Piece) and piece.expansion)
