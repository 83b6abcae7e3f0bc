"""Games on cardboard, followed on a phone. Each begins with taps, and is finished through the API."""

import json
import random
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

import spieltisch
from spieltisch.core.records import Record
from tests.browser.chromium import PHONE, assert_accessible, assert_fits, without_pixels
from tests.browser.playing import READY, click_once, version, wait_past
from tests.server.support.cardboard import Cardboard, public_events, random_game
from tests.server.support.client import ANN, BEN, RANDOM, TableClient, eventually

TOGETHER = (ANN | {"screen": "here"}, BEN | {"screen": "here"})
PLAIN_PLACING = """#stage [data-moves^='["place '][data-moves$='"stay"]']"""
COUNT_TAPS = "() => { addEventListener('click', () => window.taps++, true); }"
# It makes `click_once` take the last target, so that a round of Pirates is short.
FARTHEST = SimpleNamespace(random=lambda: 0.999)


@pytest.fixture
def api(site):
    with httpx.Client(base_url=site, timeout=30, trust_env=False, verify=False) as client:
        yield client


def sit_down(open_page, table):
    page = open_page(table.created["seats"][0]["url"], viewport=PHONE, has_touch=True)
    page.locator(READY).wait_for(state="attached")
    return page


def enter(page, move):
    """Press the button that sends this move. Two quick taps on one spot would count as a double click."""
    before = version(page)
    page.locator(f"button[data-moves='{json.dumps([move])}']").click()
    wait_past(page, before)


def waiting(table):
    return eventually(lambda: ((seen := table.see(0))["over"] or seen["moves"]) and seen)


def catch_up(page, table):
    seen = waiting(table)
    page.locator(f"{READY}[data-version='{seen['version']}']").wait_for(state="attached")
    return seen


def finish(page, table, rng):
    page.goto("about:blank")
    seen = waiting(table)
    while not seen["over"]:
        moves = [move for move in seen["moves"] if not move.startswith("table name ")] or seen["moves"]
        moves = moves[-1:] if moves[0].startswith("sail ") else moves
        # A quest that has come back from the market may be too late for any draw.
        answer = table.post("moves", 0, move=rng.choice(moves), version=seen["version"])
        assert answer.status_code == 200 or "was not in the deck" in answer.text, answer.text
        seen = answer.json() if answer.json().get("moves") else waiting(table)
    return seen


def assert_replays(page, table, seen):
    record = Record.parse(table.record().text)
    assert (record.replay().actor, record.replay().scores) == (spieltisch.OVER, seen["scores"])
    page.goto(f"{table.created['watch_url']}/replay")
    expect(page.locator("#stage > *").first).to_be_visible()
    expect(page.get_by_role("button", name="Review", exact=True)).to_be_enabled()
    return record


def assert_usable(page):
    assert_fits(page, height=True)
    assert_accessible(page)


def test_the_set_up_page_says_what_a_real_game_needs(open_page, site):
    page = open_page(f"{site}/games/havalandi/new", viewport=PHONE, has_touch=True)
    expect(page.locator("#real-table-note")).to_be_hidden()
    page.get_by_label("Real dice and cards").tap()
    expect(page.locator("#real-table-note")).to_contain_text("your own board or cards in a pack")
    expect(page.locator("#real-table-note a")).to_have_attribute("href", "/workshop#packs-havalandi")
    page.locator("#start").tap()
    expect(page.locator("#prompt")).to_contain_text("Draw an end card.")
    page.goto(f"{site}/games/topoum/new?chance=entered")
    expect(page.locator("#real-table-note")).to_be_in_viewport()


def test_havalandi_with_a_mistyped_roll_and_a_bot(open_page, api):
    recorded, rng = random_game(spieltisch.load("havalandi"), seed=1), random.Random(1)
    cards, rolls = recorded[:2], [move for move in recorded if move.startswith("roll ")][:6]
    table = TableClient(api, "havalandi", (ANN, RANDOM), chance="entered")
    page = sit_down(open_page, table)
    for card in cards:
        enter(page, card)
    assert_usable(page)
    enter(page, "roll 2" if rolls[0] == "roll 1" else "roll 1")
    page.locator("#undo").tap()
    expect(page.locator("#prompt")).to_contain_text("Roll the die for Ann.")
    page.evaluate(COUNT_TAPS)
    with without_pixels(page):
        for own_roll, bots_roll in zip(rolls[::2], rolls[1::2], strict=True):
            page.evaluate("window.taps = 0")
            enter(page, own_roll)
            page.locator(PLAIN_PLACING).first.tap()
            page.locator("#confirm").tap()
            expect(page.locator("#prompt")).to_contain_text("Roll the die for Bot")
            assert page.evaluate("window.taps") == 3
            enter(page, bots_roll)
            expect(page.locator("#entry-steps")).to_contain_text("row")
            expect(page.locator(".pointer:not([hidden])").first).to_be_attached()
            enter(page, "table done")
    record = assert_replays(page, table, finish(page, table, rng))
    assert [move for move in record.moves if move.startswith("roll ")][:6] == rolls


def test_topoum_without_entering_a_hand(open_page, api):
    game = spieltisch.load("topoum")
    cardboard, table = Cardboard(game, seed=1), TableClient(api, "topoum", TOGETHER, chance="entered")
    page, seen, played = sit_down(open_page, table), table.see(0), 0
    state = game.start()
    for move in cardboard.moves:
        forced = state.actor != spieltisch.CHANCE and state.moves() == [move] and not move.startswith("play ")
        secret = any(event.kind == "drawn" for event in state.narrate(move))
        if secret:
            seen = table.play(0, "table face-down") if seen["moves"][:1] == ["table face-down"] else seen
        elif move.startswith("play ") and (played := played + 1) <= 2:
            catch_up(page, table)
            expect(page.locator("[id^=tp-hand-]")).to_have_count(0)
            page.get_by_role("button", name="Card from my hand").tap()
            expect(page.locator("#entry")).to_be_visible()
            if played == 1:
                assert_usable(page)
            enter(page, move)
            seen = table.see(0)
            if played == 2:
                page.goto("about:blank")
        elif not forced and not seen["over"]:
            seen = table.do("moves", 0, move=move, version=seen["version"])
    assert played > 2
    record = assert_replays(page, table, seen)
    assert public_events(game, record.moves) == public_events(game, cardboard.moves)


def test_a_round_of_pirates(open_page, api):
    table, rng = TableClient(api, "pirates", (ANN, RANDOM), chance="entered"), random.Random(1)
    page = sit_down(open_page, table)
    enter(page, "half near-a")
    enter(page, "half far-a")
    page.get_by_role("searchbox").fill("dune vi")
    expect(page.locator(".entry-answer:visible")).to_have_count(1)
    expect(page.locator("#prompt")).to_contain_text("Still to choose: 4.")
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_contain_text("Still to choose: 3.")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("dune vi")
    expect(page.locator(".entry-elsewhere:visible")).to_contain_text("chosen for the chart already")
    assert_usable(page)
    enter(page, "table set-up")
    with without_pixels(page):
        while (seen := catch_up(page, table))["view"]["round"] == 1:
            answers = page.locator(".entry-answer")
            if answers.count():
                enter(page, json.loads(answers.first.get_attribute("data-moves"))[0])
            elif click_once(page, FARTHEST if seen["moves"][0].startswith("sail ") else rng)["moves"]:
                wait_past(page, seen["version"])
    assert_replays(page, table, finish(page, table, rng))
