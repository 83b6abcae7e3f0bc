"""Positions of Pirates with every kind of decision, and helpers to draw them and read the drawings."""

import functools
import html
import random
import re
from collections.abc import Iterator

import spieltisch
from spieltisch.core.scene import Drawing, seat_view
from spieltisch.core.state import CHANCE, OVER
from spieltisch.games.pirates.pack.codes import GOLD, Source
from spieltisch.games.pirates.rules.exploring import BOTH_SIDES
from spieltisch.games.pirates.rules.rulebook import rule_of
from spieltisch.games.pirates.rules.steps import (
    Step,
    around_step,
    explore_step,
    follow_step,
    go_back_step,
    leave_treasure_step,
    toll_step,
)
from spieltisch.games.pirates.scene import PiratesScene

SCENE = PiratesScene()
NAMES = ("Ada", "<i>Ben</i>", "Clara", "Deniz")
GAME_OPTIONS = [
    {"players": 1, "difficulty": 4},
    {"players": 1, "commanders": False},
    {"players": 2},
    {"players": 3, "commanders": False},
    {"players": 4, "auction": True},
]
INTERNAL_NOTATION = re.compile(r"\b\d[a-e]\b|%\(|\bp[if]-|\bNone\b(?! of)|&lt;span|\b[a-z]+-[a-z]+-\d")
RARE_DECISIONS = (
    "toll",
    "around",
    "go-back",
    "leave-treasure",
    "follow",
    "explore",
    "play-quest",
    "trigger-market",
    "keep-figurehead",
)


def attribute_values(name: str, markup: str) -> list[str]:
    return [html.unescape(value) for value in re.findall(rf' {name}="([^"]*)"', markup)]


def names_for(state) -> tuple[str, ...]:
    return (*NAMES[: state.game.players], *SCENE.opponents(state.game))


def draw(state, seat, **how) -> Drawing:
    return SCENE.draw(seat_view(state, seat, names_for(state), **how))


def choices(drawing: Drawing) -> set[tuple[str, ...]]:
    """The moves of each target and button that plays any."""
    return {each.moves for each in (*drawing.targets.values(), *drawing.buttons) if each.moves}


@functools.cache
def game_for(table: int):
    return spieltisch.load("pirates", **GAME_OPTIONS[table])


def random_game(table: int, seed: int) -> Iterator[tuple]:
    """Each decision of a random game and its end, with the events so far. Short sails make it a long game."""
    state, rng, events = game_for(table).start(), random.Random(seed), []
    while state.actor != OVER:
        if state.actor == CHANCE:
            events += state.narrate(state.sample(rng))
            continue
        yield state, events
        moves = state.moves()
        events += state.narrate(rng.choice(moves[:6] if moves[0].startswith("sail") else moves))
    yield state, events


def decision_name(state) -> str:
    return "over" if state.actor == OVER else rule_of(state.pending[state.depth - 1]).name


def rare_position(kind: str):
    """A position with a decision that random play seldom meets, and its (empty) list of events."""
    state = next(state for state, _ in random_game(4, seed=1) if decision_name(state) == "sail")
    content, me = state.content, state.me
    effect = {effect.text.split()[0]: effect.index for effect in content.effects if len(effect.spec) == 1}
    me.tally[GOLD] += 1
    me.doubloons = 1 if kind == "toll" else 30
    me.explorer, me.trail = 6, 0b1111111
    me.second_explorer = 0
    state.markets, state.market_owners = state.markets[:], state.market_owners[:]
    location = next(place for place in range(content.chart.places) if state.tiles[place] >= 0)
    state.markets[location], state.market_owners[location] = 0, me.seat
    state.figureheads_drawn = 0b111 if kind == "keep-figurehead" else 0
    state.push(
        {
            "toll": toll_step(rivals=0b1100),
            "around": around_step(space=6, sides=BOTH_SIDES),
            "go-back": go_back_step(effect=effect["go-back"], source=Source.EXPLORE),
            "leave-treasure": leave_treasure_step(effect=effect["leave-treasure"], source=Source.EXPLORE),
            "follow": follow_step(steps=3, moved=True),
            "explore": explore_step(steps=3),
            "play-quest": Step.PLAY_QUEST,
            "trigger-market": Step.TRIGGER_MARKET,
            "keep-figurehead": Step.KEEP_FIGUREHEAD,
        }[kind]
    )
    state.settle()
    assert decision_name(state) == kind
    return state, []
