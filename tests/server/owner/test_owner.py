import json
import re

import pytest

from spieltisch.server.db.news import LISTED
from spieltisch.server.owner.key import new_owner_key
from tests.server.standings.test_api import opponents, play, rows
from tests.server.support.client import ANN, TableClient, app_client, closing_code, refusal
from tests.server.support.databases import on_both_databases, sql, url_of
from tests.server.support.people import Device

pytestmark = on_both_databases


class Owner:
    def __init__(self, client, data):
        self.client, self.data = client, data
        self.headers = {"Authorization": f"Bearer {new_owner_key(data, url_of(data))}"}

    def ask(self, method, path, **body):
        return self.client.request(method, f"/api/owner/{path}", headers=self.headers, json=body or None)

    def get(self, path, **query):
        return self.client.get(path, headers=self.headers, params=query).raise_for_status().json()

    def rows(self, kind, search="", **query):
        return self.get(f"/api/owner/{kind}", search=search, **query)["rows"]

    def ids(self, kind, search="", **query):
        return [row["id"] for row in self.rows(kind, search, **query)]

    def remove(self, kind, row_id):
        assert self.ask("DELETE", f"{kind}/{row_id}").status_code == 204
        assert row_id not in self.ids(kind, row_id)
        assert row_id in refusal(self.ask("DELETE", f"{kind}/{row_id}"), 404)


@pytest.fixture(scope="module")
def owner(tmp_path_factory, database):
    data = tmp_path_factory.mktemp("data")
    with app_client(data) as client:
        yield Owner(client, data)


def test_every_call_needs_the_latest_key(owner):
    client, old = owner.client, owner.headers
    owner.headers = Owner(client, owner.data).headers
    calls = [
        (method, path.replace("{id}", "abc"))
        for path, methods in client.app.openapi()["paths"].items()
        for method in methods
        if path.startswith("/api/owner/")
    ]
    assert len(calls) == 13
    for method, path in [*calls, ("GET", "/owner/lists/people"), ("POST", "/owner/people/abc/link")]:
        for headers in ({}, old):
            assert "spieltisch owner" in refusal(client.request(method, path, headers=headers), 403)
    assert owner.ids("people", "nobody has this name") == []
    key = owner.headers["Authorization"].split()[1]
    assert key not in str(sql(owner.data, "SELECT * FROM site_values"))


def test_a_search_takes_its_characters_as_text(owner):
    names = ["100% Özil", "1000 Oaks", "a_b", "axb", "c/d\\e", "<b>'x"]
    for name in names:
        Device(owner.client, name)
    wanted = {"0%": 0, "özil": 0, " OAKS ": 1, "_": 2, "/d\\": 4, "'x": 5}
    for search, at in wanted.items():
        assert [row["name"] for row in owner.rows("people", search)] == [names[at]]
    assert owner.ids("people", "\0") == owner.ids("tables", "%%") == []
    html = owner.get("/owner/lists/people", search="<b>")["html"]
    assert ("&lt;b&gt;" in html, "<b>" in html) == (True, False)


def test_a_long_list_comes_in_pages(owner):
    for number in range(27):
        sql(
            owner.data,
            "INSERT INTO people VALUES (?, ?, '{}', 0, NULL, NULL)",
            f"p{number}",
            f"Many {number:02}",
        )
    assert owner.get("/api/owner/people", search="Many")["total"] == 27
    assert owner.ids("people", "Many") == [f"p{number}" for number in range(25)]
    assert owner.ids("people", "Many", page=1) == ["p25", "p26"]
    last = owner.get("/owner/lists/people", search="Many", page=7)
    assert (last["page"], re.findall(r'data-id="(\w+)"', last["html"])) == (1, ["p25", "p26"])


def test_someone_who_has_lost_their_device_gets_back_their_seat_and_can_be_removed(owner):
    dora, table = Device(owner.client, "Dora"), TableClient(owner.client)
    dora.sit(table, 1)
    [row] = owner.rows("people", "Dora")
    assert (row["devices"], row["tables"], row["seen"]) == (
        [""],
        1,
        dora.get("/api/me")["devices"][0]["seen"],
    )
    assert owner.ids("tables", "dora") == owner.ids("tables", dora.id) == [table.id]

    link, phone = owner.ask("POST", f"people/{dora.id}/link").json(), Device(owner.client)
    assert link["url"] == f"http://testserver/me#{link['key']}"
    assert phone.do("POST", "/api/me/devices", key=link["key"])["id"] == dora.id
    assert phone.get(table.path)["you"] == [1]

    owner.remove("people", dora.id)
    refusal(phone.ask("GET", "/api/me"), 403)
    assert table.see()["seats"][1]["bot"]
    refusal(owner.ask("POST", f"people/{dora.id}/link"), 404)


