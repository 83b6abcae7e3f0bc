"""An owner goes through the box, and types each card as a line."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, assert_accessible, assert_fits
from tests.browser.test_component_editor import button, stored
from tests.browser.test_pack_versions import EVERYWHERE

pytestmark = pytest.mark.browser

CARDS = [
    "Gunner: crew, cost 6, 2 vp; explore 2, 1 cannon",
    "Sailmaker: crew, cost 5, 3 vp; sailing 1",
    "Brass Scales: equipment, cost 7; income 2 doubloons",
    "Swift Sloop: ship, cost 9, 4 vp; raid 2 or explore 3",
    "Pearl Diver: crew, cost 8, 1 vp; 1 pearl",
    "Old Chart: equipment, cost 4; end 2 vp per river",
    "Fencer: crew, cost 5, 2 vp; 1 sword",
    "Paymaster: crew, cost 8; income 1 doubloon per cannon",
    "Iron Spade: equipment, cost 6, 3 vp; bury, 2 doubloons",
    "War Galley: ship, cost 11, 6 vp; upgrade, 1 quest",
]


def test_ten_improvements_are_entered_by_keyboard_and_one_is_met_in_a_game(open_page, site):
    page = open_page(f"{site}/workshop/pirates/edit?entering")
    expect(page.locator("#entry")).to_be_focused()
    page.evaluate("() => { window.keys = 0; addEventListener('keydown', () => window.keys++, true); }")
    for line in CARDS:
        page.keyboard.type(line)
        page.keyboard.press("Enter")
    expect(page.locator("#pile-count")).to_have_text("10 of about 21 entered. Stand-ins left: 11")
    shifts = sum(sign.isupper() or sign == ":" for line in CARDS for sign in line)
    assert page.evaluate("window.keys") + shifts <= 60 * len(CARDS)

    expect(page.locator("#draft-status")).to_have_text(EVERYWHERE)
    phone = open_page(page.url, viewport=PHONE, storage_state={"cookies": page.context.cookies()})
    expect(phone.locator("#pile-count")).to_have_text("10 of about 21 entered. Stand-ins left: 11")
    # The first six of the hideout's twelve spaces lie in a pile. The others are Iron Ingrid's.
    spaces = phone.locator("#other-stand-ins").get_by_role("link", name="Bonus space")
    expect(spaces).to_have_text([f"Bonus space {number}" for number in range(7, 13)])
    phone.locator("#pile").select_option(index=1)
    second_pile = phone.locator("#entering-title").inner_text()
    phone.goto(f"{site}/workshop")
    expect(phone.locator("#packs-havalandi .builtin")).to_contain_text("trace it from a photo")
    phone.get_by_role("link", name="Go on editing").click()
    expect(phone.get_by_role("heading", name=second_pile, exact=True)).to_be_visible()
    expect(phone.locator("#entry")).to_be_focused()
    phone.close()

    page.get_by_role("button", name="That was all").click()
    expect(page.locator("#entry-status")).to_contain_text("the game needs them: The chart needs 15 tier I")
    expect(page.locator("#pile-count")).to_contain_text("Stand-ins left: 11")
    expect(page.locator("#draft-redo")).to_be_disabled()

    page.keyboard.type("Cook: equ")
    expect(page.get_by_role("option", name="equipment")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.type(", cost 3; 1 canon, 1 rum")
    page.keyboard.press("Enter")
    expect(page.locator("#entry-marks mark")).to_have_text("canon")
    expect(page.locator("#entry-large")).to_contain_text("Cook")
    assert_accessible(page)
    button(page, "Write “cannon”").click()
    expect(page.locator("#entry")).to_have_value("Cook: equipment, cost 3; 1 cannon, 1 rum")

    button(page, "Save and play").click()
    page.wait_for_url("**/new?pack=*")
    cards = stored(page, site)["improvements"]
    names = [line.partition(":")[0] for line in CARDS]
    assert [card["name"]["en"] for card in cards.values()] == names
    assert cards["deckhand"]["now"] == [{"explore": 2}, {"cannons": 1}]
    button(page, "Start the game").click()
    # The chart takes 15 of the pile's 21 cards, and with Commanders more.
    dealt = page.locator("#table .pf-name", has_text=re.compile("|".join(names)))
    expect(dealt.first).to_be_attached()


def test_a_card_keeps_the_decks_playable_in_german_on_a_phone(open_page, site):
    page = open_page(f"{site}/workshop/topoum/edit?entering", viewport=PHONE, locale="de-DE")
    page.locator("#entry").fill("Spurt: Bewegung; ziehe geradeaus bis 3")
    expect(page.locator("#entry-small .tf-card")).to_be_visible()
    assert_accessible(page)
    assert_fits(page)
    page.keyboard.press("Enter")
    page.locator("#pile-real").get_by_role("link", name="Spurt").click()
    assert page.url.endswith("#types/march")
    expect(page.locator("#line")).to_have_value("Spurt: Bewegung; ziehe geradeaus max 3")
    page.locator("#line").fill("step, may step")
    expect(page.get_by_label("Wirkung 2", exact=True)).to_be_visible()
    page.get_by_label("Abstand bis").first.fill("2")
    expect(page.locator("#line")).to_have_value("Spurt: Bewegung; Schritt max 2, optional Schritt")
    page.locator(".effect-picker summary").first.click()
    button(page, "Eine Basis legen").click()
    expect(page.locator("#line")).to_have_value("Spurt: Bewegung; lege Basis max 2, optional Schritt")
    assert_fits(page)

    page.evaluate("location.hash = 'presets/duel'")
    page.locator("#confirm").click()
    page.locator("#back").click()
    that_was_all, status = page.get_by_role("button", name="Das war alles"), page.locator("#entry-status")
    that_was_all.click()
    expect(status).to_contain_text("Der Ersatz bleibt, weil „Duell“ „Mörser“ verwendet.")
    page.locator("#draft-undo").click()
    that_was_all.click()
    expect(status).to_contain_text(re.compile("Der Ersatz ist entfernt.*Ohne die Erweiterung"))
    page.locator("#draft-undo").click()
    expect(page.locator("#pile-count")).to_contain_text(": 21")
    page.locator("#draft-redo").click()
    expect(that_was_all).to_be_hidden()
    button(page, "Speichern").click()
    expect(page.locator("#draft-status")).to_have_text("Gespeichert")
    pack = re.search(r"pack=(\w+)", page.url)[1]
    whole = page.request.get(f"{site}/workshop/packs/{pack}/versions/1/whole").json()
    assert [key for key, card in whole["types"].items() if not card.get("expansion")] == ["march"]
    assert list(whole["presets"]) == ["expansion"]


def test_two_devices_that_go_through_one_pile_keep_all_their_cards(open_page, site):
    def enter(page, *names):
        for name in names:
            page.locator("#entry").fill(f"{name}: combat; remove enemy")
            page.keyboard.press("Enter")
            expect(page.locator("#pile-real")).to_contain_text(name)

    def save(page):
        button(page, "Save").click()
        expect(page.locator("#draft-status")).to_have_text("Saved")

    laptop = open_page(f"{site}/workshop/topoum/edit?entering")
    save(laptop)
    phone = open_page(laptop.url, storage_state={"cookies": laptop.context.cookies()}, expected=["409"])
    expect(phone.locator("#pile-count")).to_contain_text("0 of about 22")
    enter(laptop, "Pike", "Sling")
    save(laptop)
    enter(phone, "Sling", "Club")
    button(phone, "Save").click()
    button(phone, "Combine both").click()
    expect(phone.locator("#draft-status")).to_have_text("Saved")
    expect(phone.locator("#pile-real a")).to_have_text(["Pike", "Sling", "Club"])
    expect(phone.locator("#pile-count")).to_have_text("3 of about 22 entered. Stand-ins left: 19")
