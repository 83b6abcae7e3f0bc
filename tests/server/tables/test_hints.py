"""Hints over the API: who gets them, which information they use, and that their moves are legal."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from spieltisch.core.registry import box_named
from spieltisch.lab.analysis.hints import Hint
from spieltisch.server.tables import hints
from spieltisch.server.tables.bots import Bots
from spieltisch.server.workers.errors import JobFailed
from tests.server.support.client import ANN, BEN, RANDOM, TableClient, app_client, eventually, refusal
from tests.server.support.databases import on_both_databases
from tests.server.support.lessons import LessonClient
from tests.support.registered_games import LESSONS

pytestmark = on_both_databases

GAMES = sorted({game for game, _ in LESSONS})
ONE_SCREEN = [{**ANN, "screen": "sofa"}, {**BEN, "screen": "sofa"}]


@pytest.fixture
def searched(monkeypatch):
    """Replace the search by one that suggests the first legal move.

    Returns the list of states that it was given.
    """
    states = []

    async def search(self, state):
        states.append(state)
        return [Hint([state.game.texts[state.actions()[0]]], 0.5, "")]

    monkeypatch.setattr(Bots, "hint", search)
    return states


def among_people(client, game="havalandi"):
    """A table with hints, and the seat to move."""
    table = TableClient(client, game, hints=True)
    return table, table.see()["actor"]


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_changes_nothing_and_is_played_as_one_choice(client, game):
    table, seat = among_people(client, game)
    before = table.see(seat)
    given = table.do("hints", seat)
    assert given["version"] == before["version"]
    assert table.see(seat) == before
    assert table.do("hints", seat) == given

    hints = given["hints"]
    assert 1 <= len({tuple(hint["moves"]) for hint in hints}) == len(hints) <= 3
    chances = [hint["chance"] for hint in hints]
    assert chances == sorted(chances, reverse=True)
    for hint in hints:
        assert 0 <= hint["chance"] <= 1
        assert hint["reason"]
        assert hint["moves"][0] in before["moves"]
    assert table.do("moves", seat, moves=hints[-1]["moves"])["version"] == before["version"] + 1


@pytest.mark.parametrize(
    ("seats", "choice", "on"),
    [
        ([ANN, RANDOM], {}, True),
        ([ANN, RANDOM], {"hints": False}, False),
        ([ANN, BEN], {}, False),
        (ONE_SCREEN, {}, False),
        ([ANN, BEN], {"hints": True}, True),
    ],
)
def test_hints_are_off_among_people_unless_chosen_and_everyone_sees_which(
    client, searched, seats, choice, on
):
    table = TableClient(client, seats=seats, **choice)
    assert [table.see(seat)["hints"] for seat in (0, None)] == [on, on]
    if on:
        assert table.do("hints", 0)["hints"][0]["moves"] == ["step"]
    else:
        assert "gives no hints" in refusal(table.post("hints", 0), 403)
        assert searched == []


def test_only_the_seat_to_move_gets_a_hint_even_when_one_is_ready(client, searched):
    table = TableClient(client, hints=True)
    version = table.do("hints", 0)["version"]
    assert "Ann is to move" in refusal(table.post("hints", 1), 403)
    assert "Only a player" in refusal(table.post("hints", None), 403)
    assert "Only a player" in refusal(table.as_host("hints", version=version), 403)
    table.tokens[1] = "no-such-token"
    assert "not for this table" in refusal(table.post("hints", 1), 403)
    assert len(searched) == 1


def test_there_is_no_hint_for_an_old_version_in_a_hold_or_after_the_end(client, searched):
    table = TableClient(client, hints=True, hold=True)
    table.play(0, "step")
    assert "version 2, not 1" in refusal(table.post("hints", 0, version=1), 409)
    assert "version" in refusal(table.post("hints", 0, version="2"), 422)
    table.play(0, "end")
    assert "held" in refusal(table.post("hints", 0), 403)
    table.do("continue", 0)
    table.play(1, "finish")
    assert "over" in refusal(table.post("hints", 1), 403)
    assert searched == []


def test_the_page_draws_a_hint_for_its_seat_alone(client, searched):
    table, seat = among_people(client)
    table.do("hints", seat)

    def shown_to(viewer):
        query = {"hinted_at": table.see()["version"]}
        drawn = client.get(f"/tables/{table.id}/drawing", params=query, headers=table.headers(viewer))
        return "hint-list" in drawn.json()["html"]

    assert [shown_to(viewer) for viewer in (seat, 1 - seat, None)] == [True, False, False]


@pytest.mark.parametrize("game", [name for name in GAMES if box_named(name).secrets])
def test_the_search_is_given_only_what_the_seat_knows(client, searched, game):
    def dealt_anew():
        # At the end of a lesson, cards have been dealt and decks shuffled.
        table = LessonClient(client, game)
        [seat] = table.follow()["you"]
        searched.clear()
        table.do("hints", seat)
        [given], real = searched, client.portal.call(client.app.state.tables.get, table.id).state
        assert given.view(seat) == real.view(seat)
        return given.dump() != real.dump()

    # A fresh deal of a small hand can be the true one by chance.
    assert any(dealt_anew() for _ in range(8))


def test_a_move_during_the_search_makes_it_stale_and_waiting_is_limited(tmp_path, monkeypatch):
    started, may_answer = [], asyncio.Event()

    async def search(self, state):
        started.append(state)
        await may_answer.wait()
        return [Hint(["step"], 0.5, "")]

    monkeypatch.setattr(Bots, "hint", search)
    monkeypatch.setattr(hints, "MOST_WAITING", 1)
    with app_client(tmp_path) as client:
        table, other = TableClient(client, hints=True), TableClient(client, hints=True)
        with ThreadPoolExecutor() as pool:
            asked = pool.submit(table.post, "hints", 0)
            try:
                eventually(lambda: started)
                table.play(0, "step")
                assert "Too many tables" in refusal(other.post("hints", 0), 429)
            finally:
                client.portal.call(may_answer.set)
        assert "version 2, not 1" in refusal(asked.result(), 409)
        assert table.do("hints", 0)["version"] == 2


def test_a_failed_search_is_refused_and_the_game_goes_on(client, monkeypatch, caplog):
    async def search(self, state):
        raise JobFailed("its process ended")

    monkeypatch.setattr(Bots, "hint", search)
    table = TableClient(client, hints=True)
    assert "Try again" in refusal(table.post("hints", 0), 503)
    assert "its process ended" in caplog.text
    assert table.play(0, "step")["scores"] == [1, 0]


def test_the_setting_outlasts_a_hand_over_a_restart_and_a_rematch(tmp_path):
    with app_client(tmp_path) as client:
        on, off = TableClient(client, hints=True), TableClient(client)
        assert off.as_host("seats/1/bot", bot="random").json()["hints"] is False
    with app_client(tmp_path) as client:
        for table, setting in ((on, True), (off, False)):
            table.client = client
            assert table.play(0, "finish")["hints"] is setting
            rematch = table.as_host("rematch").json()["id"]
            assert client.get(f"/api/tables/{rematch}").json()["hints"] is setting
