"""Hints: the best turns in a position."""

import random
from dataclasses import replace

import pytest

import spieltisch
from spieltisch import CHANCE, OVER, BadOption, IllegalMove
from spieltisch.bots.search import Search
from spieltisch.core.util.rng import Rng
from spieltisch.lab.analysis.hints import TOO_FAR_BEHIND
from spieltisch.lab.analysis.turns import BudgetClock, TurnSearch, evaluation_for
from tests.games.havalandi.positions import RED, THREE_REGIONS, at, position
from tests.support.play import play, random_move


def decisions(name, options, seed, share):
    """Some positions of a random game in which the actor has a real choice."""
    state, rng = spieltisch.load(name, **options).start(), random.Random(seed)
    while state.actor != OVER:
        if state.actor != CHANCE and len(state.actions()) > 1 and rng.random() < share:
            yield state.clone()
        state.play(random_move(state, rng))


GAMES = [
    ("havalandi", {"players": 3}, 0.2),
    ("pirates", {"players": 1}, 0.1),
    ("pirates", {"players": 3, "auction": True}, 0.06),
    ("topoum", {"players": 3, "deck": "expansion", "truce": True, "farmer": True}, 0.1),
    ("whisper", {}, 1),
]


@pytest.mark.parametrize(("name", "options", "share"), GAMES)
def test_hints_are_different_whole_turns_with_the_best_first(name, options, share):
    positions = list(decisions(name, options, 1, share))
    assert positions
    for state in positions:
        before, hints = state.dump(), spieltisch.hint(state, seed=1, iterations=30)
        assert state.dump() == before
        assert 1 <= len(hints) <= 3
        assert [hint.chance for hint in hints] == sorted((hint.chance for hint in hints), reverse=True)
        ends = []
        for hint in hints:
            end = state.clone()
            for move in hint.moves:
                assert end.actor == state.actor
                events = end.narrate(move)
            assert end.actor != state.actor or any(event.kind == "turn" for event in events)
            assert 0 <= hint.chance <= 1
            assert hint.reason
            assert end.dump() not in ends
            ends.append(end.dump())


@pytest.mark.parametrize(("name", "options", "share"), GAMES[1:])
def test_a_hint_is_the_same_whatever_the_others_hold(name, options, share):
    rng, differed = random.Random(0), False
    for state in decisions(name, options, 2, share / 2 if share < 1 else 1):
        twin = state.resample(state.actor, rng)
        differed |= twin.dump() != state.dump()
        assert spieltisch.hint(twin, seed=5, iterations=20) == spieltisch.hint(state, seed=5, iterations=20)
    assert differed or options.get("players") == 1


def test_a_turn_that_wins_is_certain_and_comes_first():
    # Only the fleet from three regions, 12 points, overtakes Blue's 11.
    last_turn = {"left": [1, 0], "scores": [0, 11], "cards": ["pavilions", "bridge"]}
    state = position(THREE_REGIONS, roll_to=7, more=at(RED, "K1", kind="wind"), **last_turn)
    best = spieltisch.hint(state, seed=1, iterations=600)[0]
    play(state, *best.moves)
    assert (state.winners, best.chance) == ([RED], 1)


def opening():
    state = spieltisch.load("havalandi", players=3, cards=["bridge", "gravel"]).start()
    state.play("roll 3")
    return state


def test_the_same_two_sites_in_either_order_are_one_hint():
    state = opening()
    turns = TurnSearch(state, evaluation_for(state), Rng(1), BudgetClock()).best(6, 300)
    pairs = [
        frozenset(move.split()[1] for move in turn.moves)
        for turn in turns
        if [move.split()[0] for move in turn.moves] == ["place", "neighbour"]
    ]
    assert len(set(pairs)) == len(pairs) > 1


def test_a_turn_that_its_trials_leave_far_behind_is_not_offered(monkeypatch):
    def offered(behind):
        rows = [[0.0, 0.0, -behind]] * 100
        monkeypatch.setattr(TurnSearch, "trials", lambda *_: rows)
        monkeypatch.setattr(TurnSearch, "best", lambda *_: [replace(turn, value=0.0) for turn in found])
        return len(spieltisch.hint(state, seed=1, iterations=10))

    state = opening()
    found = TurnSearch(state, evaluation_for(state), Rng(1), BudgetClock()).best(3, 50)
    assert (offered(TOO_FAR_BEHIND / 2), offered(TOO_FAR_BEHIND * 2)) == (3, 2)


def test_the_win_probability_follows_the_lead():
    def chance(scores):
        return spieltisch.hint(position(roll_to=4, left=[5, 5], scores=scores), 1, iterations=50)[0].chance

    assert chance([0, 60]) < 0.1 < chance([30, 30]) < 0.9 < chance([60, 0])


def test_a_hint_speaks_german():
    state = position(THREE_REGIONS, roll_to=7)
    english, german = (spieltisch.hint(state, 1, iterations=50, language=each)[0] for each in ("en", "de"))
    assert english.moves == german.moves
    assert english.reason != german.reason


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"seconds": 1, "iterations": 5}, "not both"),
        ({"seconds": -1}, "above 0"),
        ({"seed": "x"}, "whole number"),
        ({"language": "fr"}, "no language 'fr'"),
        ({"names": ["Ann"]}, "2 names"),
    ],
)
def test_bad_settings_name_the_cause(settings, words):
    with pytest.raises(BadOption, match=words):
        spieltisch.hint(position(roll_to=4), **settings)


def test_there_is_no_hint_for_chance_or_after_the_end():
    state = spieltisch.load("havalandi").start()
    with pytest.raises(IllegalMove, match="chance"):
        spieltisch.hint(state)
    state.playout(1)
    with pytest.raises(IllegalMove, match="over"):
        spieltisch.hint(state)


def test_a_search_goes_on_after_all_its_first_moves_were_worked_out_one_by_one():
    state = position(THREE_REGIONS, roll_to=7)
    search = Search(state, state.game.box.evaluation(), Rng(1))
    for move in search.moves():
        move.settled = True
    search.visit(search.root)
    assert search.root.settled


def test_a_solo_hint_ends_with_the_turn_even_if_jordan_draws_no_card():
    state, rng, undrawn = spieltisch.load("pirates", players=1).start(), random.Random(2), 0
    while state.actor != OVER:
        if state.actor == CHANCE:
            state.apply(state.sample(rng))
            continue
        *early, last = (state.narrate(move) for move in spieltisch.hint(state, 1, iterations=10)[0].moves)
        assert not any(event.kind == "turn" for events in early for event in events)
        undrawn += any(event.kind == "turn" and event.seat == 1 for event in last) and state.actor == 0
    assert undrawn
