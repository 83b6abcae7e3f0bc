"""Lessons over the API: a table that keeps to a script, and then plays freely."""

import pytest

from tests.server.support.client import ANN, BEN, app_client, refusal
from tests.server.support.databases import on_both_databases, sql
from tests.server.support.lessons import LessonClient
from tests.support.registered_games import LESSONS

pytestmark = on_both_databases

EASY = {"bot": "easy"}


@pytest.mark.parametrize(("game", "name"), LESSONS)
def test_a_lesson_plays_its_script_and_ends_in_free_play_against_easy(tmp_path, game, name):
    with app_client(tmp_path) as client:
        table = LessonClient(client, game, name)
        script = table.lesson.script
        seen = table.follow()
        stored = [text for (text,) in sql(tmp_path, "SELECT text FROM moves ORDER BY number")]
        assert tuple(stored[: len(script)]) == script
        assert (seen["lesson"], seen["hints"]) == (name, True)
        assert seen["seats"].pop(table.seat) == ANN
        assert seen["seats"] == [EASY] * (seen["options"]["players"] - 1)
        assert table.play(table.seat, seen["moves"][-1])["lesson"] is None


def test_a_move_off_the_script_and_a_hint_wait_until_the_learner_leaves(client):
    table = LessonClient(client)
    seat, before, stray = table.seat, table.waiting(), table.stray_move()
    assert before["moves"] == [table.first_move]
    assert table.first_move in refusal(table.post("moves", seat, move=stray), 422)
    assert "free play" in refusal(table.post("hints", seat), 409)
    refusal(table.post("undo", seat), 409)
    refusal(table.post("leave-lesson", None), 403)
    refusal(table.as_host("leave-lesson"), 403)
    assert table.see(seat) == before

    left = table.do("leave-lesson", seat)
    assert (left["version"], left["lesson"], left["view"]) == (before["version"] + 1, None, before["view"])
    assert stray in left["moves"]
    assert table.do("leave-lesson", seat) == left
    table.play(seat, stray)


def test_undo_and_a_restart_keep_the_learners_place(tmp_path):
    with app_client(tmp_path) as client:
        table, left = LessonClient(client, hold=True), LessonClient(client)
        before = table.waiting()
        table.play(table.seat, table.first_move)
        left.do("leave-lesson", left.seat)
    with app_client(tmp_path) as client:
        table.client = left.client = client
        assert left.see()["lesson"] is None
        assert table.do("undo", table.seat) == {**before, "version": before["version"] + 2}
        table.do("hold", table.seat, hold=False)
        assert "lesson goes on" in refusal(table.post("moves", table.seat, move=table.stray_move()), 422)
        assert table.follow()["lesson"] == "first-game"


def test_a_table_whose_lesson_is_gone_plays_on_freely(tmp_path):
    with app_client(tmp_path) as client:
        table = LessonClient(client)
        stray = table.stray_move()
    sql(tmp_path, "UPDATE tables SET lesson = 'withdrawn'")
    with app_client(tmp_path) as table.client:
        assert table.play(table.seat, stray)["lesson"] is None


def test_a_lesson_needs_no_seats_and_its_name_may_have_any_case(client):
    created = client.post("/api/tables", json={"game": "havalandi", "lesson": " First-Game"}).json()
    assert client.get(f"/api/tables/{created['id']}").json()["lesson"] == "first-game"
    assert sum("token" in seat for seat in created["seats"]) == 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"lesson": "frist-game"}, "first-game"),
        ({"game": "relay"}, "It has none"),
        ({"seats": [ANN, BEN]}, "one person"),
        ({"seats": [ANN, {"bot": "hard"}]}, "against `easy`"),
        ({"options": {"players": 3}}, "Leave them out"),
        ({"shuffle": True}, "Leave them out"),
        ({"hints": False}, "Leave them out"),
        ({"lesson": None}, "'seats' is missing"),
    ],
)
def test_a_lesson_that_cannot_be_given_is_refused(client, change, words):
    body = {"game": "havalandi", "lesson": "first-game", **change}
    assert words in refusal(client.post("/api/tables", json=body), 422)
