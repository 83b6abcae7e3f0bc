"""The sites for a balloon as targets, each with the points that a trial move on a copy scores."""

from spieltisch.core.events import Event
from spieltisch.core.i18n import Translator
from spieltisch.games.havalandi.rules import moves, phases
from spieltisch.games.havalandi.rules.fleets import can_launch, fleet_points, whole_fleet
from spieltisch.games.havalandi.rules.state import HavalandiState
from spieltisch.games.havalandi.scene import terms
from spieltisch.games.havalandi.scene.standings import Standings
from spieltisch.games.havalandi.scene.targets import HexTarget, preview_of


def legal_sites(state: HavalandiState) -> dict[int, list[int]]:
    """The sites of the legal moves, by verb."""
    sites: dict[int, list[int]] = {}
    for action in state.actions():
        if moves.is_hex_move(state.board, action):
            sites.setdefault(moves.verb_of(action), []).append(moves.site_of(action))
    return sites


def sites_before_neighbour(state: HavalandiState, sites: list[int]) -> list[int]:
    """Those sites for an ordinary balloon on which the Neighbour could follow it."""
    if not state.has_special(state.turn, moves.NEIGHBOUR):
        return []
    return [site for site in sites if any(state.is_free(near) for near in state.board.touching[site])]


def placement_target(
    _: Translator, state: HavalandiState, verb: int, site: int, standings: Standings, *, neighbour_next: bool
) -> HexTarget:
    """Unless the Neighbour is to follow, a balloon that allows no launch also ends the turn."""
    action, after = moves.hex_move(verb, site), state.clone()
    scored = [event for event in after.narrate(action) if event.points and not event.final]
    points = sum(event.points for event in scored)
    highlighted = [name for event in scored for name in _scoring_hexes(state, event)]
    if len(scored) == 1:
        tip = _points_reason(_, scored[0]) + "."
    elif scored:
        reasons = _.all_of([_points_reason(_, event) for event in scored])
        tip = _("%(points)s: %(reasons)s.", points=terms.points_text(_, points), reasons=reasons)
    else:
        tip = _("No points for placing here.")
    tip = " ".join([tip, *standings.changes(after)])
    launch, actions = 0, [action]
    if after.phase == phases.PLACED and can_launch(after):
        fleet = whole_fleet(after)
        launch = fleet_points(state.board, fleet)
        highlighted += after.board.sorted_names(fleet)
        tip += " " + _("You could then launch a fleet for %(points)d points.", points=launch)
    elif after.phase == phases.PLACED and not neighbour_next:
        actions.append(moves.STAY)
    if verb == moves.PLACE:
        label = _("Place a balloon")
    else:
        special = _(terms.SPECIALS[moves.VERB_NAMES[verb]].name)
        label = _("Place %(special)s", special=special)
        tip = _("Uses your %(special)s.", special=special) + " " + tip
    return HexTarget(
        look=moves.VERB_NAMES[verb],
        label=label,
        tip=tip,
        moves=tuple(state.game.texts[each] for each in actions),
        preview=preview_of(highlighted),
        points=points,
        launch=launch,
    )


def placement_refusal(_: Translator, state: HavalandiState, verb: int, site: int) -> str:
    """Why the balloon cannot be placed on this site."""
    if verb == moves.SHARE:
        if not state.board.in_sight(site, state.airship):
            return _("The airship does not see this site.")
        return _("Share needs a site with a single rival balloon.")
    if not state.is_free(site):
        return _("This site is taken.")
    if verb == moves.NEIGHBOUR:
        return _("Neighbour must touch the balloon you just placed.")
    return _("Out of sight, and no balloon of yours in sight leads here within the region.")


def _points_reason(_: Translator, event: Event) -> str:
    if event.kind == "group":
        return _("+%(points)d for a group of %(size)d", points=event.points, size=len(event.facts["sites"]))
    if event.kind == "pavilion":
        return _("+%(points)d for a new pavilion", points=event.points)
    pavilions = _(terms.PAVILIONS_OF_COLOUR[event.facts["colour"]])
    return _("+%(points)d for reaching all %(pavilions)s", points=event.points, pavilions=pavilions)


def _scoring_hexes(state: HavalandiState, event: Event) -> list[str]:
    board = state.board
    if event.kind == "group":
        return list(event.facts["sites"])
    if event.kind == "pavilion":
        return [event.facts["pavilion"]]
    return [board.names[each] for each in board.pavilions if board.colour[each] == event.facts["colour"]]
