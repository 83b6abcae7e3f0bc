"""Uploads, replays and playing on."""

import json
import re
from dataclasses import replace

import pytest

import spieltisch
from spieltisch.core import registry
from spieltisch.core.records import LARGEST_RECORD
from spieltisch.server.limits import DEFAULT_LIMITS
from tests.server.support.client import ANN, BEN, TableClient, app_client, refusal
from tests.server.support.databases import on_both_databases
from tests.server.support.packs import UploadedPack
from tests.server.support.records import CARD_GAME_MOVES, UploadedRecord, card_game_record, post_record
from tests.support import minimal_scene
from tests.support.play import random_moves

pytestmark = on_both_databases

MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture(autouse=True)
def _register_card_game(monkeypatch):
    monkeypatch.setitem(registry._registered, minimal_scene.BOX.name, minimal_scene.BOX)


@pytest.fixture(scope="module")
def client(tmp_path_factory, database):
    limits = replace(DEFAULT_LIMITS, uploads_a_minute=1000, record_seconds=60)
    with app_client(tmp_path_factory.mktemp("data"), limits=limits) as client:
        yield client


def position(client, page, **query):
    return client.get(f"{page}/position", params=query).raise_for_status().json()


def secret_cards(client, page, **query):
    return set(map(int, re.findall(r"Secret card (\d)", position(client, page, **query)["html"])))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_record_saved_by_an_editor_downloads_as_the_clean_one(client, encoding):
    record = card_game_record(seats=[{"name": "Jürgen"}, BEN])
    text = json.dumps(record, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    upload = UploadedRecord(client, text.replace("play 7", "PLAY 7").encode(encoding))
    assert (upload.created["over"], upload.created["moves"]) == (True, 8)
    download = client.get(upload.path)
    assert download.json() == record
    assert "attachment" in download.headers["content-disposition"]


@pytest.mark.parametrize(
    ("change", "detail", "cause"),
    [
        (b"", "it is empty", "not a Spieltisch record"),
        (b"Dear Ben", "not valid JSON", "not a Spieltisch record"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "The file", "not a Spieltisch record"),
        (b'{"cards": 8}', "no `format`", "not a Spieltisch record"),
        ({"format": 99}, "newer release", "newer release"),
        ({"format": 1, "rules": 99}, "newer release", "newer release"),
        (
            {"moves": [*CARD_GAME_MOVES[:4], "play 8"]},
            "at move 5",
            "Move 5 of this record is against the rules",
        ),
        ({"moves": ["draw 1"] * 10_001}, "10001 moves", "too long"),
        ({"scores": [99, 0]}, "scores [7, 8]", "damaged"),
        ({"game": "chess"}, "'chess'", "not installed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_upload_names_the_cause(client, change, detail, cause):
    content = change if isinstance(change, bytes) else card_game_record() | change
    assert detail in refusal(post_record(client, content), 422)
    assert cause in refusal(post_record(client, content, headers={"Spieltisch-Language": "en"}), 422)


def test_a_record_may_be_larger_than_other_bodies_but_not_than_its_limit(client):
    content = json.dumps(card_game_record()).encode()
    UploadedRecord(client, content.ljust(LARGEST_RECORD))
    assert "at most 4 MB" in refusal(post_record(client, content.ljust(LARGEST_RECORD + 1)), 413)
    refusal(post_record(client, content.ljust(LARGEST_RECORD), "/api/tables"), 413)


def test_uploads_are_limited_in_room_and_rate_and_deleting_makes_room(tmp_path):
    record = card_game_record()
    with app_client(
        tmp_path, limits=replace(DEFAULT_LIMITS, upload_bytes=len(json.dumps(record)), uploads_a_minute=3)
    ) as client:
        first = UploadedRecord(client, record)
        assert "no room" in refusal(post_record(client, record), 429)
        assert "Only the uploader" in refusal(client.delete(first.path), 403)
        assert client.get(first.page).status_code == 200
        assert client.delete(first.path, headers=first.uploader).status_code == 204
        assert "no record" in refusal(client.get(first.path), 404)
        assert client.get(first.page).status_code == 404
        UploadedRecord(client, record)
        assert "uploaded 3 files within a minute" in refusal(post_record(client, record), 429)


def test_a_finished_game_shows_each_hand_to_whoever_chooses_its_view(client):
    page = UploadedRecord(client, card_game_record()).page
    assert secret_cards(client, page, at=4) == secret_cards(client, page, at=4, eyes=0) == {7, 2}
    assert secret_cards(client, page, at=5) == secret_cards(client, page, at=4, eyes=1) == {5, 8}
    assert secret_cards(client, page, at=4, eyes="spectator") == set()
    assert [position(client, page, at=at)["at"] for at in (-1, 6, 10**9)] == [0, 6, 8]


def test_an_unfinished_upload_keeps_its_secrets(client):
    upload = UploadedRecord(client, card_game_record(CARD_GAME_MOVES[:5]))
    other = UploadedRecord(client, card_game_record(["draw 7", "draw 1", "draw 3", "draw 4", "play 7"]))
    for at in range(6):
        for eyes in ("actor", 0, 1):
            assert position(client, upload.page, at=at, eyes=eyes) == position(client, other.page, at=at)
    assert "Ann plays 7" in position(client, upload.page, at=5)["html"]
    assert "secrets" in refusal(client.get(upload.path), 403)
    assert client.get(upload.path, headers=upload.uploader).json()["moves"] == CARD_GAME_MOVES[:5]
    assert "stops before the end" in refusal(client.post(f"{upload.path}/review"), 409)
    refusal(client.post(f"{upload.path}/play-on", json={"at": 4, "seat": 1}), 409)


def test_a_table_has_its_replay_only_once_it_is_over_and_until_it_is_deleted(client):
    table = TableClient(client, "murmur")
    page = f"/tables/{table.id}/replay"
    for address in (page, f"{page}/position", f"{page}/report", f"{table.path}/review"):
        assert client.get(address).status_code == 409
    refusal(client.post(f"{table.path}/play-on", json={"at": 4, "seat": 1}), 409)
    hand = table.see(1)["view"]["hand"]
    table.play_out()
    assert secret_cards(client, page, at=4, eyes=1) == set(hand)
    client.delete(table.path, headers=table.host).raise_for_status()
    assert client.get(page).status_code == client.get(f"{page}/position").status_code == 404


def test_text_in_a_record_stays_text(client):
    page = UploadedRecord(client, card_game_record(seats=[{"name": MARKUP}, {"bot": MARKUP}])).page
    summary = client.get(f"{page}/summary").json()["html"]
    for html in (client.get(page).text, position(client, page, at=8)["html"], summary):
        assert "&lt;img" in html
        assert "<img src=x" not in html


def test_playing_on_opens_a_new_table_and_leaves_the_original(client):
    table = TableClient(client, "murmur")
    hand = table.see(0)["view"]["hand"]
    end, record = table.play_out(), table.record().json()
    original = table.id, table.path, table.tokens
    new = client.post(f"{table.path}/play-on", json={"at": 4, "seat": 0, "bot": "Easy"}).json()
    table.id, table.path, table.tokens = (
        new["id"],
        f"/api/tables/{new['id']}",
        [new["seats"][0]["token"], None],
    )
    seen = table.see(0)
    assert (seen["view"]["hand"], seen["seats"], seen["hints"]) == (hand, [ANN, {"bot": "easy"}], True)
    refusal(table.post("undo", 0), 409)
    table.play(0, f"play {hand[1]}")
    table.play_out()
    assert table.record().json()["moves"][:5] == [*record["moves"][:4], f"play {hand[1]}"]
    table.id, table.path, table.tokens = original
    assert (table.see(), table.record().json()) == (end, record)


@pytest.mark.parametrize(
    ("recorded", "seated"),
    [("Ann\tLee\x1b", "Ann Lee"), ("\x07", "Player 1"), ("Mehr\u200cnaz", "Mehr\u200cnaz")],
)
def test_playing_on_takes_the_recorded_name_without_its_control_characters(client, recorded, seated):
    path = UploadedRecord(client, card_game_record(seats=[{"name": recorded}, {"bot": "easy"}])).path
    new = client.post(f"{path}/play-on", json={"at": 4, "seat": 0}).json()
    assert client.get(f"/api/tables/{new['id']}").json()["seats"][0]["name"] == seated


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"at": 8}, "Use 0 to 7"),
        ({"at": -1}, "at"),
        ({"seat": 2}, "Use 0 to 1"),
        ({"bot": "hrad"}, "Did you mean 'hard'"),
        ({"name": " "}, "cannot be empty"),
    ],
)
def test_playing_on_from_nowhere_is_explained(client, body, words):
    path = UploadedRecord(client, card_game_record()).path
    assert words in refusal(client.post(f"{path}/play-on", json={"at": 4, "seat": 0} | body), 422)


