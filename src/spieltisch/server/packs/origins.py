"""Count how many of a pack's components are printed, reported, stand-ins or entered by an owner."""

import functools
import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from spieltisch.core.box import CACHED_GAMES, Box
from spieltisch.core.game import Game
from spieltisch.core.packs.components import origins, pack_origins
from spieltisch.core.packs.model import Source, top_level_value
from spieltisch.core.packs.released import as_released
from spieltisch.server.packs.schemas import Origins, PackInPlay


@functools.lru_cache(CACHED_GAMES)
def pack_in_play(game: Game) -> PackInPlay:
    """The pack's name and counts by origin, of only those components that the game's options can use."""
    return _summary(game.pack, origins(game))


def count_origins(box: Box, whole: Mapping[str, Any]) -> PackInPlay:
    """The pack's name and counts by origin, of all its components."""
    return _summary(whole, pack_origins(box, whole))


@functools.lru_cache(CACHED_GAMES)
def is_builtin(game: Game) -> bool:
    """Whether it plays with the built-in pack of this release or of an earlier one."""
    return game.setup.pack in map(json.dumps, [game.box.builtin_data(), *as_released(game.box, None)])


def has_usual_rules(game: Game) -> bool:
    """Whether it plays by the newest rules, with this release's own pack."""
    return game.revision == game.box.revision and game.setup.pack == game.box.load({}).setup.pack


@functools.cache
def builtin_origins(box: Box) -> PackInPlay:
    return count_origins(box, box.builtin_data())


def _summary(whole: Mapping[str, Any], sources: Counter[Source]) -> PackInPlay:
    counts = Origins(
        printed=sources["printed"],
        reported=sources["reported"],
        house=sources["house"],
        owner=sources["owner"],
    )
    return PackInPlay(name=top_level_value(whole, "name"), origins=counts, stand_ins=sources["house"])
