"""Pirates of Maracaibo on the table page."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, assert_accessible, assert_fits
from tests.browser.playing import MOVES, READY, click_once, new_table, play_by_clicking, until, version

pytestmark = pytest.mark.browser

OWN_QUESTS = ".pi-own-quests .pi-quest-piece"
TARGET_IN_SIGHT = """() => [...document.querySelectorAll("#stage [data-moves]")].some(target => {
    const {left, top, width, height} = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(left + width / 2, top + height / 2));
})"""


class HighRandom(random.Random):
    """A generator that favours the last targets on the page: the farthest cards, which shorten a game."""

    def random(self):
        return super().random() ** 0.2


def finish(page, names):
    ending = page.get_by_role("dialog")
    expect(ending.get_by_text(re.compile("wins|share the win"))).to_be_visible()
    for name in names:
        expect(ending).to_contain_text(name)
    totals = ending.locator("tfoot td")
    expect(totals).to_have_text(page.locator(".pi-score").all_inner_texts())
    assert_accessible(page)


def test_a_whole_solo_game_from_the_set_up_page(open_page, site):
    page, rng = open_page(f"{site}/games/pirates/new"), HighRandom(1)
    page.get_by_role("radio", name="1", exact=True).check()
    page.get_by_label("Name at seat 1").fill("Ada")
    page.get_by_text("2 hard cards").click()
    assert_accessible(page)
    page.get_by_role("button", name="Start the game").click()

    expect(page.locator("#prompt")).to_contain_text("Choose a quest to keep")
    assert_accessible(page)
    while not page.locator("#pi-deeds", has_text="Jordan sails").count():
        click_once(page, rng)
    page.emulate_media(reduced_motion="reduce")
    assert_fits(page, height=True)
    play_by_clicking(page, rng)
    finish(page, ["Ada", "Jordan"])


def test_a_whole_game_at_one_screen_whose_curtain_hides_the_quests(open_page, site):
    page = open_page(new_table(site, "pirates", "Ann", "Ben"), color_scheme="dark", reduced_motion="reduce")
    rng, kept = HighRandom(2), {}
    for name in "Ann", "Ben":
        confirm = page.get_by_role("button", name=f"I am {name}")
        confirm.wait_for()
        version(page)
        expect(page.locator(f"{OWN_QUESTS}, .pi-tray")).to_have_count(0)
        confirm.click()
        choice = page.locator(".pi-tray [data-moves]").first
        kept[name] = choice.locator(".pi-words strong").inner_text().removeprefix("Keep ")
        version(page)
        choice.click()

    # The large faces outside the table are those of all quests, and so tell nothing.
    for name, other in ("Ann", "Ben"), ("Ben", "Ann"):
        confirm = page.get_by_role("button", name=f"I am {name}")
        confirm.wait_for()
        version(page)
        assert kept[name] not in page.locator("#table").inner_html()
        confirm.click()
        expect(page.locator(OWN_QUESTS)).to_contain_text(kept[name])
        version(page)
        page.get_by_role("button", name=f"Show {other}’s boards").click()
        expect(page.locator(".pi-secret-piece")).to_have_count(1)
        assert kept[other] not in page.locator("#table").inner_html()
        version(page)
        page.locator(".pi-tray [data-moves]").first.click()

    play_by_clicking(page, rng, stage_clicks=15)
    version(page)
    assert_accessible(page)
    assert_fits(page, height=True)
    play_by_clicking(page, rng)
    finish(page, ["Ann", "Ben"])


def test_on_a_phone_in_german_the_next_targets_come_into_sight(open_page, site):
    link = new_table(site, "pirates", "Änne")
    page, rng = open_page(link, viewport=PHONE, locale="de-DE", reduced_motion="reduce"), random.Random(3)
    expect(page.locator("#prompt")).to_contain_text("Wähle eine Questkarte")
    for _ in range(10):
        page.locator(READY).wait_for(state="attached")
        if page.locator(MOVES).count():
            until(page, TARGET_IN_SIGHT)
        click_once(page, rng)
    version(page)
    assert_fits(page)
    assert_accessible(page)
