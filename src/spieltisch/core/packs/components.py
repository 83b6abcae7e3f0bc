"""A pack's components and where they come from. The `house` ones are stand-ins."""

import functools
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from spieltisch.core.box import CACHED_GAMES, Box
from spieltisch.core.errors import KeyPath
from spieltisch.core.game import Game
from spieltisch.core.packs.model import Component, Source, parts


def components(box: Box, whole: Mapping[str, Any]) -> Iterator[tuple[KeyPath, Component]]:
    """Yield each component of a whole pack with its path, followed by the components inside it."""
    return ((path, part) for path, part in parts(box.checked_pack(whole)) if isinstance(part, Component))


def pack_origins(box: Box, whole: Mapping[str, Any]) -> Counter[Source]:
    """Count all components of a pack by their source."""
    return Counter(component.source for _, component in components(box, whole))


def origins(game: Game) -> Counter[Source]:
    """Count by their source the components that a game can use with its options."""
    return Counter(_sources(game))


@functools.lru_cache(CACHED_GAMES)
def _sources(game: Game) -> tuple[Source, ...]:
    whole, options = game.pack, game.options
    pack = game.box.checked_pack(whole)
    return tuple(part.source for path, part in components(game.box, whole) if pack.in_play(options, path))
