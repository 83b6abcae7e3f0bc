"""The prompt, targets and buttons that the viewer gets in each phase of a turn."""

from collections.abc import Iterable
from dataclasses import replace

from spieltisch.core.i18n import Translator
from spieltisch.core.scene import Button, SeatView
from spieltisch.core.util.hex_sets import (
    members,
)
from spieltisch.games.havalandi.rules import moves, phases
from spieltisch.games.havalandi.rules.fleets import can_launch
from spieltisch.games.havalandi.rules.state import HavalandiState
from spieltisch.games.havalandi.scene.launches import FleetChooser
from spieltisch.games.havalandi.scene.placements import (
    legal_sites,
    placement_refusal,
    placement_target,
    sites_before_neighbour,
)
from spieltisch.games.havalandi.scene.standings import Standings
from spieltisch.games.havalandi.scene.targets import HavalandiOffer, hex_id


def offer_for(_: Translator, state: HavalandiState, view: SeatView) -> HavalandiOffer:
    if not view.acting:
        return HavalandiOffer(_status_line(_, state, view))
    name, standings = view.names[state.turn], Standings(_, state, view.names)
    if state.phase == phases.PLACING:
        return _offer_placing(_, state, name, view.pick, standings)
    return _offer_after_placing(_, state, name, view.pick, standings)


def _status_line(_: Translator, state: HavalandiState, view: SeatView) -> str:
    name = view.names[state.turn]
    if state.phase == phases.ENDED:
        return _("The game is over.")
    if state.phase == phases.DRAWING:
        return _("The end cards are being drawn.")
    if state.phase == phases.ROLLING:
        return _("%(name)s rolls next.", name=name)
    if state.phase == phases.PLACING:
        return _("%(name)s is choosing a site.", name=name)
    if can_launch(state):
        return _("%(name)s may launch a fleet.", name=name)
    return _("%(name)s may add the Neighbour.", name=name)


def _offer_placing(
    _: Translator, state: HavalandiState, name: str, pick: str, standings: Standings
) -> HavalandiOffer:
    """The Neighbour is picked beforehand, like Wind and Share, so that a plain turn is one click."""
    sites = legal_sites(state)
    ordinary = sites.get(moves.PLACE, [])
    if with_room := sites_before_neighbour(state, ordinary):
        sites[moves.NEIGHBOUR] = with_room
    verb = next((each for each in sites if moves.VERB_NAMES[each] == pick), moves.PLACE)
    if verb == moves.WIND:
        offer = HavalandiOffer(_("%(name)s, place Wind on any free site.", name=name))
    elif verb == moves.SHARE:
        offer = HavalandiOffer(_("%(name)s, place Share on a rival's site in sight.", name=name))
    elif verb == moves.NEIGHBOUR:
        offer = HavalandiOffer(_("%(name)s, first place a balloon. Neighbour follows it.", name=name))
    elif verb in sites:
        offer = HavalandiOffer(_("%(name)s, place a balloon on a glowing site.", name=name))
    else:
        offer = HavalandiOffer(
            _("%(name)s, no site is free here. Drift on, or pick a special balloon.", name=name)
        )
        tip = _("The airship moves on until there is a site for you. It costs nothing.")
        offer.buttons.append(Button(_("Drift on"), (state.game.texts[moves.DRIFT],), primary=True, tip=tip))
    if verb != moves.PLACE:
        offer.in_hand = moves.VERB_NAMES[verb]
        offer.buttons.append(Button(_("Put it back")))
    placed = moves.PLACE if verb == moves.NEIGHBOUR else verb
    _add_sites(_, state, offer, placed, sites.get(verb, []), standings)
    if verb == moves.NEIGHBOUR:
        _refuse(state, offer, set(ordinary) - set(with_room), _("No site beside it is free for Neighbour."))
    for special, reason in (
        (moves.WIND, _("No site is free.")),
        (moves.SHARE, _("No rival balloon in sight can be shared.")),
        (moves.NEIGHBOUR, _("It could not follow any balloon now.")),
    ):
        if special in sites:
            offer.allow_special(moves.VERB_NAMES[special], state.turn)
        else:
            offer.refuse_special(moves.VERB_NAMES[special], state.turn, reason)
    return offer


def _offer_after_placing(
    _: Translator, state: HavalandiState, name: str, pick: str, standings: Standings
) -> HavalandiOffer:
    neighbours = legal_sites(state).get(moves.NEIGHBOUR, [])
    stay = (state.game.texts[moves.STAY],)
    launch = FleetChooser(_, state, pick) if can_launch(state) else None
    if launch is None:
        offer = HavalandiOffer(_("%(name)s, add your Neighbour on a dotted site.", name=name))
    elif launch.chosen != launch.best:
        offer = HavalandiOffer(_("%(name)s, choose your fleet.", name=name))
    elif neighbours:
        offer = HavalandiOffer(_("%(name)s, launch a fleet, or first add your Neighbour.", name=name))
    else:
        offer = HavalandiOffer(_("%(name)s, launch a fleet. Pick balloons to change it.", name=name))
    too_late = _("You have already placed your balloon.")
    offer.refuse_special("wind", state.turn, too_late)
    offer.refuse_special("share", state.turn, too_late)
    if neighbours:
        offer.in_hand = "neighbour"
        offer.refuse_special("neighbour", state.turn, _("Choose a dotted site to place it."))
        _add_sites(_, state, offer, moves.NEIGHBOUR, neighbours, standings)
    else:
        offer.refuse_special("neighbour", state.turn, _("It cannot follow this balloon."))
        _refuse(state, offer, state.board.sites, too_late)
    if launch is not None:
        _add_launch(_, state, offer, launch, standings)
        if state.phase == phases.PLACED:
            tip = _("End your turn and save the fleet.")
            offer.buttons.append(Button(_("Do not launch"), stay, tip=tip, ends_turn=True))
    else:
        offer.buttons.append(Button(_("End turn"), stay, ends_turn=True))
    return offer


def _add_sites(
    _: Translator,
    state: HavalandiState,
    offer: HavalandiOffer,
    verb: int,
    sites: list[int],
    standings: Standings,
) -> None:
    neighbour_next = offer.in_hand == "neighbour"
    offer.targets |= {
        _id(state, site): placement_target(_, state, verb, site, standings, neighbour_next=neighbour_next)
        for site in sites
    }
    offer.refusals |= {
        _id(state, site): placement_refusal(_, state, verb, site)
        for site in state.board.sites
        if site not in sites
    }


def _add_launch(
    _: Translator, state: HavalandiState, offer: HavalandiOffer, launch: FleetChooser, standings: Standings
) -> None:
    offer.targets |= {_id(state, site): target for site, target in launch.targets().items()}
    for button in launch.buttons():
        after = state.clone()
        for move in button.moves:
            after.play(move)
        offer.buttons.append(replace(button, tip=" ".join([button.tip, *standings.changes(after)])))
    offer.fleet = launch.chosen
    own = members(state.balloons(state.turn))
    _refuse(state, offer, own, _("Only grounded balloons joined to the new one can go up."))
    if len(launch.starts) > 1:
        reason = _("A fleet needs one of your two new balloons. Add the other one first.")
    else:
        reason = _("This balloon is part of any fleet you launch now.")
    _refuse(state, offer, launch.fixed, reason)


def _refuse(state: HavalandiState, offer: HavalandiOffer, sites: Iterable[int], reason: str) -> None:
    offer.refusals |= {_id(state, site): reason for site in sites}


def _id(state: HavalandiState, site: int) -> str:
    return hex_id(state.board.names[site])
