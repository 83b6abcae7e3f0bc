"""Decisions on the chart: sailing, tolls, and where a black market goes or triggers."""

from spieltisch.games.pirates.pack.chart import OUT_OF_REACH
from spieltisch.games.pirates.pack.codes import Kind
from spieltisch.games.pirates.rules.sailing import steps_to
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.decisions.open_decision import Question
from spieltisch.games.pirates.scene.pieces import seat_mark
from spieltisch.games.pirates.scene.targets import Offer, Target, Tile, Tray, piece_id


def sail(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    chart, steps = at.content.chart, steps_to(at.state)
    offer, reachable = Offer(_("Sail to a glowing card.")), ask.named("sail")
    for place, name in enumerate(chart.names):
        piece = piece_id("place", name)
        if name in reachable:
            offer.targets[piece] = Target((reachable[name],), _("Sail here"), tips.voyage(at, place))
        elif chart.column[place] <= chart.column[at.me.ship]:
            offer.refusals[piece] = _("A ship must end nearer to Maracaibo.")
        elif place == chart.maracaibo or steps[place] == OUT_OF_REACH:
            offer.refusals[piece] = _("A ship must stop on the way there.")
        else:
            offer.refusals[piece] = _("Too far: %(steps)s.", steps=terms.steps(_, steps[place]))
    return offer


def toll(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    tiles = [
        Tile(seat, seat_mark(int(seat)), _("Pay %(name)s", name=at.names[int(seat)]), moves=(move,))
        for seat, move in ask.named("pay").items()
    ]
    return Offer(_("You cannot pay every toll. Choose whom to pay."), tray=Tray("list", _("Toll"), tiles))


def place_market(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    market = at.content.markets[at.index("markets", ask.step["market"])]
    effect = at.faces.sentence(market.gives.spec)
    offer, free = (
        Offer(_("Choose a Location for your black market: %(effect)s", effect=effect)),
        ask.named("at"),
    )
    for place in range(at.content.chart.places):
        name = at.content.chart.names[place]
        if name in free:
            tip = _("It will trigger whenever your ship stops here.")
            offer.targets[piece_id("place", name)] = Target((free[name],), _("Put it here"), tip)
        elif at.state.kind_at(place) == Kind.LOCATION:
            offer.refusals[piece_id("place", name)] = _("It has a black market already.")
        else:
            offer.refusals[piece_id("place", name)] = _("Only a Location can have a black market.")
    return offer


def trigger_market(ask: Question) -> Offer:
    _ = ask.at.words
    targets = {
        piece_id("market-at", name): Target((move,), _("Trigger it"))
        for name, move in ask.named("trigger").items()
    }
    return Offer(_("Choose one of your black markets on the chart."), targets)
