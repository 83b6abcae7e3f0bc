"""Each lesson, from the start page to free play, by clicking what the coach marks."""

import random

import pytest
from playwright.sync_api import expect

from spieltisch.core.registry import box_named
from tests.browser.chromium import PHONE, PHONE_SIDEWAYS, assert_accessible, assert_fits, without_pixels
from tests.browser.following import NEXT_TAP, open_options, tap
from tests.browser.playing import MOVES, READY, click_once, until, version
from tests.support.registered_games import LESSONS

pytestmark = pytest.mark.browser

MOST_CLICKS = 300
SCREENS = {"laptop": {"width": 1280, "height": 800}, "phone": PHONE, "sideways": PHONE_SIDEWAYS}


def open_lesson(open_page, url, game, name, **options):
    page = open_page(url, reduced_motion="reduce", **options)
    page.locator(f"[data-game={game}][data-lesson={name}]").click()
    page.locator(f"{READY} #coach").wait_for()
    return page


def continue_reading(page):
    while page.locator(f"{READY} #coach").wait_for() or page.locator("#step-on").count():
        page.locator("#step-on").click()


@pytest.mark.parametrize(
    ("game", "name", "screen", "language"),
    [
        *((*lesson, "laptop", "en") for lesson in LESSONS),
        *((*lesson, "phone", "de") for lesson in LESSONS),
        # The longest words in the lowest card.
        ("pirates", "commanders", "sideways", "de"),
    ],
)
def test_a_lesson_is_completed_by_following_the_coach(site, open_page, game, name, screen, language):
    steps = box_named(game).coach().lessons[name].steps
    page = open_lesson(open_page, site, game, name, locale=language, **open_options(SCREENS[screen]))
    assert_fits(page)
    shown = []
    with without_pixels(page):
        for _ in range(MOST_CLICKS):
            if (click := until(page, NEXT_TAP)).get("done"):
                break
            assert not click["faults"], click
            if shown[-1:] != [click["title"]]:
                assert click["pointing"] or not steps[len(shown)].point, click
                assert not click["tipShows"], click
                shown.append(click["title"])
            tap(page, click)
    assert shown == [step.title.said_in(language) for step in steps]

    expect(page.locator("#hint")).to_be_visible()
    expect(page.locator("[data-later], .pointer")).to_have_count(0)
    before, rng = version(page), random.Random(1)
    while version(page) == before:
        click_once(page, rng)


def test_a_learner_goes_back_reloads_is_held_to_the_step_undoes_and_leaves(site, open_page):
    steps = box_named("havalandi").coach().lessons["first-game"].steps
    page = open_lesson(open_page, f"{site}/games/havalandi/rules", "havalandi", "first-game")
    expect(page.locator("#coach-count")).to_have_text(f"Step 1 of {len(steps)}")
    expect(page.locator(f"{MOVES}, #hint, #step-back")).to_have_count(0)
    page.locator("#step-on").press("Enter")
    expect(page.locator("#announcer")).to_contain_text(steps[1].say.en)
    page.reload()
    expect(page.locator("#coach-title")).to_have_text(steps[1].title.en)
    expect(page.locator("#prompt")).to_contain_text("Read on first")
    assert page.locator(".pointer").bounding_box()["width"] < 200, "The ring is round more than the airship."
    page.locator("#step-back").click()
    expect(page.locator("#coach-title")).to_have_text(steps[0].title.en)

    continue_reading(page)
    assert_accessible(page)
    before = version(page)
    page.locator("#stage [data-later]").first.click(force=True)
    expect(page.locator("#tip")).to_contain_text("Not yet.")
    assert version(page) == before

    # The first turn that takes two clicks, and so can be undone halfway.
    halfway = next(at for at, step in enumerate(steps) if step.moves[-1:] == ("launch",))
    while (click := until(page, NEXT_TAP))["title"] != steps[halfway].title.en:
        tap(page, click)
    page.reload()
    page.locator("#undo").click()
    expect(page.locator("#coach-title")).to_have_text(steps[halfway - 1].title.en)
    expect(page.locator("#stage [data-next]")).to_have_count(1)

    page.locator("#leave-lesson").click()
    expect(page.locator("#coach, [data-later]")).to_have_count(0)
    assert page.locator(MOVES).count() > 1


def test_the_ring_follows_a_zoom(site, open_page):
    page = open_lesson(open_page, site, "havalandi", "first-game", viewport=PHONE)
    continue_reading(page)
    small = page.locator(".pointer.next").bounding_box()["width"]
    page.locator("[data-pan-step=in]").click()
    until(page, "small => document.querySelector('.pointer.next').offsetWidth > 1.3 * small", small)
    before = version(page)
    page.mouse.click(*until(page, NEXT_TAP)["spot"])
    assert version(page) > before


def test_dice_keep_their_colours_while_those_are_taught(site, open_page):
    page = open_lesson(open_page, site, "pirates", "first-game")
    while (click := until(page, NEXT_TAP))["title"] != "Pick a die":
        tap(page, click)
    dice = page.locator("[id^=pi-choice-raid] > .pi-picture")
    expect(dice).to_have_count(3)
    for die in dice.all():
        for part in (die, die.locator("..")):
            expect(part).to_have_css("filter", "none")
            expect(part).to_have_css("opacity", "1")


def test_the_end_of_a_lesson_opens_the_next(site, open_page):
    page = open_lesson(open_page, site, "topoum", "first-game")
    while (click := until(page, NEXT_TAP))["title"] != "Over to you":
        tap(page, click)
    page.get_by_role("button", name="Next lesson: The expansion").click()
    expect(page.locator("#coach-title")).to_have_text("Seven new cards")
