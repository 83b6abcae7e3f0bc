"""What the final scoring would add for the viewer."""

from markupsafe import Markup

from spieltisch.core.i18n import Translator
from spieltisch.core.render_cache import cached
from spieltisch.games.pirates.rules.scoring import PART_NAMES, final_points
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.log import source_name
from spieltisch.games.pirates.scene.pieces import EMPTY, PieceRenderer


def preview(renderer: PieceRenderer) -> Markup:
    """The sum, with its parts in a tip. It includes secret quests, so spectators do not get it."""
    context, _ = renderer.context, renderer.context.translator
    if context.seat_view.seat != context.me.seat or context.view["over"]:
        return EMPTY
    points = tuple([final_points(context.state, context.me, part) for part in range(len(PART_NAMES))])
    return renderer.piece("outlook", "own", *_face_name_and_text(_, points))


@cached
def _face_name_and_text(_: Translator, points: tuple[int, ...]) -> tuple[Markup, str, str]:
    parts = zip(PART_NAMES, points, strict=True)
    text = terms.join_lines(*(f"{source_name(_, f'final-{name}')}: {n}" for name, n in parts))
    face = Markup("<span>{}</span><b>{:+d}</b>").format(_("Final scoring so far"), sum(points))
    return face, _("What the final scoring would add now"), text
