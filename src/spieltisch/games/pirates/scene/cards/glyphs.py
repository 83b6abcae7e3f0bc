"""Effects as rows of signs: icons, numbers and the marks between them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spieltisch.games.pirates.pack.schema import PiratesPack
from spieltisch.games.pirates.pack.vocabulary import COLOURS, Effect, Effects, Power, all_effects


class Sign(NamedTuple):
    """An icon, a text, or an icon with a text on it."""

    icon: str = ""
    text: str = ""


Group = tuple[Sign, ...]
"""Signs that stay on one line."""

CARRIERS = {"doubloons": "doubloons", "points": "points", "die": "die", "explore": "explore-dial"}
"""The icons with room for a number, each with the drawing that carries it."""

ARROW, THEN, OR = Sign("arrow"), Sign("then"), Sign(text="/")
COUNTER_ICONS = {"doubloon": "doubloons"}
INCOMES = {"doubloon-income": "doubloons", "point-income": "points"}
VERB_ICONS = {"cannons": "cannon", "draw_figureheads": "figurehead"}


def numbered(icon: str, value: object) -> Group:
    return (Sign(CARRIERS[icon], str(value)),) if icon in CARRIERS else (Sign(text=str(value)), Sign(icon))


def several(icon: str, num: int) -> Group:
    return (Sign(icon),) if num == 1 and icon not in CARRIERS else numbered(icon, num)


def counter_signs(counter: str, num: int | None = None) -> Group:
    icon = INCOMES.get(counter) or COUNTER_ICONS.get(counter, counter)
    signs = (Sign(icon),) if num is None else numbered(icon, num)
    return (*signs, Sign("income")) if counter in INCOMES else signs


def effect_signs(pack: PiratesPack, effects: Sequence[Effect], inner: bool = False) -> list[Group]:
    groups = []
    for effect in effects:
        own = _effect(pack, effect)
        groups += _bracketed(own) if effect.parts and (inner or len(effects) > 1) else own
    return groups


def power_signs(pack: PiratesPack, power: Power) -> list[Group]:
    gives = effect_signs(pack, power.gives or ())
    if power.raid_option:
        return option_signs(pack, power.raid_option, power.gives or ())
    if power.trade_step:
        return [(Sign(text="−1"), Sign("explore"), ARROW), *gives]
    if power.when:
        short = (Sign("sail"), Sign(text=f"≤{pack.numbers.short_sail}"))
        return [(*(short if power.when == "short-sail" else (Sign(power.when),)), Sign(text=":")), *gives]
    more, less = Sign(text=f"+{power.value}"), Sign(text=f"−{power.value}")
    cheaper, rum = Sign("doubloons", less.text), (Sign("rum"), ARROW)
    signs: dict[str, list[Group]] = {
        "swords": [(more, Sign("sword"))],
        "rerolls": [(more, Sign("reroll"))],
        "exploring": [(more, Sign("explore"))],
        "sailing": [(more, Sign("sail"))],
        "weaker_forts": [(Sign("fort"), less)],
        "ram": [rum, (Sign("fort"), less)],
        "rum_discount": [rum, (Sign("improvement"), cheaper)],
        "lowest_die": [(Sign("lowest-die"), Sign(text=":")), (more, Sign("sword"))],
        "fixed_dice": [(Sign("raid"), Sign(text=":")), (Sign("die", str(power.value)),)],
        "swords_fire": [(Sign("sword"), Sign(text="="), Sign("cannon"))],
        "market_doubloons": [
            (Sign("black-market"), Sign(text=":")),
            (Sign("points"), Sign(text="+"), Sign("doubloons")),
        ],
        "refresh_quests": [(Sign("refresh-quests"),)],
        "any_slot": [(Sign("upgrade"), Sign("unlocked"))],
        "lower_quests": [(Sign("lower-quest"),)],
        "second_explorer": [(Sign("explorer"), Sign(text="+"), Sign("neutral-explorer"))],
        "discount": [(Sign(power.on or "improvement"), cheaper)],
    }
    return signs[power.verb]


def option_signs(pack: PiratesPack, swords: int, gives: Effects) -> list[Group]:
    return [(*numbered("sword", swords), ARROW), *effect_signs(pack, gives)]


def _effect(pack: PiratesPack, effect: Effect) -> list[Group]:
    if branches := effect.either or effect.in_order:
        return joined(
            (effect_signs(pack, part, inner=True) for part in branches), OR if effect.either else THEN
        )
    own = _verb(effect)
    if effect.per:
        every = effect.every if effect.every and effect.every > 1 else None
        scaled = (*own, Sign(text="×"), *counter_signs(effect.per, every))
        return [scaled, (Sign(text=f"≤{effect.max}"),)] if effect.max else [scaled]
    if effect.then:
        return [(*own, ARROW), *effect_signs(pack, effect.then, inner=True)]
    if effect.place_market:
        gives = pack.black_markets[effect.place_market].gives
        if not any(each.place_market for each in all_effects(gives)):
            return [(*own, Sign(text=":")), *effect_signs(pack, gives)]
    return [own]


def _verb(effect: Effect) -> Group:
    verb, value = effect.verb, effect.value
    icon = VERB_ICONS.get(verb, verb.replace("_", "-"))
    match verb:
        case "collect":
            return (Sign("income"), THEN, Sign(value))
        case "treasure" if effect.kind in COLOURS:
            return several(effect.kind, value)
        case "treasure" if effect.kind == "die":
            return several("die-treasure", value)
        case "treasure" if effect.kind == "same" and value > 1:
            return several("largest-hoard", value)
        case "go_back":
            return (Sign(icon), Sign(text=f"{value}+"))
        case "raid":
            return (Sign(icon), Sign(text=f"+{value}")) if value else (Sign(icon),)
        case "attack":
            sign = Sign("gulf-attack" if effect.where == "gulf" else icon)
            return (sign, Sign(text=f"−{value}")) if value else (sign,)
        case "figurehead" | "buy" | "residence":
            return (*numbered("doubloons", value), ARROW, Sign(icon)) if value else (Sign(icon),)
        case "draw_figureheads":
            return (*numbered(icon, value), THEN, Sign(text="1"))
        case "place_market":
            return (Sign("black-market"),)
    return several(icon, int(value))


def joined(runs: Iterable[list[Group]], mark: Sign) -> list[Group]:
    groups: list[Group] = []
    for run in runs:
        if groups:
            groups[-1] += (mark,)
        groups += run
    return groups


def _bracketed(groups: list[Group]) -> list[Group]:
    groups = [(Sign(text="("), *groups[0]), *groups[1:]]
    return [*groups[:-1], (*groups[-1], Sign(text=")"))]
