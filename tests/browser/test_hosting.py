"""Inviting people, and what a host can do with a table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, assert_accessible, assert_fits
from tests.browser.online import OnlineTable, presence
from tests.browser.playing import MOVES, version

pytestmark = pytest.mark.browser

# As on plain http, where the clipboard API is missing.
WITHOUT_CLIPBOARD = """() => {
    Object.defineProperty(navigator, "clipboard", {value: undefined});
    addEventListener("copy", ({target}) => {
        window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
    });
}"""
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('Blocked'); }})"


def set_up(page, **places):
    page.get_by_role("radio", name=str(len(places)), exact=True).check()
    for number, (name, place) in enumerate(places.items(), 1):
        page.get_by_label(f"Seat {number}", exact=True).select_option(place)
        if place != "easy":
            page.get_by_label(f"Name at seat {number}").fill(name)
    page.get_by_role("button", name="Start the game").click()
    expect(page.get_by_role("dialog", name="Seats and links")).to_be_visible()


def link_for(page, name):
    return page.get_by_role("textbox", name=f"Link for {name}")


def test_a_host_who_watches_invites_a_friend_and_a_shared_screen(open_page, site):
    host, asked = open_page(f"{site}/games/havalandi/new"), []
    host.on("request", lambda request: asked.append(request.url))
    set_up(host, Ann="own", Ben="second", Cy="second", Bot="easy")
    sheet = host.get_by_role("dialog")
    expect(sheet.get_by_role("img", name="QR code")).to_have_count(3)
    expect(sheet).to_contain_text("Shares a screen and a link with Ben")
    expect(sheet).to_contain_text("--host 0.0.0.0")
    links = [link_for(host, name).input_value() for name in ("Ann", "Ben")]
    assert not any(link.partition("#")[2] in url for link in links for url in asked)
    assert_accessible(host)

    host.evaluate(WITHOUT_CLIPBOARD)
    host.locator("#copy-1").click()
    expect(host.locator("#copy-1")).to_have_text("Copied")
    assert host.evaluate("() => window.copied") == links[1]

    sofa = open_page(links[1], viewport=PHONE)
    for seat, here in enumerate(["false", "true", "true"]):
        expect(presence(host, seat)).to_have_attribute("data-here", here)
    version(sofa)
    assert_fits(sofa)

    host.reload()
    expect(host.locator("#watching")).to_be_visible()
    assert_fits(host, height=True)
    host.get_by_role("button", name="Seats and links").click()
    expect(link_for(host, "Ann")).to_have_value(links[0])
    host.get_by_role("group", name="Ann").get_by_role("link", name="Play here").click()
    expect(host).to_have_title("Your turn – Havalandi")


def test_the_host_renews_a_link_hands_the_seat_to_a_bot_and_deletes_the_table(open_page, site):
    host = open_page(f"{site}/games/murmur/new", expected=["404"])
    set_up(host, Ann="here", Ben="own")
    old = link_for(host, "Ben").input_value()
    ben = open_page(old, expected=["404"])
    expect(presence(host, 1)).to_have_attribute("data-here", "true")

    host.get_by_role("group", name="Ben").get_by_role("button", name="New link").click()
    expect(ben.locator("#unseated")).to_contain_text("replaced your link")
    expect(ben.locator("#log")).to_contain_text("new link for seat 2")
    assert "Secret card" not in ben.content()
    assert_accessible(ben)
    expect(link_for(host, "Ben")).not_to_have_value(old)
    ben.goto(link_for(host, "Ben").input_value())
    expect(ben.locator("#log")).to_contain_text("Ben draws Secret card")

    host.get_by_label("Bot that takes over from Ben").select_option("easy")
    host.get_by_role("group", name="Ben").get_by_role("button", name="Hand over to").click()
    expect(ben.locator("#unseated")).to_contain_text("handed your seat to a bot")
    expect(host.get_by_role("button", name="Give back with a new link")).to_be_visible()
    host.get_by_role("button", name="To the game").click()
    version(host)
    host.locator(MOVES).first.click()
    expect(ben.locator("#log")).to_contain_text("Ben (bot) plays")
    # That was the last move, so the final score opens by itself.
    expect(host.locator("#ending")).to_be_visible()
    host.locator("#ending").evaluate("dialog => dialog.close()")

    host.get_by_role("button", name="Seats and links").click()
    host.get_by_text("Delete the table …").click()
    host.get_by_role("button", name="Delete for everyone").click()
    expect(ben.get_by_role("heading", name="This table has been deleted")).to_be_visible()
    assert_accessible(ben)
    host.wait_for_url(f"{site}/")
    expect(host.locator(".resume")).to_have_count(0)


def test_a_host_without_storage_keeps_seat_and_links(open_page, site):
    host = open_page(site)
    host.add_init_script(BLOCK_STORAGE)
    host.goto(f"{site}/games/murmur/new")
    set_up(host, Ann="here", Ben="own")
    link = link_for(host, "Ben").input_value()
    host.reload()
    expect(link_for(host, "Ben")).to_have_value(link)
    expect(host.locator(MOVES)).to_have_count(2)


def test_everyone_is_invited_to_a_rematch_and_keeps_their_seat(open_page, site):
    table = OnlineTable(site, "murmur", "Ann", "Ben")
    while not table.move()["over"]:
        pass
    ann, ben, spectator = (open_page(link) for link in (*table.links, table.watch))
    ben.get_by_role("button", name="Look at the board").click()
    ann.get_by_role("button", name="Rematch").click()
    expect(ann.locator("#seats")).to_contain_text(re.compile(r"Ben.*Ann", re.S))
    expect(ann).not_to_have_url(re.compile(f"{table.watch}|#"))

    spectator.get_by_role("button", name="Watch the rematch").click()
    spectator.wait_for_url(ann.url)
    start = ben.context.new_page()
    start.goto(site)
    expect(start.locator("#running .resume")).to_have_count(1)
    ben.get_by_role("button", name="Join the rematch").click()
    ben.wait_for_url(ann.url)
    expect(ben.locator("#log")).to_contain_text("Ben draws Secret card")
    expect(ben).to_have_title("Your turn – Murmur")
    expect(presence(ann, 0)).to_have_attribute("data-here", "true")


def test_only_settings_that_apply_are_offered_and_the_reason_is_german(open_page, site):
    page = open_page(f"{site}/games/pirates/new", locale="de-DE")
    auction, solo = page.locator("[data-option=auction] input"), page.locator("[data-option=difficulty]")
    expect(solo).to_be_hidden()
    auction.check()
    page.locator("[data-option=commanders] input").uncheck()
    expect(auction).to_be_disabled()
    expect(auction).not_to_be_checked()
    expect(page.locator("[data-option=auction] + .needs")).to_have_text("Nur mit Commanders.")
    expect(page.locator("[data-option=auction] + .needs")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("radio", name="1", exact=True).check()
    expect(solo).to_be_visible()
    expect(auction).to_be_hidden()
    expect(page.get_by_label("6 schwere Karten")).to_be_enabled()
    expect(page.get_by_label("7 schwere Karten")).to_be_disabled()
    page.get_by_role("button", name="Partie beginnen").click()
    expect(page.locator("#prompt")).to_contain_text("Wähle eine Questkarte")


def test_the_footer_leads_to_the_reference(open_page, site):
    page = open_page(site, viewport=PHONE)
    page.get_by_role("link", name="The HTTP API").click()
    expect(page.get_by_role("heading", name="POST /api/tables/{id}/moves")).to_be_visible()
    assert_fits(page)
    assert_accessible(page)
