"""Topoum on the table page."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, assert_accessible, assert_fits
from tests.browser.measuring import play_and_measure
from tests.browser.playing import MOST_CLICKS, MOVES, new_table, until, version, wait_past

pytestmark = pytest.mark.browser

SIDEWAYS = {"width": 844, "height": 390}
HAND = "#tp-hand [id^=tp-hand-]"

# It plays a card whenever it can, which also keeps the game short, and prefers cards with a target.
NEXT_CLICK = """luck => {
    const table = document.querySelector("#table[data-version]:not([data-busy])");
    if (!table) return null;
    if (table.querySelector("#show-ending")) return {over: true};
    const unpicked = "#tp-cards:not(:has([aria-pressed=true]))";
    const kinds = ["#curtain button", "[data-action=continue]", `${unpicked} .tp-card-aim`,
        `${unpicked} [data-pick]`, "#tp-field [data-moves], #tp-field [data-pick]:not([data-pick=''])",
        "#prompt-buttons [data-moves], #tp-farmer[data-pick]"];
    const targets = kinds.map(kind => table.querySelectorAll(kind)).find(found => found.length);
    if (!targets) return null;
    const target = targets[Math.floor(luck * targets.length)];
    target.scrollIntoView({block: "nearest"});
    const box = target.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    if (!target.contains(document.elementFromPoint(x, y))) return null;
    return {x, y, over: false, card: target.matches("#tp-cards *")};
}"""


def play(page, rng, cards=MOST_CLICKS):
    """Play to the end, or until a number of cards have been picked. Returns how many were."""
    picked = 0
    for _ in range(MOST_CLICKS):
        click = until(page, NEXT_CLICK, rng.random())
        if click["over"]:
            return picked
        page.mouse.click(click["x"], click["y"])
        picked += click["card"]
        if picked == cards:
            return picked
    raise AssertionError(f"The game has not ended after {MOST_CLICKS} clicks.")


def play_a_whole_game(page, *, touch):
    measured = play_and_measure(page, random.Random(1), touch=touch)
    print(measured)
    measured.assert_on_target()


@pytest.mark.parametrize(("viewport", "locale"), [(PHONE, "de-DE"), (SIDEWAYS, "en-GB")])
def test_a_whole_game_by_touch(open_page, site, viewport, locale):
    link = new_table(site, "topoum", "Ann", "Maximilian", deck="first-game")
    page = open_page(link, viewport=viewport, locale=locale, has_touch=True, reduced_motion="reduce")
    play_a_whole_game(page, touch=True)


def test_a_whole_game_with_the_expansion_the_farmer_and_the_truce(open_page, site):
    link = new_table(site, "topoum", "Ann", "Ben", deck="expansion", farmer=True, truce=True)
    page = open_page(link, viewport={"width": 1366, "height": 768})
    page.get_by_role("button", name="I am Ann").click()
    rng = random.Random(1)
    page.locator(MOVES).first.wait_for()
    assert_accessible(page)

    assert play(page, rng, cards=2) == 2
    expect(page.locator("#tp-cards [aria-pressed=true]")).to_have_count(1)
    assert_accessible(page)
    assert_fits(page, height=True)
    page.emulate_media(reduced_motion="reduce")
    play_a_whole_game(page, touch=False)

    ending = page.get_by_role("dialog")
    expect(ending.get_by_text(re.compile("wins|share the win"))).to_be_visible()
    totals = ending.locator("tfoot td").all_text_contents()
    expect(page.locator(".bar-score")).to_have_text([re.compile(f"^{total} ") for total in totals])
    ending.get_by_role("button", name="Look at the board").click()
    expect(page.locator("#tp-peace")).to_be_visible()
    assert_accessible(page)


def test_the_curtain_hides_the_hands_on_a_phone_in_the_dark(open_page, site):
    link = new_table(site, "topoum", "Ann", "Ben", deck="expansion")
    page = open_page(link, viewport=PHONE, color_scheme="dark", reduced_motion="reduce")
    rng = random.Random(2)
    play(page, rng, cards=1)
    expect(page.locator(HAND)).to_have_count(2)
    expect(page.locator("#tp-hand .seat-0")).to_be_attached()
    expect(page.locator("#tp-field")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#tp-hand")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#tp-picked")).to_be_in_viewport(ratio=1)
    assert_fits(page)
    assert_accessible(page)

    confirm = page.get_by_role("button", name="I am Ben")
    while not confirm.count():
        before = version(page)
        page.locator("#prompt-buttons [data-moves]").last.click()
        wait_past(page, before)
    expect(page.locator(HAND)).to_have_count(0)
    assert "tp-hand-" not in page.content()
    confirm.click()
    expect(page.locator(HAND)).to_have_count(2)
    expect(page.locator("#tp-hand .seat-1")).to_be_attached()
