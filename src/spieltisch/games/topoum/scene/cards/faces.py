"""The cards of one pack in one language."""

import functools
import re

from markupsafe import Markup

from spieltisch.core.game import Game
from spieltisch.core.i18n import N_, translator
from spieltisch.games.topoum.game import Topoum
from spieltisch.games.topoum.pack.schema import TopoumPack
from spieltisch.games.topoum.scene.cards.diagrams import diagram
from spieltisch.games.topoum.scene.cards.layout import Sketch
from spieltisch.games.topoum.scene.cards.pictures import motif
from spieltisch.games.topoum.scene.cards.sentences import card_text

PACKAGE = "spieltisch.games.topoum.scene.cards"

CATEGORY_NAMES = {
    "combat": N_("Combat"),
    "movement": N_("Movement"),
    "expansion": N_("Expansion"),
    "special": N_("Special"),
}
ORIGINS = {
    "printed": N_("Printed effect"),
    "reported": N_("As reviews report it"),
    "house": N_("Our stand-in"),
    "owner": N_("From the owner’s box"),
}
# Not every browser can hyphenate German, so long compounds get a soft hyphen after a common first part.
JOINT = re.compile(r"\b(?=\w{15})(Kriegs|Schützen|Maschinen|Maulwurfs|Artillerie|Stacheldraht|\w{3,}ungs)")


class Faces:
    def __init__(self, pack: TopoumPack, language: str) -> None:
        self.pack = pack
        self.words = translator(PACKAGE, language)
        self._drawn: dict[tuple[str, str], Markup] = {}

    def defs(self) -> Markup:
        return _shared("defs.svg")

    def back(self) -> Markup:
        return _shared("back.html")

    def name(self, key: str) -> str:
        return self.pack.types[key].name.said_in(self.words.language)

    def title(self, key: str) -> str:
        """The name for a narrow space, where a long word may have to break."""
        return JOINT.sub("\\1\N{SOFT HYPHEN}", self.name(key))

    def text(self, key: str) -> str:
        return card_text(self.pack.types[key].effects, self.words)

    def card(self, key: str) -> Markup:
        """It fills its parent's box."""
        return self._face("card.html", key)

    def large(self, key: str) -> Markup:
        return self._face("large.html", key)

    def drawn(self, sketch: Sketch) -> Markup:
        return self.words.render("diagram.svg", sketch=sketch)

    def category_name(self, category: str) -> str:
        return self.words(CATEGORY_NAMES[category])

    def category_icon(self, category: str) -> Markup:
        icon = '<svg class="tf-icon" viewBox="0 0 24 24" aria-hidden="true"><use href="#tf-icon-{}"/></svg>'
        return Markup(icon).format(category)

    def _face(self, template: str, key: str) -> Markup:
        if (template, key) not in self._drawn:
            card = self.pack.types[key]
            title = self.title(key)
            self._drawn[template, key] = self.words.render(
                template,
                faces=self,
                key=key,
                card=card,
                title=title,
                fit=_fit(title),
                motif=motif(card),
                diagram=self.drawn(diagram(card.effects)),
                origin=self.words(ORIGINS[card.source]),
            )
        return self._drawn[template, key]


@functools.lru_cache(maxsize=64)
def faces_of(game: Game, language: str) -> Faces:
    assert isinstance(game, Topoum)
    return Faces(game.components, language)


@functools.cache
def _shared(template: str) -> Markup:
    """Art without words, which is the same for every pack."""
    return translator(PACKAGE, "en").render(template)


def _fit(title: str) -> str:
    """The size of type at which a name fits two lines."""
    longest = max(map(len, re.split("[ \N{SOFT HYPHEN}-]", title)))
    if longest > 16 or len(title) > 30:
        return "tiny"
    return "tight" if longest > 10 or len(title) > 20 else "roomy"
