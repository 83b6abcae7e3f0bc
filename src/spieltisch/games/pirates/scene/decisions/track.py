"""Decisions on the explorer track."""

from spieltisch.core.scene import Button
from spieltisch.core.util.bits import has_bit
from spieltisch.games.pirates.pack.codes import NONE, track_site
from spieltisch.games.pirates.rules.exploring import rival_spaces
from spieltisch.games.pirates.rules.forts import fort_at
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision
from spieltisch.games.pirates.scene.targets import PieceTarget, PiratesOffer, Tray, TrayTile, piece_id

PICK_NEUTRAL_EXPLORER = "neutral"


def _add_spaces(
    decision: OpenDecision, offer: PiratesOffer, verb: str, action: str, start: int | None
) -> PiratesOffer:
    """Add a target for each space that `verb` may name, and a refusal for every other.

    `start` is the space of the explorer that would move, or None if none moves.
    """
    context, _ = decision.context, decision.context.translator
    track, legal, taken = context.state.track, decision.moves_of(verb), rival_spaces(context.state)
    for space in range(track.last + 1):
        piece = piece_id("space", space)
        if str(space) not in legal:
            jumped = start is not None and has_bit(taken, space)
            offer.refusals[piece] = _("A rival’s space is jumped.") if jumped else _("Out of reach.")
            continue
        sentences = []
        if space == start:
            points = nouns.points(_, context.content.numbers.last_space)
            sentences.append(_("Exploring from the last space gives %(points)s instead.", points=points))
        elif start is None and (exhausted := tips.exhausted_space_tip(context, space)):
            sentences.append(exhausted)
        elif (fort := fort_at(context.state, track_site(space))) != NONE:
            sentences.append(tips.fort_chance(context, fort))
        if start is not None and (rivers := track.rivers[space] - track.rivers[start]):
            sentences.append(_("Rivers: %(change)+d.", change=rivers))
        offer.targets[piece] = PieceTarget(
            (legal[str(space)],), action=action, tip=terms.join_lines(*sentences)
        )
    return offer


def explore(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    steps = terms.steps(_, decision.step["steps"])
    if decision.moves_of("follow") and (
        context.seat_view.pick == PICK_NEUTRAL_EXPLORER or not decision.moves_of("explore")
    ):
        offer = PiratesOffer(_("Move only the neutral explorer, up to %(steps)s.", steps=steps))
        _add_spaces(decision, offer, "follow", _("Move here"), context.me.second_explorer)
        if decision.moves_of("explore"):
            offer.buttons.append(Button(_("Move my own explorer"), pick=""))
    else:
        offer = PiratesOffer(_("Move your explorer up to %(steps)s along the track.", steps=steps))
        _add_spaces(decision, offer, "explore", _("Move here"), context.me.explorer)
        if decision.moves_of("follow"):
            tip = _("If you move your own first, the neutral one may take the steps left.")
            offer.buttons.append(Button(_("Move only the neutral one"), pick=PICK_NEUTRAL_EXPLORER, tip=tip))
    tiles, is_last_step = [], decision.step["steps"] == 1
    notes = (_("Your explorer then stays, and uses no space."),) if is_last_step else ()
    for key, move in decision.moves_of("trade").items():
        spec = context.content.trades[context.index("trades", key)].gives.spec
        tiles.append(TrayTile(key, context.faces.icons(spec), context.faces.sentence(spec), notes, (move,)))
    if tiles:
        title = (
            _("You may give up the step for this instead")
            if is_last_step
            else _("You may first give up a step for this")
        )
        offer.tray = Tray("list", title, tiles)
    return offer


def move_neutral_explorer(decision: OpenDecision) -> PiratesOffer:
    _ = decision.context.translator
    prompt = _(
        "You may move the neutral explorer up to %(steps)s.", steps=terms.steps(_, decision.step["steps"])
    )
    offer = PiratesOffer(prompt, buttons=decision.button("skip", _("Let it stay")))
    return _add_spaces(decision, offer, "follow", _("Move here"), decision.context.me.second_explorer)


def use_adjacent_space(decision: OpenDecision) -> PiratesOffer:
    _ = decision.context.translator
    offer = PiratesOffer(_("Use a space next to your explorer: one ahead and one behind."))
    return _add_spaces(decision, offer, "visit", _("Use this space"), None)


def go_back(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    spec = context.content.effects[context.index("effects", decision.step["effect"])].spec
    offer = PiratesOffer(context.faces.sentence(spec), buttons=decision.button("skip", _("Stay here")))
    return _add_spaces(decision, offer, "back", _("Go back to here"), context.me.explorer)
