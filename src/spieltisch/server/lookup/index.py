"""A game's entries in the page's language, with their names in the others."""

import functools
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.core.game import Game
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.lookup import Group

REMEMBERED = 16


class Index(NamedTuple):
    groups: Sequence[Group]
    other_names: dict[str, list[str]]
    """By an entry's key."""


def index_of(game: Game, language: str) -> Index:
    other_names = defaultdict(list)
    for other in LANGUAGES:
        for group in _groups(game, other) if other != language else ():
            for entry in group.entries:
                other_names[entry.key].append(entry.name)
    return Index(_groups(game, language), other_names)


@functools.lru_cache(REMEMBERED)
def _groups(game: Game, language: str) -> Sequence[Group]:
    lookup = game.box.lookup()
    return [group for group in lookup.groups(game, language) if group.entries] if lookup else ()
