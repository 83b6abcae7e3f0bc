"""The club's password and the owner's page, on a server of their own."""

import httpx
import pytest
from playwright.sync_api import expect

from spieltisch.server.owner.key import new_owner_key
from tests.browser.chromium import PHONE, assert_accessible, assert_fits
from tests.support.server_process import running_command

PASSWORD = "green meadow"


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A client that has logged in, and the owner's link."""
    data = tmp_path_factory.mktemp("data")
    flags = ("--no-browser", "--port", "0", "--data", str(data), "--password", PASSWORD)
    with (
        running_command("serve", *flags) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):
        client.post("/api/login", json={"password": PASSWORD}).raise_for_status()
        yield client, f"{server.url}/owner#{new_owner_key(data, None)}"


def new_table(client):
    return client.post("/api/tables", json={"game": "havalandi", "seats": [{"name": "Ann"}, {"name": "Ben"}]})


def log_in(page, password=PASSWORD):
    page.locator("#password").fill(password)
    page.keyboard.press("Enter")


def test_the_owner_logs_in_and_does_each_chore(club, open_page):
    client, link = club
    table, me = new_table(client).json(), {"Authorization": "Bearer me"}
    client.post("/api/me", headers=me)
    client.post(f"/api/tables/{table['id']}/claim", json={"token": table["seats"][0]["token"]}, headers=me)

    page = open_page(link, expected=("401", "403"), viewport=PHONE, locale="de-DE")
    page.get_by_role("link", name="English").click()
    page.wait_for_url("**lang=en#*")
    log_in(page, "brown meadow")
    expect(page.get_by_role("alert")).to_have_text("That is not the club’s password.")
    assert_accessible(page)
    log_in(page)

    page.get_by_role("button", name="New personal link").click()
    expect(page.get_by_role("dialog", name="Personal link for Ann").get_by_label("QR code")).to_be_visible()
    key = page.locator("#link-personal").input_value().partition("#")[2]
    assert client.post("/api/me/link/check", json={"key": key}).json()["name"] == "Ann"
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Rename").click()
    page.keyboard.type("Anna")
    page.keyboard.press("Enter")
    expect(page.get_by_role("listitem").get_by_role("heading")).to_have_text("Anna")

    page.get_by_role("button", name="1 table").click()
    page.get_by_role("button", name="New host").click()
    assert_accessible(page)
    assert_fits(page)
    page.get_by_role("button", name="Anna", exact=True).click()
    expect(page.get_by_role("listitem")).to_contain_text("Host: Anna")

    for answer, status in (("dismiss", 200), ("accept", 404)):
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        page.get_by_role("button", name="Remove").click()
        expect(page.get_by_role("listitem")).to_have_count(int(status == 200))
        assert client.get(f"/api/tables/{table['id']}").status_code == status

    seats = [{"name": "Cy", "entries": {"track": 99}}, {"name": "Dee", "entries": {}}]
    client.put(f"/api/pad/topoum/results/{'ab' * 8}", json={"players": 2, "seats": seats}, headers=me)
    page.get_by_role("radio", name="Results").check()
    expect(page.get_by_role("listitem")).to_contain_text("Cy 99, Dee 0")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("listitem")).to_have_count(0)
    assert client.get("/api/standings/topoum/history").json()["games"] == []


def test_an_open_table_says_so_when_its_login_has_ended(club, open_page):
    page = open_page(new_table(club[0]).json()["seats"][0]["url"], expected=("401",))
    log_in(page)
    expect(page.locator("[data-moves]").first).to_be_attached()
    page.context.clear_cookies(name="spieltisch-club")
    # The page connects anew, as after the restart that changes the password.
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#offline")).to_contain_text("Reload the page to enter it.")
