"""An owner replaces stand-ins in the component editor, and plays with them."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, assert_accessible, assert_fits

pytestmark = pytest.mark.browser

NAME = "<b>Isle</b> & Co"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def stand_ins(page):
    count = page.locator("#stand-ins", has_text=re.compile(r"\d"))
    return int(re.search(r"\d+", count.text_content())[0])


def stored(page, site):
    pack = re.search(r"pack=([^&#]+)", page.url)[1]
    return tomllib.loads(page.request.get(f"{site}/api/packs/{pack}/file").text())


def test_a_pirates_card_is_edited_reloaded_saved_and_played(open_page, site):
    page = open_page(f"{site}/workshop/pirates/edit")
    page.get_by_role("searchbox").fill("MATROSE deckhand")
    expect(page.locator(".tile-name")).to_have_text(["Deckhand"])
    page.get_by_role("searchbox").fill("tortuga")
    expect(page.locator(".tile .pf-small")).to_have_count(1)
    before = stand_ins(page)
    page.locator(".tile").press("Enter")
    expect(page.locator("#title")).to_be_focused()

    page.get_by_label("English").fill(NAME)
    page.get_by_label("Effect 1", exact=True).first.select_option(label="Gain points")
    expect(page.get_by_label("At most")).to_have_count(0)
    page.get_by_label("For each").select_option(label="Crew")
    page.get_by_label("At most").fill("9")
    page.get_by_label("How many").fill("7")
    button(page, "Add: Effect (What a ship does here)").press("Enter")
    expect(page.get_by_label("Effect 2", exact=True)).to_be_focused()
    page.get_by_label("Effect 2", exact=True).select_option(label="Explore")
    page.get_by_label("Steps").fill("")
    button(page, "Move up: Effect 2").press("Enter")

    page.reload()
    expect(page.get_by_label("English")).to_have_value(NAME)
    expect(page.get_by_label("Steps")).to_have_accessible_description("Enter a whole number from 1 to 12.")
    assert_accessible(page)
    page.get_by_role("link", name="Gallery").click()
    assert stand_ins(page) == before - 1
    button(page, "Save").click()
    page.locator("#draft-mistakes button", has_text=f"{NAME} › What a ship does here › Effect 1").click()
    expect(page.get_by_label("Steps")).to_be_focused()
    page.keyboard.type("3")
    expect(page.locator("#large")).to_contain_text("explore up to 3 spaces")
    expect(page.locator("#large .pf-title")).to_have_text(NAME)

    button(page, "Save and play").click()
    page.wait_for_url("**/new?pack=*")
    pack = stored(page, site)
    assert set(pack) == {"game", "format", "name", "extends", "remove", "locations"}
    assert pack["remove"] == ["locations.tortuga.name.de"]
    assert list(pack["locations"]) == ["tortuga"]
    assert pack["locations"]["tortuga"]["actions"] == [{"explore": 3}, {"points": 7, "per": "crew", "max": 9}]
    button(page, "Start the game").click()
    expect(page.locator("#table .pf-name", has_text=NAME)).to_have_count(1)


def test_a_topoum_card_is_copied_in_german_on_a_phone(open_page, site):
    page = open_page(f"{site}/workshop/topoum/edit", viewport=PHONE, locale="de-DE")
    page.get_by_label("Herkunft").select_option(label="Ersatz")
    page.get_by_role("searchbox").fill("bayonet")
    expect(page.locator(".tile .tf-card").first).to_be_visible()
    assert_accessible(page)
    assert_fits(page)
    page.locator(".tile[href='#types/bayonet']").click()
    button(page, "Kopie hinzufügen").click()
    expect(page.locator("#sheet-origin")).to_contain_text("Aus meiner Schachtel")
    page.get_by_label("Deutsch (optional)").fill("Lasso")
    expect(page.get_by_label("Trifft auch beide Seiten")).to_be_visible()
    page.get_by_label("Wirkung 1", exact=True).select_option(label="Einen Maulwurf gefangen nehmen")
    expect(page.get_by_label("Trifft auch beide Seiten")).to_have_count(0)

    page.reload()
    expect(page.locator("#sentence")).to_contain_text("gefangen")
    assert_fits(page)
    page.get_by_role("link", name="Galerie").click()
    page.locator(".tile[href='#presets/first-game']").click()
    page.get_by_role("checkbox", name="Bajonett").uncheck()
    page.get_by_role("checkbox", name="Lasso").check()
    expect(button(page, "Speichern")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Weiter")).to_be_in_viewport()
    button(page, "Speichern").click()
    expect(page.locator("#draft-status")).to_have_text("Gespeichert")
    page.reload()
    expect(page.locator("#sentence")).to_contain_text("Lasso")

    button(page, "Speichern und spielen").click()
    page.locator("button.primary.large").click()
    expect(page.locator("#tp-types")).to_contain_text("Lasso")


def test_a_card_is_confirmed_restored_removed_and_added(open_page, site):
    page = open_page(f"{site}/workshop/topoum/edit#types/bayonet")
    origin, status = page.locator("#sheet-origin"), page.locator("#draft-status")
    button(page, "It matches my box").click()
    expect(origin).to_have_text("Card From my box")
    button(page, "Restore the built-in one").click()
    expect(origin).to_have_text("Card Stand-in")
    expect(status).to_have_text("No changes yet")

    button(page, "Remove").click()
    expect(page.locator("#draft-mistakes")).to_contain_text(
        "First game › Card types: “Bayonet” has been removed."
    )
    page.get_by_role("button", name="Bring it back").click()
    expect(page.locator("#title")).to_have_text("Bayonet")
    expect(status).to_have_text("No changes yet")

    page.get_by_role("link", name="Gallery").click()
    button(page, "Add: Card").click()
    expect(page.get_by_label("English")).to_have_accessible_description("Please fill this in.")
    page.get_by_label("English").fill("Spade")
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Discard").click()
    expect(page.locator("#gallery")).to_be_visible()
    page.keyboard.press("Control+z")
    expect(page.locator(".tile", has_text="Spade")).to_contain_text("From my box")
    with page.expect_download() as download:
        button(page, "Download").click()
    (card,) = tomllib.loads(download.value.path().read_text())["types"].values()
    assert (card["name"], card["effects"]) == ({"en": "Spade"}, [{"do": "remove"}])


def test_a_renamed_stand_in_keeps_no_old_name_in_the_other_language(open_page, site):
    page = open_page(f"{site}/workshop/topoum/edit#types/bayonet")
    english, german = page.get_by_label("English"), page.get_by_label("German")
    english.fill("Spade")
    expect(german).to_have_value("")
    button(page, "Restore the built-in one").click()
    german.fill("Spa")
    german.press_sequentially("ten")
    expect(english).to_have_value("Spaten")
    english.fill("Spade")
    german.fill("Schaufel")
    expect(english).to_have_value("Spade")
    english.fill("Shovel")
    expect(german).to_have_value("Schaufel")

    # Another stand-in has this name, and the German one begins with it.
    english.fill("Tunnel")
    german.fill("")
    german.press_sequentially("Tunnelbau")
    expect(english).to_have_value("Tunnel")
    expect(page.locator("#parts")).to_be_hidden()


def test_a_file_with_comments_is_saved_as_a_copy_and_the_copy_in_place(open_page, site):
    text = 'game = "topoum"\nformat = 1\nname = "Box #1" # From the attic.\nextends = "builtin"\n'
    page = open_page(f"{site}/workshop")
    page.locator("#file").set_input_files({"name": "attic.toml", "mimeType": "", "buffer": text.encode()})
    entry = page.locator(".pack", has_text="attic.toml")
    original = entry.get_attribute("data-pack")
    entry.get_by_role("link", name="Edit", exact=True).click()
    expect(page.locator("#draft-comments")).to_contain_text("saving makes a copy")
    page.goto(f"{page.url}#types/bayonet")
    addresses = set()
    for name in ("Spade", "Shovel"):
        page.get_by_label("English").fill(name)
        button(page, "Save").click()
        expect(page.locator("#draft-status")).to_have_text("Saved")
        pack = stored(page, site)
        assert (pack["name"], pack["types"]["bayonet"]["name"]) == ("Box #1 (edited)", {"en": name})
        assert pack["remove"] == ["types.bayonet.name.de"]
        addresses.add(page.url)
    assert len(addresses) == 1
    assert page.request.get(f"{site}/api/packs/{original}/file").text() == text
