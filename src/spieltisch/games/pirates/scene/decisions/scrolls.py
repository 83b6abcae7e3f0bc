"""Decisions that can activate a scroll: at a rum market, and after beating a fort."""

from spieltisch.core.util.bits import has_bit
from spieltisch.games.pirates.pack.codes import SCROLLS
from spieltisch.games.pirates.rules.scrolls import board_of, other_in_row, row_of
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision
from spieltisch.games.pirates.scene.targets import PieceTarget, PiratesOffer, Tray, TrayTile, piece_id


def _add_scrolls(decision: OpenDecision, offer: PiratesOffer, action: str) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    for number, move in decision.moves_of("activate").items():
        scroll, tip = int(number) - 1, ""
        if has_bit(context.me.scrolls, other_in_row(scroll)):
            bonus = context.faces.sentence(board_of(context.state, scroll).bonuses[row_of(scroll)].spec)
            tip = _("It completes the row: %(bonus)s", bonus=bonus)
        offer.targets[piece_id("scroll", number)] = PieceTarget((move,), action=action, tip=tip)
    for scroll in range(SCROLLS):
        piece = piece_id("scroll", scroll + 1)
        if piece not in offer.targets and not has_bit(context.me.scrolls, scroll):
            offer.refusals[piece] = _("You have nothing now that activates it.")
    return offer


def rum_market(decision: OpenDecision) -> PiratesOffer:
    context, _ = decision.context, decision.context.translator
    cost, moves = nouns.doubloons(_, context.content.numbers.rum_price), decision.if_legal("buy rum")
    about, note = _("Trade it at a later rum market to activate a scroll."), _("You cannot pay that.")
    title = _("Buy 1 rum for %(cost)s", cost=cost)
    tile = TrayTile("rum", context.faces.icon("rum", 1), title, (about,), moves, "" if moves else note)
    trading = _("Rum market: trade 1 rum for a glowing scroll, or buy 1.")
    offer = PiratesOffer(trading if decision.moves_of("activate") else _("Rum market: you may buy 1 rum."))
    offer.buttons = decision.button("skip", _("No deal"))
    offer.tray = Tray("list", _("Rum market"), [tile])
    return _add_scrolls(decision, offer, _("Trade 1 rum for this scroll"))


def activate_with_fort(decision: OpenDecision) -> PiratesOffer:
    _ = decision.context.translator
    offer = PiratesOffer(_("The fort has fallen. Activate a glowing scroll with it."))
    offer.buttons = decision.button(
        "skip", _("Put it in the hideout"), _("It stays there, and activates no scroll.")
    )
    return _add_scrolls(decision, offer, _("Activate this scroll"))
