"""The fragments that a table's page fetches."""

import re

import pytest

from tests.server.support.pages import ANN, BEN, PageClient, server_client
from tests.server.support.people import Device


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with server_client(tmp_path_factory.mktemp("data")) as client:
        yield client


def secret_cards(drawing):
    return sorted({int(card) for card in re.findall(r"Secret card (\d)", drawing["html"])})


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
def test_only_a_seats_token_gets_targets(client, headers):
    table = PageClient(client, "havalandi", ANN, BEN)
    assert "data-moves" in table.drawing()["html"]
    table.headers = headers
    assert not table.drawing()["seated"]
    assert "data-moves" not in table.drawing()["html"]


def test_names_are_escaped_translated_and_told_apart(client):
    seats = {"name": "<b>x</b>"}, {"name": "Player 2"}, {"bot": "hard"}, {"bot": "hard"}
    table = PageClient(client, "havalandi", *seats)
    host = Device(client)
    host.do("POST", f"/api/tables/{table.id}/claim", token=table.made["host_token"])
    for html in table.drawing(lang="de")["html"], host.get("/lobby/tables?lang=de")["current"]:
        assert "<b>x" not in html
        assert all(name in html for name in ("&lt;b&gt;x", "Spieler 2", "Bot (schwer) 3", "Bot (schwer) 4"))


def test_a_shared_screen_gets_no_secret_until_the_actor_is_present(client):
    table = PageClient(client, "murmur", ANN, BEN)
    for hidden in table.drawing(), table.drawing(present=1), table.drawing(present=7):
        assert "I am Ann" in hidden["html"]
        assert secret_cards(hidden) == []
    assert secret_cards(table.drawing(present=0)) == table.seen()["view"]["hand"]

    table.play()
    assert "I am Ben" in table.drawing(present=0)["html"]
    assert secret_cards(table.drawing(present=0)) == []
    assert secret_cards(table.drawing(present=1)) == table.seen()["view"]["hand"]


def test_one_person_needs_no_curtain_and_sees_only_their_own_secrets(client):
    table = PageClient(client, "murmur", {"name": "Ann"}, {"name": "Ben"})
    drawing = table.drawing(present=1)
    assert not drawing["curtain"]
    assert secret_cards(drawing) == table.seen()["view"]["hand"]


def test_only_the_host_gets_tools_and_links_and_only_for_good_tokens(client):
    table = PageClient(client, "murmur", {"name": "Ann"}, {"name": "<b>Ben"})
    ann, ben = (seat["token"] for seat in table.made["seats"])

    def dialog(host_token):
        body = {"host_token": host_token, "tokens": [ben, "mangled"]}
        return client.post(f"/tables/{table.id}/company", json=body).raise_for_status().json()["html"]

    html = dialog(table.made["host_token"])
    assert f"/tables/{table.id}#{ben}" in html
    assert "data-delete" in html
    assert not any(text in html for text in ("mangled", "<b>Ben", ann, " style="))
    for other in None, ann, "wrong":
        assert not any(text in dialog(other) for text in (ben, "data-delete", "data-new-link"))


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_the_log_words_what_the_host_does(client, game):
    table = PageClient(client, game, {"name": "Ann"}, {"name": "Ben"})
    seat = f"/api/tables/{table.id}/seats/1"
    host = {"Authorization": f"Bearer {table.made['host_token']}"}
    client.post(f"{seat}/link", headers=host).raise_for_status()
    assert "a new link for seat 2: Ben." in table.drawing()["html"]
    client.post(f"{seat}/bot", json={"bot": "easy"}, headers=host).raise_for_status()
    assert "Platz 2 an Bot (leicht) übergeben" in table.drawing(lang="de")["html"]
