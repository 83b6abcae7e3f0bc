"""Stepping through earlier moves: what each viewer gets, and what it costs."""

import random
import re

import pytest

import spieltisch
from spieltisch.server.tables.history import SNAPSHOT_INTERVAL, History
from tests.server.support.client import ANN, BEN, TableClient
from tests.support.play import random_moves


def played(client, game, decisions, seats=(ANN, BEN)):
    table, rng = TableClient(client, game, seats, hold=False), random.Random(1)
    for _ in range(decisions):
        actor = table.see()["actor"]
        table.play(actor, rng.choice(table.see(actor)["moves"]))
    return table


def past(table, seat, line, since="1", **more):
    query = {"since": since, "line": line, **more}
    return table.client.get(f"/tables/{table.id}/past", params=query, headers=table.headers(seat))


def line_keys(table, seat, **more):
    query = {"whole_log": True, **more}
    drawing = table.client.get(f"/tables/{table.id}/drawing", params=query, headers=table.headers(seat))
    return re.findall(r'<p id="log-([\d-]+)"', drawing.json()["html"])


def test_the_steps_hold_every_line_and_the_board_of_their_time(client):
    table = played(client, "havalandi", 8)
    keys = line_keys(table, 0)
    steps = [past(table, 0, keys[0]).json()]
    while steps[-1]["next"]:
        steps.append(past(table, 0, steps[-1]["next"]).json())
    assert [key for step in steps for key in re.findall(r'"log-(\d+)"', step["lines"])] == keys
    assert past(table, 0, steps[-1]["previous"]).json() == steps[-2]
    assert (steps[0]["previous"], steps[0]["count"]) == (None, f"Step 1 of {len(steps)}")
    placed = 0
    for step in steps:
        placed += len(re.findall("places a balloon| plays ", step["lines"]))
        assert len(re.findall(r'id="hv-(?:lying|risen)-\w+-[01]"', step["html"])) == placed
        assert "data-moves" not in step["html"]
    assert placed >= 3


@pytest.mark.parametrize("game", ["topoum", "pirates"])
def test_the_past_is_the_same_with_other_secrets(client, monkeypatch, game):
    table, true_state, changed = played(client, game, 12), History.state, []
    for seat in (0, None):
        keys = line_keys(table, seat)[::3]
        real = [past(table, seat, key).content for key in keys]

        def with_other_secrets(history, made, seat=seat):
            state = true_state(history, made)
            other = state.resample(seat, random.Random(made))
            changed.append(other.dump() != state.dump())
            return other

        with monkeypatch.context() as patch:
            patch.setattr(History, "state", with_other_secrets)
            assert [past(table, seat, key).content for key in keys] == real
    assert sum(changed) > len(changed) / 4


def test_a_secret_line_is_only_its_owners(client):
    table = played(client, "topoum", 8)
    secret = next(key for key in line_keys(table, 0) if "-" in key)
    assert "in secret" in past(table, 0, secret).json()["lines"]
    assert [past(table, seat, secret).status_code for seat in (1, None)] == [204, 204]


def test_a_shared_screen_looks_back_as_a_spectator_until_its_player_is_there(client):
    table = played(client, "topoum", 8, [ANN | {"screen": "here"}, BEN | {"screen": "here"}])
    actor, last = table.see()["actor"], line_keys(table, None)[-1]
    watched = past(table, None, last).content
    assert past(table, 0, last).content == watched
    assert past(table, 0, last, present=1 - actor).content == watched
    assert past(table, 0, last, present=actor).content != watched
    assert past(table, None, last, present=actor).content == watched


@pytest.mark.parametrize(("since", "line"), [("1", "9999"), ("9999", "1"), ("", "x"), ("3", "1")])
def test_a_line_that_is_not_among_the_steps_gets_no_content(client, since, line):
    assert past(played(client, "havalandi", 2), 0, line, since).status_code == 204


def test_a_history_plays_only_new_moves_and_follows_an_undo():
    game = spieltisch.load("havalandi", players=2)
    moves = random_moves(game, 1)
    whole = History(game).updated(moves)
    cut = 2 * SNAPSHOT_INTERVAL + 3
    shorter = whole.updated(moves[:cut])
    again = shorter.updated(moves)
    assert whole.updated(moves) is whole
    assert (len(shorter.events), len(shorter.snapshots)) == (cut, 2)
    assert again.events == whole.events
    assert again.snapshots[1] is whole.snapshots[1]
    state = game.start()
    for made, move in enumerate(moves, 1):
        state.play(move)
        assert again.state(made).dump() == state.dump()
