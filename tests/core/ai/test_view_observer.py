"""The default observer, for a game without its own."""

import json

import numpy as np
import pytest

import spieltisch
from spieltisch.adapters.pettingzoo import split
from spieltisch.core.ai.view_observer import ViewObserver, ViewTooLarge
from tests.support.observations import vector
from tests.support.play import play
from tests.support.whisper import WhisperState

pytestmark = pytest.mark.engine


def dealt_state():
    state = spieltisch.load("whisper").start()
    play(state, "draw 2", "draw 8", "draw 3", "draw 4")
    return state


def with_extra(monkeypatch, extra):
    seen = WhisperState.seen
    monkeypatch.setattr(WhisperState, "seen", lambda state, seat: seen(state, seat) | {"extra": extra(state)})


def test_the_numbers_of_a_view_are_scaled_in_fields_named_for_its_keys():
    state = dealt_state()
    seen = split(state.game, vector(state, 1))
    assert seen["hand.numbers"].tolist() == [3 / 8, 4 / 8]
    assert seen["hand_sizes.numbers"].tolist() == [1, 1]
    assert seen["seat"].tolist() == [0, 1]
    assert not seen["rest"].any()


def test_values_that_look_alike_differ(monkeypatch):
    state, alike = dealt_state(), [0, False, None, "", "0", [], {}, [0], 0.5, 2**24, 2**24 + 1, "number"]
    vectors = set()
    with_extra(monkeypatch, lambda state: alike[len(state.played)])
    observer = ViewObserver(state.game)
    for value in alike:
        monkeypatch.undo()
        with_extra(monkeypatch, lambda state, value=value: value)
        vectors.add(np.array(memoryview(observer.observe(state, 0)), np.float32).tobytes())
    assert len(vectors) == len(alike)


def test_what_random_games_never_showed_is_spelled_out(monkeypatch):
    state = dealt_state()
    vector(state, 0)
    with_extra(monkeypatch, lambda state: {"omen": "Möwe"})
    rest = split(state.game, vector(state, 0))["rest"]
    assert json.loads(bytes(int(each * 128) for each in rest if each)) == [["extra", "omen", "Möwe"]]


def test_too_much_overflow_is_refused(monkeypatch):
    state = dealt_state()
    vector(state, 0)
    with_extra(monkeypatch, lambda state: "long " * 300)
    with pytest.raises(ViewTooLarge, match=r"Whisper.*`extra`.*observer_type"):
        vector(state, 0)


def test_a_huge_view_is_refused_at_once(monkeypatch):
    with_extra(monkeypatch, lambda state: list(range(30_000)))
    with pytest.raises(ViewTooLarge, match="more than 50,000 numbers"):
        ViewObserver(spieltisch.load("whisper"))
