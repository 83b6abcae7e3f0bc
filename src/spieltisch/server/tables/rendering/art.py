"""A game's art, with the digest that names it in its address."""

import functools
from typing import NamedTuple

from spieltisch.core.game import Game
from spieltisch.core.scene import Scene
from spieltisch.server.pages.assets import digest_of

REMEMBERED = 12


class Art(NamedTuple):
    html: bytes
    digest: str


@functools.lru_cache(REMEMBERED)
def art_of(scene: Scene, game: Game, language: str) -> Art:
    html = scene.art(game, language).encode()
    return Art(html, digest_of(html))
