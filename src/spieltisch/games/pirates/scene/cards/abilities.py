"""What a component does, line by line, in signs and in words."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.games.pirates.pack.schema import Spot
from spieltisch.games.pirates.pack.vocabulary import Abilities, Effect
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.cards.effect_text import Phrases, are_goods
from spieltisch.games.pirates.scene.cards.glyph_layout import Run, Timing
from spieltisch.games.pirates.scene.cards.glyphs import Group, Sign, effect_signs, joined, power_signs
from spieltisch.games.pirates.scene.cards.power_text import power_sentence


class Line(NamedTuple):
    text: str
    groups: Sequence[Group] = ()
    timing: Timing = ""

    @property
    def run(self) -> Run:
        return Run(self.timing, self.groups)


def effect_line(phrases: Phrases, effects: Sequence[Effect]) -> Line:
    return Line(phrases.sentence(effects), effect_signs(phrases.pack, effects))


def ability_lines(phrases: Phrases, abilities: Abilities) -> list[Line]:
    _, pack = phrases.words, phrases.pack
    lines = []
    if abilities.now:
        text = _("At once: %(effects)s", effects=phrases.sentence(abilities.now))
        lines.append(Line(text, effect_signs(pack, abilities.now), "now"))
    lines += [
        Line(power_sentence(phrases, power), power_signs(pack, power), "lasting")
        for power in abilities.lasting
    ]
    if abilities.income:
        text = _("Income: %(goods)s.", goods=phrases.goods(abilities.income))
        lines.append(Line(text, effect_signs(pack, abilities.income), "income"))
    if abilities.end:
        text = _("Final scoring: %(goods)s.", goods=phrases.goods(abilities.end))
        lines.append(Line(text, effect_signs(pack, abilities.end), "end"))
    return lines


def space_lines(phrases: Phrases, key: str) -> list[Line]:
    """The hideout and burial spaces that a component brings."""
    _, pack = phrases.words, phrases.pack
    lines = []
    if spots := [spot for spot in pack.hideout.values() if spot.needs == key]:
        text = _.ngettext(
            "You have another bonus space for a new treasure: %(rewards)s.",
            "You have %(num)d more bonus spaces for new treasures: %(rewards)s.",
            len(spots),
            rewards=_rewards(phrases, spots),
        )
        lines.append(Line(text, _space_signs(phrases, "treasure", spots), "lasting"))
    if spots := [spot for spot in pack.burial.values() if spot.needs == key]:
        text = _.ngettext(
            "You have another burial space: %(rewards)s.",
            "You have %(num)d more burial spaces: %(rewards)s.",
            len(spots),
            rewards=_rewards(phrases, spots),
        )
        lines.append(Line(text, _space_signs(phrases, "bury", spots), "lasting"))
    brought = [spot for spot in (*pack.hideout.values(), *pack.burial.values()) if spot.needs == key]
    if any(spot.source == "house" for spot in brought):
        lines.append(Line(_("The rewards of these spaces are house stand-ins.")))
    return lines


def _rewards(phrases: Phrases, spots: list[Spot]) -> str:
    """Spaces of one row are named in the order in which they are filled."""
    _ = phrases.words
    rows: dict[str | int, list[Spot]] = {}
    for at, spot in enumerate(spots):
        rows.setdefault(spot.row or at, []).append(spot)

    def reward(spot: Spot) -> str:
        if not spot.gives:
            return _("no reward")
        text = phrases.goods(spot.gives) if are_goods(spot.gives) else phrases.clause(spot.gives, inner=True)
        if spot.kind == "any":
            return text
        return _("%(reward)s for %(treasure)s", reward=text, treasure=nouns.counted(_, spot.kind, 1))

    return "; ".join(_(", then ").join(map(reward, row)) for row in rows.values())


def _space_signs(phrases: Phrases, icon: str, spots: list[Spot]) -> list[Group]:
    rewards = [effect_signs(phrases.pack, spot.gives, inner=True) for spot in spots if spot.gives]
    if all(len(reward) == 1 for reward in rewards):
        return [(Sign(icon), Sign(text=":")), *(reward[0] for reward in rewards)]
    return [(Sign(icon), Sign(text=":")), *joined(rewards, Sign(text="/"))]
