"""The scene of Pirates of Maracaibo: what its drawings offer and show."""

import functools
import json
import random
import re
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from spieltisch.core.scene import Drawing, seat_view
from spieltisch.core.state import CHANCE, OVER
from spieltisch.games.pirates.pack.codes import BEATEN, GOLD, Per
from spieltisch.games.pirates.pack.vocabulary import COLOURS
from spieltisch.games.pirates.rules.forts import start_attack
from spieltisch.games.pirates.rules.rulebook import RULES
from spieltisch.games.pirates.rules.steps import Rule, spend_step
from spieltisch.games.pirates.scene.decisions import DECISIONS
from spieltisch.games.pirates.scene.odds import fort_odds, percent
from tests.games.pirates.drawings import (
    GAME_OPTIONS,
    INTERNAL_NOTATION,
    RARE_DECISIONS,
    SCENE,
    attribute_values,
    choices,
    decision_name,
    draw,
    game_for,
    names_for,
    random_game,
    rare_position,
)
from tests.support.stages import assert_targets_match_stage

SEEDS = 60
EXAMPLES = 3
RECENT_EVENTS = 60


@functools.cache
def art_ids(game) -> frozenset[str]:
    return frozenset(attribute_values("id", SCENE.art(game, "en")))


@functools.cache
def examples() -> dict[str, list[tuple]]:
    """A few positions for each kind of decision, from different games."""
    found: dict[str, list[tuple]] = {}
    for seed in range(SEEDS):
        latest = {
            decision_name(state): (state.clone(), events[-RECENT_EVENTS:])
            for state, events in random_game(seed % 5, seed)
        }
        for kind, example in latest.items():
            found.setdefault(kind, []).append(example)
    return {kind: positions[:EXAMPLES] for kind, positions in found.items()}


def check_drawing(drawing: Drawing, game) -> None:
    """Ids are unique, references and targets match them, and no notation or unescaped name shows."""
    stage, ids = drawing.stage, attribute_values("id", drawing.stage)
    assert len(set(ids)) == len(ids)
    assert_targets_match_stage(drawing)
    assert not art_ids(game).intersection(ids)
    assert set(attribute_values("data-zoom", stage)) <= art_ids(game)
    assert {link[1:] for link in attribute_values("href", stage) if link.startswith("#pi-")} <= art_ids(game)
    assert not re.search(r"<style|<script| style=|<i>Ben", stage)
    texts = [
        re.sub(r"<[^>]*>", " ", stage),
        *attribute_values("data-tip", stage),
        *attribute_values("aria-label", stage),
    ]
    assert not INTERNAL_NOTATION.search(
        " ".join([*texts, drawing.prompt, *(each.label for each in drawing.buttons)])
    )
    assert drawing.prompt
    assert len(drawing.buttons) <= 4


def check_front_pane(drawing: Drawing) -> None:
    """Each pane has its tab, and the one in front holds every choice that no button of the prompt makes."""
    keys_and_markup = re.split(r' data-pane="(\w+)"', drawing.stage)[1:]
    panes = dict(zip(keys_and_markup[::2], keys_and_markup[1::2], strict=True))
    assert [pane.key for pane in drawing.panes] == list(panes)
    in_front = {tuple(json.loads(moves)) for moves in attribute_values("data-moves", panes[drawing.front])}
    assert in_front | {button.moves for button in drawing.buttons} >= choices(drawing)
    assert [step.progress for step in drawing.steps].count("current") == 1
    for tag in re.findall(r"<div [^>]*data-moves[^>]*>", drawing.stage):
        assert attribute_values("data-confirm", tag)


def check_decision(state, events, language: str) -> None:
    """Every legal move is offered, at most one button away, and all that is offered is legal."""
    drawing = draw(state, state.actor, events=events, language=language)
    check_drawing(drawing, state.game)
    check_front_pane(drawing)
    offered = choices(drawing)
    for pick in {button.pick for button in drawing.buttons} - {""}:
        picked = draw(state, state.actor, pick=pick, language=language)
        check_drawing(picked, state.game)
        offered |= choices(picked)
    assert {moves[0] for moves in offered if len(moves) == 1} == set(state.moves())
    for moves in offered:
        twin = state.clone()
        for move in moves:
            assert twin.actor == state.actor
            twin.play(move)


def test_every_kind_of_decision_has_its_way_of_being_asked():
    asking = {rule.name for rule in RULES if not rule.chance and type(rule).offer is not Rule.offer}
    assert asking == set(DECISIONS)


@pytest.mark.parametrize("kind", DECISIONS)
def test_each_kind_of_decision_offers_exactly_the_legal_moves(kind):
    positions = [*examples().get(kind, []), *([rare_position(kind)] if kind in RARE_DECISIONS else [])]
    assert positions
    for number, (state, events) in enumerate(positions):
        check_decision(state, events, "de" if number % 2 else "en")
    prompts = [draw(positions[0][0], positions[0][0].actor, language=each).prompt for each in ("en", "de")]
    assert prompts[0] != prompts[1]


@pytest.mark.parametrize("table", range(len(GAME_OPTIONS)))
def test_a_game_draws_from_start_to_end_for_the_actor_and_for_others(table):
    for number, (state, events) in enumerate(random_game(table, seed=100 + table)):
        language = "de" if number % 2 else "en"
        if state.actor != OVER and number % 7 == 0:
            check_decision(state, events[-RECENT_EVENTS:], language)
        if state.actor == OVER or number % 29 == 0:
            for seat in range(len(state.scores)):
                watched = draw(
                    state, None, events=events[-RECENT_EVENTS:], pick=f"boards {seat}", language=language
                )
                check_drawing(watched, state.game)
                assert not choices(watched)


