"""The option `auto_moves`, with a game in which a point is always followed by a second one."""

import pytest

from tests.server.support.client import ANN, RANDOM, TableClient, app_client, kinds
from tests.server.support.relay import RelayBox


@pytest.fixture(autouse=True)
def _a_second_step_follows_the_first(monkeypatch):
    def automatic_move(box, state):
        return state.game.action("step") if state.scores[state.actor] % 2 else None

    monkeypatch.setattr(RelayBox, "automatic_move", automatic_move)


def test_by_default_the_player_is_asked(client):
    assert TableClient(client).play(0, "step")["scores"] == [1, 0]


def test_the_move_is_recorded_and_undone_with_the_choice_that_led_to_it(client):
    table = TableClient(client, auto_moves=True)
    assert table.play(0, "step")["scores"] == [2, 0]
    assert table.record().json()["moves"][1:] == ["step", "step"]
    assert kinds(table.do("undo", 0)) == ["roll"]


def test_none_is_put_between_the_moves_of_one_request(client):
    table = TableClient(client, auto_moves=True)
    assert table.do("moves", 0, moves=["step", "pass"])["scores"] == [1, 0]


def test_a_restart_and_a_rematch_keep_the_option_and_playing_on_has_it(tmp_path):
    with app_client(tmp_path) as client:
        table = TableClient(client, seats=[ANN, RANDOM], auto_moves=True)
    with app_client(tmp_path) as client:
        table.client = client
        assert table.play(0, "step", "finish")["scores"] == [2, 0]
        for options, score in ({}, 1), ({"auto_moves": True}, 2):
            made = client.post(f"{table.path}/play-on", json={"at": 2, "seat": 0, **options}).json()
            assert client.get(f"/api/tables/{made['id']}").json()["scores"] == [score, 0]
        table.path = f"/api/tables/{table.post('rematch', 0).json()['id']}"
        assert table.play(0, "step")["scores"] == [2, 0]
