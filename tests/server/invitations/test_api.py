"""Tables that wait for their players."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from spieltisch.server.limits import Limits
from tests.server.support.client import ANN, CY, app_client, refusal
from tests.server.support.databases import on_both_databases
from tests.server.support.people import Device

pytestmark = on_both_databases
MINE, OPEN = {**ANN, "mine": True}, {"open": True}


def invite(host, *seats, **more):
    made = host.do("POST", "/api/invitations", **{"game": "relay", "seats": seats, **more})
    return f"/api/invitations/{made['id']}", f"/api/tables/{made['id']}"


def test_guests_take_seats_and_colours_and_the_host_fills_up_with_a_bot(client):
    ann, ben = Device(client), Device(client)
    path, table = invite(ann, MINE, OPEN, OPEN, turn_seconds=60)
    assert "name" in refusal(ben.ask("POST", f"{path}/seats", colour="blue"), 422)
    assert "colour" in refusal(ben.ask("POST", f"{path}/seats", name="Ben", colour="red"), 409)
    ben.do("POST", f"{path}/seats", name="Ben")
    seats = ben.do("POST", f"{path}/seats", colour="yellow")["seats"]
    assert [(each["name"], each["colour"], each["you"]) for each in seats] == [
        ("Ann", "red", False),
        ("Ben", "yellow", True),
        (None, "blue", False),
    ]
    assert ben.get("/api/me/tables")["running"][0]["status"] == "open"
    refusal(ben.ask("POST", f"{path}/start", bot="easy"), 403)
    assert ann.do("POST", f"{path}/start", bot="EASY")["seats"] == [ANN, {"name": "Ben"}, {"bot": "easy"}]
    seen = ben.get(table)
    assert (seen["you"], seen["colours"], seen["turn_seconds"]) == ([1], ["red", "yellow", "blue"], 60)
    assert ann.do("POST", f"{table}/moves", version=1, move="step")["you"] == [0]
    refusal(ann.ask("POST", f"{path}/start", bot="easy"), 404)
    assert (
        client.get(path.replace("/api/invitations", "/join"), follow_redirects=False).headers["location"]
        == table[4:]
    )


def test_a_table_starts_without_its_open_seats_and_private_links_still_work(client):
    host = Device(client)
    path, table = invite(host, OPEN, CY, OPEN)
    Device(client, "Ben").do("POST", f"{path}/seats", colour=None)
    ben, cy = host.do("POST", f"{path}/start", bot=None)["seats"]
    assert (ben, host.get(table)["you"]) == ({"name": "Ben"}, [])
    assert client.get(table, headers={"Authorization": f"Bearer {cy['token']}"}).json()["you"] == [1]


def test_of_guests_who_come_together_one_gets_the_last_seat(client):
    path, _ = invite(Device(client), MINE, OPEN)
    guests = [Device(client, name) for name in ("Ben", "Cy", "Dee")]
    with ThreadPoolExecutor(3) as threads:
        answers = threads.map(
            lambda guest: guest.ask("POST", f"{path}/seats", colour=None).status_code, guests
        )
    assert sorted(answers) == [200, 409, 409]


def test_a_seat_is_freed_by_its_guest_by_the_host_or_by_deleting_the_guest(client):
    ann, ben, cy = (Device(client, name) for name in ("Ann", "Ben", "Cy"))
    path, _ = invite(ann, MINE, OPEN)
    for who, call in ((ben, f"{path}/seats/1"), (ann, f"{path}/seats/1"), (ben, "/api/me")):
        ben.do("POST", f"{path}/seats", colour=None)
        refusal(cy.ask("DELETE", f"{path}/seats/1"), 403)
        who.do("DELETE", call)
        assert cy.get(path)["seats"][1]["name"] is None
    refusal(cy.ask("DELETE", path), 403)
    ann.do("DELETE", path)
    refusal(cy.ask("GET", path), 404)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"seats": [MINE, CY]}, "`open` seat"),
        ({"seats": [OPEN] * 5, "game": "topoum"}, "players"),
        ({"seats": [OPEN | ANN]}, "or is `open`"),
        ({"seats": [OPEN, {"bot": "clever"}]}, "no bot 'clever'"),
        ({"seats": [OPEN], "turn_seconds": 59}, "turn_seconds"),
        ({"seats": [OPEN], "game": "chess"}, "chess"),
    ],
)
def test_an_invitation_that_could_not_start_is_refused(client, body, words):
    assert words in refusal(Device(client).ask("POST", "/api/invitations", **{"game": "relay", **body}), 422)


def test_the_limits_of_open_tables(tmp_path):
    with app_client(tmp_path, limits=Limits(open_tables=1, all_open_tables=2)) as client:
        ann, ben, cy = (Device(client) for _ in range(3))
        invite(ann, OPEN)
        assert "You have 1" in refusal(ann.ask("POST", "/api/invitations", game="relay", seats=[OPEN]), 429)
        invite(ben, OPEN)
        assert "too many" in refusal(cy.ask("POST", "/api/invitations", game="relay", seats=[OPEN]), 429)


def test_the_link_of_a_cancelled_invitation_says_so(client):
    host = Device(client)
    path, _ = invite(host, MINE, OPEN)
    assert host.ask("DELETE", path).status_code == 204
    answer = client.get(path.replace("/api/invitations", "/join"), follow_redirects=False)
    assert answer.status_code == 404
    assert "<h1>This invitation is no longer open</h1>" in answer.text


def test_a_browser_that_becomes_someones_device_brings_its_invitations_along(client):
    ann, ben, phone = Device(client, "Ann"), Device(client, "Ben"), Device(client, "Benny")
    (joined, table), (both, _) = invite(ann, MINE, OPEN), invite(ben, OPEN, MINE)
    hosted, _ = invite(phone, MINE, OPEN)
    for path in (joined, both):
        phone.do("POST", f"{path}/seats", colour=None)
    phone.do("POST", "/api/me/devices", key=ben.do("POST", "/api/me/link")["key"], bring=True)
    assert [seat["you"] for seat in ben.get(both)["seats"]] == [False, True]
    assert (ben.get(hosted)["host"], ben.get(hosted)["seats"][0]["you"]) == (True, True)
    ann.do("POST", f"{joined}/start", bot=None)
    assert phone.get(table)["you"] == [1]
