"""A short instruction for each move of a turn that is not forced."""

from itertools import groupby
from typing import cast

from spieltisch.core.i18n import N_, NP_
from spieltisch.games.pirates.coach.turn import PlayedDecision, PlayedTurn
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.pack.codes import NONE, ON_TRACK
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.pack.vocabulary import COLOURS
from spieltisch.games.pirates.rules.forts import fort_at
from spieltisch.games.pirates.rules.scrolls import board_of
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.scene.cards import nouns

FIXED_INSTRUCTIONS = {
    "sail gulf": NP_("command", "Sail into the Gulf"),
    "sail maracaibo": NP_("command", "Sail to Maracaibo"),
    "leave": NP_("command", "Pay to keep your boards"),
    "act": NP_("command", "Take the Location’s action"),
    "reroll": NP_("command", "Roll again"),
    "blind quest": NP_("command", "Draw a quest from the deck"),
    "refresh": NP_("command", "Replace the quest market"),
    "buy rum": NP_("command", "Buy 1 rum"),
    "bribe doubloons": NP_("command", "Bribe with doubloons"),
    "bribe points": NP_("command", "Bribe with points"),
    "ram": NP_("command", "Ram the fort for 1 rum"),
}
SKIPS = {
    "auction": NP_("command", "Pass"),
    "buy": NP_("command", "Buy nothing"),
    "build": NP_("command", "Don’t build"),
    "spend": NP_("command", "End the raid"),
    "stow": NP_("command", "Leave the treasure loose"),
    "leave-treasure": NP_("command", "Keep your treasures"),
    "follow": NP_("command", "Let the neutral explorer stay"),
    "go-back": NP_("command", "Don’t go back"),
    "upgrade": NP_("command", "Make no upgrade"),
    "figurehead": NP_("command", "Buy no figurehead"),
    "play-quest": NP_("command", "Play no quest"),
    "rum-market": NP_("command", "Make no deal at the rum market"),
    "attack": NP_("command", "Don’t attack"),
    "bribe": NP_("command", "Retreat"),
    "trophy": NP_("command", "Put the fort in the hideout"),
}
"""The instruction for `skip`, by the step that is skipped."""
COMPONENT_INSTRUCTIONS = {
    "keep": ("quest", N_("Keep the quest “%(name)s”")),
    "quest": ("quest", N_("Take the quest “%(name)s”")),
    "play": ("quest", N_("Play the quest “%(name)s”")),
    "figurehead": ("figurehead", N_("Choose the figurehead “%(name)s”")),
    "market": ("market", N_("Choose the black market “%(name)s”")),
    "attack": ("fort", N_("Attack the fort “%(name)s”")),
}
"""By verb: the kind of component that the move names, and the instruction."""
ON_THE_CHART = {
    "sail": N_("Sail to “%(name)s”"),
    "buy": N_("Buy “%(name)s”"),
    "build": N_("Build on “%(name)s”"),
    "at": N_("Put the black market on “%(name)s”"),
    "trigger": N_("Trigger your black market on “%(name)s”"),
}
ON_THE_TRACK = {
    "explore": N_("Explore to space %(number)d"),
    "follow": N_("Move the neutral explorer to space %(number)d"),
    "back": N_("Go back to space %(number)d"),
    "visit": N_("Use space %(number)d"),
}
DICE = {
    "gold": N_("Pick the yellow %(face)d"),
    "emerald": N_("Pick the green %(face)d"),
    "pearl": N_("Pick the white %(face)d"),
}


def instructions(turn: PlayedTurn) -> tuple[str, ...]:
    _, texts = (
        turn.translator,
        [_unambiguous_instruction(turn, decision) for decision in turn.decisions if not decision.forced],
    )
    runs = [(text, len(list(run))) for text, run in groupby(texts)]
    return tuple(
        _("%(command)s (%(count)d times).", command=text, count=count) if count > 1 else f"{text}."
        for text, count in runs
    )


def _unambiguous_instruction(turn: PlayedTurn, decision: PlayedDecision) -> str:
    """The move's instruction. If other legal moves read the same, it says which of them is meant."""
    _, text, verb = turn.translator, _instruction(turn, decision, decision.move), decision.move.split()[0]
    alike = [
        move
        for move in decision.legal
        if move.split()[0] == verb and _instruction(turn, decision, move) == text
    ]
    if len(alike) == 1:
        return text
    number = alike.index(decision.move) + 1
    return _("%(command)s (no. %(number)d of %(count)d)", command=text, number=number, count=len(alike))


