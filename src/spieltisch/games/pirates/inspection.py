"""The checks that an uploaded pack of Pirates must pass, beyond loading, before it is played."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, cast

from spieltisch.core.box import Box
from spieltisch.core.errors import KeyPath, ValidationIssue
from spieltisch.core.game import Game
from spieltisch.core.packs.inspection import Inspection
from spieltisch.core.packs.model import parts
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack import messages
from spieltisch.games.pirates.pack.effect_loops import check_loops
from spieltisch.games.pirates.pack.schema import PiratesPack, hardest_level
from spieltisch.games.pirates.pack.vocabulary import Effect
from spieltisch.games.pirates.scene.cards import faces_for
from spieltisch.games.pirates.scene.enlargements import face_keys

# Each effect and each list of effects gets an index, which must fit the 16 bits that a step has for it.
# The built-in pack has under 1,000 effects.
MOST_EFFECTS = 10_000
# The most actions that one list of effects may ask for. The built-in pack stays under 5.
MOST_ACTIONS = 60
NESTING_KEYS = {"either", "in_order", "then"}
COUNTED_VERBS = ("treasure", "bury", "cube", "upgrade", "quest", "black_market", "rum_market")


class PiratesInspection(Inspection):
    def __init__(self, box: Box, pack: PiratesPack) -> None:
        super().__init__(box)
        self.pack = pack

    def flaws(self) -> Iterator[ValidationIssue]:
        tables = list(parts(self.pack))
        count = sum(isinstance(table, Effect) for _, table in tables)
        if count > MOST_EFFECTS:
            yield ValidationIssue((), messages.MANY_EFFECTS(count=f"{count:,}", limit=f"{MOST_EFFECTS:,}"))
            return
        yield from check_loops(self.pack)
        lists = defaultdict[KeyPath, list[Effect]](list)
        for path, table in tables:
            if isinstance(table, Effect) and NESTING_KEYS.isdisjoint(path[2:]):
                lists[path[:-1]].append(table)
        for path, effects in lists.items():
            if (actions := _actions(effects)) > MOST_ACTIONS:
                yield ValidationIssue(path, messages.MANY_ACTIONS(count=actions, limit=MOST_ACTIONS))

    def trials(self) -> list[dict[str, Any]]:
        hardest = hardest_level(self.pack.jordan.cards.values())
        return [
            {"players": 1, "difficulty": hardest, "jordan_forts": "card"},
            {"players": 2},
            {"players": 3, "auction": True},
            {"players": 4},
            *({"players": players, "commanders": False} for players in self.box.players),
        ]

    def pictures(self, games: Sequence[Game], language: str) -> Iterator[str]:
        """Draw every component of the first game, which is the one with the most components."""
        game = cast(Pirates, games[0])
        yield from super().pictures([game], language)
        for kind, key in [*face_keys(game), *(("option", key) for key in self.pack.raid_options)]:
            yield faces_for(game, language).small(kind, key)


def _actions(effects: Sequence[Effect]) -> int:
    """The most actions that a list of effects can ask for, not counting what those actions set off."""
    total = 0
    for effect in effects:
        inner = [_actions(part) for part in effect.parts]
        if inner:
            total += max(inner) if effect.either else sum(inner)
        else:
            total += effect.value if effect.verb in COUNTED_VERBS else 1
    return total
