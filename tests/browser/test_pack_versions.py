"""Drafts on several devices, conflicts between saves, and a pack's page."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

from spieltisch.core.registry import box_named
from tests.browser.chromium import PHONE, assert_accessible, assert_fits

pytestmark = pytest.mark.browser

ME = {"Authorization": "Bearer me"}
EVERYWHERE = "Not saved yet, but kept on the server"
NEWER = 'game = "topoum"\nextends = "builtin"\nname = "Twice"\ntypes.dig.name.en = "<b>Spade"'


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def rename_card(page, key, name):
    page.evaluate("key => location.hash = `types/${key}`", key)
    page.locator(f"#form [data-path='types/{key}/name/en'] input").fill(name)


def is_kept(response):
    return response.request.method == "PUT" and "/drafts/" in response.url and response.ok


def test_a_draft_of_the_last_release_goes_on_from_a_phone_and_two_devices_lose_nothing(open_page, site):
    old = box_named("topoum").builtin_data() | {"name": "From the attic"}
    laptop = open_page(f"{site}/workshop", expected=["409"])
    laptop.evaluate("text => localStorage['spieltisch.draft.topoum.new'] = text", json.dumps(old))
    laptop.goto(f"{site}/workshop/topoum/edit")
    expect(laptop.locator("#draft-status")).to_have_text(EVERYWHERE)

    cookies = {"cookies": laptop.context.cookies()}
    phone = open_page(f"{site}/workshop", viewport=PHONE, storage_state=cookies)
    expect(phone.locator("#drafts h3")).to_have_text(["From the attic"])
    assert_fits(phone)
    phone.get_by_role("link", name="Go on editing").click()
    with phone.expect_response(is_kept):
        rename_card(phone, "dig", "Spade")
    rename_card(laptop, "bayonet", "Pike")
    button(laptop, "Compare").click()
    expect(laptop.locator("#draft-drafts tbody th bdi")).to_have_text(["Pike", "Dig"])
    assert len(laptop.request.get(f"{site}/api/packs/drafts", headers=ME).json()) == 2
    button(laptop, "Combine both").click()
    expect(laptop.locator("#draft-other")).to_be_hidden()
    phone.reload()
    expect(phone.get_by_label("English")).to_have_value("Spade")

    rename_card(phone, "dig", " ")
    expect(phone.locator("#draft-mistakes")).to_contain_text("name needs more than spaces")
    with phone.expect_download() as download:
        button(phone, "Download").click()
    cards = tomllib.loads(download.value.path().read_text())["types"]
    assert {key: card["name"]["en"] for key, card in cards.items()} == {"bayonet": "Pike", "dig": " "}
    phone.once("dialog", lambda dialog: dialog.dismiss())
    button(phone, "Discard").click()
    expect(phone.get_by_label("English")).to_have_value(" ")


def test_a_replaced_pack_is_combined_restored_and_after_its_deletion_saved_anew(open_page, site):
    page = open_page(f"{site}/workshop/topoum/edit", viewport=PHONE)
    first_name = page.get_by_label("Name of the pack")
    expect(first_name).not_to_have_value("")
    taken, status = first_name.input_value(), page.locator("#draft-status")
    button(page, "Save").click()
    expect(status).to_have_text("Saved")
    editor, pack = page.url, page.url.partition("pack=")[2]
    page.goto(f"{site}/workshop/topoum/edit")
    expect(page.locator("#draft-status")).to_have_text("No changes yet")
    expect(first_name).not_to_have_value(taken)

    page.goto(editor)
    rename_card(page, "bayonet", "Pike")
    assert page.request.put(f"{site}/api/packs/{pack}", data=NEWER, headers=ME).ok
    page.reload()
    button(page, "Save").click()
    expect(page.locator("#draft-conflict tbody tr")).to_contain_text(["Twice", "Pike", "<b>Spade"])
    assert_fits(page)
    assert_accessible(page)
    button(page, "Combine both").click()
    expect(status).to_have_text("Saved")
    assert page.request.get(f"{site}/api/packs/drafts", headers=ME).json() == []

    own = page.context.new_page()
    own.goto(site + page.get_by_role("link", name="Versions").get_attribute("href"))
    expect(own.get_by_label("Link to this pack")).to_have_value(f"{site}/workshop/packs/{pack}")
    own.get_by_role("group", name="Version 3").get_by_role("button", name="What changed").click()
    expect(own.locator("#changes tbody th bdi")).to_have_text(["Bayonet"])
    expect(own.locator("#changes td").last).to_contain_text("OriginEntered by an owner")
    button(own, "Close").click()
    own.get_by_role("group", name="Version 1").get_by_role("button", name="Restore").click()
    expect(own.locator("h1")).to_have_text(taken)
    assert_fits(own)
    assert_accessible(own)

    assert page.request.delete(f"{site}/api/packs/{pack}", headers=ME).ok
    button(page, "Save").click()
    expect(page.locator("#draft-comments")).to_contain_text("saved as a new one")
    again = page.url.partition("pack=")[2].partition("#")[0]
    cards = tomllib.loads(page.request.get(f"{site}/api/packs/{again}/file").text())["types"]
    assert {key: card["name"]["en"] for key, card in cards.items()} == {"bayonet": "Pike", "dig": "<b>Spade"}


def test_the_owner_cancels_a_balance_report(open_page, site):
    page = open_page(f"{site}/workshop")
    pack = page.request.post(f"{site}/api/packs", data=NEWER, headers=ME).json()["id"]
    page.goto(f"{site}/workshop/packs/{pack}")
    page.get_by_label("Games to play").select_option("1500")
    button(page, "Run the balance report").click()
    button(page, "Cancel").press("Enter")
    expect(page.locator("#balance-progress")).to_be_hidden()
    expect(button(page, "Run the balance report")).to_be_focused()
    assert page.request.get(f"{site}/api/packs/{pack}/balance").json()["status"] == "none"
    assert page.request.delete(f"{site}/api/packs/{pack}", headers=ME).ok


def test_a_balance_report_is_run_from_the_packs_page(open_page, site):
    page = open_page(f"{site}/workshop")
    text = 'game = "murmur"\nformat = 1\nname = "Eight"\ncards = 8'
    pack = page.request.post(f"{site}/api/packs", data=text).json()["id"]
    page.goto(f"{site}/workshop/packs/{pack}")
    page.get_by_label("Games to play").select_option("60")
    button(page, "Run the balance report").click()
    expect(page.locator("#balance-status")).to_have_text("The report is ready. Games played: 60")
    page.get_by_role("link", name="Open the report").click()
    expect(page.locator("main")).to_contain_text("60 games with the pack Eight")
    expect(page.locator("table").first).to_have_css("border-collapse", "collapse")
