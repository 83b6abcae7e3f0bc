"""The game on the start page, the set-up page and the rules page."""

import functools

from markupsafe import Markup

from spieltisch.core.game import Game
from spieltisch.core.i18n import translator
from spieltisch.core.registry import box_named
from spieltisch.core.scene import Choice, Cover, Preset, Requirement, Setting
from spieltisch.games.topoum.pack.schema import CATEGORIES, makes_a_deck
from spieltisch.games.topoum.scene.cards.faces import PACKAGE as CARDS_PACKAGE
from spieltisch.games.topoum.scene.cards.faces import Faces, faces_of
from spieltisch.games.topoum.scene.examples import EXAMPLES


@functools.cache
def cover(language: str) -> Cover:
    # The picture is drawn with the macros of the cards' art.
    _ = translator(__package__, language, CARDS_PACKAGE)
    return Cover(
        picture=_.render("cover.svg"),
        blurb=_(
            "The moles are at war over the meadow. Dig bases, play cunning cards and keep your moles in "
            "sight of each other until peace breaks out."
        ),
        stand_ins=_(
            "The expansion follows its printed leaflet, but the base game is a reconstruction from "
            "reviews, and its 22 card types are our own stand-ins."
        ),
    )


def settings(language: str) -> tuple[Setting, ...]:
    return settings_for(box_named("topoum").load({}), language)


@functools.lru_cache(16)
def settings_for(game: Game, language: str) -> tuple[Setting, ...]:
    _ = translator(__package__, language)
    lines = (
        Choice(
            "moved",
            _("Lines that moved"),
            _("A line scores if one of its moles was placed or moved this turn."),
        ),
        Choice("all", _("All lines"), _("Your lines score in each of your turns, even if they stand still.")),
    )
    cards = faces_of(game, language)
    types = cards.pack.types
    base = [key for key, card in types.items() if not card.expansion]
    optional = len(base) < len(types) and makes_a_deck(base, cards.pack)
    expansion = Setting(
        "expansion",
        _("Play with the expansion"),
        "flag",
        text=_("Its card types can be drawn or chosen for the deck."),
    )
    return (
        *([expansion] if optional else []),
        Setting(
            "farmer",
            _("Farmer: The One Who Brings the Cold"),
            "flag",
            text=_("Four ice tokens make moles slide. Any card can move one instead of its own effect."),
        ),
        Setting(
            "truce",
            _("Event: Christmas Truce"),
            "flag",
            text=_("When it is drawn, moles in reserve and prisoners score."),
        ),
        Setting("lines", _("Which sight lines score"), "one", lines),
        Setting(
            "ends", _("Count the ends of a line"), "flag", text=_("The two tiles under the moles score too.")
        ),
        Setting(
            "turn_back",
            _("Neutral tiles turn back"),
            "flag",
            text=_("A mole that turns a neutral tile makes it a base again, for the player who laid it."),
        ),
        # It comes last, as its gallery is long.
        _deck_setting(cards),
    )


def rules(language: str) -> Markup:
    return rules_for(box_named("topoum").load({}), language)


@functools.lru_cache(16)
def rules_for(game: Game, language: str) -> Markup:
    cards = faces_of(game, language)
    return translator(__package__, language).render(
        "rules.html",
        turn_back=game.options.get("turn_back"),
        faces=cards,
        pack=cards.pack,
        categories=CATEGORIES,
        examples=EXAMPLES,
    )


def _deck_setting(cards: Faces) -> Setting:
    _, pack = cards.translator, cards.pack
    keys = sorted(pack.types, key=lambda key: CATEGORIES.index(pack.types[key].category))
    expansion = Requirement("expansion", _("Only with the expansion."))
    sample = Markup('<span class="tf-sample">{}{}</span>')
    return Setting(
        "deck",
        _("The deck"),
        "some",
        tuple(
            Choice(
                key,
                cards.title(key),
                f"{cards.category_name(pack.types[key].category)}: {cards.text(key)}",
                sample.format("" if at else cards.defs(), cards.card(key)),
                needs=expansion if pack.types[key].expansion else None,
                badge=_("Expansion") if pack.types[key].expansion else "",
            )
            for at, key in enumerate(keys)
        ),
        count=pack.numbers.types,
        text=_(
            "Have it drawn, take a ready-made deck, or pick %(count)d types with at least one of each "
            "category: combat (red), movement (blue), territory (green) and special (violet).",
            count=pack.numbers.types,
        ),
        presets=tuple(
            Preset(preset.name.said_in(_.language), preset.types) for preset in pack.presets.values()
        ),
    )
