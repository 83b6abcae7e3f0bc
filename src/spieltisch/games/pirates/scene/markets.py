"""The quests and figureheads on offer."""

from markupsafe import Markup

from spieltisch.core.i18n import N_
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.cards import Faces
from spieltisch.games.pirates.scene.pieces import PieceRenderer, printed

LEGEND = {
    "mark-lasting": N_("Lasts all game"),
    "mark-income": N_("After each round"),
    "mark-end": N_("At the end"),
    "upgrade": N_("Ship upgrade"),
    "raid": N_("Raid"),
    "explore": N_("Explore"),
    "bury": N_("Bury a treasure"),
    "black-market": N_("Black market"),
}


def legend(faces: Faces) -> list[tuple[Markup, str]]:
    """The most common icons, each with its meaning."""
    return [(faces.icon(name), faces.translator(meaning)) for name, meaning in LEGEND.items()]


def quests(renderer: PieceRenderer) -> list[Markup]:
    context = renderer.context
    return [
        renderer.component("quest", key, tip=tips.quest_status(context, key, context.me)[2])
        for key in context.view["quest_market"]
    ]


def quest_deck(renderer: PieceRenderer) -> Markup:
    _, left = renderer.context.translator, renderer.context.view["quest_deck"]
    face = printed(renderer.context.faces.back("quest"))
    return renderer.piece("deck", "quests", face, _("Quest deck"), terms.cards_left(_, left), badge=str(left))


def figureheads(renderer: PieceRenderer) -> list[Markup]:
    return [renderer.component("figurehead", key) for key in renderer.context.view["figurehead_market"]]
