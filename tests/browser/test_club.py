"""People who meet through one link, and play across days."""

import contextlib
import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, assert_accessible, assert_fits
from tests.browser.online import OnlineTable
from tests.browser.playing import MOVES, READY, click_once, version
from tests.support.clock import DAY, HOUR, advance_clock
from tests.support.server_process import running_server

pytestmark = pytest.mark.browser

MY_TURN = "#prompt-bar.my-turn"
STORE = "([key, value]) => localStorage.setItem(`spieltisch.${key}`, JSON.stringify(value))"


def api(page, path, method="GET", **body):
    """A call as the page's person."""
    url, headers = re.match(r"\w+://[^/]+", page.url)[0] + path, {"Authorization": "Bearer me"}
    answer = page.request.fetch(url, method=method, headers=headers, data=body or None)
    assert answer.ok, answer.text()
    return answer.json()


def join(page, name, colour):
    page.get_by_label("Your name").fill(name)
    page.get_by_label(colour).check()
    page.get_by_role("button", name="Take a seat").click()
    expect(page.get_by_role("button", name="Stand up")).to_be_visible()


def play_turn(page, table, seat):
    """One click on the page, and the rest of the turn through the API."""
    expect(page.locator(MY_TURN)).to_be_visible()
    before, rng = version(page), random.Random(1)
    while version(page) == before:
        click_once(page, rng)
    finish_turn(page, table, seat)


def finish_turn(page, table, seat):
    while (seen := api(page, table))["held"] or seen["actor"] == seat:
        if seen["held"]:
            api(page, f"{table}/continue", "POST", version=seen["version"])
        else:
            api(page, f"{table}/moves", "POST", version=seen["version"], move=seen["moves"][0], hold=False)


def test_three_people_meet_through_one_link_and_play_for_days(open_page, tmp_path):
    with running_server(tmp_path) as server, contextlib.ExitStack() as pages:

        def browser(url, **options):
            page = open_page(url, reduced_motion="reduce", **options)
            pages.callback(page.close)
            page.on("dialog", lambda question: question.accept())
            return page

        ann = browser(f"{server.url}/games/havalandi/new")
        ann.get_by_role("radio", name="3", exact=True).check()
        ann.get_by_label("Name at seat 1").fill("Ann")
        for number in (2, 3):
            ann.get_by_label(f"Seat {number}", exact=True).select_option("open")
        ann.get_by_label("Time for a turn").select_option("1 day")
        ann.get_by_role("button", name="Invite the others").click()
        link = ann.get_by_role("textbox", name="The invitation’s link").input_value()
        ben, cy = browser(link, viewport=PHONE), browser(link)
        join(ben, "<b>Ben", "Purple")
        expect(cy.get_by_label("Purple")).to_be_disabled()
        join(cy, "Cy", "Yellow")
        expect(ann.locator("#seats li")).to_contain_text(["Ann", "<b>Ben", "Cy"])
        assert_fits(ben)
        assert_accessible(ben)
        ann.get_by_role("button", name="Start the game").click()
        table = link.replace(f"{server.url}/join", "/api/tables")
        expect(ben.locator("#seats .seat-mark.seat-1")).to_have_css("background-color", "rgb(142, 79, 192)")
        expect(ben.locator("#turn-clock")).to_contain_text(re.compile("2[34] hours"))

        # Ben goes on from a laptop, whose start page tells him when it is his turn.
        ben.goto(f"{server.url}/me")
        ben.get_by_role("button", name="Add a device").click()
        laptop = browser(ben.get_by_role("textbox", name="Your personal link").input_value())
        assert_fits(ben)
        assert_accessible(ben)
        expect(laptop.get_by_role("heading", name="Go on as <b>Ben on this device?")).to_be_visible()
        laptop.get_by_role("button", name="Yes, that is me").click()
        expect(laptop.locator("#running .resume")).to_contain_text("Next to play: Ann")
        advance_clock(tmp_path, 20 * HOUR)
        play_turn(ann, table, 0)
        expect(laptop.locator("#running .resume")).to_contain_text("Your turn")
        assert_accessible(laptop)
        laptop.get_by_role("link", name="Next game").click()
        play_turn(laptop, table, 1)

        # Cy's storage is cleared, and then she lets a day pass.
        cy.evaluate("() => localStorage.clear()")
        cy.goto(server.url)
        cy.locator("#running .resume").click()
        expect(cy.locator(MY_TURN)).to_be_visible()
        advance_clock(tmp_path, DAY)
        expect(ann.locator("#log")).to_contain_text("Cy has run out of time")
        expect(ann.locator(MY_TURN)).to_be_visible()
        expect(ann.locator("#log")).to_contain_text("Cy (bot)")
        expect(ann.locator("#log time").first).to_contain_text(":")

        laptop.get_by_title("Menu").click()
        laptop.get_by_role("button", name="Resign or leave").click()
        expect(laptop.locator("#company")).to_contain_text("If a bot still plays for you at the end")
        laptop.get_by_role("button", name="Resign", exact=True).click()
        expect(laptop.locator("#unseated")).to_contain_text("You have resigned")
        for page in (ann, cy, laptop):
            page.goto(f"{server.url}/games/havalandi/rules")
        while not (seen := api(ann, table))["over"]:
            if seen["actor"] in (0, 2):
                finish_turn(ann if seen["actor"] == 0 else cy, table, seen["actor"])

        ann.goto(server.url)
        ann.get_by_text("Finished games").click()
        winners = [
            ("Ann", "", "Cy")[seat] for seat in (0, 2) if seen["scores"][seat] == max(seen["scores"][::2])
        ]
        expect(ann.locator("#finished .resume-status")).to_contain_text(re.compile("|".join(winners)))
        expect(ann.locator("#finished").get_by_role("link", name="Review")).to_be_visible()
        # Ben has resigned, so he has lost whatever his seat has scored.
        names, rows = ("Ann", "<b>Ben", "Cy"), api(ann, "/api/standings/havalandi")["rows"]
        assert {row["name"]: (row["games"], row["wins"] > 0, row["mean_score"]) for row in rows} == {
            name: (1, seat in seen["winners"], seen["scores"][seat]) for seat, name in enumerate(names)
        }
        assert (rows[-1]["name"], 1 in seen["winners"]) == ("<b>Ben", False)


