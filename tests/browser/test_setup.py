"""Choosing Topoum's deck on the set-up page."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, assert_accessible, assert_fits

pytestmark = pytest.mark.browser

PRINTED = {
    "burst",
    "flamethrower",
    "stumble",
    "collapse",
    "watchtower",
    "psychological-warfare",
    "war-reporter",
}
TICKED = "[data-option=deck] input:checked"


@pytest.fixture
def page(open_page, site):
    return open_page(f"{site}/games/topoum/new", expected=["422"])


def preset(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, key):
    return page.locator(f"""[data-option=deck] input[value='"{key}"']""")


def start(page):
    """Make the table, and return the deck that was asked for."""
    with page.expect_request("**/api/tables") as request:
        page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("**/tables/*")
    return request.value.post_data_json["options"].get("deck")


def test_a_deck_is_left_to_be_drawn(page):
    expect(preset(page, "Draw at random")).to_have_attribute("aria-pressed", "true")
    preset(page, "First game").click()
    expect(page.locator(TICKED)).to_have_count(7)
    preset(page, "Draw at random").click()
    expect(page.locator(TICKED)).to_have_count(0)
    assert start(page) is None


def test_a_preset_ticks_its_types(page):
    preset(page, "First game").click()
    preset(page, "The expansion").click()
    expect(page.locator(".presets [aria-pressed=true]")).to_have_text("The expansion")
    assert_accessible(page)
    page.set_viewport_size(PHONE)
    assert_fits(page)
    assert set(start(page)) == PRINTED


def test_a_picked_deck_is_refused_in_place_until_it_has_every_category(page):
    picked = {"burst", "sniper", "march", "tunnel", "dig", "claim"}
    for key in (*picked, "mortar"):
        card(page, key).check()
    expect(page.locator(".presets [aria-pressed=true]")).to_have_count(0)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#problem")).to_contain_text("has no special type")
    expect(page.locator("#problem")).to_be_in_viewport()
    expect(page.locator(TICKED)).to_have_count(7)
    card(page, "mortar").uncheck()
    card(page, "medal").check()
    expect(page.locator("#problem")).to_be_empty()
    assert set(start(page)) == {*picked, "medal"}
