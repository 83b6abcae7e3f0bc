"""The faces, icons, names and texts of a pack's components, in one language."""

import functools
from collections.abc import Sequence
from typing import cast

from markupsafe import Markup

from spieltisch.core.game import Game
from spieltisch.core.i18n import N_, Translator, translator
from spieltisch.core.packs.model import Source
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.pack.schema import PiratesPack
from spieltisch.games.pirates.pack.vocabulary import Abilities, Effect
from spieltisch.games.pirates.scene.cards import glyph_layout, glyphs
from spieltisch.games.pirates.scene.cards.abilities import ability_lines
from spieltisch.games.pirates.scene.cards.effect_text import EffectText
from spieltisch.games.pirates.scene.cards.face_content import CAPTIONS, FaceContent, FaceContentBuilder
from spieltisch.games.pirates.scene.cards.glossary import ICONS, rule_id
from spieltisch.games.pirates.scene.cards.nouns import doubloons, points

PACKAGE = "spieltisch.games.pirates.scene.cards"
ORIGINS = {
    "printed": N_("printed"),
    "reported": N_("reported"),
    "house": N_("house stand-in"),
    "owner": N_("from the owner’s box"),
}
GLYPH_BOXES = {
    "card": (66, 40),
    "location": (84, 28),
    "quest": (84, 44),
    "figurehead": (58, 50),
    "commander": (66, 56),
    "scroll": (60, 40),
    "fort": (28, 28),
    "market": (52, 46),
    "slot": (60, 44),
    "option": (84, 28),
    "hideout": (56, 42),
    "burial": (56, 42),
    "jordan-card": (76, 44),
}
"""By kind of component: the width and height for glyphs on a small face."""


