import re

import httpx
import pytest

from tests.support.server_process import running_server

HTML = {"Accept": "text/html"}
ANN, BEN = {"name": "Ann", "screen": "sofa"}, {"name": "Ben", "screen": "sofa"}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        running_server(
            tmp_path_factory.mktemp("data"), games=["tests.support.whisper", "tests.support.minimal_scene"]
        ) as server,
        httpx.Client(base_url=server.url, timeout=30, trust_env=False) as client,
    ):
        yield client


class Seated:
    def __init__(self, client, game, *seats):
        made = client.post("/api/tables", json={"game": game, "seats": seats}).raise_for_status().json()
        self.client, self.id, self.made = client, made["id"], made
        self.headers = {"Authorization": f"Bearer {made['seats'][0]['token']}"}

    def get(self, path, **params):
        return self.client.get(path, params=params, headers=self.headers).raise_for_status().json()

    def drawing(self, **params):
        return self.get(f"/tables/{self.id}/drawing", **params)

    def summary(self, **params):
        return self.get(f"/tables/{self.id}/summary", **params)

    def seen(self):
        return self.get(f"/api/tables/{self.id}")

    def play(self):
        seen = self.seen()
        body = {"version": seen["version"], "move": seen["moves"][0]}
        self.client.post(f"/api/tables/{self.id}/moves", json=body, headers=self.headers).raise_for_status()


def secret_cards(drawing):
    return sorted({int(card) for card in re.findall(r"Secret card (\d)", drawing["html"])})


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("path", ["/", "/games/havalandi/new", "/games/havalandi/rules", "/tables/{id}"])
def test_a_page_is_locked_down_and_all_its_links_lead_somewhere(client, path, language):
    table = Seated(client, "havalandi", ANN, BEN)
    response = client.get(path.format(id=table.id), headers={"Accept-Language": language})
    assert response.status_code == 200
    assert f'<html lang="{language}">' in response.text
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert response.headers["referrer-policy"] == "no-referrer"
    assert not re.search(r"<style|\sstyle=|<script(?![^>]* src=)", response.text)
    assert "/games/havalandi/static/scene.css" in response.text
    for link in set(re.findall(r'(?:href|src)="(/[^"]*)"', response.text)):
        assert client.get(link).status_code == 200, link


def test_the_start_page_credits_the_games_and_offers_only_those_with_a_scene(client):
    text = client.get("/").text
    assert "unofficial" in text
    assert "Reiner Knizia, published by Edition Spielwiese and Pegasus Spiele" in text
    assert "Murmur" in text
    assert "Whisper" not in text


def test_the_language_switch_is_remembered_and_beats_the_browser(client):
    with httpx.Client(base_url=client.base_url, headers={"Accept-Language": "en"}, trust_env=False) as own:
        assert "Setz dich dazu" in own.get("/?lang=de").text
        assert "Setz dich dazu" in own.get("/").text
        assert "Pull up a chair" in own.get("/?lang=en").text


@pytest.mark.parametrize(
    "path", ["/nowhere", "/tables/nowhere", "/games/chess/new", "/games/whisper/rules", "/static/none.css"]
)
def test_what_is_missing_gets_a_page_with_a_way_out(client, path):
    response = client.get(path, headers=HTML)
    assert response.status_code == 404
    assert "To the start page" in response.text


def test_the_api_keeps_its_own_404(client):
    assert "detail" in client.get("/api/nowhere", headers=HTML).json()


