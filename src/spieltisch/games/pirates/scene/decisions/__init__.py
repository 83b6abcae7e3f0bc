"""Turns the open decision into a prompt, targets on the pieces, a tray and buttons."""

from collections.abc import Callable
from dataclasses import replace

from spieltisch.core.scene import Button
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.decisions import (
    black_markets,
    cards,
    dice,
    effects,
    forts,
    sailing,
    scrolls,
    set_up,
    ship,
    track,
    treasure,
)
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision
from spieltisch.games.pirates.scene.decisions.shortcuts import with_shortcuts
from spieltisch.games.pirates.scene.targets import PiratesOffer

DECISIONS: dict[str, Callable[[OpenDecision], PiratesOffer]] = {
    "keep-quest": set_up.keep_quest,
    "command": set_up.choose_commander,
    "auction": set_up.auction,
    "keep-figurehead": set_up.keep_figurehead,
    "sail": sailing.sail,
    "toll": sailing.toll,
    "place-market": black_markets.place_market,
    "trigger-market": black_markets.trigger_market,
    "improvement": cards.buy_or_take_cash,
    "residence": cards.buy_or_take_cash,
    "buy": cards.buy_anywhere,
    "build": cards.buy_anywhere,
    "quest": cards.take_quest,
    "play-quest": cards.play_quest,
    "order": effects.choose_order,
    "either": effects.choose_one,
    "raid": dice.raid,
    "spend": dice.spend_swords,
    "two-dice": dice.two_dice,
    "action": forts.act_or_attack,
    "attack": forts.attack,
    "aim": forts.choose_die,
    "bribe": forts.bribe,
    "treasure": treasure.take_treasure,
    "cube": treasure.add_cube,
    "stow": treasure.cover_hideout_space,
    "fetch": treasure.choose_treasure_to_bury,
    "bury": treasure.bury,
    "leave-treasure": treasure.leave_treasure,
    "explore": track.explore,
    "follow": track.move_neutral_explorer,
    "around": track.use_adjacent_space,
    "go-back": track.go_back,
    "upgrade": ship.upgrade,
    "figurehead": ship.buy_figurehead,
    "market-tile": black_markets.choose_tile,
    "rum-market": scrolls.rum_market,
    "trophy": scrolls.activate_with_fort,
}
"""By the name of a pending step, the function that makes its offer."""


def offer_for(context: DrawContext, shown_seat: int) -> PiratesOffer:
    """What the viewer may do now, while the boards of `shown_seat` are shown."""
    _ = context.translator
    if context.seat_view.acting:
        offer = with_shortcuts(context, _offer_of(OpenDecision(context)), _offer_of)
        offer.prompt = _("%(name)s: %(task)s", name=context.names[context.me.seat], task=offer.prompt)
    else:
        offer = PiratesOffer(_waiting_prompt(context))
    if shown_seat != context.me.seat:
        label = _("Back to the chart") if context.is_watching else _("Back to my boards")
        offer.buttons.append(Button(label, pick="", primary=True))
    return offer


def _offer_of(decision: OpenDecision) -> PiratesOffer:
    return replace(DECISIONS[decision.step["step"]](decision), step=decision.step["step"])


def _waiting_prompt(context: DrawContext) -> str:
    _, name = context.translator, context.names[context.view["turn"]]
    if context.view["over"]:
        return _("The game is over.")
    match context.step["step"]:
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
