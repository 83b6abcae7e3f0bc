"""Playing from separate browsers, through lost connections and restarts."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, assert_accessible, assert_fits
from tests.browser.online import NETWORK_ERRORS, OnlineTable, click_a_move, presence, wait_at
from tests.browser.playing import MOVES, version, wait_past
from tests.support.server_process import running_server

pytestmark = pytest.mark.browser

COUNT_TONES = """window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };"""


def play_a_turn_each(table, pages, rng):
    moved = set()
    while len(moved) < len(pages):
        moved.add(click_a_move(table, pages, rng))


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_a_game_goes_on_through_a_dropped_connection_and_a_restart(open_page, tmp_path, game):
    rng = random.Random(1)
    with running_server(tmp_path) as server:
        table = OnlineTable(server.url, game, "Ann", "Ben")
        pages = [open_page(link, expected=NETWORK_ERRORS, reduced_motion="reduce") for link in table.links]
        play_a_turn_each(table, pages, rng)

        away = pages[1 - table.seen()["actor"]]
        away.context.set_offline(True)
        expect(away.locator("#offline")).to_contain_text("Offline")
        click_a_move(table, pages, rng)
        away.context.set_offline(False)
        before = table.seen()
        wait_at(away, before["version"])
        expect(away.locator("#offline")).to_be_empty()

        server.kill()
        for page in pages:
            expect(page.locator("#offline")).to_contain_text("Offline")

    with running_server(tmp_path, port=server.port):
        assert table.seen() == before
        for seat, page in enumerate(pages):
            expect(page.locator("#offline")).to_be_empty()
            expect(presence(page, 1 - seat)).to_have_attribute("data-here", "true")
        play_a_turn_each(table, pages, rng)
        for page in pages:
            wait_at(page, table.seen()["version"])
            assert_fits(page, height=True)
            page.close()


def test_a_silently_dead_connection_is_noticed_and_catches_up(open_page, site):
    table, dead = OnlineTable(site, "murmur", "Ann", "Ben"), False

    def relay(socket):
        if not dead:
            socket.connect_to_server().on_message(lambda message: dead or socket.send(message))

    page = open_page(site)
    page.clock.install()
    page.route_web_socket("**/live", relay)
    page.goto(table.links[1])
    expect(presence(page, 0)).to_have_attribute("data-here", "false")
    dead = True
    moved = table.move()["version"]
    page.clock.run_for(16_000)
    expect(page.locator("#offline")).to_contain_text("Offline")
    assert version(page) < moved

    dead = False
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wait_at(page, moved)
    expect(page.locator("#offline")).to_be_empty()


def test_two_tabs_agree_and_title_and_sound_say_whose_turn_it_is(open_page, site):
    table = OnlineTable(site, "murmur", "Ann", "Ben")
    page = open_page(table.links[1])
    version(page)
    page.evaluate(f"() => {{ {COUNT_TONES} }}")
    expect(page).to_have_title("Murmur")
    page.get_by_label("Menu").click()
    sound = page.get_by_label("Sound on my turn")
    expect(sound).not_to_be_checked()
    sound.check()
    page.wait_for_function("() => window.notes === 2")
    tab = page.context.new_page()
    tab.goto(table.watch)
    version(tab)

    moved = table.move()["version"]
    for each in page, tab:
        expect(each).to_have_title("Your turn – Murmur")
    assert page.evaluate("() => window.notes") == 4
    version(tab)
    tab.locator(MOVES).first.click()
    for each in page, tab:
        wait_past(each, moved)
    assert page.locator("#table").inner_text() == tab.locator("#table").inner_text()


def test_a_rival_and_a_spectator_hold_no_secret_and_are_seen_to_come_and_go(open_page, site):
    table = OnlineTable(site, "murmur", "Ann", "Ben")
    ben = open_page(table.links[1])
    expect(presence(ben, 0)).to_have_attribute("data-here", "false")
    ann, spectator = open_page(table.links[0]), open_page(table.watch)
    expect(presence(ben, 0)).to_have_attribute("data-here", "true")
    expect(ben.locator("#company-button .spectators b")).to_have_text("1")

    for page in ben, spectator:
        page.get_by_role("button", name="Seats and links").click()
        expect(page.get_by_role("dialog")).to_contain_text("Link to watch")
        expect(page.locator("[data-new-link], [data-delete]")).to_have_count(0)
        assert not any(token in page.content() + page.url for token in table.tokens)
    assert "Secret card" not in spectator.content()
    assert spectator.evaluate("() => localStorage.length") == 0
    for card in table.seen(0)["view"]["hand"]:
        expect(ann.locator("#log")).to_contain_text(f"Secret card {card}")
        assert f"Secret card {card}" not in ben.content()
    assert_accessible(spectator)

    ann.close()
    expect(presence(ben, 0)).to_have_attribute("data-here", "false")


def test_each_tab_keeps_its_seat_and_the_list_has_only_the_persons_own(open_page, site):
    table = OnlineTable(site, "murmur", "Ann", "Ben")
    OnlineTable(site, "murmur", "Somebody", "Else")
    ann = open_page(table.links[0])
    version(ann)
    ben = ann.context.new_page()
    ben.goto(table.links[1])
    ben.get_by_role("button", name="Play as Ben").click()
    expect(ben.locator("#log")).to_contain_text("Ben draws Secret card")
    ben.reload()
    expect(ben.locator("#log")).to_contain_text("Ben draws Secret card")
    ann.reload()
    expect(ann.locator("#log")).to_contain_text("Ann draws Secret card")

    ben.goto(site)
    expect(ben.locator(".resume-status")).to_have_text(["Your turn"])
    table.move()
    expect(ben.locator(".resume-status")).to_have_text(["Next to play: Ben"])


NOTICE_LIES_ON_THE_STAGE = """() => {
    const notice = document.getElementById("offline");
    const box = notice.getBoundingClientRect();
    const stage = document.getElementById("stage").getBoundingClientRect();
    const onTop = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2) === notice;
    return onTop && box.top >= stage.top && box.bottom <= stage.bottom
        && box.left >= stage.left && box.right <= stage.right;
}"""


def seated(open_page, site):
    table = OnlineTable(site, "murmur", "Ann", "Ben")
    page = open_page(table.links[0], expected=[*NETWORK_ERRORS, "ERR_FAILED", "409"])
    expect(presence(page, 1)).to_have_attribute("data-here", "false")
    return table, page, version(page)


def test_a_move_made_offline_is_kept_and_sent_with_one_notice(open_page, site):
    table, page, before = seated(open_page, site)
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_have_text("Offline. Reconnecting …")
    page.locator(MOVES).first.click()
    expect(page.locator("#offline")).to_contain_text("your move is sent as soon as")
    for size in PHONE, {"width": 844, "height": 390}, {"width": 1366, "height": 768}:
        page.set_viewport_size(size)
        assert page.evaluate(NOTICE_LIES_ON_THE_STAGE), size
    expect(page.locator("#problem")).to_be_empty()
    assert table.seen()["version"] == before

    page.context.set_offline(False)
    wait_at(page, before + 1)
    expect(page.locator("#played .murmur-card")).to_have_count(1)
    expect(page.locator("#offline")).to_be_empty()
    expect(page.locator("#problem")).to_be_empty()


def test_a_lost_answer_to_a_stored_move_is_no_error(open_page, site):
    table, page, before = seated(open_page, site)
    page.route("**/moves", lambda route: (route.fetch(), route.abort()))
    page.locator(MOVES).first.click()
    wait_at(page, before + 1)
    assert page.locator(".table-alerts").inner_text() == ""
    assert table.seen()["version"] == before + 1


def test_a_kept_move_that_the_table_has_outdated_is_said_not_to_be_made(open_page, site):
    table, page, before = seated(open_page, site)
    page.context.set_offline(True)
    page.locator(MOVES).first.click()
    expect(page.locator("#offline")).to_contain_text("your move is sent")
    table.call("POST", f"{table.path}/seats/1/link", table.host_token)
    page.context.set_offline(False)
    expect(page.locator("#problem")).to_contain_text("your last choice was not made")
    wait_at(page, before + 1)
    expect(page.locator("#offline")).to_be_empty()
    expect(page.locator("#played .murmur-card")).to_have_count(0)


def test_a_seats_link_opens_with_punctuation_after_it(open_page, site):
    table = OnlineTable(site, "murmur", "Ann", "Ben")
    for tail in ".", "“),", "_":
        page = open_page(table.links[0] + tail)
        expect(page.locator(MOVES)).to_have_count(2)
        page.close()
