"""A pack as the rules read it: numbers and indexes, with a key on each piece. Nothing here changes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.games.pirates.pack.chart import Chart
from spieltisch.games.pirates.pack.moves import Moves
from spieltisch.games.pirates.pack.revisions import Revision


@final
@dataclass
class CompiledEffect:
    """One effect, or a list of effects. Equal ones are the same object."""

    index: i64
    text: str
    # The pack's effects from which it was compiled, for the scene to draw.
    spec: Any
    verb: i64
    amount: i64
    # A counter or NONE. With one, `amount` is given for each `every` of it, up to `most` in all.
    per: i64
    every: i64
    most: i64
    parts: list[CompiledEffect]
    # Each of these is for one verb: `treasure`, `collect`, `place_market` and `attack`.
    treasure_kind: i64
    income_verb: i64
    market: i64
    gulf_only: bool


@final
@dataclass
class Asset:
    """Anything that a pirate owns for its abilities: a card, figurehead, commander, scroll or ship slot."""

    index: i64
    key: str
    source: i64
    points: i64
    now: CompiledEffect
    income: list[CompiledEffect]
    end: list[CompiledEffect]
    # By `Power`, what it adds.
    powers: vec[i64]
    # Its number among the raid options and among the step trades, or NONE.
    option: i64
    trade: i64
    # The set of occasions on which it pays, and the occasion of each of those rewards.
    occasions: i64
    reward_occasions: vec[i64]
    rewards: list[CompiledEffect]
    # The sets of hideout and burial spaces that it brings.
    hideout: i64
    burial: i64


@final
@dataclass
class PricedReward:
    """A raid option with its price in swords, or a reward for an explorer's step."""

    key: str
    price: i64
    gives: CompiledEffect
    source: i64


@final
@dataclass
class ChartCard:
    """A card that can lie on the chart: an Improvement, a Residence or a Location."""

    key: str
    kind: i64
    tier: i64
    cost: i64
    stops: bool
    # An Improvement's or a Residence's asset, or NONE.
    asset: i64
    actions: CompiledEffect
    # The set of Jordan's targets that it counts as, and the steps that he explores there.
    targets: i64
    exploring: i64


@final
@dataclass
class Quest:
    """A quest, with the counters that it needs and its easier (upper) and harder (lower) goal."""

    key: str
    counts: vec[i64]
    upper_need: i64
    upper_points: i64
    lower_need: i64
    lower_points: i64


@final
@dataclass
class Board:
    """A commander's board. Scrolls 0 and 1 are on its front, and each pair of scrolls is a row."""

    key: str
    asset: i64
    first_turn: CompiledEffect
    scrolls: vec[i64]
    takes: vec[i64]
    bonuses: list[CompiledEffect]


@final
@dataclass
class Fort:
    key: str
    strength: i64
    points: i64


@final
@dataclass
class Market:
    """A black market: one side of a numbered tile, or with the tile NONE a commander's own."""

    key: str
    tile: i64
    gives: CompiledEffect


@final
@dataclass
class Slot:
    """A place for an upgrade cube on the ship."""

    key: str
    asset: i64
    cubes_needed: i64


@final
@dataclass
class Spot:
    """A bonus space of the hideout, or a burial space."""

    key: str
    kind: i64
    gives: CompiledEffect
    # The set of spaces before it in its row.
    after: i64


@final
@dataclass
class Track:
    """The explorer track. Space 0 is the start, and every step leads to a higher number."""

    halves: list[str]
    gives: list[CompiledEffect]
    ahead: vec[vec[i64]]
    behind: vec[vec[i64]]
    # The next space by the longer branch.
    long_way: vec[i64]
    # How far on a space lies, by the longest way there, and the rivers before it.
    progress: vec[i64]
    rivers: vec[i64]
    forts: vec[i64]
    last: i64
    gulf: CompiledEffect
    # Maracaibo's stages, one after the other. The player orders the effects within each.
    maracaibo: list[list[CompiledEffect]]


@final
@dataclass
class JordanCard:
    key: str
    harder: bool
    bonus: CompiledEffect
    targets: vec[i64]


@final
@dataclass
class Level:
    """One level of Jordan's strength."""

    treasures: i64
    raid_points: i64
    island_check: bool
    explore_points: i64
    steps: i64


@final
@dataclass
class Numbers:
    """The pack's prices, rewards and counts. `numbers.py` and `schema.Jordan` describe each."""

    rounds: i64
    starting_doubloons: vec[i64]
    residences_dealt: i64
    island_cubes: i64
    quests_drawn: i64
    quest_market: i64
    extra_figureheads: i64
    sailing: i64
    short_sail: i64
    toll: i64
    cash: i64
    first_marker: i64
    rerolls: i64
    last_space: i64
    river_points: i64
    doubloons_per_point: i64
    treasure_values: vec[i64]
    buried_points: i64
    many_quests: i64
    many_quests_points: i64
    doubloon_income: i64
    rum_markets: i64
    rum_price: i64
    gulf_forts: vec[i64]
    bribe_doubloons: i64
    bribe_points: i64
    full_board_points: i64
    auction_prices: vec[i64]
    fullest_from: i64
    maracaibo_points: i64
    fort_points: i64
    improvement_points: i64
    residence_points: i64
    quest_points: i64


@final
@dataclass
class Content:
    """The pieces of a pack that a game's options put in play."""

    revision: Revision
    players: i64
    seats: i64
    # Jordan's seat, or NONE.
    jordan: i64
    commanders: bool
    auction: bool
    difficulty: i64
    jordan_seeks_forts: bool
    # The names of the track halves that the set-up may lay.
    halves: list[str]
    numbers: Numbers
    moves: Moves
    chart: Chart
    value_tiles: vec[i64]
    effects: list[CompiledEffect]
    assets: list[Asset]
    cards: list[ChartCard]
    # The `Kind` of each card again, and the cards from which the set-up picks.
    card_kinds: vec[i64]
    residences: vec[i64]
    first_improvements: vec[i64]
    quests: list[Quest]
    figureheads: vec[i64]
    boards: list[Board]
    forts: list[Fort]
    markets: list[Market]
    slots: list[Slot]
    hideout: list[Spot]
    burial: list[Spot]
    options: list[PricedReward]
    trades: list[PricedReward]
    # The sets of raid options and spaces that everyone has.
    common_options: i64
    common_hideout: i64
    common_burial: i64
    # The set of bonus spaces whose treasure can only be buried, and not left on the track.
    only_for_burial: i64
    # The base game's one track, or with Commanders each combination of a near and a far half.
    tracks: list[Track]
    jordan_cards: list[JordanCard]
    jordans_deck: i64
    jordans_slots: list[CompiledEffect]
    levels: list[Level]
