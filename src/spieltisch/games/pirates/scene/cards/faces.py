"""All that the table asks about the components of one game, in one language."""

import functools
from collections.abc import Sequence
from typing import cast

from markupsafe import Markup

from spieltisch.core.game import Game
from spieltisch.core.i18n import N_, Translator, translator
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.schema import PiratesPack
from spieltisch.games.pirates.pack.vocabulary import Abilities, Effect
from spieltisch.games.pirates.scene.cards import glyph_layout, glyphs
from spieltisch.games.pirates.scene.cards.abilities import ability_lines
from spieltisch.games.pirates.scene.cards.effect_text import Phrases
from spieltisch.games.pirates.scene.cards.face_content import CAPTIONS, Piece, Pieces
from spieltisch.games.pirates.scene.cards.glossary import ICONS
from spieltisch.games.pirates.scene.cards.nouns import doubloons, points

PACKAGE = "spieltisch.games.pirates.scene.cards"
ORIGINS = {
    "printed": N_("printed"),
    "reported": N_("reported"),
    "house": N_("house stand-in"),
    "owner": N_("from the owner’s box"),
}
BOXES = {
    "card": (78, 40, 0.9),
    "quest": (76, 40, 0.8),
    "figurehead": (50, 46, 0.9),
    "commander": (66, 46, 0.9),
    "scroll": (46, 32, 0.9),
    "fort": (28, 28, 1),
    "market": (29, 27, 0.9),
    "slot": (35, 29, 1),
    "option": (84, 28, 0.95),
    "hideout": (34, 26, 0.9),
    "burial": (34, 26, 0.9),
    "jordan-card": (76, 40, 0.9),
}
"""By kind, the room for signs on a small face at its usual size, and their largest scale."""


class Faces:
    def __init__(self, pack: PiratesPack, language: str) -> None:
        self.words = translator(PACKAGE, language)
        self._pack = pack
        self._phrases = Phrases(self.words, pack)
        # A table asks for the same faces on every move. These caches go with the instance.
        self._piece = functools.cache(Pieces(self._phrases).piece)
        self._face = functools.cache(self._draw)
        self._sentence = functools.cache(self._phrases.sentence)
        self._effect_icons = functools.cache(self._draw_effects)

    def defs(self) -> Markup:
        """The hidden symbols that all icons and faces refer to. A page holds them once."""
        return _fixed(self.words, "defs.svg")

    def icon(self, name: str, value: int | str | None = None) -> Markup:
        """One of `glossary.ICONS`. With a value it is read out; without one it is decoration."""
        return _icon(self.words, name, value)

    def icons(self, effects: Sequence[Effect]) -> Markup:
        return self._effect_icons(tuple(effects))

    def fitted_icons(self, effects: Sequence[Effect], width: int, height: int) -> Markup:
        """One SVG that fills its parent, in the rows that suit a box of about so many pixels."""
        return glyph_layout.fitted(
            [glyph_layout.Run("", glyphs.effect_signs(self._pack, effects))], width, height
        )

    def sentence(self, effects: Sequence[Effect]) -> str:
        return self._sentence(tuple(effects))

    def jordan_sentence(self, effects: Sequence[Effect]) -> str:
        """For the effects of Jordan's cards and ship, which he does in his own way."""
        return self._phrases.jordans(effects)

    def jordan_level(self, level: int) -> str:
        """What Jordan gets at a level of strength, counted from 1."""
        return self._phrases.jordans_level(self._pack.jordan.levels[level - 1])

    def ability_icons(self, abilities: Abilities) -> Markup:
        return glyph_layout.flowing([line.run for line in ability_lines(self._phrases, abilities)])

    def ability_sentence(self, abilities: Abilities) -> str:
        return " ".join(line.text for line in ability_lines(self._phrases, abilities))

    def name(self, kind: str, key: str) -> str:
        return self._piece(kind, key).name

    def text(self, kind: str, key: str) -> str:
        piece = self._piece(kind, key)
        return " ".join([*(line.text for line in piece.lines), *self._worth(piece)])

    def small(self, kind: str, key: str) -> Markup:
        """It fills the box that its parent gives it."""
        return self._face("small.html", kind, key)

    def large(self, kind: str, key: str) -> Markup:
        return self._face("large.html", kind, key)

    def back(self, kind: str) -> Markup:
        return _fixed(self.words, "back.html", kind)

    def _worth(self, piece: Piece) -> list[str]:
        _, worth = self.words, []
        if piece.points and piece.frame != "fort":
            amount = points(_, abs(piece.points))
            if piece.points > 0:
                worth.append(_("It is worth %(points)s at the end.", points=amount))
            else:
                worth.append(_("It loses you %(points)s at the end.", points=amount))
        if piece.cost is not None:
            worth.append(
                _("It costs %(price)s.", price=doubloons(_, piece.cost)) if piece.cost else _("It is free.")
            )
        return worth

    def _draw_effects(self, effects: tuple[Effect, ...]) -> Markup:
        return (
            glyph_layout.flowing([glyph_layout.Run("", glyphs.effect_signs(self._pack, effects))])
            if effects
            else Markup()
        )

    def _draw(self, template: str, kind: str, key: str) -> Markup:
        _, piece = self.words, self._piece(kind, key)
        runs = [line.run for line in piece.lines]
        if not runs and piece.points:
            runs = [glyph_layout.Run("end", [glyphs.numbered("points", piece.points)])]
        html = _.render(
            template,
            kind=kind,
            piece=piece,
            caption=_(CAPTIONS[piece.frame]),
            origin=_(ORIGINS[piece.source]),
            worth=" ".join(self._worth(piece)),
            longest_word=max(map(len, piece.name.replace("-", " ").split()), default=0),
            signs=glyph_layout.fitted(runs, *BOXES[kind]),
            flowing=glyph_layout.flowing,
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
        return glyph_layout.inline((glyphs.Sign(name),))
    text = str(value).replace("-", "−")
    return glyph_layout.inline(glyphs.numbered(name, text), f"{label}: {text}")


@functools.cache
def _fixed(_: Translator, template: str, kind: str = "") -> Markup:
    return _.render(template, kind=kind)
