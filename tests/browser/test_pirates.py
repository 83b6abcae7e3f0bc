"""Pirates of Maracaibo on the table page."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import (
    LAPTOP,
    PHONE,
    PHONE_SIDEWAYS,
    assert_accessible,
    assert_fits,
    without_pixels,
)
from tests.browser.measuring import play_and_measure
from tests.browser.playing import click_once, new_table, play_by_clicking, version, wait_past

pytestmark = pytest.mark.browser

OWN_QUESTS = ".pi-own-quests .pi-quest-piece"
RIVALS_BOARDS = ("boards",)
COVERED_NAMES = """() => [...document.querySelectorAll(".pi-column .pi-ship > svg")].filter(ship => {
    const name = ship.closest(".pi-berth").querySelector(".pf-name");
    return name?.offsetHeight && ship.getBoundingClientRect().top < name.getBoundingClientRect().bottom;
}).length"""

# With scores of three digits: the parts of the bar that reach into the next one.
OVERLAPS_IN_THE_BAR = """() => {
    for (const score of document.querySelectorAll(".bar-score")) score.firstChild.data = "188";
    const shown = ".bar-seat > :is(.seat-mark, .bar-score), #purse > *, .site-nav .bar-button";
    const parts = [...document.querySelectorAll(shown)].filter(part => part.checkVisibility());
    const overlap = (one, other) => one.left < other.right - 1 && other.left < one.right - 1
        && one.top < other.bottom - 1 && other.top < one.bottom - 1;
    return parts.filter(one => parts.some(
        other => other !== one && overlap(one.getBoundingClientRect(), other.getBoundingClientRect())
    )).map(part => part.id || part.parentElement.id);
}"""


class HighRandom(random.Random):
    """A generator that favours the last targets on the page: the farthest cards, which shorten a game."""

    def random(self):
        return super().random() ** 0.2


def finish(page, names):
    ending = page.get_by_role("dialog")
    expect(ending.get_by_text(re.compile("wins|share the win|gewinn"))).to_be_visible()
    for name in names:
        expect(ending).to_contain_text(name)
    totals = ending.locator("tfoot td")
    expect(totals).to_have_text(page.locator(".pi-score").all_text_contents())
    assert_accessible(page)


def play_on_target(page, rng, *, touch):
    """Play a game of two to its end, with a pause in which the middle of the game is checked more closely."""
    first = play_and_measure(page, rng, touch=touch, looking_picks=RIVALS_BOARDS, most_decisions=15)
    assert_accessible(page)
    assert_fits(page, height=True)
    page.locator("#tab-chart").evaluate("tab => tab.click()")
    assert not page.evaluate(COVERED_NAMES)
    page.reload()
    rest = play_and_measure(page, rng, touch=touch, looking_picks=RIVALS_BOARDS)
    print(first, rest, sep="\n")
    first.assert_on_target()
    rest.assert_on_target()


def test_a_whole_solo_game_from_the_set_up_page(open_page, site):
    page, rng = open_page(f"{site}/games/pirates/new"), HighRandom(1)
    page.get_by_role("radio", name="1", exact=True).check()
    page.get_by_label("Name at seat 1").fill("Ada")
    page.get_by_text("2 hard cards").click()
    assert_accessible(page)
    page.get_by_role("button", name="Start the game").click()

    expect(page.locator("#prompt")).to_contain_text("Choose a quest to keep")
    assert_accessible(page)
    while not page.locator("#pi-deeds", has_text="Sails to").count():
        click_once(page, rng)
    page.emulate_media(reduced_motion="reduce")
    assert_fits(page, height=True)
    with without_pixels(page):
        play_by_clicking(page, rng)
    finish(page, ["Ada", "Jordan"])


def test_a_whole_game_on_a_laptop_whose_curtain_hides_the_quests(open_page, site):
    link = new_table(site, "pirates", "Ann", "Ben")
    page = open_page(link, viewport=LAPTOP, color_scheme="dark", reduced_motion="reduce")
    rng, kept = HighRandom(2), {}
    for name in "Ann", "Ben":
        confirm = page.get_by_role("button", name=f"I am {name}")
        confirm.wait_for()
        version(page)
        expect(page.locator(f"{OWN_QUESTS}, .pi-tray")).to_have_count(0)
        confirm.click()
        choice = page.locator(".pi-tray [data-moves]").first
        kept[name] = choice.locator(".pi-words strong").inner_text()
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
        page.locator("#tab-players").click()
        page.get_by_role("button", name=f"Show {other}’s boards").click()
        expect(page.get_by_role("heading", name=f"{other}’s ship")).to_be_visible()
        expect(page.locator(".pi-secret-piece")).to_have_count(1)
        assert kept[other] not in page.locator("#table").inner_html()
        version(page)
        page.get_by_role("button", name="Back to my boards").click()
        expect(page.locator(".pi-tray")).to_be_visible()
        version(page)
        page.locator(".pi-tray [data-moves]").first.click()

    play_on_target(page, rng, touch=False)
    finish(page, ["Ann", "Ben"])


def test_four_players_fit_a_small_phone_and_focus_is_kept(open_page, site):
    link = new_table(site, "pirates", "Maximilian", {"name": "Ben"}, {"name": "Cy"}, {"name": "Di"})
    page = open_page(link, locale="de-DE", has_touch=True, reduced_motion="reduce")
    version(page)
    for width, height in (667, 375), (360, 740):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OVERLAPS_IN_THE_BAR) == []

    quest = page.locator(".pi-tray [data-moves]").first
    name, text = quest.locator(".pi-words > *").all_text_contents()
    quest.evaluate("quest => { quest.dataset.confirm = 'Aktiviere diese Sonderschriftrolle'; }")
    quest.tap()
    expect(page.locator("#selection-text")).to_have_text(f"{name} {text}")
    expect(page.locator("#confirm")).to_be_in_viewport(ratio=1)

    page.locator("#table-menu summary").press("Enter")
    page.locator("#hold-setting").press("Escape")
    expect(page.locator("#table-menu:not([open]) summary")).to_be_focused()
    # From the prompt, focus goes on to the choices of the next turn. From a rival's boards it would not.
    page.set_viewport_size(LAPTOP)
    before = version(page)
    quest.press("Enter")
    wait_past(page, before)
    expect(page.locator("#prompt")).to_be_focused()


@pytest.mark.parametrize(
    ("viewport", "locale", "first_prompt"),
    [(PHONE, "de-DE", "Wähle eine Questkarte"), (PHONE_SIDEWAYS, "en-GB", "Choose a quest")],
    ids=["upright in German", "sideways"],
)
def test_a_whole_game_on_a_phone_by_touch(open_page, site, viewport, locale, first_prompt):
    link = new_table(site, "pirates", "Änne", "Maximilian")
    page = open_page(link, viewport=viewport, locale=locale, has_touch=True, reduced_motion="reduce")
    page.locator("#curtain button").tap()
    expect(page.locator("#prompt")).to_contain_text(first_prompt)
    play_on_target(page, HighRandom(3), touch=True)
    finish(page, ["Änne", "Maximilian"])
