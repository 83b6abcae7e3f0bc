"""A pack and options as the rules read them. `compiler.py` builds it, and it never changes afterwards."""

from dataclasses import dataclass
from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.games.topoum.pack.grid import Grid
from spieltisch.games.topoum.pack.moves import Moves


@final
@dataclass
class CompiledEffect:
    operation: i64
    # Whether the player chooses a hex for it.
    aimed: bool
    what: i64
    where: i64
    nearest: i64
    farthest: i64
    bases_around: i64
    flanks: bool
    retreat: bool
    points: i64
    may: bool


@final
@dataclass
class CompiledCardType:
    key: str
    category: i64
    effects: list[CompiledEffect]


@final
@dataclass
class Content:
    players: i64
    grid: Grid
    moves: Moves
    types: list[CompiledCardType]
    # The types from which a deck is drawn.
    pool: vec[i64]
    moles: i64
    tiles: i64
    points: i64
    deck_types: i64
    copies: i64
    hand: i64
    row: vec[i64]
    peace_among: i64
    own_base_points: i64
    majority: i64
    tied_majority: i64
    set_points: i64
    ransom: i64
    truce_per_reserve: i64
    truce_per_prisoner: i64
    # Where the ice starts. Empty without the farmer.
    ice: vec[i64]
    truce: bool
    all_lines: bool
    count_ends: bool
    # Whether a neutral tile, turned over, becomes a base of its owner again.
    turn_back: bool
