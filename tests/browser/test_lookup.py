"""The look-up, and the pages that are kept for offline use."""

import pytest
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE, assert_accessible, assert_fits
from tests.support.server_process import running_server

pytestmark = pytest.mark.browser

KEEP = "import('/static/offline.js').then((offline) => offline.keepForOffline())"
KEPT = """async () => {
  const requests = await (await caches.open("spieltisch-offline")).keys();
  return requests.map(({ url }) => new URL(url).pathname);
}"""
EARLIER_RELEASE = """async () => {
  const cache = await caches.open("spieltisch-offline");
  const page = await (await cache.match("/", { ignoreVary: true })).text();
  await cache.put("/", new Response(page.replaceAll(/assets\\/\\w+/g, "assets/0123")));
  await cache.put("/assets/0123/static/base.css", new Response(""));
}"""


def test_an_entry_is_found_by_its_name_in_either_language_or_by_its_icon(open_page, site):
    page = open_page(f"{site}/lookup", viewport=PHONE, has_touch=True)
    entry, search = page.get_by_role("dialog"), page.get_by_role("searchbox")
    search.fill("MATRÓS")
    assert_accessible(page)
    page.get_by_role("link", name="Deckhand").tap()
    expect(entry).to_contain_text("It costs 4 doubloons.")
    expect(entry).to_contain_text("our stand-in")
    page.go_back()
    expect(search).to_have_value("MATRÓS")
    page.get_by_role("link", name="Deckhand").tap()
    entry.get_by_role("button", name="Close").tap()

    page.get_by_role("link", name="Rum market", exact=True).tap()
    expect(entry).to_contain_text("buy 1 rum for 3 doubloons")
    assert_fits(page)
    assert_accessible(page)
    page.go_back()
    expect(entry).to_be_hidden()

    search.fill("feng")
    search.press("Enter")
    expect(entry).to_contain_text("Feng pays nothing for his first figurehead.")
    page.keyboard.press("Escape")
    search.fill("(xyz")
    expect(page.get_by_role("status")).to_contain_text("Nothing found for “(xyz”")


def test_the_look_up_opens_without_the_server_after_one_visit(open_page, tmp_path):
    with running_server(tmp_path) as server:
        page = open_page(f"{server.url}/lookup/havalandi", viewport=LAPTOP, expected=["net::ERR_"])
        assert page.evaluate(KEEP)
        page.evaluate(EARLIER_RELEASE)
        for address in ("/records", "/api/packs", "/lookup/havalandi?lang=de"):
            page.goto(server.url + address)
        # It is answered after the changes that the last visit has started.
        assert page.evaluate(KEEP)
        kept = page.evaluate(KEPT)
    assert {path for path in kept if "/static/" not in path} == {"/", "/lookup", "/lookup/havalandi"}
    assert not [path for path in kept if "/0123/" in path or "/study/" in path]

    page.goto(server.url)
    page.locator("a[href='/lookup']").click()
    page.get_by_role("link", name="Havalandi").click()
    page.wait_for_url("**/havalandi")
    page.get_by_role("searchbox").fill("bridge")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text("Brücke")
    with pytest.raises(PlaywrightError):
        page.goto(f"{server.url}/records")


def test_a_device_that_loses_its_person_forgets_the_kept_pages(open_page, site):
    page = open_page(f"{site}/me")
    page.locator("#name").fill("Ann")
    page.locator("#name").press("Enter")
    expect(page.locator("#named")).not_to_be_empty()
    page.goto(f"{site}/lookup/havalandi")
    assert page.evaluate(KEEP)
    page.goto(f"{site}/me")
    page.once("dialog", lambda question: question.accept())
    page.locator("#delete").click()
    page.wait_for_url(f"{site}/")
    assert page.evaluate(KEPT) == []


def test_the_look_up_works_without_a_service_worker(open_page, site):
    page = open_page("about:blank")
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.goto(f"{site}/lookup/havalandi#special-wind")
    expect(page.get_by_role("dialog")).to_contain_text("on any free site")
    assert not page.evaluate(KEEP)
