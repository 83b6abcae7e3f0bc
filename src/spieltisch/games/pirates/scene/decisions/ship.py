"""Fitting out: ship upgrades, figureheads, black market tiles, rum and scrolls."""

from spieltisch.games.pirates.pack.codes import SCROLLS, Per
from spieltisch.games.pirates.rules.scrolls import board_of
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.decisions.open_decision import Question
from spieltisch.games.pirates.scene.targets import Offer, Target, Tile, Tray, piece_id


def upgrade(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    offer = Offer(_("Upgrade your ship: choose a slot."), buttons=ask.button("skip", _("No upgrade")))
    free = ask.named("upgrade")
    for number, slot in enumerate(at.content.slots):
        piece = piece_id("slot", slot.key)
        if slot.key in free:
            offer.targets[piece] = Target((free[slot.key],), _("Upgrade this"))
        elif not at.me.slots >> number & 1:
            offer.refusals[piece] = _(
                "Crossing the line takes %(need)d upgrades, and you have %(have)d.",
                need=slot.cubes_needed,
                have=at.me.tally[Per.UPGRADE],
            )
    return offer


def figurehead(ask: Question) -> Offer:
    _, price = ask.at.words, ask.step["price"]
    cost = terms.doubloons(_, price)
    action = _("Buy for %(cost)s", cost=cost)
    return Offer(
        _("You may buy a figurehead from the market for %(cost)s.", cost=cost),
        {
            piece_id("figurehead", key): Target((move,), action)
            for key, move in ask.named("figurehead").items()
        },
        buttons=ask.button("skip", _("Buy nothing")),
    )


def market_tile(ask: Question) -> Offer:
    _ = ask.at.words
    action, tip = _("Place this black market"), _("It triggers at once.")
    targets = {
        piece_id("tile", key): Target((move,), action, tip) for key, move in ask.named("market").items()
    }
    return Offer(_("Choose one of your black market tiles."), targets)


def _scrolls(ask: Question, offer: Offer, action: str) -> Offer:
    at, _ = ask.at, ask.at.words
    for number, move in ask.named("activate").items():
        scroll, tip = int(number) - 1, ""
        if at.me.scrolls >> (scroll ^ 1) & 1:
            bonus = at.faces.sentence(board_of(at.state, scroll).bonuses[scroll // 2].spec)
            tip = _("It completes the row: %(bonus)s", bonus=bonus)
        offer.targets[piece_id("scroll", number)] = Target((move,), action, tip)
    for scroll in range(SCROLLS):
        piece = piece_id("scroll", scroll + 1)
        if piece not in offer.targets and not at.me.scrolls >> scroll & 1:
            offer.refusals[piece] = _("You have nothing now that activates it.")
    return offer


def rum_market(ask: Question) -> Offer:
    at, _ = ask.at, ask.at.words
    cost, moves = terms.doubloons(_, at.content.numbers.rum_price), ask.moves("buy rum")
    about, note = _("Trade it at a later rum market to activate a scroll."), _("You cannot pay that.")
    title = _("Buy 1 rum for %(cost)s", cost=cost)
    tile = Tile("rum", at.faces.icon("rum", 1), title, (about,), moves, "" if moves else note)
    trading = _("Rum market: trade 1 rum for a glowing scroll, or buy 1.")
    offer = Offer(trading if ask.named("activate") else _("Rum market: you may buy 1 rum."))
    offer.buttons = ask.button("skip", _("No deal"))
    offer.tray = Tray("list", _("Rum market"), [tile], at.faces.icon("rum-market"))
    return _scrolls(ask, offer, _("Trade 1 rum for this scroll"))


def trophy(ask: Question) -> Offer:
    _ = ask.at.words
    offer = Offer(_("The fort has fallen. Activate a glowing scroll with it."))
    offer.buttons = ask.button(
        "skip", _("Put it in the hideout"), _("It stays there, and activates no scroll.")
    )
    return _scrolls(ask, offer, _("Activate this scroll"))
