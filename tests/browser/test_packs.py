"""Uploading, replacing and deleting packs."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE, assert_accessible, assert_fits
from tests.browser.playing import READY, play_by_clicking
from tests.server.support.packs import MISSPELT, TROPHY, TWO_BOARDS

pytestmark = pytest.mark.browser

DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "Mein Päckchen.toml"));
    dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}));
}"""


def choose(page, button, text):
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files({"name": "Mein Päckchen.toml", "mimeType": "", "buffer": text.encode("utf-16")})


def start(page):
    page.get_by_role("button", name="Start the game").click()
    page.locator(READY).wait_for()


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_pack_is_mended_uploaded_chosen_played_and_deleted(open_page, site, viewport):
    name = f"<i>Wiese</i> $& {viewport['width']}"
    page = open_page(site, viewport=viewport, expected=["422"])
    page.get_by_role("link", name="Open the workshop").click()
    choose(page, page.get_by_text("Upload a pack"), MISSPELT)
    expect(page.locator("#mistakes h2")).to_have_text("“Mein Päckchen.toml” cannot be played yet")
    expect(page.locator("#mistakes li")).to_contain_text(["'<i>ownr</i>'", "Did you mean 'pavilion_bonus'"])
    expect(page.locator("#mistakes li")).to_contain_text(["See line 7.", "See line 8."])
    expect(page.locator("#mistakes")).to_be_focused()
    assert_fits(page)
    page.evaluate(DROP, TWO_BOARDS.replace("Small A", name))
    expect(page.locator("#checking")).to_have_text(f"The pack “{name}” is ready to play.")
    expect(page.locator("#mistakes")).to_be_hidden()
    entry = page.locator("#packs-havalandi .pack", has_text=name)
    expect(entry).to_be_in_viewport()
    expect(entry.locator(".pack-origins li")).to_have_text(["Entered by an owner: 1", "Stand-ins: 1"])
    assert_fits(page)
    assert_accessible(page)
    pack = entry.get_attribute("data-pack")

    page.goto(f"{site}/games/havalandi/new")
    page.get_by_label("Name at seat 1").fill("Ann")
    page.get_by_label("Pack", exact=True).select_option(pack)
    expect(page.locator("#stand-ins")).to_contain_text(name)
    expect(page.get_by_label("Name at seat 1")).to_have_value("Ann")
    page.locator("[name=players][value='3']").check()
    expect(page.get_by_label("Side A")).to_be_hidden()
    expect(page.get_by_label("Side B")).to_be_checked()
    page.locator("[name=players][value='2']").check()
    page.get_by_label("Side A").check()
    assert_fits(page)
    start(page)
    table, sentence = page.url, f"Played with the pack “{name}”. It holds none of our own designs."
    expect(page.locator(".table-stand-ins")).to_contain_text(sentence)

    page.goto(f"{site}/workshop")
    page.once("dialog", lambda dialog: dialog.dismiss())
    entry.get_by_role("button", name="Delete").click()
    assert page.request.get(f"{site}/api/packs/{pack}").ok
    page.once("dialog", lambda dialog: dialog.accept())
    entry.get_by_role("button", name="Delete").click()
    expect(entry).to_have_count(0)
    assert page.request.get(f"{site}/games/havalandi/new?pack={pack}").status == 404
    page.goto(table)
    expect(page.locator(".table-stand-ins")).to_contain_text(sentence)
    assert play_by_clicking(page, random.Random(1), stage_clicks=1) == 1


def test_the_uploader_replaces_a_pack_and_anyone_plays_its_cards(open_page, site):
    page = open_page(f"{site}/workshop")
    choose(page, page.get_by_text("Upload a pack"), TROPHY)
    entry = page.locator("#packs-topoum .pack", has_text="Trophies")
    choose(page, entry.get_by_role("button", name="Replace"), TROPHY.replace("Trophies", "More Trophies"))
    expect(entry.locator("h3")).to_have_text(["More Trophies"])
    with page.expect_download() as download:
        entry.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "Mein Päckchen.toml"

    pack, offer = (
        entry.get_attribute("data-pack"),
        page.get_by_role("button", name="Make this its next version"),
    )
    expect(offer).to_have_count(0)
    choose(page, page.get_by_text("Upload a pack"), TROPHY.replace("Trophies", "More Trophies"))
    expect(entry).to_have_count(2)
    offer.click()
    expect(entry).to_have_count(1)
    expect(page.locator(f"#pack-{pack}")).to_contain_text("Version 3")

    guest = open_page(f"{site}/workshop", locale="de-DE")
    entry = guest.locator("#packs-topoum .pack", has_text="Trophies")
    expect(entry.get_by_role("button")).to_have_count(0)
    entry.get_by_role("link", name="Spielen").click()
    guest.get_by_role("link", name="English").click()
    guest.get_by_role("button", name="Prize giving").click()
    start(guest)
    guest.get_by_role("button", name="Rules", exact=True).click()
    guest.get_by_role("searchbox").fill("Golden Trophy")
    expect(guest.locator(".tf-gallery").filter(has_text="Golden Trophy")).to_be_visible()
