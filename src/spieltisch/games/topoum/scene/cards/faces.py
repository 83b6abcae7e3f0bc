"""The faces of a pack's cards: their names, texts and pictures in one language."""

import functools
import re

from markupsafe import Markup

from spieltisch.core.game import Game
from spieltisch.core.i18n import N_, translator
from spieltisch.core.render_cache import cached
from spieltisch.games.topoum.game import Topoum
from spieltisch.games.topoum.pack import messages
from spieltisch.games.topoum.pack.schema import TopoumPack
from spieltisch.games.topoum.scene.cards.diagrams import diagram_of
from spieltisch.games.topoum.scene.cards.layout import Diagram
from spieltisch.games.topoum.scene.cards.pictures import picture_of
from spieltisch.games.topoum.scene.cards.sentences import card_text

PACKAGE = "spieltisch.games.topoum.scene.cards"

CATEGORY_NAMES = {key: name.text for key, name in messages.CATEGORY_NAMES.items()}
ORIGINS = {
    "printed": N_("Printed effect"),
    "reported": N_("As reviews report it"),
    "house": N_("Our stand-in"),
    "owner": N_("From the owner’s box"),
}


class Faces:
    def __init__(self, pack: TopoumPack, language: str) -> None:
        self.pack = pack
        self.translator = translator(PACKAGE, language)
        self._rendered: dict[tuple[str, str], Markup] = {}
        self._texts: dict[str, str] = {}

    def defs(self) -> Markup:
        return _render_shared("defs.svg")

    def back(self) -> Markup:
        return _render_shared("back.html")

    def name(self, key: str) -> str:
        return self.pack.types[key].name.said_in(self.translator.language)

    def title(self, key: str) -> str:
        """The name for a narrow space, with soft hyphens in long compounds.

        Not every browser can hyphenate, so each language's catalogue has a pattern for the starts of such
        words.
        """
        pattern = self.translator.pgettext(
            "regular expression: a long word may break after this", "(Flame|Psycho|Reinforce)(?=[a-z]{5})"
        )
        return re.sub(pattern, "\\g<0>\N{SOFT HYPHEN}", self.name(key))

    def text(self, key: str) -> str:
        if key not in self._texts:
            self._texts[key] = card_text(self.pack.types[key].effects, self.translator)
        return self._texts[key]

    def card(self, key: str) -> Markup:
        """The small face of a card, which fills its parent element."""
        return self._face("card.html", key)

    def large(self, key: str) -> Markup:
        return self._face("large.html", key)

    def render_diagram(self, diagram: Diagram) -> Markup:
        return self.translator.render("diagram.svg", diagram=diagram)

    def category_name(self, category: str) -> str:
        return self.translator(CATEGORY_NAMES[category])

    def category_icon(self, category: str) -> Markup:
        return _category_icon(category)

    def _face(self, template: str, key: str) -> Markup:
        if (template, key) not in self._rendered:
            card = self.pack.types[key]
            title = self.title(key)
            self._rendered[template, key] = self.translator.render(
                template,
                faces=self,
                key=key,
                card=card,
                title=title,
                fit=_font_size(title),
                picture=picture_of(card),
                diagram=self.render_diagram(diagram_of(card.effects)),
                origin=self.translator(ORIGINS[card.source]),
            )
        return self._rendered[template, key]


@functools.lru_cache(maxsize=64)
def faces_of(game: Game, language: str) -> Faces:
    assert isinstance(game, Topoum)
    return Faces(game.components, language)


@functools.cache
def _render_shared(template: str) -> Markup:
    """Render a template that has no text, and so is the same for every pack and language."""
    return translator(PACKAGE, "en").render(template)


@cached
def _category_icon(category: str) -> Markup:
    return Markup(
        '<svg class="tf-icon" viewBox="0 0 24 24" aria-hidden="true" data-rule="category-{0}">'
        '<use href="#tf-icon-{0}"/></svg>'
    ).format(category)


def _font_size(title: str) -> str:
    """The CSS class of the font size at which a name fits on two lines."""
    longest = max(map(len, re.split("[ \N{SOFT HYPHEN}-]", title)))
    if longest > 16 or len(title) > 30:
        return "tiny"
    return "tight" if longest > 10 or len(title) > 20 or "\N{SOFT HYPHEN}" in title else "roomy"
