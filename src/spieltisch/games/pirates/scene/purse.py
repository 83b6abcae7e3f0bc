"""What the viewer can spend, which the page keeps in sight."""

from markupsafe import Markup

from spieltisch.core.i18n import Translator
from spieltisch.core.render_cache import cached
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import Faces, nouns
from spieltisch.games.pirates.scene.context import DrawContext

EXPANSION_GOODS = ("cannon", "rum")
GOODS = ("doubloon", "sword", *EXPANSION_GOODS, *terms.TREASURES)


def purse(context: DrawContext) -> Markup:
    """A spectator sees the purse of the pirate whose turn it is, beside that pirate's sign."""
    seat, values = context.me.seat, context.view["treasure_values"]
    counts = context.view["pirates"][seat]["counts"]
    return _purse(
        context.translator,
        context.faces,
        (seat, context.names[seat]) if context.is_watching else None,
        tuple(
            [(key, counts[key]) for key in GOODS if context.content.commanders or key not in EXPANSION_GOODS]
        ),
        counts["doubloon-income"],
        tuple(values.items()),
    )


@cached
def _purse(
    _: Translator,
    faces: Faces,
    owner: tuple[int, str] | None,
    counts: tuple[tuple[str, int], ...],
    income: int,
    treasure_values: tuple[tuple[str, int], ...],
) -> Markup:
    income_text = _("Income after each round: %(income)s.", income=nouns.doubloons(_, income))
    words = {
        "doubloon": ("doubloons", _("Doubloons"), income_text),
        "sword": ("sword", _("Lasting swords"), _("They are added to the die in every raid.")),
        "cannon": ("cannon", _("Cannons"), _("They are added to the die in an attack on a fort.")),
        "rum": ("rum", _("Rum"), _("Trade it at a later rum market to activate a scroll.")),
    }
    for colour, value in treasure_values:
        worth = _("Each is now worth %(points)s.", points=nouns.points(_, value))
        words[colour] = (colour, _(terms.TREASURES[colour]), worth)
    goods = [(key, count, *words[key]) for key, count in counts]
    return _.render("purse.html", faces=faces, owner=owner, goods=goods)
