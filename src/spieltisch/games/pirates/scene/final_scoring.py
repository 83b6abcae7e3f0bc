"""What the final scoring would add for the viewer."""

from markupsafe import Markup

from spieltisch.games.pirates.rules.scoring import PART_NAMES, final_points
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.log import source_name
from spieltisch.games.pirates.scene.pieces import EMPTY, PieceRenderer


def preview(renderer: PieceRenderer) -> Markup:
    """The sum, with its parts in a tip. It includes secret quests, so spectators do not get it."""
    context, _ = renderer.context, renderer.context.translator
    if context.seat_view.seat != context.me.seat or context.view["over"]:
        return EMPTY
    parts = {name: final_points(context.state, context.me, part) for part, name in enumerate(PART_NAMES)}
    text = terms.join_lines(*(f"{source_name(_, f'final-{name}')}: {n}" for name, n in parts.items()))
    face = Markup("<span>{}</span><b>{:+d}</b>").format(_("Final scoring so far"), sum(parts.values()))
    return renderer.piece("outlook", "own", face, _("What the final scoring would add now"), text)
