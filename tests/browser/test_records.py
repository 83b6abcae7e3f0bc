"""Uploading, replaying and reviewing records."""

import json
import re

import httpx
import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

import spieltisch
from tests.browser.chromium import DESKTOP, PHONE, assert_accessible, assert_fits
from tests.browser.playing import READY
from tests.support.play import random_moves

pytestmark = pytest.mark.browser

NAME = "<i>Zoë</i>"


def record_of(name):
    game = spieltisch.load(name, players=2)
    return spieltisch.Record.of(game, random_moves(game, 1), [{"name": NAME}, {"bot": "easy"}]).as_json()


def choose_file(page, content):
    page.locator("#file").set_input_files({"name": "game.json", "mimeType": "text/plain", "buffer": content})


def figure(text):
    return float(text.split()[0].replace("−", "-"))


def shown(page):
    """The number of moves before the position on the screen."""
    return int(page.locator("#table[data-at]:not([data-busy])").get_attribute("data-at"))


@pytest.mark.parametrize(
    ("name", "size"), [("havalandi", DESKTOP), ("topoum", PHONE)], ids=["desktop", "phone"]
)
def test_a_record_is_uploaded_reviewed_and_played_on_from_its_middle(open_page, site, name, size):
    record = record_of(name)
    page = open_page(f"{site}/records", viewport=size, reduced_motion="reduce")
    assert_fits(page)
    choose_file(page, json.dumps(record, indent=1).replace("\n", "\r\n").encode("utf-8-sig"))
    if size is PHONE:
        page.get_by_role("button", name="Review", exact=True).click()
    page.get_by_role("button", name="Review this game").click()
    expect(page.get_by_role("img", name="Chance of winning")).to_be_visible()
    expect(page.locator("#luck")).to_contain_text(NAME)
    listed = [
        abs(figure(text)) for text in page.locator("a.mistake.seat-0 .mistake-head > b").all_inner_texts()
    ]
    shown_sum, further, total = map(
        figure, page.locator("#lost :is(tbody tr, tfoot tr:first-child) td:nth-child(2)").all_inner_texts()
    )
    assert (shown_sum, total) == pytest.approx((sum(listed), sum(listed) + further))
    expect(page.locator("#sources tfoot td")).to_have_text(
        [str(n).replace("-", "−") for n in record["scores"]]
    )

    page.locator("a.mistake").first.click()
    expect(page.locator(".pointer.better.main")).to_be_in_viewport()
    expect(page.locator("#caption")).to_contain_text("Better")
    expect(page.locator("#caption ol").last).to_be_in_viewport(ratio=1)
    assert_fits(page, height=size is DESKTOP)
    assert_accessible(page)

    scrubber = page.get_by_role("slider")
    scrubber.fill(str(int(scrubber.get_attribute("max")) // 2))
    middle = shown(page)
    assert len(record["moves"]) / 4 < middle < len(record["moves"]) * 3 / 4
    expect(page.locator(".pointer")).to_have_count(0)
    if size is PHONE:
        page.get_by_role("button", name="Review", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_bytes()) == record

    page.get_by_role("button", name="Play on from here").click()
    page.get_by_role("button", name="Open the table").click()
    page.locator(READY).wait_for()
    table = re.search(r"/tables/\w+", page.url)[0]
    seen = httpx.get(f"{site}/api{table}", timeout=30, trust_env=False).json()
    state = spieltisch.Record.of(spieltisch.load(name, players=2), record["moves"][:middle]).replay()
    assert (seen["view"], seen["actor"]) == (state.view(None), state.actor)
    assert seen["seats"][1 - state.actor] == {"bot": "medium"}
    expect(
        page.locator("#stage :is([data-moves], [data-pick]), #prompt-buttons button").first
    ).to_be_attached()


def test_a_button_is_not_shown_before_its_script_has_arrived(open_page, site):
    made = httpx.post(f"{site}/api/records", json=record_of("topoum"), timeout=60, trust_env=False).json()
    page, held = open_page(f"{site}/records", viewport=PHONE), []
    page.route("**/replay.js", lambda route: held.append(route))
    with page.expect_request("**/replay.js"):
        page.goto(made["url"], wait_until="commit")
    review = page.get_by_role("button", name="Review", exact=True)
    with pytest.raises(PlaywrightTimeout):
        review.click(timeout=1000)
    held[0].continue_()
    review.click()
    expect(page.get_by_role("button", name="Review this game")).to_be_visible()


def test_keys_step_through_a_replay_and_each_position_has_its_link(open_page, site):
    record = record_of("pirates")
    made = httpx.post(f"{site}/api/records", json=record, timeout=60, trust_env=False).json()
    page = open_page(made["url"], reduced_motion="reduce")
    start = shown(page)

    def press(key):
        page.keyboard.press(key)
        return shown(page)

    second = press("ArrowRight")
    assert start < second < press("ArrowRight")
    assert press("ArrowLeft") == second
    assert press("End") == len(record["moves"])
    expect(page.get_by_role("button", name="Play on from here")).to_be_disabled()
    expect(page.locator("#play-on-why")).to_be_visible()
    last_turn = press("Shift+ArrowLeft")
    assert second < last_turn < len(record["moves"])
    expect(page.locator("#play-on-why")).to_be_hidden()
    page.get_by_label("Seen by").select_option("1")
    expect(page).to_have_url(f"{made['url']}?at={last_turn}&eyes=1")
    page.reload()
    assert shown(page) == last_turn
    expect(page.get_by_label("Seen by")).to_have_value("1")
    assert press("Home") == start


def test_a_refused_file_is_explained_and_an_upload_can_be_deleted(open_page, site):
    record = record_of("havalandi")
    page = open_page(f"{site}/records", expected=["422"])
    for content, cause in [
        (b"Dear Ben", "not a Spieltisch record"),
        (b" " * 5_000_000, "too large"),
        (json.dumps(record | {"format": 99}).encode(), "newer release"),
        (json.dumps(record | {"moves": [NAME]}).encode(), re.compile(f"Move 1 .* the rules.*{NAME}")),
    ]:
        choose_file(page, content)
        expect(page.locator("#problem")).to_contain_text(cause)
    choose_file(page, json.dumps(record).encode())
    page.get_by_label("Menu").click()
    page.get_by_role("link", name="Records").click()
    expect(page.locator(".upload")).to_contain_text(NAME)
    assert_accessible(page)
    address = page.locator(".upload a").get_attribute("href")
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#uploads")).to_be_hidden()
    assert httpx.get(site + address, timeout=30, trust_env=False).status_code == 404


def test_an_unfinished_list_of_moves_is_reviewed_so_far_and_played_on_from_its_end(open_page, site):
    page = open_page(f"{site}/records", reduced_motion="reduce")
    page.get_by_text("How to write the moves of Topoum").click()
    expect(page.get_by_text("step E3 E4")).to_be_visible()
    assert_accessible(page)
    with page.expect_file_chooser():
        page.get_by_role("button", name="Choose a text file").click()
    choose_file(page, page.locator("#move-lists pre").inner_text().encode())
    page.get_by_role("button", name="Review the game so far").click()
    expect(page.get_by_role("img", name="Chance of winning")).to_be_visible()
    page.keyboard.press("End")
    expect(page.locator("#where")).to_have_text("The record stops here")
    assert_accessible(page)
    page.get_by_role("button", name="Play on from here").click()
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url("**/tables/*")
