import json
from dataclasses import replace
from urllib.parse import unquote

import pytest
from pydantic import TypeAdapter

import spieltisch
from spieltisch.core import registry
from spieltisch.core.packs.model import LARGEST_PACK
from spieltisch.server.limits import DEFAULT_LIMITS
from spieltisch.server.packs.schemas import NewPack
from tests.server.support.client import ANN, BEN, CY, TableClient, app_client, refusal
from tests.server.support.databases import back_up_and_restore, on_both_databases, sql
from tests.server.support.packs import MEADOW, MISSPELT, UploadedPack, card_game_pack, post_pack
from tests.server.support.records import CARD_GAME_MOVES, UploadedRecord, review_once
from tests.support import minimal_scene

pytestmark = on_both_databases

QUICK = replace(DEFAULT_LIMITS, review_iterations=2, packs_a_minute=1000)


@pytest.fixture(autouse=True)
def _register_card_game(monkeypatch):
    monkeypatch.setitem(registry._registered, minimal_scene.BOX.name, minimal_scene.BOX)


@pytest.fixture(scope="module")
def client(tmp_path_factory, database):
    with app_client(tmp_path_factory.mktemp("data"), limits=QUICK) as client:
        yield client


@pytest.fixture(scope="module")
def meadow(client):
    return UploadedPack(
        client, MEADOW.replace("\n", "\r\n").encode("utf-16"), "C:\\Spiele\\Jürgens Wiese 2.toml"
    )


def mistakes(response):
    assert response.status_code == 422, response.text
    return response.json()["mistakes"]


def new_table(client, **more):
    return client.post("/api/tables", json={"game": "havalandi", "seats": [ANN, BEN]} | more)


def test_a_pack_is_listed_with_its_facts_and_downloads_with_its_comments(client, meadow):
    seen = dict(TypeAdapter(NewPack).validate_python(meadow.created, strict=True))
    del seen["token"]
    assert client.get(meadow.path).json() == seen
    assert seen in client.get("/api/packs").json()
    assert (seen["game"], seen["name"], seen["players"]) == ("havalandi", "Kleine <b>Wiese</b>", [2])
    assert (seen["origins"], seen["stand_ins"]) == ({"printed": 0, "reported": 0, "house": 0, "owner": 1}, 0)
    assert any("no side A" in note for note in seen["notes"])
    assert "keine Seite A" in client.get("/workshop?lang=de").text
    client.cookies.clear()
    file = client.get(f"{meadow.path}/file")
    assert file.content == MEADOW.encode()
    assert unquote(file.headers["content-disposition"]) == "attachment; filename*=UTF-8''Jürgens Wiese 2.toml"


def test_all_mistakes_come_at_once_and_nothing_is_kept(client):
    before = client.get("/api/packs").json()
    response = post_pack(client, MISSPELT, "Mein Plan.toml")
    found = {mistake["path"][-1]: mistake["message"] for mistake in mistakes(response)}
    assert "Did you mean 'pavilion_bonus'" in found["pavillion_bonus"]
    assert found["source"].startswith("boards.B.source: ")
    german = {each["path"][-1]: each["translated"]["de"]["message"] for each in mistakes(response)}
    assert "boards.B: Der Schlüssel 'pavillion_bonus' ist unbekannt." in german["pavillion_bonus"]
    assert "Mein Plan.toml" in response.json()["detail"]
    assert client.get("/api/packs").json() == before


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "'game' is missing"),
        (b"game = ", "not valid TOML"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        (b'game = "topum"', "Did you mean 'topoum'"),
        (b"game = 7", "no game 7"),
        (b"a = " + b"[" * 5000, "nested"),
    ],
    ids=["empty", "cut off", "a picture", "misspelt game", "a number", "nested"],
)
def test_a_file_that_is_no_pack_is_refused_with_the_cause(client, content, words):
    (mistake,) = mistakes(post_pack(client, content))
    assert words in mistake["message"]


def test_a_pack_may_be_larger_than_other_bodies_but_not_than_its_limit(client):
    largest = card_game_pack(8).ljust(LARGEST_PACK, "\n")
    pack = UploadedPack(client, largest)
    assert "a pack has at most 1 MB" in refusal(post_pack(client, largest + "\n"), 413)
    refusal(client.put(pack.path, content=largest + "\n", headers=pack.owner), 413)


def test_only_the_token_replaces_and_deletes_and_a_bad_successor_changes_nothing(client, meadow):
    pack = UploadedPack(client, card_game_pack(8), "eight.toml")
    for headers in ({}, meadow.owner):
        refusal(client.put(pack.path, content=card_game_pack(9), headers=headers), 403)
        refusal(client.delete(pack.path, headers=headers), 403)
    assert mistakes(client.put(pack.path, content=card_game_pack(1), headers=pack.owner))[0]["path"] == [
        "cards"
    ]
    assert "not for 'murmur'" in client.put(pack.path, content=MEADOW, headers=pack.owner).json()["detail"]
    assert client.get(f"{pack.path}/file").text == card_game_pack(8)
    seen = client.put(pack.path, content=card_game_pack(9, "Nine"), headers=pack.owner).json()
    assert (seen["id"], seen["name"], seen["file_name"]) == (pack.id, "Nine", "eight.toml")
    assert TableClient(client, "murmur", pack=pack.id).see()["pack"]["name"] == "Nine"
    assert client.delete(pack.path, headers=pack.owner).status_code == 204
    for gone in (client.get(pack.path), client.get(f"{pack.path}/file"), client.delete(pack.path)):
        assert "no pack" in refusal(gone, 404)


