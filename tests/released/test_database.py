"""Today's server opens the databases that releases wrote. tools/pin_database.py pins them."""

import json
import lzma
import random
from pathlib import Path

import pytest

import spieltisch
from tests.server.support.client import app_client, eventually

FOLDERS = {folder.name: folder for folder in sorted((Path(__file__).parent / "database").glob("*/"))}
DATABASE = "spieltisch.sqlite"
RUNNING = ["havalandi", "pirates", "pirates-solo", "topoum", "uploaded-pack", "lesson"]
FINISHED = ["havalandi-finished", "pirates-finished", "topoum-finished"]


@pytest.fixture(scope="module", params=FOLDERS)
def folder(request):
    return FOLDERS[request.param]


@pytest.fixture(scope="module")
def pinned(folder):
    return pinned_answers(folder)


def pinned_answers(folder):
    return json.loads(lzma.decompress((folder / "answers.json.xz").read_bytes()))


def server_on_a_copy(folder, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    (data / DATABASE).write_bytes(lzma.decompress((folder / f"{DATABASE}.xz").read_bytes()))
    return app_client(data)


@pytest.fixture(scope="module")
def reader(folder, tmp_path_factory):
    """For the tests that change nothing."""
    with server_on_a_copy(folder, tmp_path_factory) as client:
        yield client


@pytest.fixture(scope="module")
def player(folder, tmp_path_factory):
    """For the tests that play on, each at a table of its own."""
    with server_on_a_copy(folder, tmp_path_factory) as client:
        yield client


@pytest.fixture
def writer(folder, tmp_path_factory):
    """For a test that needs a copy to itself."""
    with server_on_a_copy(folder, tmp_path_factory) as client:
        yield client


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def call(client, method, path, token=None, **request):
    response = client.request(method, path, headers=bearer(token), **request)
    assert response.is_success, f"{method} {path}: {response.text}"
    return response


def assert_holds(today, released, where):
    """Objects may have gained keys. Everything else is as it was."""
    assert type(today) is type(released), where
    if isinstance(released, dict):
        assert released.keys() <= today.keys(), where
        for key, value in released.items():
            assert_holds(today[key], value, f"{where}.{key}")
    elif isinstance(released, list):
        assert len(today) == len(released), where
        for index, value in enumerate(released):
            assert_holds(today[index], value, f"{where}[{index}]")
    else:
        assert today == released, where


def assert_same_answers(client, answers):
    assert answers
    for answer in answers:
        response = client.get(answer["path"], headers=bearer(answer["token"]))
        assert response.status_code == answer["status"], f"{answer['path']}: {response.text}"
        if response.is_success:
            assert_holds(response.json(), answer["body"], answer["path"])


def play_out(client, path, tokens):
    rng = random.Random(0)

    def waiting_for_a_person():
        seen = call(client, "GET", path).json()
        return (seen["over"] or (seen["actor"] >= 0 and tokens[seen["actor"]])) and seen

    while not (seen := eventually(waiting_for_a_person))["over"]:
        token = tokens[seen["actor"]]
        seen = call(client, "GET", path, token).json()
        while seen["moves"]:
            move = {"version": seen["version"], "move": rng.choice(seen["moves"])}
            seen = call(client, "POST", f"{path}/moves", token, json=move).json()
    return seen


def assert_record_replays(client, path, seen, tmp_path):
    file = tmp_path / "record.json"
    file.write_bytes(call(client, "GET", f"{path}/record").content)
    end = spieltisch.Record.read(file).replay()
    assert end.actor == spieltisch.OVER
    assert (list(end.scores), list(end.winners)) == (seen["scores"], seen["winners"])


@pytest.mark.parametrize("name", RUNNING + FINISHED)
def test_a_table_answers_as_it_did(reader, pinned, name):
    assert_same_answers(reader, pinned["tables"][name]["answers"])


@pytest.mark.parametrize("name", ["pack", "upload"])
def test_an_upload_answers_as_it_did(reader, pinned, name):
    assert_same_answers(reader, pinned[name]["answers"])


@pytest.mark.parametrize("name", RUNNING + FINISHED)
def test_the_page_of_a_table_opens(reader, pinned, name):
    table = pinned["tables"][name]
    assert "<html" in call(reader, "GET", f"/tables/{table['id']}").text
    for token in {None, *table["tokens"]}:
        assert "<svg" in call(reader, "GET", f"/tables/{table['id']}/drawing", token).text


@pytest.mark.parametrize("name", RUNNING + FINISHED)
def test_a_table_with_the_releases_own_pack_says_that_it_is_the_built_in_one(reader, pinned, name):
    page = call(reader, "GET", f"/tables/{pinned['tables'][name]['id']}").text
    assert ("Played with the built-in pack." in page) == (name != "uploaded-pack")


@pytest.mark.parametrize("name", FINISHED)
def test_the_replay_of_a_finished_table_opens(reader, pinned, name):
    page = f"/tables/{pinned['tables'][name]['id']}/replay"
    assert "<html" in call(reader, "GET", page).text
    assert "<svg" in call(reader, "GET", f"{page}/position?at=20").text


def test_the_reviews_of_a_table_and_of_an_upload_open(reader, pinned):
    table, upload = pinned["tables"]["havalandi-finished"], pinned["upload"]
    for page in (f"/tables/{table['id']}/replay", f"/records/{upload['id']}"):
        assert "<html" in call(reader, "GET", page).text
        report = call(reader, "GET", f"{page}/report").json()
        assert report["status"] == "done"
        assert "Ann" in report["html"]


def test_undo_goes_back_as_it_did(writer, pinned):
    assert all(pinned["tables"][name]["undos"] for name in RUNNING if name != "lesson")
    for name, table in pinned["tables"].items():
        path = f"/api/tables/{table['id']}/undo"
        for undo in table["undos"]:
            seen = call(writer, "POST", path, undo["token"], json={"version": undo["version"]}).json()
            assert_holds(seen, undo["body"], name)


def test_the_pack_downloads_and_seats_a_new_table(player, pinned):
    pack = pinned["pack"]
    assert call(player, "GET", f"/api/packs/{pack['id']}/file").text == pack["text"]
    request = {"game": "havalandi", "seats": [{"name": "Ann"}, {"name": "Ben"}], "pack": pack["id"]}
    created = call(player, "POST", "/api/tables", json=request).json()
    record = call(player, "GET", f"/api/tables/{created['id']}/record").json()
    assert record["pack"]["name"] == "Rich pavilions"
    assert record["pack"]["boards"]["A"]["pavilion_bonus"] == 5


def test_the_tokens_of_hosts_and_uploaders_still_delete(writer, pinned):
    table, pack, upload = pinned["tables"]["topoum"], pinned["pack"], pinned["upload"]
    for path, token in (
        (f"/api/tables/{table['id']}", table["host_token"]),
        (f"/api/packs/{pack['id']}", pack["token"]),
        (f"/api/records/{upload['id']}", upload["token"]),
    ):
        call(writer, "DELETE", path, token)
        assert writer.get(path).status_code == 404


@pytest.mark.parametrize("name", RUNNING)
def test_a_running_table_is_played_to_its_end(player, pinned, name, tmp_path):
    table = pinned["tables"][name]
    path = f"/api/tables/{table['id']}"
    before = call(player, "GET", path).json()
    assert not before["over"]
    assert (before["lesson"] is not None) == (name == "lesson")
    assert_record_replays(player, path, play_out(player, path, table["tokens"]), tmp_path)