def test_a_host_sees_the_link_first_gives_a_name_and_can_go_back_from_the_table(open_page, site):
    page = open_page(f"{site}/games/havalandi/new", viewport=PHONE, reduced_motion="reduce")
    page.get_by_label("Seat 2", exact=True).select_option("open")
    page.get_by_role("button", name="Invite the others").click()
    expect(page.get_by_role("button", name="Stand up")).to_be_visible()
    expect(page.get_by_role("button", name="Copy")).to_be_in_viewport()
    expect(page.get_by_label("Your name")).to_be_empty()
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.locator("#seat-0")).to_contain_text("Ann")
    assert api(page, "/api/me")["name"] == "Ann"
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(MY_TURN)).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Set up Havalandi")).to_be_visible()


def test_a_waiting_guest_is_told_when_the_invitation_is_cancelled(open_page, site):
    host = open_page(f"{site}/games/havalandi/new")
    host.get_by_label("Seat 2", exact=True).select_option("open")
    host.get_by_role("button", name="Invite the others").click()
    link = host.get_by_role("textbox", name="The invitation’s link").input_value()
    guest = open_page(link, expected=["404"])
    join(guest, "Ben", "Purple")
    expect(guest.locator("#waiting")).to_be_visible()
    host.on("dialog", lambda question: question.accept())
    host.locator("#cancel").click()
    expect(guest.get_by_role("heading", name="This invitation is no longer open")).to_be_visible()


def test_a_friends_link_asks_first_and_never_replaces_the_own_seat(open_page, site):
    table = OnlineTable(site, "murmur", "Ann", "Ben")
    ann = open_page(table.links[0])
    expect(ann.locator("#log")).to_contain_text("Ann draws Secret card")
    tab = ann.context.new_page()
    for answer, sees in (("Stay where I am", "Ann"), ("Play as Ben", "Ben")):
        tab.goto(table.links[1])
        expect(tab.get_by_role("dialog", name="This link is for Ben")).to_be_visible()
        assert "Ben draws Secret card" not in tab.content()
        tab.get_by_role("button", name=answer).click()
        expect(tab.locator("#log")).to_contain_text(f"{sees} draws Secret card")
        expect(tab).to_have_url(table.watch)
    expect(ann.locator("#log")).to_contain_text("has opened the seat of Ben")
    ann.goto(f"{table.watch}?lang=de")
    expect(ann.locator(MOVES)).to_have_count(2)
    assert "Ben draws Secret card" not in ann.content()


def test_what_the_last_release_stored_is_taken_over_and_outlives_the_storage(open_page, site):
    table, page = OnlineTable(site, "murmur", "Ann", "Ben"), open_page(f"{site}/docs")
    own, friends = table.tokens
    stored = {"tokens": [friends, own], "hostToken": table.host_token, "links": [friends], "visited": 1}
    for key, value in {
        f"table.{table.watch.rpartition('/')[2]}": stored,
        "name": "Annie",
        "sound": True,
    }.items():
        page.evaluate(STORE, [key, value])
    with page.expect_response(lambda answer: answer.request.method == "PATCH"):
        page.goto(site)
    expect(page.locator("#running .resume")).to_contain_text("Your turn")
    page.evaluate("() => localStorage.clear()")
    page.goto(table.watch)
    expect(page.locator(f"{READY} #log")).to_contain_text("Ann draws Secret card")
    expect(page.locator("#sound-setting")).to_be_checked()
    page.get_by_role("button", name="Seats and links").click()
    expect(page.get_by_role("group", name="Ben").get_by_role("button", name="New link")).to_be_visible()
    assert api(page, "/api/me")["name"] == "Annie"
