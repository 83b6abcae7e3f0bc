"""Havalandi, from the start page to the final score."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, assert_accessible, assert_fits
from tests.browser.measuring import play_and_measure
from tests.browser.playing import (
    CONTINUE,
    MOVES,
    READY,
    new_table,
    play_by_clicking,
    until,
    version,
    wait_past,
)
from tests.support.server_process import running_server

pytestmark = pytest.mark.browser

BOT = {"bot": "easy"}
OUTLINE = """stage => [...stage.querySelectorAll("*")].map(
    each => [each.tagName, each.id, each.getAttribute("transform"), each.textContent.trim()])"""
END_TURN = "[data-ends-turn]"
NEIGHBOUR = "#purse [data-pick=neighbour]"
SIDEWAYS = {"width": 844, "height": 390}


def pick_the_neighbour(page):
    """The next balloon then leaves the turn open."""
    page.locator(READY).locator(NEIGHBOUR).click()
    page.locator(READY).locator("#purse [aria-pressed=true]").wait_for()


def play_a_whole_game(page, *, touch):
    measured = play_and_measure(page, random.Random(1), touch=touch)
    print(measured)
    measured.assert_on_target()
    assert measured.decisions >= 30


def test_a_game_against_a_bot_from_the_start_page(open_page, site):
    page = open_page(site)
    assert_accessible(page)
    page.locator("#offer-havalandi").get_by_role("button", name="Play against a bot").click()

    assert play_by_clicking(page, random.Random(1), stage_clicks=4) == 4
    page.locator("#prompt-bar.my-turn").wait_for()
    assert_accessible(page)
    assert_fits(page, height=True)


@pytest.mark.parametrize(("viewport", "locale"), [(PHONE, "de-DE"), (SIDEWAYS, "en-GB")])
def test_a_whole_game_by_touch(open_page, site, viewport, locale):
    link = new_table(site, "havalandi", "Ann", "Maximilian")
    play_a_whole_game(open_page(link, viewport=viewport, locale=locale, has_touch=True), touch=True)


def test_a_whole_game_on_a_laptop(open_page, site):
    page = open_page(new_table(site, "havalandi", "Ann", "Ben"), viewport={"width": 1366, "height": 768})
    play_a_whole_game(page, touch=False)

    ending = page.get_by_role("dialog")
    expect(ending.get_by_text(re.compile("wins|share the win"))).to_be_visible()
    assert_accessible(page)
    with page.expect_download() as download:
        ending.get_by_role("link", name="Download the record").click()
    scores = json.loads(download.value.path().read_text("utf-8"))["scores"]
    expect(ending.locator("tfoot td")).to_have_text([str(score) for score in scores])
    for seat, score in enumerate(scores):
        assert sum(map(int, ending.locator(f"tbody td.seat-{seat}").all_inner_texts())) == score

    ending.get_by_role("button", name="Look at the board").click()
    expect(ending).to_be_hidden()
    page.get_by_role("button", name="Show earlier moves").click()
    expect(page.get_by_role("button", name="Show earlier moves")).to_be_hidden()

    patched = page.locator("#stage").evaluate(OUTLINE)
    page.get_by_role("button", name="Final score").click()
    expect(ending).to_be_visible()
    page.reload()
    version(page)
    assert page.locator("#stage").evaluate(OUTLINE) == patched

    finished = page.url
    ending.get_by_role("button", name="Rematch").click()
    page.wait_for_url(lambda url: url != finished)
    page.locator(MOVES).first.wait_for()
    page.goto(site)
    expect(page.locator("#running .resume")).to_have_count(1)
    expect(page.locator("#finished .resume")).to_have_count(1)


def test_the_rules_and_the_set_up_page_in_the_dark(open_page, site):
    page = open_page(f"{site}/games/havalandi/rules", color_scheme="dark", expected=["422"])
    assert_accessible(page)
    page.get_by_role("navigation").get_by_role("link", name="Set up a game").click()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_label("Name at seat 1").fill("Bell\a")
    page.get_by_label("Seat 2", exact=True).select_option(label="At this screen")
    page.get_by_text("Side B").click()
    cards = page.locator("[data-option=cards] .choice")
    cards.nth(0).click()
    expect(page.locator("[data-option=cards]:invalid")).to_contain_text("1 of 2 chosen")
    cards.nth(1).click()
    expect(page.get_by_role("button", name="Start the game")).to_be_disabled()
    expect(page.locator("#objection")).to_contain_text("control characters")
    assert_accessible(page)
    page.set_viewport_size(PHONE)
    assert_fits(page)

    page.get_by_label("Name at seat 1").fill("<b>x</b>")
    page.get_by_role("button", name="Start the game").click()
    for name in "<b>x</b>", "Player 2", "Bot (easy)":
        expect(page.locator("#stage")).to_contain_text(name)
    expect(page.locator("#log")).to_contain_text("<b>x</b>")
    expect(page.locator("b", has_text=re.compile("^x$"))).to_have_count(0)
    options = page.request.get(page.url.replace("/tables/", "/api/tables/")).json()["options"]
    assert options == {"players": 3, "side": "B", "cards": ["edge", "bridge"]}
    assert_accessible(page)


def test_the_german_pages_fit_a_phone(open_page, site):
    page = open_page(site, viewport=PHONE, locale="de-DE")
    for path in "", "/games/havalandi/new", "/games/havalandi/rules":
        page.goto(site + path)
        assert_fits(page)


def test_a_turn_by_keyboard_on_a_phone_in_german(open_page, site):
    page = open_page(new_table(site, "havalandi", "Änne", BOT), viewport=PHONE, locale="de-DE")
    before = version(page)
    expect(page).to_have_title("Du bist dran – Havalandi")
    expect(page.locator("#prompt")).to_be_in_viewport()
    assert_fits(page)
    assert "#" not in page.url

    focused = page.locator(f"{MOVES}:focus")
    for _ in range(12):
        page.keyboard.press("Tab")
        if focused.count():
            break
    expect(page.locator("#hv-board [tabindex='0']")).to_have_count(1)
    first = focused.get_attribute("id")
    page.keyboard.press("ArrowDown")
    assert focused.get_attribute("id") != first or page.locator(MOVES).count() == 1
    expect(page.get_by_role("tooltip")).to_be_visible()
    page.keyboard.press("Enter")

    wait_past(page, before)
    expect(page.locator("#announcer")).to_contain_text("Änne")
    expect(page.locator("#announcer")).to_contain_text("Bot (leicht)")
    expect(focused).to_have_count(1)
    assert_accessible(page)


def test_two_people_at_one_screen_undo_in_the_hold(open_page, site):
    page = open_page(new_table(site, "havalandi", "Ann", "Ben", hold=True), reduced_motion="reduce")
    before, lines = version(page), page.locator(".log-line").all_inner_texts()
    sites = page.locator(MOVES).count()

    def click(locator):
        """In one go, as the hold does not wait for a slow machine."""
        page.locator(READY).locator(locator).dispatch_event("click")

    pick_the_neighbour(page)
    page.locator(MOVES).first.click()
    click(f"#play:has({END_TURN}) [id^=hv-hex-][data-moves] >> nth=0")
    click(f"#prompt-buttons:has({CONTINUE}) #undo")
    click(f"#prompt-buttons:has({END_TURN}) #undo")
    expect(page.locator(".log-line")).to_have_text(lines, use_inner_text=True)
    expect(page.locator(MOVES)).to_have_count(sites)
    assert version(page) == before + 4

    page.locator(MOVES).last.click()
    expect(page.locator(CONTINUE)).to_be_visible()
    expect(page.locator("#prompt")).to_contain_text("Ben")
    expect(page.locator("#undo")).to_be_hidden()

    before = version(page)
    page.get_by_label("Menu").click()
    page.get_by_label("Pause after my turn").uncheck()
    wait_past(page, before)
    page.reload()
    version(page)
    expect(page.locator("#hold-setting")).not_to_be_checked()


def test_a_double_click_makes_one_move_and_escape_clears_a_pick(open_page, site):
    page = open_page(new_table(site, "havalandi", "Ann", "Ben"))
    before, prompt = version(page), page.locator("#prompt")
    usual = prompt.inner_text()
    page.locator("#purse [data-pick]").first.click()
    expect(prompt).not_to_have_text(usual)
    version(page)
    page.keyboard.press("Escape")
    expect(prompt).to_have_text(usual)
    version(page)

    pick_the_neighbour(page)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    page.locator(MOVES).first.click()
    wait_past(page, before)
    # The second half must not act, even on a new target.
    page.locator(MOVES).first.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert version(page) == before + 1
    page.locator(END_TURN).evaluate("button => { button.click(); button.click(); }")
    wait_past(page, before + 1)
    assert len(sent) == 2


def test_a_touch_shows_first_and_acts_second_on_a_board_that_zooms(open_page, site):
    page = open_page(new_table(site, "havalandi", "Ann", "Ben"), viewport=PHONE, has_touch=True)
    before, board = version(page), page.locator("[data-pan] > svg")
    whole = board.bounding_box()

    fingers = page.context.new_cdp_session(page)

    def swipe(*positions):
        for step, points in enumerate(positions):
            touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            kind = "touchMove" if step else "touchStart"
            fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    y = whole["y"] + whole["height"] / 2
    swipe(*([(195 - gap, y), (195 + gap, y)] for gap in range(30, 91, 15)))
    until(
        page, "width => document.querySelector('[data-pan] > svg').getBoundingClientRect().width > width", 780
    )
    left = board.bounding_box()["x"]
    swipe([(150, y)], [(180, y)], [(210, y)])
    until(
        page, "left => document.querySelector('[data-pan] > svg').getBoundingClientRect().x > left", left + 50
    )
    page.get_by_role("button", name="Show the whole board").press("Enter")
    assert board.bounding_box() == whole

    target = page.locator(MOVES).first
    target.tap()
    expect(page.locator("#selection")).to_contain_text(target.get_attribute("data-tip"))
    assert version(page) == before
    expect(target.locator(".hv-outline")).to_have_css("fill", "rgb(209, 64, 58)")
    page.locator("#confirm", has_text="Place a balloon").tap()
    wait_past(page, before)
    expect(page.locator("#prompt")).to_contain_text("Ben")


def test_a_reload_and_a_killed_server_lose_nothing_in_the_middle_of_a_turn(open_page, tmp_path):
    def seen():
        version(page)
        targets = page.locator(MOVES).evaluate_all("all => all.map(target => target.dataset.moves)")
        return version(page), targets, page.locator(".log-line").all_inner_texts()

    with running_server(tmp_path) as server:
        page = open_page(
            new_table(server.url, "havalandi", "Ann", "Ben"), expected=["net::ERR_", "WebSocket"]
        )
        pick_the_neighbour(page)
        play_by_clicking(page, random.Random(2), stage_clicks=1)
        page.locator("#undo").wait_for()
        before = seen()
        page.reload()
        assert seen() == before
        server.kill()
        expect(page.locator("#offline")).to_contain_text("Offline")

    with running_server(tmp_path, port=server.port):
        expect(page.locator("#offline")).to_be_empty()
        page.get_by_role("link", name="Spieltisch").click()
        page.locator("#running .resume.waiting").click()
        assert seen() == before
        page.locator(END_TURN).click()
        wait_past(page, before[0])
