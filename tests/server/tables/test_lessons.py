"""Lessons over the API: a table that keeps to a script, and then plays freely."""

import pytest

from spieltisch.core.registry import box_named
from tests.server.support.client import ANN, BEN, Sitting, hosted, refusal, sql
from tests.support.registered_games import LESSONS

EASY = {"bot": "easy"}


class Learning(Sitting):
    def __init__(self, client, game="havalandi", name="first-game", **more):
        super().__init__(client, game, [ANN], lesson=name, **more)
        self.lesson = box_named(game).coach().lessons[name]
        self.seat = self.lesson.seat
        self.game = box_named(game).load(self.lesson.options)
        self.first_move = self.lesson.script[len(self.lesson.opening)]

    def waiting(self):
        return self.until(lambda seen: seen["moves"], self.seat)

    def follow(self):
        """Up to the first real choice: until then, `moves` offers only the script's."""
        while len((seen := self.waiting())["moves"]) == 1:
            self.play(self.seat, *seen["moves"])
        return seen

    def stray_move(self):
        """A legal move instead of the learner's first."""
        state = self.game.start()
        for move in self.lesson.opening:
            state.narrate(self.game.action(move))
        return next(move for move in state.moves() if move != self.first_move)


@pytest.mark.parametrize(("game", "name"), LESSONS)
def test_a_lesson_plays_its_script_and_ends_in_free_play_against_easy(tmp_path, game, name):
    with hosted(tmp_path) as client:
        table = Learning(client, game, name)
        script = table.lesson.script
        seen = table.follow()
        stored = [text for (text,) in sql(tmp_path, "SELECT text FROM moves ORDER BY number")]
        assert tuple(stored[: len(script)]) == script
        assert (seen["lesson"], seen["hints"]) == (name, True)
        assert seen["seats"].pop(table.seat) == ANN
        assert seen["seats"] == [EASY] * (seen["options"]["players"] - 1)
        assert table.play(table.seat, seen["moves"][-1])["lesson"] is None


def test_a_move_off_the_script_and_a_hint_wait_until_the_learner_leaves(client):
    table = Learning(client)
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
    with hosted(tmp_path) as client:
        table, left = Learning(client, hold=True), Learning(client)
        before = table.waiting()
        table.play(table.seat, table.first_move)
        left.do("leave-lesson", left.seat)
    with hosted(tmp_path) as client:
        table.client = left.client = client
        assert left.see()["lesson"] is None
        assert table.do("undo", table.seat) == {**before, "version": before["version"] + 2}
        table.do("hold", table.seat, hold=False)
        assert "lesson goes on" in refusal(table.post("moves", table.seat, move=table.stray_move()), 422)
        assert table.follow()["lesson"] == "first-game"


def test_a_table_whose_lesson_is_gone_plays_on_freely(tmp_path):
    with hosted(tmp_path) as client:
        table = Learning(client)
        stray = table.stray_move()
    sql(tmp_path, "UPDATE tables SET lesson = 'withdrawn'")
    with hosted(tmp_path) as table.client:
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