@pytest.mark.parametrize("path", ["/static/%2e%2e/routes.py", "/games/havalandi/static/%2e%2e/scene.py"])
def test_only_static_folders_are_served(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
def test_only_a_seats_token_gets_targets(client, headers):
    table = Seated(client, "havalandi", ANN, BEN)
    assert "data-moves" in table.drawing()["html"]
    table.headers = headers
    assert not table.drawing()["seated"]
    assert "data-moves" not in table.drawing()["html"]


def test_names_are_escaped_translated_and_told_apart(client):
    seats = {"name": "<b>x</b>"}, {"name": "Player 2"}, {"bot": "hard"}, {"bot": "hard"}
    table = Seated(client, "havalandi", *seats)
    for html in table.drawing(lang="de")["html"], table.summary(lang="de")["html"]:
        assert "<b>x" not in html
        assert all(name in html for name in ("&lt;b&gt;x", "Spieler 2", "Bot (schwer) 1", "Bot (schwer) 2"))


def test_a_summary_says_who_is_awaited_and_a_missing_table_has_none(client):
    table = Seated(client, "havalandi", ANN, {"bot": "easy"})
    assert table.summary()["waiting"]
    table.headers = {}
    assert not table.summary()["waiting"]
    assert client.get("/tables/nowhere/summary").status_code == 204


def test_a_shared_screen_gets_no_secret_until_the_actor_is_present(client):
    table = Seated(client, "murmur", ANN, BEN)
    for hidden in table.drawing(), table.drawing(present=1), table.drawing(present=7):
        assert "I am Ann" in hidden["html"]
        assert secret_cards(hidden) == []
    assert secret_cards(table.drawing(present=0)) == table.seen()["view"]["hand"]

    table.play()
    assert "I am Ben" in table.drawing(present=0)["html"]
    assert secret_cards(table.drawing(present=0)) == []
    assert secret_cards(table.drawing(present=1)) == table.seen()["view"]["hand"]


def test_one_person_needs_no_curtain_and_sees_only_their_own_secrets(client):
    table = Seated(client, "murmur", {"name": "Ann"}, {"name": "Ben"})
    drawing = table.drawing(present=1)
    assert not drawing["curtain"]
    assert secret_cards(drawing) == table.seen()["view"]["hand"]


def test_the_reference_shows_every_call_and_object_without_a_script(client):
    response, description = client.get("/docs"), client.get("/openapi.json").json()
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert not re.search(r"<script|<style|\sstyle=|https?://", response.text)
    for path, operations in description["paths"].items():
        for method in operations:
            assert f"{method.upper()}</span> <code>{path}</code>" in response.text
    anchors = set(re.findall(r'id="([^"]+)"', response.text))
    assert {f"shape-{name}" for name in description["components"]["schemas"]} <= anchors
    assert set(re.findall(r'href="#([^"]+)"', response.text)) <= anchors
    assert 'href="/docs"' in client.get("/").text


def test_only_the_host_gets_tools_and_links_and_only_for_good_tokens(client):
    table = Seated(client, "murmur", {"name": "Ann"}, {"name": "<b>Ben"})
    ann, ben = (seat["token"] for seat in table.made["seats"])

    def sheet(host_token):
        body = {"host_token": host_token, "tokens": [ben, "mangled"]}
        return client.post(f"/tables/{table.id}/company", json=body).raise_for_status().json()["html"]

    html = sheet(table.made["host_token"])
    assert f"/tables/{table.id}#{ben}" in html
    assert "data-delete" in html
    assert not any(text in html for text in ("mangled", "<b>Ben", ann, " style="))
    for other in None, ann, "wrong":
        assert not any(text in sheet(other) for text in (ben, "data-delete", "data-new-link"))


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_the_log_words_what_the_host_does(client, game):
    table = Seated(client, game, {"name": "Ann"}, {"name": "Ben"})
    seat = f"/api/tables/{table.id}/seats/1"
    host = {"Authorization": f"Bearer {table.made['host_token']}"}
    client.post(f"{seat}/link", headers=host).raise_for_status()
    assert "a new link for seat 2: Ben." in table.drawing()["html"]
    client.post(f"{seat}/bot", json={"bot": "easy"}, headers=host).raise_for_status()
    assert "Platz 2 an Bot (leicht) übergeben" in table.drawing(lang="de")["html"]
