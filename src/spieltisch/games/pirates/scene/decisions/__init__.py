"""Turns the open decision into a prompt, targets on the pieces, a tray and buttons."""

from collections.abc import Callable
from dataclasses import replace

from spieltisch.core.scene import Button
from spieltisch.games.pirates.scene.context import Viewpoint
from spieltisch.games.pirates.scene.decisions import (
    cards,
    dice,
    effects,
    forts,
    sailing,
    set_up,
    ship,
    track,
    treasure,
)
from spieltisch.games.pirates.scene.decisions.open_decision import Question
from spieltisch.games.pirates.scene.targets import Offer

TRAY_ASIDE = "aside"

DECISIONS: dict[str, Callable[[Question], Offer]] = {
    "keep-quest": set_up.keep_quest,
    "command": set_up.command,
    "auction": set_up.auction,
    "keep-figurehead": set_up.keep_figurehead,
    "sail": sailing.sail,
    "toll": sailing.toll,
    "place-market": sailing.place_market,
    "trigger-market": sailing.trigger_market,
    "improvement": cards.at_the_ship,
    "residence": cards.at_the_ship,
    "buy": cards.from_anywhere,
    "build": cards.from_anywhere,
    "quest": cards.quest,
    "play-quest": cards.play_quest,
    "order": effects.order,
    "either": effects.either,
    "raid": dice.raid,
    "spend": dice.spend,
    "two-dice": dice.two_dice,
    "action": forts.action,
    "attack": forts.attack,
    "aim": forts.aim,
    "bribe": forts.bribe,
    "treasure": treasure.treasure,
    "cube": treasure.cube,
    "stow": treasure.stow,
    "fetch": treasure.fetch,
    "bury": treasure.bury,
    "leave-treasure": treasure.leave_treasure,
    "explore": track.explore,
    "follow": track.follow,
    "around": track.around,
    "go-back": track.go_back,
    "upgrade": ship.upgrade,
    "figurehead": ship.figurehead,
    "market-tile": ship.market_tile,
    "rum-market": ship.rum_market,
    "trophy": ship.trophy,
}


def offer_for(at: Viewpoint, showing: int) -> Offer:
    """`showing` is the seat whose boards are in sight."""
    _ = at.words
    if not at.glance.acting:
        return Offer(_waiting(at))
    offer = DECISIONS[at.step["step"]](Question(at))
    offer.prompt = _("%(name)s: %(task)s", name=at.names[at.me.seat], task=offer.prompt)
    if showing != at.me.seat:
        back = Button(_("Back to my boards"), pick="", primary=True)
        return replace(offer, buttons=[*offer.buttons, back])
    if offer.tray and at.glance.pick == TRAY_ASIDE:
        back = Button(_("Show the choices"), pick="", primary=True)
        return replace(offer, tray=None, buttons=[*offer.buttons, back])
    if offer.tray and len(offer.buttons) < 3:
        offer.buttons.append(Button(_("See the chart"), pick=TRAY_ASIDE))
    return offer


def _waiting(at: Viewpoint) -> str:
    _, name = at.words, at.names[at.view["turn"]]
    if at.view["over"]:
        return _("The game is over.")
    match at.step["step"]:
        case "keep-quest":
            return _("%(name)s is choosing a quest.", name=name)
        case "command":
            return _("%(name)s is choosing a commander.", name=name)
        case "auction":
            return _("%(name)s is bidding for a commander.", name=name)
        case "raid" | "spend":
            return _("%(name)s is raiding.", name=name)
        case "aim" | "bribe":
            return _("%(name)s is attacking a fort.", name=name)
    return _("It is %(name)s’s turn.", name=name)
