"""Hints on the table page."""

import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE, assert_accessible, assert_fits
from tests.browser.playing import version, wait_past

pytestmark = pytest.mark.browser


def take_hint(page):
    page.locator("#hint").click()
    page.locator("#hint-list").wait_for()
    return page.locator(".hint")


@pytest.mark.parametrize(("size", "language"), [(DESKTOP, "de"), (PHONE, "en")], ids=["desktop", "phone"])
@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_a_hint_shows_on_the_board_and_is_played(site, open_page, game, size, language):
    # A lesson's opening is a position with a real choice, whatever the dice would say.
    body = {"game": game, "lesson": "first-game", "hold": True}
    with httpx.Client(base_url=f"{site}/api/", trust_env=False, timeout=30) as client:
        made = client.post("tables", json=body).json()
        [seat] = [seat for seat in made["seats"] if "token" in seat]
        headers = {"Authorization": f"Bearer {seat['token']}"}
        client.post(f"tables/{made['id']}/leave-lesson", headers=headers).raise_for_status()
    page = open_page(seat["url"], viewport=size, locale=language, reduced_motion="reduce")

    hints = take_hint(page)
    count = hints.count()
    assert 1 <= count <= 3
    for head in page.locator(".hint-head b").all_text_contents():
        assert re.fullmatch(r"[1-9][0-9]?\s?%", head)
    expect(hints.last.locator(".hint-head")).to_be_in_viewport(ratio=0.9)
    hints.last.locator(".hint-head").click()
    expect(page.locator(f".pointer.strong[data-label='{count}']").first).to_be_in_viewport()
    expect(hints.last.locator(".hint-reason")).to_be_in_viewport()
    assert_fits(page, height=size is DESKTOP)

    before, play = version(page), page.locator(f"#play-hint-{count}")
    moves = json.loads(play.get_attribute("data-moves"))
    with page.expect_response("**/moves") as sent:
        play.click()
    assert (sent.value.status, sent.value.request.post_data_json["moves"]) == (200, moves)
    wait_past(page, before)
    expect(page.locator("#coach, .pointer")).to_have_count(0)


def test_among_people_hints_are_chosen_seen_by_all_and_kept_behind_the_curtain(site, open_page):
    page = open_page(f"{site}/games/topoum/new", reduced_motion="reduce")
    setting = page.locator("[name=hints]")
    expect(setting).to_be_checked()
    page.get_by_label("Seat 2", exact=True).select_option("here")
    expect(setting).not_to_be_checked()
    setting.check()
    page.get_by_role("button", name="Start the game").click()

    page.locator("#curtain").wait_for()
    expect(page.locator("#hint")).to_have_count(0)
    page.locator("#curtain button").click()
    take_hint(page)
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator("#coach, .pointer")).to_have_count(0)

    watcher = open_page(page.url)
    expect(watcher.locator("#watching")).to_be_visible()
    expect(watcher.locator("#hints-on")).to_have_text("Every player at this table may ask for hints.")
    expect(watcher.locator("#hint")).to_have_count(0)
