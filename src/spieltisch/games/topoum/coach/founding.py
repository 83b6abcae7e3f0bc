"""Explains what a founding base (T3) is good for."""

from collections.abc import Iterator

from spieltisch.core.i18n import Translator
from spieltisch.games.topoum.pack.codes import DIRECTIONS, NONE
from spieltisch.games.topoum.rules.field import touches_tile
from spieltisch.games.topoum.rules.sight import line_points, moles_of
from spieltisch.games.topoum.rules.state import TopoumState
from spieltisch.games.topoum.scene.previews import Preview


def founding_clauses(_: Translator, preview: Preview) -> Iterator[str]:
    state, content = preview.state, preview.state.content
    moles = list(moles_of(state, preview.seat))
    if not moles:
        at = content.grid.names.index(preview.moves[-1].split()[1])
        yield _("lays a base in a straight run of %(count)d tiles", count=_longest_run(state, at))
        return
    yield _("places the first mole")
    entries = [at for at in range(content.grid.size) if not state.height[at] and touches_tile(state, at)]
    best = max((line_points(state, preview.seat, moles[0], at, False) for at in entries), default=0)
    if best > 0:
        # Where the ends count, so does the base that the next mole brings along.
        best += content.count_ends * (1 + content.own_base_points)
        points = _.ngettext("%(num)d point", "%(num)d points", best)
        yield _("prepares a sight line of %(points)s for the next mole", points=points)
    else:
        yield _("leaves the next mole no sight line yet")


def _longest_run(state: TopoumState, at: int) -> int:
    """The length of the longest unbroken straight row of tiles through a hex."""
    grid, reach = state.content.grid, [0] * DIRECTIONS
    for direction in range(DIRECTIONS):
        end = at
        while (end := grid.next_hex(end, direction)) != NONE and state.height[end]:
            reach[direction] += 1
    half = DIRECTIONS // 2
    return 1 + max(reach[direction] + reach[direction + half] for direction in range(half))
