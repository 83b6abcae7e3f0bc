"""What a pack of Topoum needs, beyond loading, to be put on a table."""

from collections.abc import Iterator, Sequence
from typing import Any

from spieltisch.core.box import Box
from spieltisch.core.errors import ValidationIssue
from spieltisch.core.game import Game
from spieltisch.core.packs.inspection import Inspection
from spieltisch.games.topoum.pack import messages
from spieltisch.games.topoum.pack.schema import TopoumPack, missing_categories
from spieltisch.games.topoum.pack.vocabulary import MOLES, UNAIMED, Effect
from spieltisch.games.topoum.scene.cards import faces_of

VARIANTS: tuple[dict[str, Any], ...] = (
    {"players": 2, "farmer": True, "truce": True},
    {"players": 3, "lines": "all", "turn_back": True},
    {"players": 4, "farmer": True, "ends": True},
)
MOST_DECKS = 9
# A target is offered only if the card can then be finished, so the rules try out each pair of first and
# second targets, in every position that a bot looks at. Any card fits on a field of radius 4.
MOST_PAIRS = 4000


class TopoumInspection(Inspection):
    def __init__(self, box: Box, pack: TopoumPack) -> None:
        super().__init__(box)
        self.pack = pack

    def flaws(self) -> Iterator[ValidationIssue]:
        """Report cards with too many combinations of targets for the bots.

        Loops need no check: a mole acts once in a turn, and a Dispatch cannot copy another.
        """
        for key, card in self.pack.types.items():
            if len(card.effects) == 3 and not card.effects[2].may:
                pairs = self._most_targets(card.effects[0]) * self._most_targets(card.effects[1])
                if pairs > MOST_PAIRS:
                    text = messages.TOO_MANY_TARGETS(count=f"{pairs:,}", limit=f"{MOST_PAIRS:,}")
                    yield ValidationIssue(("types", key, "effects"), text)

    def trials(self) -> list[dict[str, Any]]:
        decks = list(self._decks())[:MOST_DECKS]
        return [
            *VARIANTS,
            {"players": 2, "expansion": False},
            *(VARIANTS[at % len(VARIANTS)] | {"deck": deck} for at, deck in enumerate(decks)),
        ]

    def pictures(self, games: Sequence[Game], language: str) -> Iterator[str]:
        yield from super().pictures(games[:1], language)
        faces = faces_of(games[0], language)
        for key in self.pack.types:
            yield faces.card(key)
            yield faces.large(key)

    def _most_targets(self, effect: Effect) -> int:
        if effect.do in UNAIMED or effect.where in ("there", "onward"):
            return 1
        radius = self.pack.field.radius
        hexes = _hexes_within(radius)
        most = min(hexes, _hexes_within(effect.farthest)) if effect.farthest else hexes
        if effect.where in ("sight", "run", "leap"):
            most = min(most, 6 * radius)
        if effect.target in MOLES:
            most = min(most, self.box.players[-1] * self.pack.numbers.moles + 1)
        return most

    def _decks(self) -> Iterator[list[str]]:
        """Decks that hold every type between them, the owner's own first."""
        types, size = self.pack.types, self.pack.numbers.types
        waiting = sorted(types, key=lambda key: types[key].source != "owner")
        while waiting:
            deck: list[str] = []
            for key in dict.fromkeys([*waiting, *types]):
                if len(deck) + 1 + len(missing_categories([*deck, key], types)) <= size:
                    deck.append(key)
            yield deck
            waiting = [key for key in waiting if key not in deck]


def _hexes_within(distance: int) -> int:
    """How many other hexes lie within this distance of a hex."""
    return 3 * distance * (distance + 1)
