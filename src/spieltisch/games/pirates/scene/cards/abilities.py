"""What a component does, line by line, in glyphs and in words."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.games.pirates.pack.schema import Spot
from spieltisch.games.pirates.pack.vocabulary import Abilities, Effect
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.cards.effect_text import EffectText, are_goods
from spieltisch.games.pirates.scene.cards.glyph_layout import AbilityGlyphs, Timing
from spieltisch.games.pirates.scene.cards.glyphs import (
    Glyph,
    GlyphGroup,
    effect_glyphs,
    join_groups,
    power_glyphs,
)
from spieltisch.games.pirates.scene.cards.power_text import power_sentence


class AbilityLine(NamedTuple):
    text: str
    groups: Sequence[GlyphGroup] = ()
    timing: Timing = ""

    @property
    def glyphs(self) -> AbilityGlyphs:
        return AbilityGlyphs(self.timing, self.groups)


def effect_line(effect_text: EffectText, effects: Sequence[Effect]) -> AbilityLine:
    return AbilityLine(effect_text.sentence(effects), effect_glyphs(effect_text.pack, effects))


def ability_lines(effect_text: EffectText, abilities: Abilities) -> list[AbilityLine]:
    _, pack = effect_text.translator, effect_text.pack
    lines = []
    if abilities.now:
        text = _("At once: %(effects)s", effects=effect_text.sentence(abilities.now))
        lines.append(AbilityLine(text, effect_glyphs(pack, abilities.now), "now"))
    lines += [
        AbilityLine(power_sentence(effect_text, power), power_glyphs(pack, power), "lasting")
        for power in abilities.lasting
    ]
    if abilities.income:
        text = _("Income: %(goods)s.", goods=effect_text.goods(abilities.income))
        lines.append(AbilityLine(text, effect_glyphs(pack, abilities.income), "income"))
    if abilities.end:
        text = _("Final scoring: %(goods)s.", goods=effect_text.goods(abilities.end))
        lines.append(AbilityLine(text, effect_glyphs(pack, abilities.end), "end"))
    return lines


def space_lines(effect_text: EffectText, key: str) -> list[AbilityLine]:
    """Lines about the hideout and burial spaces that the component with this key adds."""
    _, pack = effect_text.translator, effect_text.pack
    lines = []
    if spots := [spot for spot in pack.hideout.values() if spot.needs == key]:
        text = _.ngettext(
            "You have another bonus space for a new treasure: %(rewards)s.",
            "You have %(num)d more bonus spaces for new treasures: %(rewards)s.",
            len(spots),
            rewards=_rewards(effect_text, spots),
        )
        lines.append(AbilityLine(text, _space_glyphs(effect_text, "treasure", spots), "lasting"))
    if spots := [spot for spot in pack.burial.values() if spot.needs == key]:
        text = _.ngettext(
            "You have another burial space: %(rewards)s.",
            "You have %(num)d more burial spaces: %(rewards)s.",
            len(spots),
            rewards=_rewards(effect_text, spots),
        )
        lines.append(AbilityLine(text, _space_glyphs(effect_text, "bury", spots), "lasting"))
    brought = [spot for spot in (*pack.hideout.values(), *pack.burial.values()) if spot.needs == key]
    if any(spot.source == "house" for spot in brought):
        lines.append(AbilityLine(_("The rewards of these spaces are house stand-ins.")))
    return lines


def _rewards(effect_text: EffectText, spots: list[Spot]) -> str:
    """The spaces' rewards as a list. Those of one row are in the order in which the row is filled."""
    _ = effect_text.translator
    rows: dict[str | int, list[Spot]] = {}
    for index, spot in enumerate(spots):
        rows.setdefault(spot.row or index, []).append(spot)

    def reward(spot: Spot) -> str:
        if not spot.gives:
            return _("no reward")
        text = (
            effect_text.goods(spot.gives)
            if are_goods(spot.gives)
            else effect_text.clause(spot.gives, inner=True)
        )
        if spot.kind == "any":
            return text
        return _("%(reward)s for %(treasure)s", reward=text, treasure=nouns.counted(_, spot.kind, 1))

    return "; ".join(_(", then ").join(map(reward, row)) for row in rows.values())


def _space_glyphs(effect_text: EffectText, icon: str, spots: list[Spot]) -> list[GlyphGroup]:
    rewards = [effect_glyphs(effect_text.pack, spot.gives, inner=True) for spot in spots if spot.gives]
    if all(len(reward) == 1 for reward in rewards):
        return [(Glyph(icon), Glyph(text=":")), *(reward[0] for reward in rewards)]
    return [(Glyph(icon), Glyph(text=":")), *join_groups(rewards, Glyph(text="/"))]
