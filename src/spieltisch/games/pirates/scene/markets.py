"""The quests and figureheads on offer."""

from markupsafe import Markup

from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.pieces import Pieces


def quests(make: Pieces) -> list[Markup]:
    at = make.at
    return [
        make.component("quest", key, tip=tips.quest_standing(at, key, at.me)[2])
        for key in at.view["quest_market"]
    ]


def quest_deck(make: Pieces) -> Markup:
    _, left = make.at.words, make.at.view["quest_deck"]
    face = Markup('<span class="pi-print">{}</span>').format(make.at.faces.back("quest"))
    return make.piece("deck", "quests", face, _("Quest deck"), terms.cards_left(_, left), badge=str(left))


def figureheads(make: Pieces) -> list[Markup]:
    return [make.component("figurehead", key) for key in make.at.view["figurehead_market"]]
