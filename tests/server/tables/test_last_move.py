"""The option `hold_last_move`: the move that ends a game can be undone, and shows nothing until it stands."""

import pytest

import spieltisch
from spieltisch import OVER
from spieltisch.core.i18n import translator
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.options import TableOptions
from spieltisch.server.tables.rendering.drawing import Screen, drawing
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tables.table import Table
from tests.server.support.client import TableClient, app_client, kinds, refusal
from tests.server.support.databases import on_both_databases
from tests.support.play import random_moves

pytestmark = on_both_databases


def held_at_the_end(client):
    table = TableClient(client, hold=True, hold_last_move=True, hints=True)
    table.play(0, "step")
    table.do("moves", 0, move="FINISH", hold=False)
    return table


def test_the_last_move_waits_with_undo_open_and_nothing_that_needs_the_end(client):
    table = held_at_the_end(client)
    seen = table.see(0)
    assert (seen["over"], seen["held"], seen["undo"], seen["moves"]) == (False, True, True, [])
    assert kinds(seen) == ["roll", "step"]
    refusal(table.post("moves", 0, move="step"), 403)
    refusal(table.post("hints", 0), 403)
    refusal(table.post("continue", 1), 403)
    refusal(table.post("rematch", 0), 409)
    refusal(client.post(f"{table.path}/review"), 409)
    refusal(client.post(f"{table.path}/play-on", json={"at": 0, "seat": 0}), 409)

    seen = table.do("undo", 0)
    assert (seen["held"], seen["scores"], "finish" in seen["moves"]) == (False, [1, 0], True)
    assert table.do("undo", 0)["scores"] == [0, 0]


def test_the_held_move_outlives_a_restart_and_continue_makes_it(tmp_path):
    with app_client(tmp_path) as client:
        undone, table = held_at_the_end(client), held_at_the_end(client)
        before = table.see(0)
    with app_client(tmp_path) as client:
        table.client = undone.client = client
        assert table.see(0) == before
        assert undone.do("undo", 0)["scores"] == [1, 0]
        assert table.do("continue", 0)["winners"] == [0]
        assert table.record().json()["moves"][1:] == ["step", "finish"]
        refusal(table.post("undo", 0), 409)


def test_the_game_ends_when_the_hold_runs_out(tmp_path):
    with app_client(tmp_path, hold=0.02) as client:
        assert held_at_the_end(client).until(lambda seen: seen["over"])["winners"] == [0]


def test_a_hand_over_or_switching_the_hold_off_ends_the_game(client):
    assert held_at_the_end(client).as_host("seats/0/bot", bot="easy").json()["over"]
    assert held_at_the_end(client).do("hold", 0, hold=False, own=True)["over"]


def test_no_move_can_follow_the_last(client):
    table = TableClient(client, hold=True, hold_last_move=True)
    refusal(table.post("moves", 0, moves=["finish", "step"]), 422)
    table.do("moves", 0, moves=["step", "finish"])
    assert table.do("undo", 0)["scores"] == [0, 0]


@pytest.mark.parametrize("options", [{"hold": True}, {"hold_last_move": True}])
def test_it_takes_both_options(client, options):
    assert TableClient(client, **options).play(0, "finish")["over"]


def test_a_game_whose_end_may_be_a_secret_ends_at_once(client):
    table = TableClient(client, "whisper", hold=True, hold_last_move=True)
    while not (seen := table.see())["over"]:
        assert not (seen["held"] and seen["actor"] >= 0)
        if seen["held"]:
            table.do("continue", next(seat for seat in (0, 1) if table.see(seat)["undo"]))
        else:
            table.play(seen["actor"], table.see(seen["actor"])["moves"][0])


@pytest.mark.parametrize("name", ["havalandi", "pirates", "topoum"])
def test_each_game_is_drawn_without_its_final_scoring_while_the_last_move_is_held(name):
    game = spieltisch.load(name, players=2)
    for seed in range(20):
        *moves, last = random_moves(game, seed)
        change = TableChange(game.start(), [Seat("Ann"), Seat("Ben")], True, options=TableOptions(True, True))
        for move in moves:
            change.make_move(move)
        if change.state.actor >= 0:
            break
    seat, events, end = change.state.actor, list(change.events), change.state.clone()
    final = [event for event in end.narrate(last) if event.final]
    change.choose([last])
    assert (end.actor, change.held, change.events) == (OVER, True, events)

    table, _ = (
        Table("id", "host", 1, change, None),
        translator("spieltisch.server.tables", "en", "spieltisch.server.pages"),
    )
    own, other = (drawing(table, game.box.scene(), Screen((each,)), _) for each in (seat, 1 - seat))
    own_html, others_html = "".join(own["parts"]), "".join(other["parts"])
    assert "This move ends the game." in own_html
    assert 'data-action="undo"' in own_html
    assert "is making the last move." in others_html
    assert (own["ending"], other["ending"]) == (None, None)
    assert "data-moves" not in own_html
    shown = game.box.scene().before_final_scoring(change.state, last)
    assert shown.actor != OVER
    unscored = [end.scores[at] - sum(event.points for event in final if event.seat == at) for at in range(2)]
    assert shown.scores == (change.state.scores if game.box.secrets else unscored)


def test_undoing_the_held_move_keeps_the_news_of_a_new_link(client):
    table = held_at_the_end(client)
    table.as_host("seats/1/link").raise_for_status()
    assert kinds(table.do("undo", 0)) == ["roll", "step", "new-link"]