def test_a_new_name_reaches_the_standings_invitations_tables_and_rematches(owner):
    client, rude = owner.client, Device(owner.client, "Rude")
    play(client, [rude, None], [1, 0])
    seats = [{"name": "rude"}, {"name": "Rude"}]
    running, finished, nicknamed = (TableClient(client, seats=each) for each in (seats, seats, [ANN, ANN]))
    for table in (running, finished, nicknamed):
        rude.sit(table, 0)
    finished.play(0, "finish")
    sql(owner.data, "UPDATE tables SET changed = 5 WHERE id = ?", finished.id)
    assert "rude" in client.get(move_list := f"{finished.path}/move-list").text
    wish = {"game": "relay", "seats": [{"name": "Rude", "mine": True}, {"open": True}]}
    invitation = f"/api/invitations/{rude.do('POST', '/api/invitations', **wish)['id']}"

    def names(path):
        return [seat["name"] for seat in rude.get(path)["seats"]]

    for bad in ("", "  ", "a\0", "x" * 61, None):
        refusal(owner.ask("PATCH", f"people/{rude.id}", name=bad), 422)
    refusal(owner.ask("PATCH", "people/%00", name="Ida"), 404)
    with running.live(1) as socket:
        socket.receive_json()
        assert owner.ask("PATCH", f"people/{rude.id}", name=" Ida  K. ").status_code == 204
        assert socket.receive_json()
    assert rude.get("/api/me")["name"] == "Ida K."
    assert ("Ida K." in rows(client), "Rude" in rows(client)) == (True, False)
    assert names(invitation) == ["Ida K.", None]
    assert [names(table.path) for table in (running, finished, nicknamed)] == [
        ["Ida K.", "Rude"],
        ["Ida K.", "Rude"],
        ["Ann", "Ann"],
    ]
    assert owner.rows("tables", finished.id)[0]["changed"] == 5
    assert "Ida K." in client.get(move_list).text
    assert names(f"/api/tables/{rude.do('POST', f'{finished.path}/rematch')['id']}") == ["Ida K.", "Rude"]
    [stored] = owner.rows("tables", running.id)
    assert stored["seats"][0]["name"] == "Ida K."
    running.play(0, "finish")
    assert rows(client)["Ida K."][0] == 3


def test_without_a_removed_result_the_standings_are_as_if_it_had_not_been_played(owner):
    """Two groups play the same games, but only the first has the joke. It reaches Mo through Kai and Lu."""
    client, columns = owner.client, ("rating", "uncertainty", "games", "wins", "mean_score")
    names = ("Jo", "Kai", "Lu", "Mo")
    for group in "12":
        jo, kai, lu, mo = (Device(client, name + group) for name in names)
        play(client, [kai, jo], [1, 0])
        if group == "1":
            joke, joker = play(client, [jo, kai], [3, 0]), jo
        play(client, [lu, mo], [2, 1])
        play(client, [kai, lu, None], [0, 2, 1])
        play(client, [mo, lu], [1, 1])

    def figures(group):
        found = rows(client, *columns)
        return [found[name + group] for name in names]

    assert all(one != other for one, other in zip(figures("1"), figures("2"), strict=True))
    [row] = owner.rows("results", f"https://games.example.org/tables/{joke.id}")
    assert [(seat["name"], seat["score"]) for seat in row["seats"]] == [("Jo1", 3), ("Kai1", 0)]
    assert owner.ids("results", "jo1")[0] == joke.id
    owner.remove("results", joke.id)
    assert figures("1") == figures("2")
    assert opponents(client, joker) == [("Kai1", 0, 0, 1)]
    assert joke.see()["over"]

    [only] = owner.ids("results", joker.id)
    owner.remove("results", only)
    assert "Jo1" not in rows(client)


def test_a_result_outlives_its_people_and_is_still_removed(owner):
    nia, ole = Device(owner.client, "Nia"), Device(owner.client, "Ole")
    first, second = (play(owner.client, [nia, ole], [1, 0]) for _ in range(2))
    owner.remove("people", ole.id)
    owner.remove("results", first.id)
    # What a newcomer gets for beating a guest.
    assert rows(owner.client, "rating", "games")["Nia"] == (1317, 1)
    owner.remove("people", nia.id)
    owner.remove("results", second.id)


def test_a_result_from_the_score_pad_is_removed_even_with_the_id_of_a_table(owner):
    pia = Device(owner.client, "Pia")
    table = play(owner.client, [pia, None], [1, 0])
    seats = [{"name": "<i>Nobody", "entries": {"track": 99}}, {"name": "Quirin", "entries": {}}]
    pia.do("PUT", f"/api/pad/topoum/results/{table.id}", players=2, seats=seats)
    [row] = owner.rows("results", "quirin")
    assert (row["cardboard"], row["person"]["name"]) == (True, "Pia")
    assert owner.ids("results", "Pia") == [row["id"], table.id]
    html = owner.get("/owner/lists/results", search="Pia", lang="de")["html"]
    assert ("&lt;i&gt;Nobody 99, Quirin 0" in html, "<i>" in html) == (True, False)
    owner.remove("results", row["id"])
    assert pia.get("/api/standings/topoum/history")["games"] == []
    assert owner.ids("results", "Pia") == [table.id]
    refusal(owner.ask("DELETE", "results/%00"), 404)


