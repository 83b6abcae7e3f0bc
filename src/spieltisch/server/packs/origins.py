"""Count how many of a pack's components are printed, reported, stand-ins or entered by an owner."""

import functools
import hashlib
from collections import Counter
from collections.abc import Mapping
from typing import Any

from spieltisch.core.box import CACHED_GAMES, Box
from spieltisch.core.game import Game
from spieltisch.core.packs.components import origins, pack_origins
from spieltisch.core.packs.model import Source, top_level_value
from spieltisch.server.packs.schemas import Origins, PackInPlay

# By game, the SHA-256 of `Setup.pack` for each built-in pack that a release shipped. Stored games keep their
# own copy of the pack, so a later change to the built-in one would otherwise make them look like uploads.
RELEASED_PACKS = {
    "havalandi": {"4652b403f0fc781fac7aab69d14268503972debb4a1e8101090478191bfc4766"},
    "pirates": {"52a8c1abbc2470b01110e849b7620d10c948ab22ca8339ca7eab41aadeed8e4e"},
    "topoum": {"95d6059bf83640fc3f7874fc9e93f25c1b237639e5b95355670fc8113ba3cc20"},
}


@functools.lru_cache(CACHED_GAMES)
def pack_in_play(game: Game) -> PackInPlay:
    """It counts only what a game with these options can use."""
    return _counted(game.pack, origins(game))


def whole_counted(box: Box, whole: Mapping[str, Any]) -> PackInPlay:
    return _counted(whole, pack_origins(box, whole))


@functools.lru_cache(CACHED_GAMES)
def is_builtin(game: Game) -> bool:
    """Whether it plays with the built-in pack of this release or of an earlier one."""
    pack = game.setup.pack
    released = RELEASED_PACKS.get(game.name, ())
    return pack == game.box.load({}).setup.pack or hashlib.sha256(pack.encode()).hexdigest() in released


@functools.cache
def builtin_counted(box: Box) -> PackInPlay:
    return whole_counted(box, box.builtin_data())


def _counted(whole: Mapping[str, Any], sources: Counter[Source]) -> PackInPlay:
    counts = Origins(
        printed=sources["printed"],
        reported=sources["reported"],
        house=sources["house"],
        owner=sources["owner"],
    )
    return PackInPlay(name=top_level_value(whole, "name"), origins=counts, stand_ins=sources["house"])
