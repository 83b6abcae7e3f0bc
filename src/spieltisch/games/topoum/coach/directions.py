"""Where a hex lies and which mole is meant, in words that need no coordinates on the field.

A mole goes by its owner's name, since people also read these words to move a bot's pieces.
"""

from spieltisch.core.i18n import N_, Translator
from spieltisch.games.topoum.pack.codes import NONE
from spieltisch.games.topoum.rules.sight import moles_of
from spieltisch.games.topoum.rules.state import TopoumState
from spieltisch.games.topoum.scene.geometry import layout_of

# By the signs of the direction's x and y on the screen, where y grows downwards.
DIRECTION_NAMES = {
    (-1, 0): N_("to the left"),
    (1, 0): N_("to the right"),
    (-1, -1): N_("up and to the left"),
    (1, -1): N_("up and to the right"),
    (-1, 1): N_("down and to the left"),
    (1, 1): N_("down and to the right"),
}
# The mole that is farthest out one way, as an object and as a landmark. German declines the two differently.
ONLY = (N_("%(name)s’s mole"), N_("of %(name)s’s mole"))
OUTERMOST = {
    (-1, 0): (N_("%(name)s’s leftmost mole"), N_("of %(name)s’s leftmost mole")),
    (1, 0): (N_("%(name)s’s rightmost mole"), N_("of %(name)s’s rightmost mole")),
    (0, -1): (N_("%(name)s’s top mole"), N_("of %(name)s’s top mole")),
    (0, 1): (N_("%(name)s’s bottom mole"), N_("of %(name)s’s bottom mole")),
}
SECOND = {
    (-1, 0): (N_("%(name)s’s second mole from the left"), N_("of %(name)s’s second mole from the left")),
    (1, 0): (N_("%(name)s’s second mole from the right"), N_("of %(name)s’s second mole from the right")),
    (0, -1): (N_("%(name)s’s second mole from the top"), N_("of %(name)s’s second mole from the top")),
    (0, 1): (N_("%(name)s’s second mole from the bottom"), N_("of %(name)s’s second mole from the bottom")),
}


def direction_name(_: Translator, state: TopoumState, start: int, end: int) -> str:
    """The direction of a straight line between two hexes, in words."""
    (x, y), (to_x, to_y) = _on_screen(state, start), _on_screen(state, end)
    return _(DIRECTION_NAMES[(to_x > x) - (to_x < x), (to_y > y) - (to_y < y)])


def step_command(_: Translator, state: TopoumState, owner: str, start: int, end: int) -> str:
    """The command to move one of the actor's moles. `owner` is the actor's name."""
    names, heading = _mole_names(state), direction_name(_, state, start, end)
    if start in names:
        return _("move %(mole)s one step %(way)s", mole=_(names[start][0], name=owner), way=heading)
    return _(
        "pick %(name)s’s mole %(where)s, and move it %(way)s",
        name=owner,
        where=locate_from_landmark(_, state, owner, start),
        way=heading,
    )


def locate_from_active_mole(_: Translator, state: TopoumState, owner: str, at: int) -> str:
    """Say where a hex lies from the active mole, or from a landmark if that mole is not in line with it."""
    grid = state.content.grid
    if state.active != NONE and grid.direction(state.active, at) != NONE:
        heading = direction_name(_, state, state.active, at)
        return _.ngettext(
            "just %(way)s", "%(num)d hexes %(way)s", grid.distance(state.active, at), way=heading
        )
    return locate_from_landmark(_, state, owner, at)


def locate_from_landmark(_: Translator, state: TopoumState, owner: str, at: int) -> str:
    """Say where a hex lies from the nearest own mole or the centre in line with it, or else by its row."""
    grid = state.content.grid
    if at == grid.centre:
        return _("in the middle of the field")
    landmarks = {place: _(names[1], name=owner) for place, names in _mole_names(state).items()}
    landmarks.setdefault(grid.centre, _("of the middle"))
    if in_line := [place for place in landmarks if grid.direction(place, at) != NONE]:
        nearest = min(in_line, key=lambda place: grid.distance(place, at))
        heading = direction_name(_, state, nearest, at)
        return _.ngettext(
            "just %(way)s %(landmark)s",
            "%(num)d hexes %(way)s %(landmark)s",
            grid.distance(nearest, at),
            way=heading,
            landmark=landmarks[nearest],
        )
    row, place = layout_of(grid).numbers[state.hex_name(at)]
    return _("in row %(row)d from the top, hex %(place)d from the left", row=row, place=place)


def _on_screen(state: TopoumState, at: int) -> tuple[int, int]:
    q, r = state.content.grid.axial[at]
    return 2 * q + r, r


def _mole_names(state: TopoumState) -> dict[int, tuple[str, str]]:
    """By hex, the words for each of the actor's moles that its position tells apart from the others."""
    moles = {at: _on_screen(state, at) for at in list(moles_of(state, state.turn))}
    if len(moles) < 2:
        return dict.fromkeys(moles, ONLY)
    names: dict[int, tuple[str, str]] = {}
    for rank, ranked in enumerate((OUTERMOST, SECOND)):
        for (right, down), name in ranked.items():
            reach = {at: x * right + y * down for at, (x, y) in moles.items()}
            at = sorted(reach, key=reach.__getitem__)[-1 - rank]
            if list(reach.values()).count(reach[at]) == 1:
                names.setdefault(at, name)
    return names
