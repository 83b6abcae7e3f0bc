"""What every viewer sees alike of a position."""

from typing import Any, NamedTuple

from spieltisch.core.i18n import Translator
from spieltisch.games.topoum.rules.state import TopoumState
from spieltisch.games.topoum.scene import geometry, hexes, panels
from spieltisch.games.topoum.scene.cards import Faces
from spieltisch.games.topoum.scene.previews import Line, Preview


class PublicParts(NamedTuple):
    view: dict[str, Any]
    """A spectator's."""
    field: hexes.DrawnField
    lines: tuple[Line, ...]
    players: list[panels.PlayerPanel]
    visitors: tuple[tuple[str, str], ...]


def public_parts(state: TopoumState, _: Translator, faces: Faces, names: tuple[str, ...]) -> PublicParts:
    view, layout = state.view(None), geometry.layout_of(state.content.grid)
    return PublicParts(
        view,
        hexes.plain_field(_, layout, view, names, state.content.turn_back),
        tuple(Preview(state, state.turn).lines),
        panels.players(_, faces, state, view, names),
        panels.visitors(_, faces, state, view),
    )
