"""Decisions about black markets: which tile to place, where it goes, and which one to trigger."""

from spieltisch.games.pirates.pack.codes import Kind
from spieltisch.games.pirates.scene import tips
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision
from spieltisch.games.pirates.scene.pieces import face_picture
from spieltisch.games.pirates.scene.targets import PieceTarget, PiratesOffer, Tray, TrayTile, piece_id


def choose_tile(decision: OpenDecision) -> PiratesOffer:
    _ = decision.context.translator
    action, tip = _("Place this black market"), _("It triggers at once.")
    targets = {
        piece_id("tile", key): PieceTarget((move,), action=action, tip=tip)
        for key, move in decision.moves_of("market").items()
    }
    return PiratesOffer(_("Choose one of your black market tiles."), targets)


def place_market(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    market = context.content.markets[context.index("markets", decision.step["market"])]
    effect = context.faces.sentence(market.gives.spec)
    offer, free = (
        PiratesOffer(_("Choose a Location for your black market: %(effect)s", effect=effect)),
        decision.moves_of("at"),
    )
    for place in range(context.content.chart.places):
        name = context.content.chart.names[place]
        if name in free:
            tip = _("It will trigger whenever your ship stops here.")
            offer.targets[piece_id("place", name)] = PieceTarget(
                (free[name],), action=_("Put it here"), tip=tip
            )
        elif context.state.kind_at(place) == Kind.LOCATION:
            offer.refusals[piece_id("place", name)] = _("It has a black market already.")
        else:
            offer.refusals[piece_id("place", name)] = _("Only a Location can have a black market.")
    return offer


def trigger_market(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    offer, tiles = PiratesOffer(_("Choose one of your black markets on the chart.")), []
    for name, move in decision.moves_of("trigger").items():
        place = context.content.chart.names.index(name)
        market = context.content.markets[context.state.markets[place]]
        lines = (context.faces.sentence(market.gives.spec), tips.current_gain(context, [market.gives]))
        picture = face_picture(context.faces, "market", market.key)
        tiles.append(TrayTile(name, picture, tips.place_name(context, place), lines, (move,)))
        offer.targets[piece_id("market-at", name)] = PieceTarget((move,), action=_("Trigger it"))
    offer.tray = Tray("list", _("Black markets"), tiles, context.faces.icon("use-market"))
    return offer
