"""A pack as the rules read it: numbers and indexes, with a key on each piece. Nothing here changes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.games.pirates.pack.chart import Chart
from spieltisch.games.pirates.pack.moves import Moves


@final
@dataclass
class CompiledEffect:
    index: i64
    text: str
    # The pack's own effects, for the scene.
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
    """Anything that a pirate owns for its abilities."""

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
    # A bit for each occasion on which it pays, and the occasion of each of those rewards.
    occasions: i64
    reward_occasions: vec[i64]
    rewards: list[CompiledEffect]
    # Bits for the spaces that it brings.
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
    key: str
    kind: i64
    tier: i64
    cost: i64
    stops: bool
    # An Improvement's or a Residence's asset, or NONE.
    asset: i64
    actions: CompiledEffect
    # A bit for each of Jordan's targets that it is, and the steps that its exploring gives him.
    targets: i64
    exploring: i64


@final
@dataclass
class Quest:
    key: str
    counts: vec[i64]
    upper_need: i64
    upper_points: i64
    lower_need: i64
    lower_points: i64


@final
@dataclass
class Board:
    """A commander's. Scrolls 0 and 1 are on the front, and each pair is a row."""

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
    key: str
    tile: i64
    gives: CompiledEffect


@final
@dataclass
class Slot:
    key: str
    asset: i64
    cubes_needed: i64


@final
@dataclass
class Spot:
    key: str
    kind: i64
    gives: CompiledEffect
    # Bits for the spaces before it in its row.
    after: i64


@final
@dataclass
class Track:
    """Space 0 is the start, and every step leads to a higher number."""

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
    maracaibo: CompiledEffect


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
    treasures: i64
    raid_points: i64
    island_check: bool
    explore_points: i64
    steps: i64


@final
@dataclass
class Numbers:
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
    """Only what the options put in play."""

    players: i64
    seats: i64
    # Jordan's seat, or NONE.
    jordan: i64
    commanders: bool
    auction: bool
    difficulty: i64
    jordan_seeks_forts: bool
    numbers: Numbers
    moves: Moves
    chart: Chart
    value_tiles: vec[i64]
    effects: list[CompiledEffect]
    assets: list[Asset]
    cards: list[ChartCard]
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
    # Bits for the raid options and spaces that everyone has.
    common_options: i64
    common_hideout: i64
    common_burial: i64
    # The base game's one, or the four combinations, numbered 2 × near side + far side.
    tracks: list[Track]
    jordan_cards: list[JordanCard]
    jordans_deck: i64
    jordans_slots: list[CompiledEffect]
    levels: list[Level]
