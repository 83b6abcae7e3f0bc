import re
from pathlib import Path

import pytest
from pydantic import TypeAdapter

import spieltisch
from spieltisch.server.tables.schemas import TableSeen
from tests.server.support.client import ANN, BEN, CY, RANDOM, TableClient, kinds, refusal
from tests.server.support.databases import on_both_databases

pytestmark = on_both_databases

SOURCES = ("printed", "reported", "house", "owner")


def test_a_new_table_gives_each_person_a_link_with_the_token_in_its_fragment(client):
    table = TableClient(client, seats=[ANN, {"bot": "Easy"}])
    token = table.tokens[0]
    url = f"http://testserver/tables/{table.id}#{token}"
    assert table.created["seats"] == [{"name": "Ann", "token": token, "url": url}, {"bot": "easy"}]
    assert table.created["watch_url"] == url.partition("#")[0]
    assert len(token) >= 22
    assert table.created["host_token"] != token


def test_only_the_actor_is_offered_moves(client):
    table = TableClient(client)
    seen = table.see(0)
    assert "step" in seen.pop("moves")
    assert seen == {
        "version": 1,
        "game": "relay",
        "options": {"players": 2, "simple": [], "fault": None},
        "pack": {"name": "Relay", "origins": dict.fromkeys(SOURCES, 0), "stand_ins": 0},
        "seats": [ANN, BEN],
        "you": [0],
        "actor": 0,
        "view": {"viewer": 0, "turn": 0},
        "log": [{"index": 1, "kind": "roll", "seat": 0, "points": 0, "facts": {}}],
        "scores": [0, 0],
        "winners": [],
        "over": False,
        "hold": False,
        "held": False,
        "undo": False,
        "rematch": None,
        "hints": False,
        "lesson": None,
        "colours": ["red", "blue"],
        "resigned": [],
        "turn_seconds": None,
        "deadline": None,
        "match": None,
    }
    assert table.see(1)["moves"] == table.see()["moves"] == []


def test_a_move_is_answered_with_the_next_version(client):
    table = TableClient(client)
    seen = table.play(0, " STEP ")
    assert (seen["version"], seen["scores"]) == (2, [1, 0])
    assert seen == table.see(0)


@pytest.mark.parametrize(
    ("seat", "body", "status", "words"),
    [
        (None, {"move": "step"}, 403, "Bearer TOKEN"),
        (1, {"move": "step"}, 403, "Ann is to move"),
        (0, {"move": "step", "version": 0}, 409, "at version 1, not 0"),
        (0, {"move": "step", "version": 10**100}, 409, "a huge number"),
        (0, {"move": "escape"}, 422, "is not legal"),
        (0, {"move": "roll 1"}, 422, "is not legal"),
        (0, {"move": "stpe"}, 422, "Did you mean 'step'"),
        (0, {"move": ""}, 422, "is no move"),
        (0, {"move": 3}, 422, "move: should be a valid string"),
        (0, {"move": "step", "version": True}, 422, "version: should be a valid integer"),
        (0, {}, 422, "either `move` or `moves`"),
        (0, {"move": "step", "moves": ["step"]}, 422, "either `move` or `moves`"),
        (0, {"moves": []}, 422, "at least 1"),
        (0, {"mvoe": "step"}, 422, "Did you mean 'move'"),
        (0, {"moves": ["step", "escape"]}, 422, "is not legal"),
        (0, {"moves": ["pass", "step"]}, 422, "not yours"),
        (0, {"moves": ["toss", "roll 2"]}, 422, "not yours"),
        (0, {"moves": ["finish", "step"]}, 422, "not yours"),
        (0, {"moves": ["peek", "escape"]}, 422, "has to be the last"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(client, seat, body, status, words):
    table = TableClient(client)
    before = table.see(0)
    assert words in refusal(table.post("moves", seat, **body), status)
    assert table.see(0) == before


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"game": "havalandy"}, "Did you mean 'havalandi'"),
        ({"options": {"sied": "A"}}, "Did you mean 'side'"),
        ({"options": {"Players": 3}}, "`players` is 3, but the number of seats is 2"),
        ({"options": {"pack": "pack.toml"}}, "`pack` is the id of an uploaded pack"),
        ({"options": []}, "options: expected keys with values"),
        ({"seats": [ANN]}, "2 to 4 players, not 1"),
        ({"seats": []}, "2 to 4 players, not 0"),
        ({"seats": [ANN, {"bot": "hrad"}]}, "Did you mean 'hard'"),
        ({"seats": [ANN, {}]}, "either a `name` or a `bot`"),
        ({"seats": [ANN, BEN | RANDOM]}, "either a `name` or a `bot`"),
        ({"seats": [ANN, RANDOM | {"screen": 1}]}, "a bot has no `screen`"),
        ({"seats": [ANN, {"name": " "}]}, "cannot be empty"),
        ({"seats": [ANN, {"name": "B\0"}]}, "control characters"),
        ({"seats": [ANN, {"name": "B" * 61}]}, "at most 60"),
        ({"hold": "maybe"}, "hold: should be a valid boolean"),
    ],
)
def test_a_refused_table_says_why(client, body, words):
    response = client.post("/api/tables", json={"game": "havalandi", "seats": [ANN, BEN]} | body)
    assert words in refusal(response, 422)


