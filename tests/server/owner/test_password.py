import re

import pytest

from spieltisch.server.club import Club
from spieltisch.server.limits import Limits
from tests.server.support.client import TableClient, app_client, closing_code, refusal
from tests.server.support.databases import on_both_databases

PASSWORD = "grüne Wiese"
HTML = {"Accept": "text/html"}


def log_in(client, password=PASSWORD, site=""):
    return client.post(f"{site}/api/login", json={"password": password})


@pytest.fixture(scope="module")
def guarded(tmp_path_factory, database):
    with app_client(tmp_path_factory.mktemp("data"), club=Club(PASSWORD)) as client:
        yield client


@pytest.fixture
def guest(guarded):
    guarded.cookies.clear()
    return guarded


def test_every_call_but_the_login_and_the_health_checks_needs_the_password(guest):
    answered = set()
    for path, calls in guest.app.openapi()["paths"].items():
        for method in calls:
            if guest.request(method, re.sub(r"{\w+}", "static", path)).status_code != 401:
                answered.add(f"{method} {path}")
    assert answered == {"post /api/login", "get /health", "get /health/live", "get /health/ready"}
    for path in ("/api/packs", "/openapi.json", "/tables/static/drawing", "/api/tables/static/a.js"):
        assert "/api/login" in refusal(guest.get(path), 401)


def test_a_page_gets_the_form_in_place_with_all_that_it_loads(guest):
    for path in ("/", "/owner", "/tables/abc", "/nowhere"):
        form = guest.get(path, headers=HTML, follow_redirects=False)
        assert (form.status_code, 'type="password"' in form.text) == (401, True)
    files = re.findall(r'(?:href|src)="(/assets/[^"]+)"', form.text)
    assert len(files) >= 3
    assert {guest.get(path).status_code for path in [*files, "/favicon.ico"]} == {200}
    for path in ("/manifest.webmanifest", "/service-worker.js", "/apple-touch-icon.png", "/icons/192.png"):
        assert guest.get(path).status_code != 401


def test_the_cookie_opens_pages_the_api_and_sockets(guest):
    assert "not the club's password" in refusal(log_in(guest, "grüne wiese"), 403)
    assert not guest.cookies
    # The same letters, with the dots as a character of their own.
    cookie = log_in(guest, "gru\u0308ne Wiese").headers["set-cookie"]
    assert ("HttpOnly" in cookie, "SameSite=lax" in cookie, "Secure" in cookie) == (True, True, False)
    assert guest.get("/", headers=HTML).status_code == 200
    table = TableClient(guest)
    with table.live(0) as socket:
        assert socket.receive_json()["you"] == [0]

    guest.cookies.clear()
    with table.live(0) as socket:
        assert closing_code(socket) == 4403
    for value in (b"", b"0" * 64, "ü".encode()):
        refusal(guest.get(table.path, headers={"Cookie": b"spieltisch-club=" + value}), 401)


def test_over_tls_the_cookie_is_secure(guest):
    cookie = log_in(guest, site="https://testserver").headers["set-cookie"]
    assert cookie.startswith("__Host-spieltisch-club=")
    assert "Secure" in cookie
    assert guest.get("https://testserver/api/login").status_code == 204


@on_both_databases
def test_a_login_outlasts_a_restart_but_not_a_new_password(tmp_path):
    with app_client(tmp_path, club=Club(PASSWORD)) as client:
        cookie = {"Cookie": log_in(client).headers["set-cookie"].partition(";")[0]}
    for password, status in ((PASSWORD, 204), ("another", 401), ("", 204)):
        with app_client(tmp_path, club=Club(password)) as client:
            assert client.get("/api/login", headers=cookie).status_code == status


def test_only_wrong_attempts_count_towards_the_limit(tmp_path):
    with app_client(tmp_path, limits=Limits(passwords_a_minute=2), club=Club(PASSWORD)) as client:
        attempts = [PASSWORD] * 3 + ["one", PASSWORD, "two"]
        assert [log_in(client, each).status_code for each in attempts] == [204, 204, 204, 403, 204, 403]
        assert "2 wrong passwords" in refusal(log_in(client), 429)
        assert client.get("/api/login").status_code == 204
