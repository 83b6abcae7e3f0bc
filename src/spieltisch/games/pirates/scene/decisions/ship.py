"""Decisions about the ship: upgrading a slot, and buying a figurehead."""

from spieltisch.core.util.bits import has_bit
from spieltisch.games.pirates.pack.codes import Per
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision
from spieltisch.games.pirates.scene.targets import PieceTarget, PiratesOffer, piece_id


def upgrade(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    offer = PiratesOffer(
        _("Upgrade your ship: choose a slot."), buttons=decision.button("skip", _("No upgrade"))
    )
    free = decision.moves_of("upgrade")
    for number, slot in enumerate(context.content.slots):
        piece = piece_id("slot", slot.key)
        if slot.key in free:
            offer.targets[piece] = PieceTarget((free[slot.key],), action=_("Upgrade this"))
        elif not has_bit(context.me.slots, number):
            offer.refusals[piece] = _(
                "Crossing the line takes %(need)d upgrades, and you have %(have)d.",
                need=slot.cubes_needed,
                have=context.me.tally[Per.UPGRADE],
            )
    return offer


def buy_figurehead(decision: OpenDecision) -> PiratesOffer:
    _, price = decision.context.translator, decision.step["price"]
    cost = nouns.doubloons(_, price)
    action = _("Buy for %(cost)s", cost=cost)
    return PiratesOffer(
        _("You may buy a figurehead from the market for %(cost)s.", cost=cost),
        {
            piece_id("figurehead", key): PieceTarget((move,), action=action)
            for key, move in decision.moves_of("figurehead").items()
        },
        {
            piece_id("figurehead", key): _("You cannot pay that.")
            for key in decision.context.view["figurehead_market"]
            if decision.context.me.doubloons < price
        },
        buttons=decision.button("skip", _("Buy nothing")),
    )
