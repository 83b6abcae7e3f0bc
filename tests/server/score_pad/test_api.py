"""Sheets are scored or refused with their cause, and saved results stand in the history."""

import pytest

from spieltisch.server.standings.history import repository
from tests.server.support.client import TableClient, app_client
from tests.server.support.databases import on_both_databases, sql
from tests.server.support.packs import UploadedPack
from tests.server.support.people import Device

pytestmark = on_both_databases
ID = "ab" * 16
RESULT = f"/api/pad/topoum/results/{ID}"
HISTORY = "/api/standings/topoum/history"


@pytest.fixture(scope="module")
def data(tmp_path_factory, database):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def shared_client(data):
    with app_client(data) as client:
        yield client


@pytest.fixture
def client(shared_client, data):
    for table in ("people", "running_totals", "result_seats", "results"):
        sql(data, f"DELETE FROM {table}")
    return shared_client


def sheet(first=None, second=None, **more):
    seats = [{"name": "<i>Ann</i>", "entries": first or {}}, {"name": "Ben", "entries": second or {}}]
    return {"players": 2, "seats": seats, **more}


def test_a_sheet_is_scored_and_questioned_in_the_readers_language(client):
    answer = client.post(
        "/api/pad/topoum/score", json=sheet({"track": 20}, {"combat": 1, "bases": 17})
    ).json()
    assert (answer["scores"], answer["places"], answer["winners"]) == ([20, 4], [1, 2], [0])
    assert answer["rows"][1] == {"source": "majority-combat", "label": "Majority: Combat", "points": [0, 4]}
    assert answer["doubts"] == [{"question": "bases", "seat": 1, "text": "Really 17? A player has 16 tiles."}]
    german = client.post("/api/pad/topoum/score?lang=de", json=sheet()).json()
    assert german["rows"][1]["label"].startswith("Mehrheit")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        *[
            (sheet(None, {"gold": entry}), "Ben: Treasures, “Gold”")
            for entry in (-1, 100, 10**30, 1.5, True, None, "3", [1])
        ],
        (sheet({"quests": 3}), "takes a list"),
        (sheet({"quests": [1] * 101}), "at most 100"),
        (sheet({"quests": [[]]}), "not a whole number"),
        (sheet({"jordan-quests": 1}), "does not ask for 'jordan-quests'"),
        (sheet(table={"gold": 1}), "does not ask for 'gold'"),
        (sheet(players=5), "1 to 4 players"),
        (sheet(players=3), "needs 3 seats"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(client, body, cause):
    answer = client.post("/api/pad/pirates/score", json=body)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_unknown_cards_packs_and_games_are_refused(client):
    answer = client.post("/api/pad/havalandi/score", json=sheet(table={"cards": ["moon"]}))
    assert "'moon' is not one of the cards" in answer.json()["detail"]
    assert client.post("/api/pad/pirates/score", json=sheet(pack="00")).status_code == 404
    assert client.get("/api/pad/relay").status_code == client.get("/pad/chess").status_code == 404
    assert 'role="alert"' in client.get("/pad/pirates?pack=00").text


def test_an_owners_pack_gives_its_values(client):
    text = 'game = "topoum"\nformat = 1\nname = "Box"\nextends = "builtin"\n'
    pack = UploadedPack(client, text + '[scoring]\nsource = "owner"\nmajority = 9\n').created["id"]
    assert client.post("/api/pad/topoum/score", json=sheet({"combat": 1}, pack=pack)).json()["scores"] == [
        9,
        0,
    ]
    questions = client.get(f"/api/pad/topoum?pack={pack}").json()
    assert [each["default"] for each in questions if each["key"] == "majority"] == [9]
    assert "numbers are our own" in client.get("/pad/topoum").text
    assert "numbers are our own" not in client.get(f"/pad/topoum?pack={pack}").text
    assert client.post("/api/pad/pirates/score", json=sheet(pack=pack)).status_code == 422


def test_saving_again_replaces_the_result_which_is_marked_and_not_rated(client):
    cleo = Device(client, "Cleo")
    for track in (5, 5, 7):
        cleo.do("PUT", RESULT, **sheet({"track": 6}, {"track": track}))
    (game,) = cleo.get(HISTORY)["games"]
    assert (game["cardboard"], game["entered_by"], game["id"]) == (True, "Cleo", ID)
    seats = [(seat["name"], seat["place"], seat["score"], seat["won"]) for seat in game["seats"]]
    assert seats == [("Ben", 1, 7, True), ("<i>Ann</i>", 2, 6, False)]
    assert client.get("/api/standings/topoum").json()["people"] == 0
    assert client.get(HISTORY, params={"to": "2001-01-01"}).json()["games"] == []
    page = client.get("/standings/topoum/history").text
    assert "Played on cardboard" in page
    assert "&lt;i&gt;Ann" in page
    assert "data-remove" not in page


def test_only_whoever_entered_a_result_changes_or_removes_it(client, data):
    cleo, dan = Device(client, "Cleo"), Device(client, "Dan")
    cleo.do("PUT", RESULT, **sheet())
    assert dan.get(HISTORY)["games"][0]["id"] is None
    assert dan.ask("PUT", RESULT, **sheet()).status_code == 403
    assert dan.ask("DELETE", f"{HISTORY}/{ID}").status_code == 403
    assert cleo.ask("PUT", RESULT.replace("topoum", "pirates"), **sheet()).status_code == 409
    cleo.do("DELETE", f"{HISTORY}/{ID}")
    assert cleo.get(HISTORY)["games"] == []
    assert not sql(data, "SELECT * FROM result_seats")
    assert cleo.ask("DELETE", f"{HISTORY}/{ID}").status_code == 404


def test_a_person_enters_only_so_many_results_and_they_vanish_with_them(client, data, monkeypatch):
    monkeypatch.setattr(repository, "CARDBOARD_RESULTS_A_PERSON", 1)
    cleo = Device(client, "Cleo")
    for _ in range(2):
        cleo.do("PUT", RESULT, **sheet())
    assert "Remove one first" in cleo.ask("PUT", RESULT + "00", **sheet()).json()["detail"]
    sql(data, "DELETE FROM people")
    assert client.get(HISTORY).json()["games"] == []


def test_rated_games_stand_in_the_history_too(client):
    table = TableClient(client, "relay", hold=False)
    devices = [Device(client, "Ann"), Device(client, "Ben")]
    for seat, device in enumerate(devices):
        device.sit(table, seat)
    for seat, device in enumerate(devices):
        device.do("POST", f"{table.path}/seats/{seat}/leave", bot="random", resign=True)
    table.until(lambda seen: seen["over"])
    (game,) = client.get("/api/standings/relay/history").json()["games"]
    assert (game["cardboard"], [seat["name"] for seat in game["seats"]]) == (False, ["Ann", "Ben"])