@pytest.mark.parametrize(
    ("name", "players"), [("havalandi", 3), ("pirates", 1), ("pirates", 2), ("topoum", 2)]
)
def test_every_game_is_drawn_and_played_on_from_its_start_middle_and_last_move(client, name, players):
    game = spieltisch.load(name, players=players)
    moves = random_moves(game, 1)
    upload = UploadedRecord(client, spieltisch.Record.of(game, moves).as_json())
    assert client.get(upload.page).status_code == 200
    for at in (0, 1, len(moves) // 2, len(moves) - 1):
        assert position(client, upload.page, at=at)["at"] == at
        state = spieltisch.Record.of(game, moves[:at]).replay()
        seat = max(state.actor, 0)
        new = client.post(f"{upload.path}/play-on", json={"at": at, "seat": seat, "bot": "random"}).json()
        path, token = f"/api/tables/{new['id']}", new["seats"][seat]["token"]
        seen = client.get(path, headers={"Authorization": f"Bearer {token}"}).json()
        assert seen["you"] == [seat]
        if state.actor == seat and len(state.moves()) > 1:
            assert (seen["view"], seen["moves"]) == (state.view(seat), state.moves())
        client.delete(path, headers={"Authorization": f"Bearer {new['host_token']}"}).raise_for_status()
    assert position(client, upload.page, at=len(moves))["where"] == "The end"


MOVE_LIST = "game: havalandi\ncards: edge, fleet\n1. roll 4\n2. place D3\n"


def test_a_list_of_moves_is_uploaded_and_played_on_from_its_end(client):
    upload = UploadedRecord(client, MOVE_LIST.encode("utf-16"))
    assert client.get(f"{upload.path}/move-list").text.endswith("fleet\n\n1. roll 4\n2. place D3\n")
    address, body = f"{upload.path}/play-on", {"at": 2, "seat": 0}
    assert "so_far" in refusal(client.post(address, json=body), 409)
    refusal(client.get(f"{upload.path}/review"), 409)
    assert client.get(f"{upload.path}/review?so_far=true").json()["status"] == "none"
    assert "stops after 2" in refusal(client.post(f"{address}?so_far=true", json=body | {"at": 3}), 422)
    table = client.post(f"{address}?so_far=true", json=body).json()
    seen = client.get(f"/api/tables/{table['id']}").json()
    assert (seen["scores"], seen["actor"]) == ([3, 0], 0)
    assert "Line 5: 'place D3'" in post_record(client, f"{MOVE_LIST}place D3".encode()).json()["detail"]


def test_a_list_of_moves_is_read_with_the_pack_that_comes_with_it(client):
    own = 'game = "havalandi"\nformat = 1\nname = "Mine"\nextends = "builtin"\n[boards.A]\npavilion_bonus = 5'
    pack = UploadedPack(client, own).created["id"]
    upload = post_record(client, MOVE_LIST.encode(), f"/api/records?pack={pack}").json()["id"]
    assert client.get(f"/api/records/{upload}").json()["pack"]["boards"]["A"]["pavilion_bonus"] == 5
    assert "pack: Mine\n" in client.get(f"/api/records/{upload}/move-list").text
    refusal(post_record(client, MOVE_LIST.encode(), "/api/records?pack=gone"), 404)


def test_neither_a_list_of_moves_nor_so_far_gives_secrets_away(client):
    upload = UploadedRecord(client, card_game_record(CARD_GAME_MOVES[:5]))
    refusal(client.get(f"{upload.path}/move-list"), 403)
    assert "5. play 7" in client.get(f"{upload.path}/move-list", headers=upload.uploader).text
    refusal(client.post(f"{upload.path}/review?so_far=true"), 409)
    refusal(client.post(f"{upload.path}/play-on?so_far=true", json={"at": 4, "seat": 1}), 409)
    refusal(client.get(f"{TableClient(client, 'murmur').path}/move-list"), 409)
