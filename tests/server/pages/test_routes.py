import re

import httpx
import pytest

from tests.server.support.pages import ANN, BEN, PageClient, server_client

HTML = {"Accept": "text/html"}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with server_client(tmp_path_factory.mktemp("data")) as client:
        yield client


@pytest.mark.parametrize(("option", "value"), [("jordan_forts", "card"), ("track_sides", "drawn")])
def test_the_set_up_page_starts_with_the_preselected_value_or_else_the_default(client, option, value):
    fieldset = (
        client.get("/games/pirates/new").text.split(f'data-option="{option}"')[1].split("</fieldset>")[0]
    )
    assert re.findall(r"value='\"(\w+)\"' checked", fieldset) == [value]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("path", ["/", "/games/havalandi/new", "/games/havalandi/rules", "/tables/{id}"])
def test_a_page_is_locked_down_and_all_its_links_lead_somewhere(client, path, language):
    table = PageClient(client, "havalandi", ANN, BEN)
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
        assert client.get(link, follow_redirects=True).status_code == 200, link


def test_the_start_page_credits_the_games_and_offers_only_those_with_a_scene(client):
    text = client.get("/").text
    assert "unofficial" in text
    assert "Reiner Knizia, published by Edition Spielwiese and Pegasus Spiele" in text
    assert "Murmur" in text
    assert "Whisper" not in text


def test_the_language_switch_is_remembered_and_beats_the_browser(client):
    with httpx.Client(
        base_url=client.base_url, headers={"Accept-Language": "en"}, timeout=30, trust_env=False
    ) as own:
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
