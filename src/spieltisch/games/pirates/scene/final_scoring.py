"""What the final scoring would add for the viewer."""

from markupsafe import Markup

from spieltisch.games.pirates.rules.scoring import PART_NAMES, final_points
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.log import source_name
from spieltisch.games.pirates.scene.pieces import NOTHING, Pieces


def outlook(make: Pieces) -> Markup:
    """It counts quests, so it is only for the seat that may see them."""
    at, _ = make.at, make.at.words
    if at.glance.seat != at.me.seat or at.view["over"]:
        return NOTHING
    parts = {name: final_points(at.state, at.me, part) for part, name in enumerate(PART_NAMES)}
    text = terms.lines(*(f"{source_name(_, f'final-{name}')}: {n}" for name, n in parts.items()))
    face = Markup("<span>{}</span><b>{:+d}</b>").format(_("Final scoring so far"), sum(parts.values()))
    return make.piece("outlook", "own", face, _("What the final scoring would add now"), text)