def test_a_table_takes_a_packs_id_in_either_place_and_never_a_path(client, meadow, tmp_path):
    for more in (
        {"pack": meadow.id, "options": {"side": "B"}},
        {"options": {"side": "B", " Pack": meadow.id}},
        {"pack": meadow.id, "options": {"side": "B", "pack": meadow.id}},
    ):
        seen = TableClient(client, "havalandi", **more).see()
        assert (seen["pack"]["name"], seen["pack"]["stand_ins"]) == ("Kleine <b>Wiese</b>", 0)
        assert "pack" not in seen["options"]
    assert TableClient(client, "havalandi").see()["pack"]["stand_ins"] == 1
    (file := tmp_path / "pack.toml").write_text(MEADOW, "utf-8")
    for more, words in [
        ({"pack": str(file)}, "the id of an uploaded pack"),
        ({"pack": ""}, "the id of an uploaded pack"),
        ({"options": {"pack": {"game": "havalandi"}}}, "the id of an uploaded pack"),
        ({"pack": meadow.id, "options": {"pack": "other"}}, "given twice"),
        ({"pack": meadow.id, "game": "topoum"}, "not for 'topoum'"),
        ({"pack": meadow.id}, "no side A"),
        ({"pack": meadow.id, "options": {"side": "B"}, "seats": [ANN, BEN, CY]}, "does not seat 3"),
        ({"pack": meadow.id, "lesson": "first-game"}, "built-in pack"),
    ]:
        assert words in refusal(new_table(client, **more), 422)
    half_a_letter = json.dumps({"game": "havalandi", "seats": [ANN, BEN], "options": {"pack": "\ud800"}})
    refusal(
        client.post("/api/tables", content=half_a_letter, headers={"Content-Type": "application/json"}), 422
    )


def test_a_table_keeps_its_copy_and_a_backup_holds_the_packs(tmp_path):
    data, restored = tmp_path / "data", tmp_path / "restored"
    restored.mkdir()
    with app_client(data, limits=QUICK) as client:
        pack = UploadedPack(client, card_game_pack(12, "Twelve"))
        table = TableClient(client, "murmur", pack=pack.id, hints=True)
        before = table.see(0)
        back_up_and_restore(data, restored)
        client.put(pack.path, content=card_game_pack(7, "Twelve"), headers=pack.owner).raise_for_status()
        namesake = TableClient(client, "murmur", pack=pack.id)
        client.delete(pack.path, headers=pack.owner).raise_for_status()
        assert table.see(0) == before
    with app_client(data, limits=QUICK) as client:
        table.client = namesake.client = client
        assert table.see(0) == before
        assert table.do("hints", 0)["hints"][0]["moves"][0] in before["moves"]
        table.play_out()
        namesake.play_out()
        assert (table.record().json()["pack"]["cards"], namesake.record().json()["pack"]["cards"]) == (12, 7)
        client.post(f"{table.path}/review").raise_for_status()
        review_once(client, table.path, "done")
        assert client.get(f"/tables/{table.id}/replay").status_code == 200
        followers = table.as_host("rematch"), client.post(f"{table.path}/play-on", json={"at": 4, "seat": 0})
        for follower in followers:
            query = "SELECT content FROM packs JOIN tables ON pack = digest WHERE id = ?"
            assert json.loads(sql(data, query, follower.json()["id"])[0][0])["cards"] == 12
        # A copy goes with the last table that has it.
        for each in (table, namesake):
            client.delete(each.path, headers=each.host).raise_for_status()
        assert [json.loads(content)["cards"] for (content,) in sql(data, "SELECT content FROM packs")] == [12]
    with app_client(restored) as client:
        assert client.get(f"{pack.path}/file").text == card_game_pack(12, "Twelve")
        assert client.delete(pack.path, headers=pack.owner).status_code == 204


def test_packs_are_limited_in_number_and_rate_and_deleting_makes_room(tmp_path):
    with app_client(tmp_path, limits=replace(DEFAULT_LIMITS, packs=1, packs_a_minute=3)) as client:
        pack = UploadedPack(client, card_game_pack(8))
        assert "at most 1 packs" in refusal(post_pack(client, card_game_pack(9)), 429)
        client.put(pack.path, content=card_game_pack(9), headers=pack.owner).raise_for_status()
        client.delete(pack.path, headers=pack.owner)
        mistakes(post_pack(client, "nonsense"))
        response = post_pack(client, card_game_pack(9))
        assert "had 3 packs checked within a minute" in refusal(response, 429)
        assert int(response.headers["retry-after"]) > 0


def test_vetting_has_a_time_limit_and_a_records_pack_passes_through_it_before_play(client, tmp_path):
    def record(cards=None):
        pack = cards and {"game": "murmur", "format": 1, "name": "Mine", "cards": cards}
        return spieltisch.Record.of(minimal_scene.BOX.load({}, pack), CARD_GAME_MOVES, [ANN, BEN]).as_json()

    def play_on(client, record):
        return client.post(f"{UploadedRecord(client, record).path}/play-on", json={"at": 4, "seat": 0})

    assert play_on(client, record(9)).status_code == 201
    with app_client(tmp_path, limits=replace(DEFAULT_LIMITS, pack_seconds=0)) as hurried:
        assert "could not be checked within 0 seconds" in mistakes(play_on(hurried, record(9)))[0]["text"]
        assert sql(tmp_path, "SELECT id FROM tables") == []
        assert play_on(hurried, record()).status_code == 201
