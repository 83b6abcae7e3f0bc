"""Hosts, origins, headers and the addresses in links. Nothing here listens or connects."""

import pytest
from fastapi import WebSocketDisconnect
from fastapi.testclient import TestClient

import spieltisch
from spieltisch.server import serve
from spieltisch.server.app import create_app
from spieltisch.server.http import links
from spieltisch.server.http.links import Links, public_origin
from tests.server.support.client import ANN, TableClient, refusal

EVERYWHERE = Links("0.0.0.0")
PROXIED = Links(public=public_origin("https://Games.example.org:443/"))


@pytest.fixture(autouse=True)
def _on_a_home_network(monkeypatch):
    for module in (links, serve):
        monkeypatch.setattr(module, "network_address", lambda: "192.168.1.20")


@pytest.mark.parametrize(
    ("where", "asked", "base"),
    [
        (Links(), "http://localhost:8765", "http://localhost:8765"),
        (EVERYWHERE, "http://127.0.0.1:8765", "http://192.168.1.20:8765"),
        (Links("::"), "http://localhost", "http://192.168.1.20"),
        (EVERYWHERE, "http://attic.local:8765", "http://attic.local:8765"),
        (PROXIED, "http://127.0.0.1:8765", "https://games.example.org"),
    ],
)
def test_links_work_on_friends_devices(tmp_path, where, asked, base):
    with TestClient(create_app(tmp_path, links=where), asked) as client:
        table = TableClient(client)
        assert table.created["watch_url"] == f"{base}/tables/{table.id}"
        assert table.as_host("seats/0/link").json()["url"].startswith(f"{base}/tables/{table.id}#")


def test_the_server_says_where_friends_find_it(monkeypatch):
    assert serve.invitation(Links(), 8765) == ""
    assert "http://192.168.1.20:8765/" in serve.invitation(EVERYWHERE, 8765)
    assert "https://games.example.org/" in serve.invitation(PROXIED, 8765)
    monkeypatch.setattr(serve, "network_address", lambda: None)
    assert "--public-url" in serve.invitation(EVERYWHERE, 8765)


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("https://example.org/games", "cannot have a path"),
        ("example.org", "no origin"),
        ("ftp://example.org", "no origin"),
        ("https://ann@example.org", "no origin"),
        ("https://example.org:99999", "no origin"),
    ],
)
def test_a_public_url_is_an_origin(tmp_path, url, words):
    with pytest.raises(spieltisch.Error, match=words):
        serve.serve("127.0.0.1", 0, tmp_path / "data", browser=False, public_url=url)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("host", "answering"),
    [
        ("127.0.0.1:8765", [Links(), EVERYWHERE, PROXIED]),
        ("[::1]:8765", [Links(), EVERYWHERE, PROXIED]),
        ("192.168.1.20:8765", [Links(), EVERYWHERE, PROXIED]),
        ("attic:8765", [Links(), EVERYWHERE, PROXIED]),
        ("Attic.local:8765", [EVERYWHERE]),
        ("games.example.org", [PROXIED]),
        ("foreign.example:8765", []),
        ("localhost.foreign.example", []),
        ("127.0.0.1.foreign.example", []),
        ("localhost/path", []),
    ],
)
def test_which_names_the_server_answers_to(host, answering):
    assert [where for where in (Links(), EVERYWHERE, PROXIED) if where.answers_to(host)] == answering


def test_behind_a_proxy_the_public_origin_is_ours_but_not_without_its_tls():
    assert PROXIED.is_own("https://games.example.org", "127.0.0.1:8765")
    assert not PROXIED.is_own("http://games.example.org", "games.example.org")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://foreign.example"},
        {"Origin": "http://testserver:8000"},
        {"Origin": "null"},
        {"Host": "foreign.example", "Origin": "http://foreign.example"},
        {"Host": "foreign.example"},
    ],
)
def test_a_foreign_page_gets_nowhere(client, headers):
    table = TableClient(client)
    refusal(client.post("/api/tables", json={"game": "relay", "seats": [ANN]}, headers=headers), 403)
    refusal(client.get(table.path, headers=headers), 403)
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(f"{table.path}/live", headers=headers):
        pass


def test_our_own_pages_pass(client):
    table, own = TableClient(client), {"Origin": "http://testserver"}
    assert client.get(table.path, headers=own).status_code == 200
    with client.websocket_connect(f"{table.path}/live", headers=own) as socket:
        socket.send_json({"token": None})
        assert socket.receive_json()["version"] == 1


def test_every_answer_has_the_security_headers(tmp_path):
    app = create_app(tmp_path)
    app.get("/broken")(lambda: 1 / 0)
    with TestClient(app, raise_server_exceptions=False) as client:
        paths = ("/", "/health", "/docs", "/openapi.json", "/favicon.ico", "/api/tables/lost", "/broken")
        answers = [*map(client.get, paths), client.get("/", headers={"Host": "foreign.example"})]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 200, 200, 404, 500, 403]
    assert "/api/tables/{id}/rematch" in answers[2].text
    refusal(answers[6], 500)
    for answer in answers:
        (policy,) = answer.headers.get_list("content-security-policy")
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert answer.headers["referrer-policy"] == "no-referrer"
        assert answer.headers["x-content-type-options"] == "nosniff"
