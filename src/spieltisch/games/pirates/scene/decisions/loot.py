"""The shortcuts beside a raid's die: each picks the die and buys raid options with its swords."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from markupsafe import Markup

from spieltisch.games.pirates.pack.content import PricedReward as RaidOption
from spieltisch.games.pirates.pack.fixed_gains import is_fixed_gain
from spieltisch.games.pirates.pack.vocabulary import Effect, all_effects
from spieltisch.games.pirates.scene.cards import Faces, nouns
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.targets import Shortcut

# What the tray has room for beside one die.
MOST_COMBINATIONS = 3
MOST_OPTIONS = 6

Purchase = tuple[RaidOption, ...]
"""Raid options in the order in which they are bought."""


def priced_picture(faces: Faces, swords: int, gains: Sequence[Effect]) -> Markup:
    return faces.icon("sword", swords) + Markup('<i class="pi-for"></i>') + faces.icons(gains)


def loot_shortcuts(
    context: DrawContext, unused: Sequence[RaidOption], colour: str, swords: int
) -> tuple[Shortcut, ...]:
    """The shortcuts of the die that gives so many swords, with the dearest option first."""
    _, shortcuts = context.translator, []
    purchases = _purchases([option for option in unused if option.price <= swords], swords)
    for purchase in sorted(purchases, key=_prices, reverse=True):
        price, gains = sum(_prices(purchase)), _gains(purchase, colour)
        words = _(
            "Pick this die, and spend %(swords)s: %(gains)s",
            swords=nouns.swords(_, price),
            gains=context.faces.sentence(gains),
        )
        picture = priced_picture(context.faces, price, gains)
        if any(option.price <= swords - price for option in unused if option not in purchase):
            words += " " + _("The swords left can buy more.")
            picture += Markup("…" if len(purchases) <= MOST_COMBINATIONS else "")
        moves = (f"die {colour}", *(f"spend {option.key}" for option in purchase))
        shortcuts.append(Shortcut(picture, words, moves))
    return tuple(shortcuts)


def _purchases(options: Sequence[RaidOption], swords: int) -> list[Purchase]:
    """The ways to spend the swords until no further option fits. Each option alone, if those are too many.

    Fixed gains come first. A way stops after any other option, since that may lead to a decision.
    """
    if len(options) > MOST_OPTIONS:
        return []
    found = list[Purchase]()
    for size in range(1, len(options) + 1):
        for chosen in combinations(options, size):
            left = swords - sum(option.price for option in chosen)
            if left >= 0 and all(option.price > left for option in options if option not in chosen):
                fixed = tuple(option for option in chosen if is_fixed_gain(option.gives))
                ways = [(*fixed, option) for option in chosen if option not in fixed]
                found += [way for way in ways or [fixed] if way not in found]
    return found if len(found) <= MOST_COMBINATIONS else [(option,) for option in options]


def _prices(purchase: Purchase) -> list[int]:
    return sorted((option.price for option in purchase), reverse=True)


def _gains(purchase: Purchase, colour: str) -> list[Effect]:
    """What the options give, with the die's own kind of treasure, and with the fixed gains added up."""
    gains, fixed = list[Effect](), list[Effect]()
    for option in purchase:
        (fixed if is_fixed_gain(option.gives) else gains).extend(option.gives.spec)
    gains = [gain.model_copy(update={"kind": colour}) if gain.kind == "die" else gain for gain in gains]
    points = sum(effect.points or 0 for effect in all_effects(fixed))
    doubloons = sum(effect.doubloons or 0 for effect in all_effects(fixed))
    return [*gains, *_fixed_gains(points, doubloons)]


@lru_cache(maxsize=256)
def _fixed_gains(points: int, doubloons: int) -> tuple[Effect, ...]:
    """They are not validated, since a sum may exceed what one effect of a pack may give."""
    gains = Effect.model_construct(points=points), Effect.model_construct(doubloons=doubloons)
    return tuple(gain for gain in gains if gain.value)