class Faces:
    """Draws and describes the components of a pack. A component is named by its kind and its key."""

    def __init__(self, pack: PiratesPack, language: str) -> None:
        self.translator = translator(PACKAGE, language)
        self.pack = pack
        self._effect_text = EffectText(self.translator, pack)
        # A table asks for the same faces on every move. These caches go with the instance.
        self._content = functools.cache(FaceContentBuilder(self._effect_text).build)
        self._face = functools.cache(self._draw)
        self._text = functools.cache(self._describe)
        self._sentence = functools.cache(self._effect_text.sentence)
        self._effect_icons = functools.cache(self._draw_effects)
        self._compiled_sentences: dict[int, str] = {}

    def defs(self) -> Markup:
        """The hidden symbols that all icons and faces refer to. A page holds them once."""
        return _render_cached(self.translator, "defs.svg")

    def icon(self, name: str, value: int | str | None = None) -> Markup:
        """One of `glossary.ICONS`. Screen readers read it out only if it has a value."""
        return _icon(self.translator, name, value)

    def icons(self, effects: Sequence[Effect]) -> Markup:
        return self._effect_icons(tuple(effects))

    def fitted_icons(self, effects: Sequence[Effect], width: int, height: int) -> Markup:
        """The effects as an element that fills its parent, in rows that suit a box of about this size."""
        return glyph_layout.fitted_signs(
            [glyph_layout.AbilityGlyphs("", glyphs.effect_glyphs(self.pack, effects))],
            width,
            height,
            with_rules=True,
        )

    def sentence(self, effects: Sequence[Effect]) -> str:
        return self._sentence(tuple(effects))

    def compiled_sentence(self, effect: CompiledEffect) -> str:
        """The sentence of an effect of this pack's game, whose index is a far quicker key than its spec."""
        if effect.index not in self._compiled_sentences:
            self._compiled_sentences[effect.index] = self.sentence(effect.spec)
        return self._compiled_sentences[effect.index]

    def jordan_sentence(self, effects: Sequence[Effect]) -> str:
        """A sentence on what the effects of Jordan's cards or ship make him do."""
        return self._effect_text.jordan_sentence(effects)

    def jordan_level(self, level: int) -> str:
        """What Jordan gets at a level of strength, counted from 1."""
        return self._effect_text.jordan_level(self.pack.jordan.levels[level - 1])

    def ability_icons(self, abilities: Abilities) -> Markup:
        return glyph_layout.wrapping_html(
            [line.glyphs for line in ability_lines(self._effect_text, abilities)]
        )

    def ability_sentence(self, abilities: Abilities) -> str:
        return " ".join(line.text for line in ability_lines(self._effect_text, abilities))

    def name(self, kind: str, key: str) -> str:
        return self._content(kind, key).name

    def source(self, kind: str, key: str) -> Source:
        return self._content(kind, key).source

    def text(self, kind: str, key: str) -> str:
        return self._text(kind, key)

    def small(self, kind: str, key: str) -> Markup:
        """The face that the table shows. It scales to fill its parent element."""
        return self._face("small.html", kind, key)

    def large(self, kind: str, key: str) -> Markup:
        """The enlarged face, with the component's full text and its origin."""
        return self._face("large.html", kind, key)

    def entry(self, kind: str, key: str) -> Markup:
        """The component's name, icons, full text and origin, in a few lines for the rules."""
        return self._face("entry.html", kind, key)

    def back(self, kind: str) -> Markup:
        return _render_cached(self.translator, "back.html", kind)

    def _describe(self, kind: str, key: str) -> str:
        content = self._content(kind, key)
        return " ".join([*(line.text for line in content.lines), *self._points_and_cost(content)])

    def _points_and_cost(self, content: FaceContent) -> list[str]:
        _, sentences = self.translator, []
        if content.points and content.frame != "fort":
            amount = points(_, abs(content.points))
            if content.points > 0:
                sentences.append(_("It is worth %(points)s at the end.", points=amount))
            else:
                sentences.append(_("It loses you %(points)s at the end.", points=amount))
        if content.cost is not None:
            sentences.append(
                _("It costs %(price)s.", price=doubloons(_, content.cost))
                if content.cost
                else _("It is free.")
            )
        return sentences

    def _draw_effects(self, effects: tuple[Effect, ...]) -> Markup:
        return (
            glyph_layout.wrapping_html(
                [glyph_layout.AbilityGlyphs("", glyphs.effect_glyphs(self.pack, effects))]
            )
            if effects
            else Markup()
        )

    def _draw(self, template: str, kind: str, key: str) -> Markup:
        _, content = self.translator, self._content(kind, key)
        abilities = [line.glyphs for line in content.lines]
        if not abilities and content.points:
            abilities = [glyph_layout.AbilityGlyphs("end", [glyphs.with_number("points", content.points)])]
        html = _.render(
            template,
            kind=kind,
            rule=rule_id(kind, key),
            content=content,
            caption=_(CAPTIONS[content.frame]),
            origin=_(ORIGINS[content.source]),
            points_and_cost=" ".join(self._points_and_cost(content)),
            glyphs=glyph_layout.fitted_signs(abilities, *GLYPH_BOXES.get(content.frame, GLYPH_BOXES[kind])),
            wrapping_html=glyph_layout.wrapping_html,
            icon=self.icon,
        )
        return Markup("".join(line.strip() for line in html.split("\n")))


@functools.lru_cache(maxsize=32)
def faces_for(game: Game, language: str) -> Faces:
    return Faces(cast(Pirates, game).components, language)


@functools.lru_cache(maxsize=4096)
def _icon(_: Translator, name: str, value: int | str | None) -> Markup:
    label = _(ICONS[name])
    if value is None:
        return glyph_layout.inline_svg((glyphs.Glyph(name),))
    text = str(value).replace("-", "−")
    return glyph_layout.inline_svg(glyphs.with_number(name, text), f"{label}: {text}")


@functools.cache
def _render_cached(_: Translator, template: str, kind: str = "") -> Markup:
    return _.render(template, kind=kind)
