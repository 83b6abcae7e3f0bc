"""What the viewer can spend, which the page keeps in sight."""

from markupsafe import Markup

from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.context import DrawContext


def purse(context: DrawContext) -> Markup:
    """A spectator sees the purse of the pirate whose turn it is, beside that pirate's sign."""
    _, counts = context.translator, context.view["pirates"][context.me.seat]["counts"]
    income = nouns.doubloons(_, counts["doubloon-income"])
    goods = [
        ("doubloon", "doubloons", _("Doubloons"), _("Income after each round: %(income)s.", income=income)),
        ("sword", "sword", _("Lasting swords"), _("They are added to the die in every raid.")),
    ]
    if context.content.commanders:
        goods += [
            ("cannon", "cannon", _("Cannons"), _("They are added to the die in an attack on a fort.")),
            ("rum", "rum", _("Rum"), _("Trade it at a later rum market to activate a scroll.")),
        ]
    for colour, name in terms.TREASURES.items():
        worth = nouns.points(_, context.view["treasure_values"][colour])
        goods.append((colour, colour, _(name), _("Each is now worth %(points)s.", points=worth)))
    return _.render(
        "purse.html",
        context=context,
        goods=[(key, icon, counts[key], f"{name}: {counts[key]}", about) for key, icon, name, about in goods],
    )