def test_a_table_whose_host_has_gone_gets_another(owner):
    emil, table = Device(owner.client, "Emil"), TableClient(owner.client)
    emil.sit(table, 0)
    refusal(emil.ask("POST", f"{table.path}/seats/1/link"), 403)
    refusal(owner.ask("POST", f"tables/{table.id}/host", person="abc"), 404)
    refusal(owner.ask("POST", "tables/abc/host", person=emil.id), 404)
    assert owner.ask("POST", f"tables/{table.id}/host", person=emil.id).status_code == 204
    assert emil.do("POST", f"{table.path}/seats/1/link")["token"]
    [row] = owner.rows("tables", f"https://games.example.org/tables/{table.id}#token")
    assert row["people"] == [{"id": emil.id, "name": "Emil", "host": True}]


def test_running_and_damaged_tables_are_listed_and_removed(owner):
    running, finished = (TableClient(owner.client, seats=[{"name": "Fritzi"}, ANN]) for _ in range(2))
    finished.play(0, "finish")
    columns = "revision, options, pack, host_hash, version, hold, held, due, changed"
    copy = f"INSERT INTO tables (id, game, {columns}) SELECT ?, 'lost', {columns} FROM tables WHERE id = ?"
    sql(owner.data, copy, damaged := "d" * 24, running.id)
    refusal(owner.client.get(f"/api/tables/{damaged}"), 503)
    assert owner.ids("tables", "fritzi", status="running") == [running.id]
    assert owner.ids("tables", "fritzi", status="finished") == [finished.id]
    assert owner.ids("tables", status="unknown") == [damaged]
    assert damaged in owner.get("/owner/lists/tables", search="lost")["html"]

    (failure := owner.data / "agent-failures" / f"{damaged}-1.json").parent.mkdir()
    failure.touch()
    owner.remove("tables", damaged)
    assert not failure.exists()
    with running.live(0) as socket:
        socket.receive_json()
        owner.remove("tables", running.id)
        assert closing_code(socket) == 4404


def test_an_invitation_is_listed_and_its_watchers_hear_of_its_removal(owner):
    gus, invitation, woken = Device(owner.client, "Gus"), "e" * 24, []
    sql(owner.data, "INSERT INTO invitations VALUES (?, ?, 'relay', '{}', TRUE, 5)", invitation, gus.id)
    seat = "INSERT INTO invited_seats (invitation_id, number, name, person_id) VALUES (?, ?, ?, ?)"
    sql(owner.data, seat, invitation, 0, "Gus", gus.id)
    sql(owner.data, seat, invitation, 1, None, None)
    [row] = owner.rows("tables", "Gus")
    assert (row["status"], [each["name"] for each in row["seats"]]) == ("open", ["Gus", None])
    assert row["people"] == [{"id": gus.id, "name": "Gus", "host": True}]
    news = owner.client.app.state.news
    with (
        news.watching([invitation], lambda: woken.append("guests")),
        news.watching([LISTED], lambda: woken.append("list")),
    ):
        owner.remove("tables", invitation)
    assert set(woken) == {"guests", "list"}


def test_packs_and_records_are_found_by_their_uploader_and_removed(owner):
    hanna, pack, record = Device(owner.client, "Hanna"), "a" * 24, "b" * 24
    facts = json.dumps({"game": "havalandi", "name": "Grüne <i>Wiese"})
    packs = "INSERT INTO uploaded_packs (id, facts, person_id, token_hash, changed, whole, text)"
    sql(owner.data, f"{packs} VALUES (?, ?, ?, '', 7, '', '')", pack, facts, hanna.id)
    uploads = "INSERT INTO uploads (id, person_id, added, token_hash, size, content)"
    sql(owner.data, f"{uploads} VALUES (?, ?, 8, '', 2, '')", record, hanna.id)
    sql(owner.data, f"{uploads} VALUES (?, NULL, NULL, '', 2, '')", older := "c" * 24)
    assert owner.ids("packs", "GRÜNE") == owner.ids("packs", "hanna") == [pack]
    assert owner.ids("packs", "%") == []
    assert owner.ids("records") == [record, older]
    person = {"id": hanna.id, "name": "Hanna"}
    assert owner.rows("records", "hanna") == [{"id": record, "bytes": 2, "added": 8, "person": person}]
    assert "Grüne &lt;i&gt;Wiese" in owner.get("/owner/lists/packs")["html"]
    assert f"/records/{older}" in owner.get("/owner/lists/records")["html"]
    owner.remove("packs", pack)
    owner.remove("records", record)
    assert owner.ids("records") == [older]
