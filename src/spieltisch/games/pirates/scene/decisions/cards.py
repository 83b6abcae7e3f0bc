"""Decisions about cards: buying, building, and taking or playing a quest."""

from markupsafe import Markup

from spieltisch.core.scene import Button
from spieltisch.games.pirates.pack.codes import NONE, Kind
from spieltisch.games.pirates.rules.cards import price
from spieltisch.games.pirates.scene import terms, tips
from spieltisch.games.pirates.scene.decisions.open_decision import Question
from spieltisch.games.pirates.scene.targets import Offer, Target, Tile, Tray, piece_id

WITH_RUM = "rum"


def _deals(ask: Question, place: int, surcharge: int) -> list[Target]:
    """The legal ways to get the card there, with doubloons alone first."""
    at, _ = ask.at, ask.at.words
    name, card = at.content.chart.names[place], at.state.card_at(place)
    full, lower = (price(at.me, card, surcharge, rum) for rum in (False, True))
    deals = [
        (f"build {name}", _("Build for %(cost)s", cost=terms.doubloons(_, full)), full),
        (f"buy {name}", _("Buy for %(cost)s", cost=terms.doubloons(_, full)), full),
        (f"buy {name} with rum", _("Buy for %(cost)s and 1 rum", cost=terms.doubloons(_, lower)), lower),
    ]
    tip = tips.first_marker(at, place)
    return [Target((move,), action, tip, f"−{cost}") for move, action, cost in deals if move in ask.legal]


def at_the_ship(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    place, cash = at.me.ship, at.content.numbers.cash
    take = _("Take %(cash)s", cash=terms.doubloons(_, cash))
    tiles = [Tile("cash", at.faces.icon("doubloons", cash), take, moves=("cash",))]
    offer = Offer(f"{take}.", tray=Tray("list", tips.place_name(at, place), tiles))
    if at.state.kind_at(place) in (NONE, Kind.LOCATION):
        return offer
    card, deals = at.state.card_at(place), _deals(ask, place, 0)
    about = (at.faces.text("card", card.key), tips.asset_worth(at, card.asset))
    picture = Markup('<span class="pi-card-print">{}</span>').format(at.faces.small("card", card.key))
    tiles[:0] = [
        Tile(f"card-{way}", picture, deal.action, (*about, deal.tip), deal.moves)
        for way, deal in enumerate(deals)
    ]
    if deals:
        offer.targets[piece_id("place", at.content.chart.names[place])] = deals[0]
        build = card.kind == Kind.RESIDENCE
        offer.prompt = (
            _("Build here, or take the doubloons.") if build else _("Buy the card, or take the doubloons.")
        )
    return offer


def from_anywhere(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    building, surcharge = ask.step["step"] == "build", ask.step["surcharge"]
    if building:
        offer = Offer(_("You may build on any Residence."), buttons=ask.button("skip", _("Don’t build")))
        kinds, wrong_kind = [Kind.RESIDENCE], _("This is no Residence.")
    else:
        prompt = _("You may buy any crew or equipment card on the chart.")
        offer = Offer(prompt, buttons=ask.button("skip", _("Buy nothing")))
        kinds, wrong_kind = [Kind.CREW, Kind.EQUIPMENT], _("This is neither crew nor equipment.")
    with_rum, either_way = at.glance.pick == WITH_RUM, False
    for place in range(at.content.chart.places):
        piece = piece_id("place", at.content.chart.names[place])
        if at.state.kind_at(place) not in kinds:
            offer.refusals[piece] = wrong_kind
        elif deals := _deals(ask, place, surcharge):
            offer.targets[piece] = deals[-1 if with_rum else 0]
            either_way |= len(deals) > 1
        else:
            offer.refusals[piece] = tips.purchase_refusal(at, place, surcharge, at.me.doubloons)
    if either_way:
        label = _("Pay without rum") if with_rum else _("Pay less with rum")
        offer.buttons.insert(0, Button(label, pick="" if with_rum else WITH_RUM))
    return offer


def quest(ask: Question) -> Offer:
    _ = ask.at.words
    targets = {
        piece_id("quest", key): Target((move,), _("Take this quest"))
        for key, move in ask.named("quest").items()
    }
    if "blind quest" in ask.legal:
        tip = _("Only you will see it.")
        targets[piece_id("deck", "quests")] = Target(("blind quest",), _("Draw a quest"), tip)
    buttons = ask.button("refresh", _("Replace the market"))
    return Offer(_("Take a quest from the market or the deck."), targets, buttons=buttons)


def play_quest(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    playable = ask.named("play")
    prompt = _("You may play a quest for its points and as many doubloons.")
    offer = Offer(prompt if playable else _("None of your quests is fulfilled yet."))
    offer.buttons = ask.button("skip", _("Play no quest"))
    for held in at.view["pirates"][at.me.seat]["quests"]:
        piece = piece_id("quest", held["quest"])
        if held["quest"] in playable:
            tip = _("All will see it. It scores again at the end.")
            offer.targets[piece] = Target((playable[held["quest"]],), _("Play this quest"), tip)
        else:
            offer.refusals[piece] = (
                _("It has been played.") if held["played"] else _("It is not fulfilled yet.")
            )
    return offer
