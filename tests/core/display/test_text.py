"""A position as text."""

import random

import pytest

import spieltisch
from spieltisch import BadOption
from spieltisch.core.display.text import WIDTH, listing
from tests.support.play import play, random_moves

pytestmark = pytest.mark.engine

TRIALS = [
    (name, options)
    for name in ("havalandi", "pirates", "topoum")
    for options in spieltisch.load(name).box.trials()[::4]
]


def whisper(*moves):
    state = spieltisch.load("whisper").start()
    play(state, "draw 1", "draw 2", "draw 7", "draw 8", *moves)
    return state


def row(state, start):
    return next(line.split()[1:] for line in str(state).splitlines() if line.startswith(f"{start} "))


def after(game, verb):
    """A random game's position after the first move with this verb, and the rest of that move."""
    state = game.start()
    for move in random_moves(game, 1):
        seat = state.actor
        state.play(move)
        if move.split()[0] == verb:
            return state, seat, move.split()[1]
    raise AssertionError(verb)


def test_a_game_without_a_text_of_its_own_prints_its_view():
    state = whisper("play 2")
    assert str(state) == "Whisper: Seat 1 to move\nhand sizes: [1, 2]\nplayed: [2]\nscores: [0, 0]"
    assert str(state.show(1, names=["Ann", "Bo\x1b"])).startswith(
        "Whisper: Bo  to move, as Bo  sees it\nhand: [7, 8]\n"
    )
    assert repr(state) == "<whisper: seat 1 to move, scores [0, 0]>"
    assert str(whisper("play 2", "play 7", "play 1", "play 8")).startswith("Whisper: won by Seat 1\n")


def test_what_is_shown_stays_as_it_was():
    state = whisper()
    shown = state.show()
    state.play("play 1")
    assert "played: []" in str(shown)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seat": 2}, "no seat 2"),
        ({"language": "fr"}, "'en' or 'de'"),
        ({"names": ["Ann"]}, "2 names"),
        ({"names": "AB"}, "2 names"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(BadOption, match=cause):
        whisper().show(**arguments)


def test_havalandi_prints_its_board():
    game = spieltisch.load("havalandi", players=3)
    # From its first space, the airship sees the left edge.
    assert row(game.start(), "D1") == ["M", "g", "m", "#1"]
    state, seat, site = after(game, "place")
    assert row(state, f"{site[0]}1")[int(site[1:]) - 1][1:] == str(seat)


def test_topoum_prints_its_field():
    game = spieltisch.load("topoum")
    assert [len(row(game.start(), f"{letter}1")) for letter in "ABCDEFGHI"] == [5, 6, 7, 8, 9, 8, 7, 6, 5]
    state, seat, site = after(game, "base")
    assert row(state, f"{site[0]}1")[int(site[1:]) - 1].startswith("ab"[seat])


def test_pirates_prints_a_ship_under_its_place():
    state, seat, place = after(spieltisch.load("pirates"), "sail")
    lines = str(state).splitlines()
    label = f" {place} {state.view(None)['places'][place]['card']}"
    at = next(at for at, line in enumerate(lines) if label in line)
    assert lines[at + 1][lines[at].index(label) :].split()[0] == f"@{seat}"
    assert any(line.startswith(f"Seat {seat}: points") and f"ship at {place}" in line for line in lines)


@pytest.mark.parametrize(("name", "options"), TRIALS, ids=str)
def test_every_position_prints_and_keeps_its_secrets(name, options):
    game, rng = spieltisch.load(name, **options), random.Random(1)
    state = game.start()
    for move in random_moves(game, 1):
        seat = rng.choice([None, *range(game.players)])
        assert str(state.show(seat)) == str(state.resample(seat, rng).show(seat))
        state.play(move)
    assert "won by" in str(state)
    assert max(map(len, str(state).splitlines())) <= 100


def test_a_list_breaks_between_its_items():
    lines = listing("Forts", [f"fort (track {space})" for space in range(30)])
    assert max(map(len, lines)) <= WIDTH
    assert [line[-2:] for line in lines[:-1]] == ["),"] * (len(lines) - 1)
    assert "".join(lines).count("fort (track ") == 30