@pytest.mark.parametrize(
    ("content", "kind", "status", "words"),
    [
        (b"{", "application/json", 422, "not valid JSON"),
        (b"", "application/json", 422, "lacks its `body`"),
        (b"[]", "application/json", 422, "expected keys with values"),
        (b'"\xff"', "application/json", 400, "UTF-8"),
        (b"[" * 100_000, "application/json", 400, "cannot be read"),
        (b'{"game": "relay", "seats": [{"name": "\\ud800"}]}', "application/json", 422, "name"),
        (b'{"game": "relay", "seats": [{"name": "Ann"}]}', "text/plain", 422, "Content-Type"),
    ],
    ids=["cut off", "empty", "a list", "not UTF-8", "nested", "half a letter", "plain text"],
)
def test_an_unreadable_body_is_explained(client, content, kind, status, words):
    assert words in refusal(
        client.post("/api/tables", content=content, headers={"Content-Type": kind}), status
    )


def test_unknown_tables_tokens_and_calls_are_explained(client):
    table, other = TableClient(client), TableClient(client)
    assert "no table 'lost'" in refusal(client.get("/api/tables/lost"), 404)
    assert "not for this table" in refusal(client.get(table.path, headers=other.headers(0)), 403)
    assert "nothing at" in refusal(client.get(f"{table.path}/nothing"), 404)
    assert "does not take PUT" in refusal(client.put(table.path), 405)
    assert "`since`" in refusal(client.get(table.path, params={"since": -1}), 422)


def test_the_host_token_watches_but_plays_no_seat(client):
    table = TableClient(client)
    table.tokens[0] = table.created["host_token"]
    assert table.see(0) == table.see()
    refusal(table.post("moves", 0, move="step"), 403)


def test_shuffled_seats_keep_their_own_tokens(client):
    orders = set()
    while len(orders) < 2:
        table = TableClient(client, seats=[ANN, BEN, CY], shuffle=True)
        names = tuple(seat["name"] for seat in table.created["seats"])
        assert sorted(names) == ["Ann", "Ben", "Cy"]
        assert table.see()["seats"] == [{"name": name} for name in names]
        assert [table.see(seat)["you"] for seat in range(3)] == [[0], [1], [2]]
        orders.add(names)


def test_the_log_holds_the_last_fifty_entries_and_since_pages_the_rest(client):
    table = TableClient(client)
    table.do("moves", 0, moves=["step"] * 69)

    def indexes(**query):
        return [entry["index"] for entry in table.see(**query)["log"]]

    assert indexes() == list(range(21, 71))
    assert indexes(since=0) == list(range(1, 51))
    assert indexes(since=50) == list(range(51, 71))
    assert indexes(since=70) == indexes(since=10**30) == []


def test_a_solo_game_has_more_scores_than_seats(client):
    table = TableClient(client, seats=[ANN])
    seen = table.play(0, "step", "end", "finish")
    assert (seen["scores"], seen["winners"], seen["over"]) == ([1, 0], [0], True)
    assert "game is over" in refusal(table.post("moves", 0, move="step"), 403)
    assert spieltisch.Record.parse(table.record().content).replay().scores == [1, 0]


def test_a_whole_game_against_a_bot_is_told_in_english_and_its_record_replays(client):
    table = TableClient(client, "havalandi", [ANN, {"bot": "medium"}], options={"side": "B"})
    seen = table.play_out()
    assert TypeAdapter(TableSeen).validate_python(seen, strict=True) == seen
    assert "end-card" in kinds(seen)
    assert any("Ann" in entry["text"] for entry in seen["log"])
    assert any("Medium bot" in entry["text"] for entry in seen["log"])
    record = spieltisch.Record.parse(table.record().content)
    assert record.as_json()["seats"] == [ANN, {"bot": "medium"}]
    assert record.options["side"] == "B"
    state = record.replay()
    assert (state.scores, state.winners, state.view(None)) == (seen["scores"], seen["winners"], seen["view"])


def test_the_api_describes_itself_without_a_cdn(client):
    described = client.get("/openapi.json").json()
    calls = {path.removeprefix("/api/tables") for path in described["paths"] if path.startswith("/api/")}
    at_a_table = ("moves", "undo", "continue", "hold", "record", "rematch", "seats/{n}/link", "seats/{n}/bot")
    at_a_table += ("hints", "leave-lesson", "review", "play-on")
    uploads = {f"/api/records{call}" for call in ("", "/{id}", "/{id}/review", "/{id}/play-on")}
    uploads |= {f"/api/packs{call}" for call in ("", "/{id}", "/{id}/file")}
    released = {"", "/{id}", *(f"/{{id}}/{call}" for call in at_a_table), *uploads}
    assert released <= calls
    docs = "".join(page.read_text("utf-8") for page in (Path(__file__).parents[3] / "docs").glob("*.md"))
    # The docs write a part that varies in braces or in capitals.
    patterns = {call: re.sub(r"\{\w+\}", r"[{}\\w]+", call) for call in calls - released}
    patterns = {call: re.sub(r"(?<=/owner/)\w+(?=/[^/]*$)", "KIND", each) for call, each in patterns.items()}
    assert [call for call, pattern in patterns.items() if not re.search(pattern, docs)] == []
    assert "moves" in described["components"]["schemas"]["Choice"]["properties"]
    assert not re.search(r'(src|href)="(https?:)?//', client.get("/docs").raise_for_status().text)
    assert client.get("/redoc").status_code == 404
