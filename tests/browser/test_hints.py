"""Hints on the table page."""

import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE, PHONE_SIDEWAYS, assert_accessible, assert_fits
from tests.browser.following import NEXT_TAP, open_options, tap
from tests.browser.playing import MOVES, until, version, wait_past

pytestmark = pytest.mark.browser

MOST_TAPS = 40


def take_hint(page):
    page.locator("#hint").click()
    page.locator("#hint-list").wait_for()
    return page.locator(".hint")


def open_at_a_choice(site, open_page, game, **options):
    # A lesson's opening is a position with a real choice, whatever the dice would say.
    body = {"game": game, "lesson": "first-game", "hold": True}
    with httpx.Client(base_url=f"{site}/api/", trust_env=False, timeout=30) as client:
        made = client.post("tables", json=body).json()
        [seat] = [seat for seat in made["seats"] if "token" in seat]
        headers = {"Authorization": f"Bearer {seat['token']}"}
        client.post(f"tables/{made['id']}/leave-lesson", headers=headers).raise_for_status()
    return open_page(seat["url"], reduced_motion="reduce", **options)


@pytest.mark.parametrize(("size", "language"), [(DESKTOP, "de"), (PHONE, "en")], ids=["desktop", "phone"])
@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_a_hint_shows_on_the_board_and_is_played(site, open_page, game, size, language):
    page = open_at_a_choice(site, open_page, game, viewport=size, locale=language)
    hints = take_hint(page)
    count = hints.count()
    assert 1 <= count <= 3
    for head in page.locator(".hint-head b").all_text_contents():
        assert re.fullmatch(r"[1-9][0-9]?\s?%", head)
    expect(hints.last.locator(".hint-head")).to_be_in_viewport(ratio=0.9)
    hints.last.locator(".hint-head").click()
    expect(page.locator(".pointer.shown")).to_be_in_viewport()
    expect(hints.last.locator(".hint-reason")).to_be_in_viewport(ratio=0.99)
    assert_fits(page, height=True)

    before, play = version(page), page.locator(f"#play-hint-{count}")
    moves = json.loads(play.get_attribute("data-moves"))
    with page.expect_response("**/moves") as sent:
        play.click()
    assert (sent.value.status, sent.value.request.post_data_json["moves"]) == (200, moves)
    wait_past(page, before)
    # The log has moved up under the mouse, and rings the place of the line that it points at.
    page.mouse.move(0, 0)
    expect(page.locator("#coach:not(.hint-end), .pointer")).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "size"), [("havalandi", PHONE_SIDEWAYS), ("pirates", PHONE), ("topoum", PHONE)]
)
def test_a_hint_is_followed_by_touch_across_a_reload(site, open_page, game, size):
    page = open_at_a_choice(site, open_page, game, locale="de", **open_options(size))
    take_hint(page)
    before = version(page)
    page.locator("#follow-hint-1").tap()
    page.locator(".hint-step").wait_for()
    page.reload()
    for _ in range(MOST_TAPS):
        if (step := until(page, NEXT_TAP)).get("done"):
            break
        assert not step["faults"], step
        expect(page.locator(".pointer:not(.selected)")).to_have_count(1)
        tap(page, step)
    assert version(page) > before
    expect(page.locator(".hint-step")).to_have_count(0)
    expect(page.get_by_text("eigenen Weg")).to_have_count(0)


def test_by_keyboard_the_first_hint_takes_the_focus_and_hands_it_to_its_target(site, open_page):
    page = open_at_a_choice(site, open_page, "havalandi")
    page.locator("#hint").press("Enter")
    expect(page.locator("#hint-1 .hint-head")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("[data-next]")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text(page.locator("#coach-text").inner_text())
    assert_accessible(page)


def test_a_move_by_hand_from_the_list_goes_on_with_the_hint_or_says_that_it_is_left(site, open_page):
    page = open_at_a_choice(site, open_page, "pirates")
    take_hint(page)
    plays = page.locator(".hint [data-moves]").evaluate_all("all => all.map(each => each.dataset.moves)")
    hinted = [json.loads(moves)[0] for moves in plays]
    offered = page.locator(MOVES).evaluate_all("all => all.map(each => JSON.parse(each.dataset.moves)[0])")
    other = next(move for move in offered if move not in hinted)
    page.locator(MOVES).nth(offered.index(other)).press("Enter")
    expect(page.locator("#coach-title")).to_have_text("You went your own way")
    page.locator("#undo").click()
    expect(page.locator("#coach-title")).to_have_text("Hint 1")
    page.get_by_role("button", name="Leave the hint").click()
    page.mouse.move(0, 0)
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
    page.mouse.move(0, 0)
    expect(page.locator("#coach, .pointer")).to_have_count(0)

    watcher = open_page(page.url)
    expect(watcher.locator("#watching")).to_be_visible()
    expect(watcher.locator("#hints-on")).to_have_text("Every player at this table may ask for hints.")
    expect(watcher.locator("#hint")).to_have_count(0)
