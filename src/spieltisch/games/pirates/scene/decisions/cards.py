"""Decisions about cards: buying, building, and taking or playing a quest."""

from dataclasses import replace

from spieltisch.core.scene import Button
from spieltisch.games.pirates.pack.codes import NONE, Kind
from spieltisch.games.pirates.rules.cards import price
from spieltisch.games.pirates.scene import tips
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision
from spieltisch.games.pirates.scene.targets import PieceTarget, PiratesOffer, Tray, TrayTile, piece_id

PICK_WITH_RUM = "rum"


def _purchases(decision: OpenDecision, place: int, surcharge: int) -> list[PieceTarget]:
    """The legal ways to buy or build on the card at `place`. The one without rum comes first."""
    context, _ = decision.context, decision.context.translator
    name, card = context.content.chart.names[place], context.state.card_at(place)
    full, lower = (price(context.me, card, surcharge, rum) for rum in (False, True))
    purchases = [
        (f"build {name}", _("Build for %(cost)s", cost=nouns.doubloons(_, full)), full),
        (f"buy {name}", _("Buy for %(cost)s", cost=nouns.doubloons(_, full)), full),
        (f"buy {name} with rum", _("Buy for %(cost)s and 1 rum", cost=nouns.doubloons(_, lower)), lower),
    ]
    tip = tips.first_marker_tip(context, place)
    return [
        PieceTarget((move,), action=action, tip=tip, badge=f"−{cost}")
        for move, action, cost in purchases
        if move in decision.legal
    ]


def buy_or_take_cash(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    place, cash = context.me.ship, context.content.numbers.cash
    take = _("Take %(cash)s", cash=nouns.doubloons(_, cash))
    tiles = [TrayTile("cash", context.faces.icon("doubloons", cash), take, moves=("cash",))]
    tray = Tray("list", tips.place_name(context, place), tiles)
    if context.state.kind_at(place) in (NONE, Kind.LOCATION):
        return PiratesOffer(f"{take}.", tray=tray)
    card, purchases = context.state.card_at(place), _purchases(decision, place, 0)
    about = (context.faces.text("card", card.key), tips.asset_gain(context, card.asset))
    offer = PiratesOffer(f"{take}.", tray=replace(tray, about=about))
    build = card.kind == Kind.RESIDENCE
    picture = context.faces.icon("residence" if build else "buy")
    tiles[:0] = [
        TrayTile(f"card-{number}", picture, purchase.action, (purchase.tip,), purchase.moves)
        for number, purchase in enumerate(purchases)
    ] or [
        TrayTile(
            "card-0",
            picture,
            _("Build here") if build else _("Buy the card"),
            note=tips.purchase_refusal(context, place, 0, context.me.doubloons),
        )
    ]
    if purchases:
        offer.targets[piece_id("place", context.content.chart.names[place])] = purchases[0]
        offer.prompt = (
            _("Build here, or take the doubloons.") if build else _("Buy the card, or take the doubloons.")
        )
    return offer


def buy_anywhere(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    building, surcharge = decision.step["step"] == "build", decision.step["surcharge"]
    if building:
        offer = PiratesOffer(
            _("You may build on any Residence."), buttons=decision.button("skip", _("Don’t build"))
        )
        kinds, wrong_kind = [Kind.RESIDENCE], _("This is no Residence.")
    else:
        prompt = _("You may buy any crew or equipment card on the chart.")
        offer = PiratesOffer(prompt, buttons=decision.button("skip", _("Buy nothing")))
        kinds, wrong_kind = [Kind.CREW, Kind.EQUIPMENT], _("This is neither crew nor equipment.")
    with_rum, can_use_rum = context.seat_view.pick == PICK_WITH_RUM, False
    for place in range(context.content.chart.places):
        piece = piece_id("place", context.content.chart.names[place])
        if context.state.kind_at(place) not in kinds:
            offer.refusals[piece] = wrong_kind
        elif purchases := _purchases(decision, place, surcharge):
            offer.targets[piece] = purchases[-1 if with_rum else 0]
            can_use_rum |= len(purchases) > 1
        else:
            offer.refusals[piece] = tips.purchase_refusal(context, place, surcharge, context.me.doubloons)
    if can_use_rum:
        label = _("Pay without rum") if with_rum else _("Pay less with rum")
        offer.buttons.insert(0, Button(label, pick="" if with_rum else PICK_WITH_RUM))
    return offer


def take_quest(decision: OpenDecision) -> PiratesOffer:
    _ = decision.context.translator
    targets = {
        piece_id("quest", key): PieceTarget((move,), action=_("Take this quest"))
        for key, move in decision.moves_of("quest").items()
    }
    if "blind quest" in decision.legal:
        tip = _("Only you will see it.")
        targets[piece_id("deck", "quests")] = PieceTarget(("blind quest",), action=_("Draw a quest"), tip=tip)
    buttons = decision.button("refresh", _("Replace the market"))
    return PiratesOffer(_("Take a quest from the market or the deck."), targets, buttons=buttons)


def play_quest(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    playable = decision.moves_of("play")
    prompt = _("You may play a quest for its points and as many doubloons.")
    offer = PiratesOffer(prompt if playable else _("None of your quests is fulfilled yet."))
    offer.buttons = decision.button("skip", _("Play no quest"))
    for held in context.view["pirates"][context.me.seat]["quests"]:
        piece = piece_id("quest", held["quest"])
        if held["quest"] in playable:
            tip = _("All will see it. It scores again at the end.")
            offer.targets[piece] = PieceTarget(
                (playable[held["quest"]],), action=_("Play this quest"), tip=tip
            )
        else:
            offer.refusals[piece] = (
                _("It has been played.") if held["played"] else _("It is not fulfilled yet.")
            )
    return offer
