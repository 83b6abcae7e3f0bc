"""The cards that a player can look up."""

from spieltisch.core.game import Game
from spieltisch.core.lookup import Entry, Group, Lookup
from spieltisch.games.topoum.pack.schema import CATEGORIES
from spieltisch.games.topoum.scene.cards.faces import Faces, faces_of
from spieltisch.games.topoum.scene.examples import EXAMPLES


class TopoumLookup(Lookup):
    def groups(self, game: Game, language: str) -> list[Group]:
        faces = faces_of(game, language)
        _, types = faces.translator, faces.pack.types
        ice = faces.render_diagram(EXAMPLES["ice"])
        extras = [
            Entry("farmer", _("Farmer: The One Who Brings the Cold"), ice, "printed", ("farmer",)),
            Entry("truce", _("Event: Christmas Truce"), faces.back(), faces.pack.truce.source, ("truce",)),
        ]
        return [
            Group(
                _("The expansion’s cards"),
                [*(_card(faces, key) for key in types if types[key].expansion), *extras],
            ),
            *(
                Group(
                    faces.category_name(category),
                    [
                        _card(faces, key)
                        for key, card in types.items()
                        if card.category == category and not card.expansion
                    ],
                )
                for category in CATEGORIES
            ),
        ]


def _card(faces: Faces, key: str) -> Entry:
    rule = f"card-{key}"
    return Entry(rule, faces.title(key), faces.card(key), faces.pack.types[key].source, (rule,))
