"""Decisions about sailing: where to, and whose toll to pay."""

from spieltisch.games.pirates.pack.chart import OUT_OF_REACH
from spieltisch.games.pirates.rules.sailing import steps_to
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision
from spieltisch.games.pirates.scene.pieces import seat_mark
from spieltisch.games.pirates.scene.targets import PieceTarget, PiratesOffer, Tray, TrayTile, piece_id


def sail(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    chart, steps = context.content.chart, steps_to(context.state)
    offer, reachable = PiratesOffer(_("Sail to a glowing card.")), decision.moves_of("sail")
    for place, name in enumerate(chart.names):
        piece = piece_id("place", name)
        if name in reachable:
            offer.targets[piece] = PieceTarget(
                (reachable[name],), action=_("Sail here"), tip=tips.sailing_tip(context, place)
            )
        elif chart.column[place] <= chart.column[context.me.ship]:
            offer.refusals[piece] = _("A ship must end nearer to Maracaibo.")
        elif place == chart.maracaibo or steps[place] == OUT_OF_REACH:
            offer.refusals[piece] = _("A ship must stop on the way there.")
        else:
            offer.refusals[piece] = _("Too far: %(steps)s.", steps=terms.steps(_, steps[place]))
    return offer


def toll(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    tiles = [
        TrayTile(seat, seat_mark(int(seat)), _("Pay %(name)s", name=context.names[int(seat)]), moves=(move,))
        for seat, move in decision.moves_of("pay").items()
    ]
    return PiratesOffer(
        _("You cannot pay every toll. Choose whom to pay."), tray=Tray("list", _("Toll"), tiles)
    )
