"""The end cards, special balloons and terrains that a player can look up."""

from spieltisch.core.game import Game
from spieltisch.core.i18n import translator
from spieltisch.core.lookup import Entry, Group, Lookup
from spieltisch.games.havalandi.scene import HavalandiScene, terms
from spieltisch.games.havalandi.scene.diagrams import CARD_DIAGRAMS

TERRAIN_PASSAGES = {"gravel": ("fleets",), "pavilion": ("pavilions",)}


class HavalandiLookup(Lookup):
    def groups(self, game: Game, language: str) -> list[Group]:
        _ = translator(__name__, language, HavalandiScene.package)

        def entry(group: str, kind: str, name: str, *passages: str) -> Entry:
            key = f"{group}-{kind}"
            picture = _.render("pictures.svg", group=group, kind=kind, diagram=CARD_DIAGRAMS.get(kind))
            return Entry(key, _(name), picture, "printed", passages or (key,))

        cards = [entry("card", kind, card.name) for kind, card in terms.CARDS.items()]
        specials = [entry("special", kind, special.name) for kind, special in terms.SPECIALS.items()]
        terrains = [
            entry("terrain", kind, name, *TERRAIN_PASSAGES.get(kind, ("groups", "fleets")))
            for kind, name in terms.TERRAINS.items()
        ]
        return [
            Group(_("End cards"), cards, _("The cards’ names are ours.")),
            Group(_("Special balloons"), specials),
            Group(_("The board"), terrains),
        ]
