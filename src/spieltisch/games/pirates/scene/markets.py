"""The quests and figureheads on offer."""

from markupsafe import Markup

from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.pieces import PieceRenderer


def quests(renderer: PieceRenderer) -> list[Markup]:
    context = renderer.context
    return [
        renderer.component("quest", key, tip=tips.quest_status(context, key, context.me)[2])
        for key in context.view["quest_market"]
    ]


def quest_deck(renderer: PieceRenderer) -> Markup:
    _, left = renderer.context.translator, renderer.context.view["quest_deck"]
    face = Markup('<span class="pi-print">{}</span>').format(renderer.context.faces.back("quest"))
    return renderer.piece("deck", "quests", face, _("Quest deck"), terms.cards_left(_, left), badge=str(left))


def figureheads(renderer: PieceRenderer) -> list[Markup]:
    return [renderer.component("figurehead", key) for key in renderer.context.view["figurehead_market"]]