def test_a_held_table_offers_nothing_and_draws_at_chance():
    state, rng = game_for(0).start(), random.Random(1)
    for number in range(260):
        if state.actor != OVER:
            if number % 9 == 0:
                assert not choices(draw(state, 0, may_act=False))
            state.apply(state.sample(rng) if state.actor == CHANCE else rng.choice(state.actions()))


@pytest.mark.parametrize("kind", ["keep-quest", "command", "quest", "sail"])
def test_a_drawing_does_not_depend_on_what_the_viewer_cannot_see(kind):
    for state, events in examples()[kind]:
        for seat, shown in product((0, None), range(2)):
            seen = seat_view(state, seat, names_for(state), events=events, pick=f"boards {shown}")
            other = state.resample(seat, random.Random(5))
            assert SCENE.draw(seen) == SCENE.draw(replace(seen, state=other))


def test_a_rivals_boards_are_one_pick_away_and_hide_their_quests():
    state, _ = examples()["sail"][2]
    rival = 1 - state.actor
    assert f"boards {rival}" == draw(state, state.actor).targets[f"pi-player-{rival}"].pick
    picked = draw(state, state.actor, pick=f"boards {rival}")
    assert {f"pi-{pane}-of-{rival}" for pane in ("ship", "hideout", "cards")} <= set(
        attribute_values("id", picked.stage)
    )
    assert picked.front == "ship"
    assert [button.pick for button in picked.buttons] == [""]
    secrets = [held["quest"] for held in state.dump()["pirates"][rival]["quests"] if held["draw"]]
    assert secrets
    assert not [key for key in secrets if f"quest-{key}" in picked.stage]


def test_a_rivals_slots_are_no_targets():
    state, _ = examples()["upgrade"][2]
    drawing = draw(state, state.actor, pick=f"boards {1 - state.actor}")
    assert_targets_match_stage(drawing)
    assert choices(drawing) == {("skip",)}


def test_a_rich_raid_takes_all_its_options_with_one_click():
    state = next(state for state, _ in random_game(3, seed=1) if decision_name(state) == "sail")
    for swords, offered in (7, False), (8, True):
        twin = state.clone()
        twin.push(spend_step(swords=swords, die_colour=GOLD))
        everything = ("spend points", "spend doubloons", "spend treasure")
        assert (everything in choices(draw(twin, twin.actor))) == offered


@pytest.mark.parametrize(
    "pick", ["boards 9", "boards -1", "boards", "neutral", "rum", "aside", "<b>\0" * 200]
)
def test_a_pick_that_means_nothing_here_is_ignored(pick):
    state, _ = examples()["sail"][0]
    assert draw(state, state.actor, pick=pick) == draw(state, state.actor)


def test_jordans_panel_tells_what_he_did():
    state, events = examples()["sail"][0]
    stage = draw(state, 0, events=events).stage
    assert SCENE.opponents(state.game) == ("Jordan",)
    assert {"pi-gauge-level", "pi-gauge-ship", "pi-gauge-deck"} <= set(attribute_values("id", stage))
    assert re.search(r'id="pi-deeds".*<strong>(Sails|Reaches)', stage, re.DOTALL)


def fort_falls(state, fort: int, bribing: bool) -> bool:
    """Whether the fort falls once a die has been chosen, with or without all the help on offer."""
    while bribing and state.actor >= 0 and decision_name(state) == "bribe":
        state.play(state.moves()[-1])
    return state.fort_sites[fort] == BEATEN


@pytest.mark.parametrize(
    ("cannons", "doubloons", "weakened", "figurehead"),
    [
        (0, 0, 0, None),
        (3, 4, 0, "lion"),
        (1, 11, 2, None),
        (0, 5, 0, "ram"),
        (2, 0, 0, "queen"),
        (9, 0, 2, None),
    ],
)
def test_a_forts_odds_agree_with_trying_every_roll_in_the_rules(cannons, doubloons, weakened, figurehead):
    state = next(state for state, _ in random_game(2, seed=3) if decision_name(state) == "sail")
    me, assets = state.me, {asset.key: asset for asset in state.content.assets}
    me.tally[Per.CANNON], me.tally[Per.RUM], me.doubloons = cannons, 1, doubloons
    if figurehead:
        me.own(assets[figurehead])
    fort = max(range(len(state.fort_sites)), key=lambda each: state.content.forts[each].strength == 9)
    odds = fort_odds(state, fort, weakened)
    start_attack(state, fort, weakened)
    state.settle()
    rolls = 1 + state.rerolls
    for bribing, claimed in (False, odds.without_bribes), (True, odds.with_bribes):
        wins = 0
        for dice in product(range(1, 7), repeat=3):
            twin = state.clone()
            for colour, value in zip(COLOURS, dice, strict=True):
                twin.play(f"roll {colour} {value}")
            twin.play(f"die {COLOURS[dice.index(max(dice))]}")
            wins += fort_falls(twin, fort, bribing)
        assert claimed == 1 - Fraction(216 - wins, 216) ** rolls


def test_only_a_certain_thing_reads_as_certain():
    odds = [Fraction(0), Fraction(1, 1000), Fraction(1, 2), Fraction(999, 1000), Fraction(1)]
    assert [percent(each) for each in odds] == [0, 1, 50, 99, 100]
