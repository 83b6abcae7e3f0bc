"""The game on the start page, the set-up page and the rules page."""

import functools
from typing import cast

from markupsafe import Markup

from spieltisch.core.game import Game
from spieltisch.core.i18n import translator
from spieltisch.core.scene import Choice, Cover, Requirement, Setting
from spieltisch.games.pirates import BOX
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.schema import hardest_level
from spieltisch.games.pirates.scene import cards
from spieltisch.games.pirates.scene.cards import Faces, glossary
from spieltisch.games.pirates.scene.rule_entries import SECTIONS, component_chapters

PACKAGE = "spieltisch.games.pirates.scene"


@functools.cache
def cover(language: str) -> Cover:
    _ = translator(PACKAGE, language, cards.PACKAGE)
    return Cover(
        picture=_.render("cover.svg"),
        blurb=_(
            "Sail the Caribbean three times over. Hire a crew, raid for treasure, storm forts "
            "and explore the jungle, then retire as the most famous pirate of all."
        ),
        stand_ins=_(
            "Most cards and boards are stand-ins of our own design, "
            "as the published ones were not available to us."
        ),
    )


def settings(language: str) -> tuple[Setting, ...]:
    return settings_for(BOX.load({}), language)


def settings_for(game: Game, language: str) -> tuple[Setting, ...]:
    _, pack = translator(PACKAGE, language), cast(Pirates, game).components
    # Each player takes two commander boards.
    commanded = range(1, min(len(pack.commanders) // 2, BOX.players[-1]) + 1)
    jordans_cards = pack.jordan.cards.values()
    base = hardest_level([card for card in jordans_cards if not card.expansion])
    hardest = max(base, hardest_level(jordans_cards) if commanded else 0)
    commanders = Requirement("commanders", _("Only with Commanders."))
    levels = tuple(
        Choice(
            level,
            _.ngettext("%(num)d hard card", "%(num)d hard cards", level),
            _("The gentlest.") if level == 0 else "",
            needs=commanders if level > base else None,
        )
        for level in range(hardest + 1)
    )
    forts = (
        Choice(
            "card",
            _("By card"),
            _("He looks for a fort only when his card shows one, as the two new solo cards do."),
        ),
        Choice(
            "always",
            _("Always"),
            _("He sails to any fort within reach, and then reveals no card. This is much harder."),
        ),
    )
    sides = (
        Choice("drawn", _("Drawn at random")),
        *(
            Choice(near + far, _("Gulf %(near)s, Maracaibo %(far)s", near=near, far=far))
            for near in "AB"
            for far in "AB"
        ),
    )
    return (
        Setting(
            "commanders",
            _("Play with Commanders"),
            "flag",
            text=_("The expansion adds commanders, forts, cannons and rum. Without it the game is simpler."),
            players=commanded,
        ),
        Setting(
            "auction",
            _("Auction the commanders"),
            "flag",
            text=_("Pay to keep your boards, or to take a rival’s."),
            players=commanded[1:],
            needs=commanders,
        ),
        Setting(
            "track_sides",
            _("Sides of the explorer track"),
            "one",
            sides,
            text=_("Each half of the track has two sides, which also change its harbour."),
            players=commanded,
            needs=commanders,
        ),
        Setting(
            "difficulty",
            _("Jordan’s difficulty"),
            "one",
            levels,
            text=_("How many of Jordan’s cards are swapped for harder ones."),
            players=range(1, 2),
        ),
        Setting(
            "jordan_forts",
            _("Jordan and the forts"),
            "one",
            forts,
            text=_("The rulebook can be read either way."),
            players=commanded[:1],
            preselected="card",
            needs=commanders,
        ),
    )


def rules(language: str) -> Markup:
    return rules_for(BOX.load({}), language)


@functools.lru_cache(16)
def rules_for(game: Game, language: str) -> Markup:
    pack, revision = cast(Pirates, game).components, cast(Pirates, game).content.revision
    faces = Faces(pack, language)
    return translator(PACKAGE, language).render(
        "rules.html",
        faces=faces,
        pack=pack,
        revision=revision,
        glossary=glossary,
        rule_id=glossary.rule_id,
        sections=SECTIONS,
        chapters=component_chapters(pack),
    )
