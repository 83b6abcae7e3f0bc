"""Translates effects and powers into glyphs: the icons, numbers and punctuation printed on a component."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spieltisch.games.pirates.pack.schema import PiratesPack
from spieltisch.games.pirates.pack.vocabulary import COLOURS, Effect, Effects, Power, all_effects


class Glyph(NamedTuple):
    """An icon, a text, or an icon with a text on it."""

    icon: str = ""
    text: str = ""


GlyphGroup = tuple[Glyph, ...]
"""Glyphs between which a line is never broken."""

ICONS_WITH_NUMBER = {"doubloons": "doubloons", "points": "points", "die": "die", "explore": "explore-dial"}
"""The icons on which a number can be printed, each with the symbol to use in that case."""

ARROW, THEN, OR = Glyph("arrow"), Glyph("then"), Glyph(text="/")
COUNTER_ICONS = {"doubloon": "doubloons"}
INCOMES = {"doubloon-income": "doubloons", "point-income": "points"}
VERB_ICONS = {"cannons": "cannon", "draw_figureheads": "figurehead"}


def with_number(icon: str, value: object) -> GlyphGroup:
    """The icon with the value printed on it, or before it if it has no room."""
    return (
        (Glyph(ICONS_WITH_NUMBER[icon], str(value)),)
        if icon in ICONS_WITH_NUMBER
        else (Glyph(text=str(value)), Glyph(icon))
    )


def with_count(icon: str, num: int) -> GlyphGroup:
    """Like `with_number`, but a count of 1 is left out where it would stand before the icon."""
    return (Glyph(icon),) if num == 1 and icon not in ICONS_WITH_NUMBER else with_number(icon, num)


def counter_glyphs(counter: str, num: int | None = None) -> GlyphGroup:
    icon = INCOMES.get(counter) or COUNTER_ICONS.get(counter, counter)
    glyphs = (Glyph(icon),) if num is None else with_number(icon, num)
    return (*glyphs, Glyph("income")) if counter in INCOMES else glyphs


def effect_glyphs(pack: PiratesPack, effects: Sequence[Effect], inner: bool = False) -> list[GlyphGroup]:
    """An effect that has parts is put in brackets if it has neighbours or is `inner` to another."""
    groups = []
    for effect in effects:
        own = _effect(pack, effect)
        groups += _in_brackets(own) if effect.parts and (inner or len(effects) > 1) else own
    return groups


def power_glyphs(pack: PiratesPack, power: Power) -> list[GlyphGroup]:
    gives = effect_glyphs(pack, power.gives or ())
    if power.raid_option:
        return option_glyphs(pack, power.raid_option, power.gives or ())
    if power.trade_step:
        return [(Glyph(text="−1"), Glyph("explore"), ARROW), *gives]
    if power.when:
        short = (Glyph("sail"), Glyph(text=f"≤{pack.numbers.short_sail}"))
        return [(*(short if power.when == "short-sail" else (Glyph(power.when),)), Glyph(text=":")), *gives]
    more, less = Glyph(text=f"+{power.value}"), Glyph(text=f"−{power.value}")
    cheaper, rum = Glyph("doubloons", less.text), (Glyph("rum"), ARROW)
    glyphs: dict[str, list[GlyphGroup]] = {
        "swords": [(more, Glyph("sword"))],
        "rerolls": [(more, Glyph("reroll"))],
        "exploring": [(more, Glyph("explore"))],
        "sailing": [(more, Glyph("sail"))],
        "weaker_forts": [(Glyph("fort"), less)],
        "ram": [rum, (Glyph("fort"), less)],
        "rum_discount": [rum, (Glyph("improvement"), cheaper)],
        "lowest_die": [(Glyph("lowest-die"), Glyph(text=":")), (more, Glyph("sword"))],
        "fixed_dice": [(Glyph("raid"), Glyph(text=":")), (Glyph("die", str(power.value)),)],
        "swords_fire": [(Glyph("sword"), Glyph(text="="), Glyph("cannon"))],
        "market_doubloons": [
            (Glyph("black-market"), Glyph(text=":")),
            (Glyph("points"), Glyph(text="+"), Glyph("doubloons")),
        ],
        "refresh_quests": [(Glyph("refresh-quests"),)],
        "any_slot": [(Glyph("upgrade"), Glyph("unlocked"))],
        "lower_quests": [(Glyph("lower-quest"),)],
        "second_explorer": [(Glyph("explorer"), Glyph(text="+"), Glyph("neutral-explorer"))],
        "discount": [(Glyph(power.on or "improvement"), cheaper)],
    }
    return glyphs[power.verb]


def option_glyphs(pack: PiratesPack, swords: int, gives: Effects) -> list[GlyphGroup]:
    return [(*with_number("sword", swords), ARROW), *effect_glyphs(pack, gives)]


def _effect(pack: PiratesPack, effect: Effect) -> list[GlyphGroup]:
    if branches := effect.either or effect.in_order:
        return join_groups(
            (effect_glyphs(pack, part, inner=True) for part in branches), OR if effect.either else THEN
        )
    own = _verb(effect)
    if effect.per:
        every = effect.every if effect.every and effect.every > 1 else None
        scaled = (*own, Glyph(text="×"), *counter_glyphs(effect.per, every))
        return [scaled, (Glyph(text=f"≤{effect.max}"),)] if effect.max else [scaled]
    if effect.then:
        return [(*own, ARROW), *effect_glyphs(pack, effect.then, inner=True)]
    if effect.place_market:
        gives = pack.black_markets[effect.place_market].gives
        if not any(each.place_market for each in all_effects(gives)):
            return [(*own, Glyph(text=":")), *effect_glyphs(pack, gives)]
    return [own]


def _verb(effect: Effect) -> GlyphGroup:
    verb, value = effect.verb, effect.value
    icon = VERB_ICONS.get(verb, verb.replace("_", "-"))
    match verb:
        case "collect":
            return (Glyph("income"), THEN, Glyph(value))
        case "treasure" if effect.kind in COLOURS:
            return with_count(effect.kind, value)
        case "treasure" if effect.kind == "die":
            return with_count("die-treasure", value)
        case "treasure" if effect.kind == "same" and value > 1:
            return with_count("largest-hoard", value)
        case "go_back":
            return (Glyph(icon), Glyph(text=f"{value}+"))
        case "raid":
            return (Glyph(icon), Glyph(text=f"+{value}")) if value else (Glyph(icon),)
        case "attack":
            glyph = Glyph("gulf-attack" if effect.where == "gulf" else icon)
            return (glyph, Glyph(text=f"−{value}")) if value else (glyph,)
        case "figurehead" | "buy" | "residence":
            return (*with_number("doubloons", value), ARROW, Glyph(icon)) if value else (Glyph(icon),)
        case "draw_figureheads":
            return (*with_number(icon, value), THEN, Glyph(text="1"))
        case "place_market":
            return (Glyph("black-market"),)
    return with_count(icon, int(value))


def join_groups(parts: Iterable[list[GlyphGroup]], mark: Glyph) -> list[GlyphGroup]:
    groups: list[GlyphGroup] = []
    for part in parts:
        if groups:
            groups[-1] += (mark,)
        groups += part
    return groups


def _in_brackets(groups: list[GlyphGroup]) -> list[GlyphGroup]:
    groups = [(Glyph(text="("), *groups[0]), *groups[1:]]
    return [*groups[:-1], (*groups[-1], Glyph(text=")"))]