def _instruction(turn: PlayedTurn, decision: PlayedDecision, move: str) -> str:
    _, state, (verb, _space, key) = turn.translator, decision.state, move.partition(" ")
    if move in FIXED_INSTRUCTIONS:
        return _.pgettext("command", FIXED_INSTRUCTIONS[move])
    if verb in COMPONENT_INSTRUCTIONS:
        return _(COMPONENT_INSTRUCTIONS[verb][1], name=turn.faces.name(COMPONENT_INSTRUCTIONS[verb][0], key))
    if verb in ON_THE_CHART:
        return _chart_instruction(turn, state, verb, key)
    if verb in ON_THE_TRACK:
        return _track_instruction(turn, state, verb, int(key))
    match verb:
        case "skip":
            return _.pgettext("command", SKIPS[decision.step["step"]])
        case "command":
            name, power = turn.faces.name("commander", key), turn.faces.text("commander", key)
            return _("Choose %(name)s: “%(text)s”", name=name, text=power.removesuffix("."))
        case "cash":
            return _("Take %(cash)s", cash=nouns.doubloons(_, state.content.numbers.cash))
        case "pay":
            return _("Pay the toll to %(name)s", name=turn.names[int(key)])
        case "swap":
            return _("Pay to swap boards with %(name)s", name=turn.names[int(key)])
        case "die":
            return _(DICE[key], face=state.dice[COLOURS.index(key)])
        case "treasure":
            return _("Take %(treasure)s", treasure=nouns.counted(_, key, 1))
        case "cube":
            return _("Add the cube to %(island)s", island=_(nouns.ISLANDS[key]))
        case "activate":
            return _("Activate the scroll “%(text)s”", text=_scroll_text(turn, state, int(key) - 1))
        case "upgrade":
            return _("Upgrade the slot “%(text)s”", text=turn.faces.text("slot", key).removesuffix("."))
        case "stow" | "fetch" | "bury":
            return _treasure_instruction(turn, state, verb, key)
    return _effect_instruction(turn, decision, verb, key)


def _reward_text(turn: PlayedTurn, effect: CompiledEffect) -> str:
    _ = turn.translator
    return turn.faces.sentence(effect.spec).removesuffix(".") or _("No reward")


def _scroll_text(turn: PlayedTurn, state: PiratesState, scroll: int) -> str:
    board = cast(Pirates, state.game).components.commanders[board_of(state, scroll).key]
    return turn.faces.ability_sentence(board.scrolls[scroll]).removesuffix(".")


def _chart_instruction(turn: PlayedTurn, state: PiratesState, verb: str, key: str) -> str:
    _, place = turn.translator, key.removesuffix(" with rum")
    card = state.card_key(turn.index("places", place))
    if card is None:
        return _("Sail onto the open sea")
    name = turn.faces.name("card", card)
    return _(ON_THE_CHART[verb], name=name) if place == key else _("Buy “%(name)s” with rum", name=name)


def _track_instruction(turn: PlayedTurn, state: PiratesState, verb: str, space: int) -> str:
    _, fort = turn.translator, fort_at(state, ON_TRACK + space)
    if verb == "explore" and space == state.me.explorer:
        return _("Explore from the end of the track")
    if fort == NONE:
        text = _reward_text(turn, state.track.gives[space])
    else:
        text = turn.faces.name("fort", state.content.forts[fort].key)
    command = _(ON_THE_TRACK[verb], number=state.track.progress[space])
    return _("%(command)s: “%(text)s”", command=command, text=text)


def _treasure_instruction(turn: PlayedTurn, state: PiratesState, verb: str, key: str) -> str:
    _ = turn.translator
    if verb == "bury":
        spot = state.content.burial[turn.index("burial", key)]
        return _("Bury the treasure on “%(text)s”", text=_reward_text(turn, spot.gives))
    if key.startswith("loose "):
        treasure = nouns.counted(_, key.removeprefix("loose "), 1)
        return _("Pick up %(treasure)s from the loose treasures", treasure=treasure)
    space = turn.index("hideout", key)
    text = _reward_text(turn, state.content.hideout[space].gives)
    if verb == "stow":
        return _("Put the treasure on “%(text)s”", text=text)
    treasure = nouns.counted(_, COLOURS[state.me.covers[space]], 1)
    return _("Pick up %(treasure)s from “%(text)s”", treasure=treasure, text=text)


def _effect_instruction(turn: PlayedTurn, decision: PlayedDecision, verb: str, key: str) -> str:
    _, content = turn.translator, decision.state.content
    if verb == "spend":
        option = content.options[turn.index("options", key)]
        swords = nouns.swords(_, option.price)
        return _("Spend %(swords)s on “%(text)s”", swords=swords, text=_reward_text(turn, option.gives))
    if verb == "trade":
        trade = content.trades[turn.index("trades", key)]
        if decision.step["steps"] == 1:
            return _("Don’t move, and give up the step for “%(text)s”", text=_reward_text(turn, trade.gives))
        return _("Give up a step for “%(text)s”", text=_reward_text(turn, trade.gives))
    text = _reward_text(turn, content.effects[turn.index("effects", key)])
    if decision.step["step"] == "order":
        return _("Start with “%(text)s”", text=text)
    return _("Choose “%(text)s”", text=text)
