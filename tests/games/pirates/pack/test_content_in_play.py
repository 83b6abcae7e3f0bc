"""Every piece of the built-in pack is used in simulated games."""

import random

import pytest

import spieltisch
from spieltisch.games.pirates.pack.vocabulary import Effect
from spieltisch.games.pirates.rules.quests import quest_points
from spieltisch.games.pirates.rules.step_fields import kind_of
from spieltisch.games.pirates.rules.steps import Step
from tests.games.pirates.pack.built_in import PACK

pytestmark = pytest.mark.engine

# The fact that names the component which an event uses.
COMPONENT_FACTS = {
    "buy": "card",
    "build": "card",
    "activate": "scroll",
    "upgrade": "slot",
    "trigger": "market",
    "figurehead": "figurehead",
    "commander": "front",
    "fort-beaten": "fort",
    "stow": "space",
    "bury": "space",
    "spend": "option",
    "trade-step": "asset",
    "jordan-card": "card",
    "jordan-upgrade": "slot",
}
# What shows that a verb was carried out, where that is not an event of its name.
VERB_EVIDENCE = {
    "collect": ("trigger", "lanister-income"),
    "two_dice": ("answer", Step.TWO_DICE),
    "again": ("move", "do again"),
    "around": ("answer", Step.AROUND),
    "figurehead": ("answer", Step.FIGUREHEAD),
    "draw_figureheads": ("answer", Step.KEEP_FIGUREHEAD),
    "buy": ("answer", Step.BUY),
    "residence": ("answer", Step.BUILD),
    "black_market": ("answer", Step.MARKET_TILE),
    "place_market": ("trigger", "khan"),
    "use_market": ("answer", Step.TRIGGER_MARKET),
    "rum_market": ("answer", Step.RUM_MARKET),
    "strength": ("event", "jordan-level"),
    "either": ("answer", Step.EITHER),
    "in_order": ("spend", "pickaxe"),
}

# How much the players like or dislike a move that uses nothing new.
PREFERENCES = {
    ("move", "skip"): -0.9,
    ("move", "cash"): -0.5,
    ("event", "activate"): 1,
    ("event", "attack"): 0.2,
    ("event", "explore"): 0.5,
    ("event", "treasure"): 0.5,
    **{("stow", key): 1 for key, spot in PACK.hideout.items() if spot.row},
    **{("location", key): 0.5 for key in PACK.locations},
}


def all_uses():
    owners = {**PACK.improvements, **PACK.figureheads, **PACK.commanders, **PACK.ship.slots}
    scrolls = {
        f"{key}-{number}": scroll
        for key, board in PACK.commanders.items()
        for number, scroll in enumerate(board.scrolls, 1)
    }
    powers = [(key, power) for key, piece in (owners | scrolls).items() for power in piece.lasting]
    keys = {
        "buy": PACK.improvements,
        "build": PACK.residences,
        "location": PACK.locations,
        "activate": scrolls,
        "upgrade": PACK.ship.slots,
        "trigger": PACK.black_markets,
        "figurehead": PACK.figureheads,
        "commander": PACK.commanders,
        "fort-beaten": PACK.forts,
        "fulfil": PACK.quests,
        "stow": PACK.hideout,
        "bury": PACK.burial,
        "spend": [*PACK.raid_options, *(key for key, power in powers if power.raid_option)],
        "trade-step": [key for key, power in powers if power.trade_step],
        "jordan-card": PACK.jordan.cards,
        "jordan-upgrade": range(len(PACK.jordan.ship.slots)),
        **{name: range(len(track.flat)) for name, track in PACK.tracks.items()},
    }
    verbs = {VERB_EVIDENCE.get(verb, ("event", verb.replace("_", "-"))) for verb in Effect.verbs()}
    return verbs | {(kind, key) for kind, named in keys.items() for key in named}


def uses(state, action):
    """Make the move, and name all that it uses."""
    move, step = state.game.texts[action], kind_of(state.pending[state.depth - 1])
    found = {("move", move)} if move == "skip" else {("move", move), ("answer", step)}
    for event in state.narrate(action):
        found.add(("event", event.kind))
        if event.kind in COMPONENT_FACTS:
            found.add((event.kind, event.facts[COMPONENT_FACTS[event.kind]]))
        elif event.kind == "sail":
            found.add(("location", event.facts["card"]))
        elif event.kind == "visit":
            space = event.facts["space"] - 1
            for half in state.track.halves:
                found.add((half, space))
                space -= len(PACK.tracks[half].flat)
    return found


def preference(found, unused):
    if found & unused:
        return 2
    return sum(PREFERENCES.get(use, 0) for use in found)


def play_for_coverage(game, seed, unused):
    """Players take a move that uses something new if they can. They like Locations, and decline little."""
    state, rng = game.start(), random.Random(seed)
    while state.actor != spieltisch.OVER:
        if state.actor == spieltisch.CHANCE:
            action = state.sample(rng)
        else:
            found = {action: uses(state.clone(), action) for action in state.actions()}
            action = max(found, key=lambda each: preference(found[each], unused) + rng.random())
        unused -= uses(state, action)
    for quest, holder in enumerate(list(state.quest_holders)):
        if 0 <= holder < state.content.players and quest_points(state, state.pirates[holder], quest, False):
            unused.discard(("fulfil", state.content.quests[quest].key))


@pytest.mark.skipif(not spieltisch.COMPILED, reason="it takes hundreds of games")
def test_every_component_and_verb_is_used_in_simulated_games():
    trials = [{"players": 4}] * 4 + [{"players": 3, "commanders": False}, {"players": 1, "difficulty": 4}]
    games = [spieltisch.load("pirates", **options) for options in trials]
    unused = all_uses()
    for seed in range(3000):
        if unused:
            play_for_coverage(games[seed % len(games)], seed, unused)
    assert unused == set()
