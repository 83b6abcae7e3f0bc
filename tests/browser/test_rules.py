"""The rules: contents and search, the panel beside the table, and the ways from a piece to its entry."""

import re

import httpx
import pytest
from playwright.sync_api import expect

import spieltisch
from tests.browser.chromium import LAPTOP, PHONE, assert_accessible, assert_fits
from tests.browser.playing import MOVES, new_table, version, wait_past
from tests.support.play import random_moves

pytestmark = pytest.mark.browser

CURRENT = "#rules-text .rules-current"
REPEATED_IDS = """() => {
    const ids = [...document.querySelectorAll("[id]")].map(each => each.id);
    return ids.filter((id, at) => ids.indexOf(id) !== at);
}"""


def test_the_page_is_short_on_a_phone_and_its_search_folds_german(open_page, site):
    page = open_page(f"{site}/games/pirates/rules", viewport=PHONE, locale="de")
    search, marks = page.get_by_role("searchbox"), page.locator("#rules-text mark")
    expect(search).to_be_visible()
    assert page.locator("html").evaluate("root => root.scrollHeight") < 4 * PHONE["height"]

    for query, found in ("WÜRFEL", "würfel"), ("wuerfel", "würfel"), ("wurfel", "würfel"), ("weiss", "weiß"):
        search.fill(query)
        expect(marks.first).to_be_visible()
        assert {text.lower() for text in marks.all_text_contents()} == {found}
    search.fill("<b>(Einhorn*")
    expect(page.locator("#rules-status")).to_contain_text("Nichts gefunden zu „<b>(Einhorn*“")
    expect(page.locator(".rules-chapter:visible")).to_have_count(0)
    search.press("Escape")
    expect(page.locator(".rules-chapter[open], #rules-text mark")).to_have_count(0)

    page.get_by_role("button", name="Inhalt").click()
    page.locator("#rules-contents").get_by_role("link", name="Kanonen und Forts").click()
    expect(page.locator("#forts")).to_be_in_viewport()
    assert_fits(page)
    page.goto(f"{site}/games/pirates/rules#commander-iron-ingrid")
    expect(page.locator("#commander-iron-ingrid")).to_be_in_viewport()


def test_rules_with_plain_headings_get_contents_and_search_while_the_game_goes_on(open_page, site):
    link = new_table(site, "murmur", "Ann", {"name": "Ben"})
    page = open_page(link, viewport=LAPTOP, expected=["rules-text"])
    before = version(page)
    assert page.evaluate("performance.getEntries().filter(each => /rules-text/.test(each.name))") == []
    page.route("**/rules-text*", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Rules").press("Enter")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#rules-contents a")).to_contain_text(["Play a card", "Tricks", "options"])

    search = page.get_by_role("searchbox")
    search.press_sequentially("highest TRICK")
    expect(page.locator("#rules-text mark")).to_have_text(["highest", "trick"])
    expect(page.get_by_text("Lay down any card.")).to_be_hidden()
    open_page(link).locator(MOVES).first.click()
    wait_past(page, before)
    expect(search).to_be_focused()
    expect(search).to_have_value("highest TRICK")
    assert page.evaluate(REPEATED_IDS) == []
    assert_accessible(page)


def test_by_touch_a_rule_opens_without_a_move_and_keeps_its_place(open_page, site):
    page = open_page(new_table(site, "pirates", "Ann", {"name": "Ben"}), viewport=PHONE, has_touch=True)
    before = version(page)
    page.locator(f"{MOVES}:visible").first.tap()
    page.get_by_role("button", name="Rule", exact=True).tap()
    quest = page.locator(CURRENT)
    expect(quest).to_have_id(re.compile("rule-quest-"))
    expect(quest).to_be_in_viewport()
    expect(page.locator("#confirm")).to_be_in_viewport(ratio=1)
    assert page.locator("#rules").bounding_box()["width"] == PHONE["width"]
    assert page.evaluate(REPEATED_IDS) == []
    assert_fits(page, height=True)

    quest.get_by_role("link", name="Points", exact=True).tap()
    expect(page.locator("#rule-icon-points")).to_be_in_viewport()
    page.get_by_role("button", name="Back to the last place").tap()
    assert version(page) == before

    page.locator("#confirm").tap()
    wait_past(page, before)
    expect(page.locator("#rules")).to_be_hidden()
    page.locator("#open-rules").tap()
    expect(quest).to_have_id(re.compile("rule-quest-"))
    expect(quest).to_be_in_viewport()
    page.locator("[data-tab]:visible").first.tap()
    expect(page.locator("#rules")).to_be_hidden()


def test_a_secret_cards_entry_does_not_stay_open_for_the_next_player(open_page, site):
    page = open_page(new_table(site, "pirates", "Ann", "Ben", commanders=False), viewport=LAPTOP)
    page.locator("#curtain button").first.click()
    quest = page.locator(f"{MOVES}:visible").first
    quest.click(button="right")
    expect(page.locator(CURRENT)).to_have_id(re.compile("rule-quest-"))
    quest.click()
    expect(page.locator("#curtain")).to_be_visible()
    expect(page.locator(f"{CURRENT}, .rules-chapter[open]")).to_have_count(0)


def test_mouse_keyboard_and_enlargement_lead_to_entries_in_a_replay(open_page, site):
    game = spieltisch.load("topoum", players=2)
    record = spieltisch.Record.of(game, random_moves(game, 1), [{"name": "Ann"}, {"name": "Ben"}]).as_json()
    url = httpx.post(f"{site}/api/records", json=record, timeout=30, trust_env=False).json()["url"]
    page = open_page(url, viewport=LAPTOP, has_touch=True, reduced_motion="reduce")
    page.locator("#table[data-at]:not([data-busy])").wait_for(state="attached")
    page.get_by_role("slider").fill("20")
    at = page.locator("#table[data-at]:not([data-busy])").get_attribute("data-at")
    first, second = (page.locator("#stage [data-zoom]:has(.tf-card):visible").nth(each) for each in (0, 1))

    def expect_entry_of(card):
        rule = card.locator(".tf-card").get_attribute("data-rule")
        expect(page.locator(CURRENT)).to_have_id(f"rule-{rule}")
        expect(page.locator(CURRENT)).to_be_in_viewport()

    first.click()
    expect_entry_of(first)
    page.keyboard.press("Escape")
    expect(page.locator("#rules")).to_be_hidden()
    second.press("r")
    expect_entry_of(second)
    expect(page.locator(CURRENT)).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Escape")
    expect(second).to_be_focused()

    first.tap()
    page.locator("#tip .tf-icon").tap()
    expect(page.locator(CURRENT)).to_have_id(re.compile("rule-category-"))
    second.tap()
    page.locator("#tip-rule").tap()
    expect_entry_of(second)
    expect(page.locator("#table")).to_have_attribute("data-at", at)


def test_a_piece_that_a_tap_picks_at_once_offers_its_rule_in_the_prompt(open_page, site):
    page = open_page(new_table(site, "havalandi", "Ann", {"name": "Ben"}), viewport=PHONE, has_touch=True)
    before = version(page)
    page.locator("#purse [data-rule=special-wind]").tap()
    page.get_by_role("button", name="Rule", exact=True).tap()
    expect(page.locator(CURRENT)).to_have_id("rule-special-wind")
    expect(page.locator("#prompt")).to_be_in_viewport(ratio=1)
    assert page.evaluate(REPEATED_IDS) == []
    assert version(page) == before
