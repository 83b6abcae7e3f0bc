"""The frame around every scene: the rule for touch, panes, the bar and the side panels."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE, PHONE_SIDEWAYS, assert_accessible, assert_fits
from tests.browser.playing import MOVES, READY, new_table, version, wait_past

pytestmark = pytest.mark.browser

BY_TOUCH = {"viewport": PHONE, "has_touch": True}


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_only_the_button_makes_a_tapped_move(open_page, site):
    page = open_page(new_table(site, "murmur", "Ann", {"name": "Ben"}), **BY_TOUCH)
    before = version(page)
    first, second = page.locator(MOVES).all()
    card = second.inner_text()

    first.tap()
    first.tap()
    expect(page.locator(".pointer.selected")).to_be_visible()
    page.touchscreen.tap(*middle(page.get_by_role("tooltip")))
    expect(page.get_by_role("tooltip")).to_be_hidden()
    expect(first).to_contain_class("selected")
    assert_accessible(page)
    page.get_by_role("button", name="Cancel").tap()
    expect(page.locator(".pointer.selected, #stage .selected")).to_have_count(0)
    assert version(page) == before

    first.tap()
    second.tap()
    page.get_by_role("button", name="Confirm").tap()
    wait_past(page, before)
    expect(page.locator("#played .murmur-card")).to_have_text([card])


def test_a_selection_lapses_when_its_move_does(open_page, site):
    link = new_table(site, "murmur", "Ann", {"name": "Ben"})
    page, other_tab = open_page(link, **BY_TOUCH), open_page(link)
    before = version(page)
    page.locator(MOVES).first.tap()
    expect(page.locator("#confirm")).to_be_visible()
    other_tab.locator(MOVES).last.click()
    wait_past(page, before)
    expect(page.locator("#confirm")).to_be_hidden()


@pytest.mark.parametrize("viewport", [PHONE, PHONE_SIDEWAYS, LAPTOP], ids=str)
def test_a_scene_without_panes_draws_and_the_bar_says_who_you_are(open_page, site, viewport):
    page = open_page(new_table(site, "murmur", "Ann", {"name": "Ben"}), viewport=viewport)
    version(page)
    expect(page.locator("#seats .mine")).to_contain_text("Ann (you)")
    expect(page.locator("#tabs")).to_be_hidden()
    for part in *page.locator(MOVES).all(), page.locator("#prompt"):
        expect(part).to_be_in_viewport(ratio=1)
    assert_fits(page, height=True)


def test_the_log_can_be_put_away_and_stays_so(open_page, site):
    page = open_page(new_table(site, "murmur", "Ann", {"name": "Ben"}), viewport=LAPTOP)
    narrow = page.locator("#stage").bounding_box()["width"]
    page.locator("#log").get_by_role("button", name="Close").click()
    page.reload()
    version(page)
    expect(page.locator("#log")).to_be_hidden()
    assert page.locator("#stage").bounding_box()["width"] > narrow + 200
    page.get_by_role("button", name="Log", exact=True).click()
    expect(page.locator("#log")).to_be_visible()


def test_pieces_that_cannot_be_chosen_can_be_explored_by_keyboard(open_page, site):
    page = open_page(new_table(site, "murmur", "Ann", {"name": "Ben"}))
    before = version(page)
    page.locator(MOVES).first.press("Enter")
    wait_past(page, before)
    page.locator("#played .murmur-card").focus()
    expect(page.get_by_role("tooltip")).to_contain_text("Played card")
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_role("tooltip")).to_contain_text("Secret card")


def test_a_quick_tap_after_a_button_still_selects(open_page, site):
    page = open_page(new_table(site, "murmur", "Ann", "Ben"), **BY_TOUCH)
    page.get_by_role("button", name="I am Ann").tap()
    card = page.locator(f"{READY} {MOVES}").first
    # A browser counts two quick taps in one place as a double click.
    card.evaluate("card => card.dispatchEvent(new MouseEvent('click', {bubbles: true, detail: 2}))")
    expect(page.locator("#confirm")).to_be_visible()
