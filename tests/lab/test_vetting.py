"""Vetting: notes on what a pack cannot seat, and refusals after quick games."""

import pytest

import spieltisch
from spieltisch.core.registry import box_named
from spieltisch.core.scene import Drawing
from spieltisch.games.havalandi.coach import HavalandiCoach
from spieltisch.games.havalandi.scene import HavalandiScene
from spieltisch.lab import quick_games
from spieltisch.lab.vetting import vet

HAVALANDI = box_named("havalandi")


def extending(game, **changes):
    return {"game": game, "format": 1, "name": "Ours", "extends": "builtin", **changes}


@pytest.mark.parametrize("name", spieltisch.game_names())
def test_a_built_in_pack_passes_with_every_player_count(name):
    box = box_named(name)
    vetted = vet(box, box.builtin_data())
    assert vetted.notes == ()
    assert vetted.games >= len(box.players)


def test_what_a_pack_cannot_seat_is_noted_once():
    # Ten rows have 55 sites: enough for two players, who need 44, and not for three, who need 66.
    board = {"flags": [], "map": "\n".join(" ".join("m" * row) for row in range(1, 11))}
    vetted = vet(HAVALANDI, extending("havalandi", boards={"A": board}, remove=["boards.B"]))
    assert len(vetted.notes) == 3
    for words in ("no side B", "does not seat 3 players", "does not seat 4 players"):
        assert any(words in note for note in vetted.notes)


def test_a_pack_that_seats_nobody_is_refused():
    with pytest.raises(spieltisch.BadPack, match=r"Mine makes no game .* has 7 cards for 2 players"):
        vet(box_named("topoum"), extending("topoum", numbers={"types": 7, "copies": [1, 1, 1]}), "Mine")


def test_a_game_that_goes_on_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(quick_games, "MOST_MOVES", 30)
    with pytest.raises(spieltisch.BadPack, match=r"players = 2.* not over after 30 moves"):
        vet(HAVALANDI, extending("havalandi"))


def crash(*_, **__):
    raise KeyError("planted")


@pytest.mark.parametrize(
    ("owner", "method", "fault", "reason"),
    [
        (HavalandiScene, "draw", crash, "while drawing the table.*planted"),
        (HavalandiScene, "draw", lambda *_: Drawing("", ""), "offers no move"),
        (HavalandiScene, "tell", crash, "while writing the log.*planted"),
        (HavalandiScene, "art", crash, "components cannot be drawn.*planted"),
        (HavalandiCoach, "explain", crash, "while giving a hint.*planted"),
        (quick_games, "bot", crash, "while a bot was thinking.*planted"),
    ],
)
def test_what_would_crash_a_table_is_refused(monkeypatch, owner, method, fault, reason):
    monkeypatch.setattr(owner, method, fault)
    with pytest.raises(spieltisch.BadPack, match=reason):
        vet(HAVALANDI, extending("havalandi"))
