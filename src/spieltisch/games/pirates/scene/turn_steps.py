"""A turn as a short sequence: what is done, what is being decided, and what is still to come."""

import functools
from itertools import groupby, takewhile
from typing import Any

from spieltisch.core.i18n import Translator
from spieltisch.core.scene import TurnStep
from spieltisch.games.pirates.scene.context import DrawContext

MOST_DONE = 2
MOST_COMING = 2
SET_UP = ("keep-quest", "command", "auction")
END_OF_TURN = ("refill", "end-turn", "turn", "seat")
# Each part of a turn, with the pending steps, the verbs of effects and the events that belong to it.
PARTS = {
    "sail": "sail",
    "toll": "toll",
    "rum": "rum-market rum_market buy-rum",
    "black-market": "own-market market-tile place-market trigger-market black_market place_market use_market "
    "black-market trigger",
    "upgrade": "upgrade",
    "action": "action",
    "choose": "either order",
    "buy": "improvement buy",
    "build": "residence build",
    "raid": "raid spend swords",
    "dice": "two-dice two_dice",
    "treasure": "treasure stow leave-treasure leave_treasure",
    "bury": "fetch bury",
    "cube": "cube",
    "explore": "explore follow visit around again go-back go_back",
    "figurehead": "figurehead keep-figurehead draw-figurehead draw_figureheads",
    "quest": "quest blind-quest play-quest play_quest keep-quest",
    "attack": "attack aim bribe fire",
    "scroll": "trophy activate",
    "commander": "command",
    "auction": "auction",
}
PART_OF = {name: part for part, names in PARTS.items() for name in names.split()}
# A cube is mostly added by a Location's tile, without a decision.
UNLISTED_EVENTS = ("cube",)


def turn_steps(context: DrawContext) -> tuple[TurnStep, ...]:
    """The steps of the turn in progress, whoever's it is. Long turns lose their first and last steps."""
    if context.view["over"]:
        return ()
    done, ahead = _set_up_parts(context) if context.step["step"] in SET_UP else _turn_parts(context)
    labels = _labels(context.translator)
    return (
        *(TurnStep(labels[part], "done") for part in done[-MOST_DONE:]),
        *(TurnStep(labels[part], "current") for part in ahead[:1]),
        *(TurnStep(labels[part], "coming") for part in ahead[1 : 1 + MOST_COMING]),
    )


def _set_up_parts(context: DrawContext) -> tuple[list[str], list[str]]:
    parts = ["quest", *["commander"] * context.content.commanders, "sail"]
    if context.step["step"] == "auction":
        parts.insert(-1, "auction")
    at = parts.index(PART_OF[context.step["step"]])
    return parts[:at], parts[at:]


def _turn_parts(context: DrawContext) -> tuple[list[str], list[str]]:
    """The parts that are done, and those ahead with the current one first."""
    pending = takewhile(lambda step: step["step"] not in END_OF_TURN, context.view["pending"])
    ahead = [part for part, _ in groupby(filter(None, (_part_of(context, step) for step in pending)))]
    if ahead[-1:] == ["sail"]:
        ahead.append("action")
    events = context.last_turns.get(context.view["turn"], [])
    kinds = [event.kind for event in events if event.kind in PART_OF and event.kind not in UNLISTED_EVENTS]
    done = [part for part, _ in groupby(PART_OF[kind] for kind in kinds)]
    if not events or events[0].kind != "turn":
        done = []
    return done[:-1] if done[-1:] == ahead[:1] else done, ahead


def _part_of(context: DrawContext, step: dict[str, Any]) -> str:
    """Empty for a step that asks nothing, such as a gain or a black market that is not there."""
    if step["step"] == "effect":
        spec = context.content.effects[context.index("effects", step["effect"])].spec
        return next((PART_OF[effect.verb] for effect in spec if effect.verb in PART_OF), "")
    if step["step"] == "own-market":
        seat = context.view["turn"]
        if context.view["places"][context.view["pirates"][seat]["ship"]]["market_owner"] != seat:
            return ""
    return PART_OF.get(step["step"], "")


@functools.cache
def _labels(_: Translator) -> dict[str, str]:
    return {
        "sail": _.pgettext("step", "Sail"),
        "toll": _.pgettext("step", "Toll"),
        "rum": _.pgettext("step", "Rum"),
        "black-market": _.pgettext("step", "Black market"),
        "upgrade": _.pgettext("step", "Upgrade"),
        "action": _.pgettext("step", "Action"),
        "choose": _.pgettext("step", "Choose"),
        "buy": _.pgettext("step", "Buy"),
        "build": _.pgettext("step", "Build"),
        "raid": _.pgettext("step", "Raid"),
        "dice": _.pgettext("step", "Dice"),
        "treasure": _.pgettext("step", "Treasure"),
        "bury": _.pgettext("step", "Bury"),
        "cube": _.pgettext("step", "Cube"),
        "explore": _.pgettext("step", "Explore"),
        "figurehead": _.pgettext("step", "Figurehead"),
        "quest": _.pgettext("step", "Quest"),
        "attack": _.pgettext("step", "Attack"),
        "scroll": _.pgettext("step", "Scroll"),
        "commander": _.pgettext("step", "Commander"),
        "auction": _.pgettext("step", "Auction"),
    }
