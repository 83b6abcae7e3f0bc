"""The set-up page: it prevents what a game would refuse, and forgets nothing."""

import re

import pytest
from playwright.sync_api import expect

import spieltisch
from tests.browser.chromium import LAPTOP, PHONE, assert_accessible, assert_fits
from tests.server.support.packs import TROPHY

pytestmark = pytest.mark.browser

PRINTED = {
    "burst",
    "flamethrower",
    "stumble",
    "collapse",
    "watchtower",
    "psychological-warfare",
    "war-reporter",
}
TICKED = "[data-option=deck] input:checked"


@pytest.fixture
def page(open_page, site):
    return open_page(f"{site}/games/topoum/new")


def preset(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, key):
    return page.locator(f"""[data-option=deck] input[value='"{key}"']""")


def start(page):
    """Make the table, and return the deck that was asked for."""
    with page.expect_request("**/api/tables") as request:
        page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("**/tables/*")
    return request.value.post_data_json["options"].get("deck")


def test_a_deck_is_left_to_be_drawn(page):
    expect(preset(page, "Draw at random")).to_have_attribute("aria-pressed", "true")
    preset(page, "First game").click()
    expect(page.locator(TICKED)).to_have_count(7)
    preset(page, "Draw at random").click()
    expect(page.locator(TICKED)).to_have_count(0)
    assert start(page) is None


def test_a_preset_ticks_its_types(page):
    preset(page, "First game").click()
    preset(page, "The expansion").click()
    expect(page.locator(".presets [aria-pressed=true]")).to_have_text("The expansion")
    assert_accessible(page)
    page.set_viewport_size(PHONE)
    assert_fits(page)
    assert set(start(page)) == PRINTED


def test_a_picked_deck_is_refused_in_place_until_it_has_every_category(page):
    picked = {"burst", "sniper", "march", "tunnel", "dig", "claim"}
    for key in (*picked, "mortar"):
        card(page, key).check()
    expect(page.locator(".presets [aria-pressed=true]")).to_have_count(0)
    expect(page.locator("#objection")).to_contain_text("no card of the category “Special”")
    expect(page.get_by_role("button", name="Start the game")).to_be_disabled()
    expect(page.locator("#objection")).to_be_in_viewport()
    expect(page.locator(TICKED)).to_have_count(7)
    card(page, "mortar").uncheck()
    card(page, "medal").check()
    expect(page.locator("#objection")).to_be_empty()
    assert set(start(page)) == {*picked, "medal"}


def test_the_expansions_cards_are_marked_and_wait_while_it_is_off(page):
    expect(page.locator(".choice-badge")).to_have_text(["Expansion"] * len(PRINTED))
    preset(page, "The expansion").click()
    page.get_by_label("Play with the expansion").uncheck()
    expect(page.locator(TICKED)).to_have_count(0)
    expect(page.locator("[data-option=deck] input:disabled")).to_have_count(len(PRINTED))
    expect(preset(page, "The expansion")).to_be_disabled()
    expect(page.locator(".presets")).to_contain_text("Only with the expansion.")
    assert_accessible(page)
    page.get_by_label("Play with the expansion").check()
    assert set(start(page)) == PRINTED


FORM = """() => [...document.querySelectorAll("#setup :is(input, select):not(#pack)")]
    .filter((field) => field.checked || !["radio", "checkbox"].includes(field.type))
    .map((field) => `${field.closest("[data-option]")?.dataset.option ?? field.name} ${field.value}`)"""


def test_the_form_survives_language_rules_pack_back_and_reload(page, site):
    text = TROPHY.replace("Trophies", "Kept form")
    pack = page.request.post(f"{site}/api/packs", data=text, timeout=0).json()["id"]
    page.reload()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_label("Name at seat 1").fill("Ann")
    page.get_by_label("Seat 2", exact=True).select_option("own")
    page.get_by_label("Name at seat 2").fill("Ben")
    page.get_by_label("Seat 3", exact=True).select_option("hard")
    for label in "Drawn by lot", "Hints", "Farmer", "All lines":
        page.get_by_label(label).check()
    preset(page, "The expansion").click()
    filled = page.evaluate(FORM)

    def assert_kept():
        page.wait_for_load_state()
        expect(page.locator("#pack")).to_have_value(pack)
        expect(card(page, "trophy")).to_be_attached()
        assert page.evaluate(FORM) == filled

    page.get_by_label("Pack", exact=True).select_option(pack)
    assert_kept()
    page.get_by_role("link", name="Deutsch").click()
    assert_kept()
    page.get_by_role("link", name="Regeln", exact=True).click()
    page.get_by_role("link", name="Partie einrichten").click()
    assert_kept()
    page.get_by_role("link", name="Eigenes erstellen").click()
    page.go_back()
    assert_kept()
    page.reload()
    assert_kept()


def test_an_option_in_the_address_counts_only_once(open_page, site):
    page = open_page(f"{site}/games/havalandi/new?side=B")
    expect(page.get_by_label("Side B")).to_be_checked()
    page.get_by_label("Side A").check()
    page.reload()
    expect(page.get_by_label("Side A")).to_be_checked()


def started_options(page):
    """Make the table, and return its options as the server has them."""
    start(page)
    return page.request.get(page.url.replace("/tables/", "/api/tables/")).json()["options"]


def expect_even_numbers(page, **options):
    points = spieltisch.load("topoum", handicap="even", **options).options["handicap"]
    expect(page.locator("#handicap-even b:visible")).to_have_text([f"+{each}" for each in points])
    return points


def test_topoum_starts_even_with_the_numbers_for_its_players_and_deck(page):
    expect(page.get_by_label("Even start")).to_be_checked()
    expect_even_numbers(page)
    preset(page, "Duel").click()
    expect_even_numbers(page, deck="duel")
    page.get_by_role("radio", name="3", exact=True).check()
    shown = expect_even_numbers(page, deck="duel", players=3)
    assert started_options(page)["handicap"] == shown


def test_real_dice_take_an_even_start_only_if_it_is_chosen(page):
    real, even = page.get_by_label("Real dice and cards"), page.get_by_label("Even start")
    real.check()
    page.reload()
    expect(page.get_by_label("Off", exact=True)).to_be_checked()
    real.uncheck()
    expect(even).to_be_checked()
    real.check()
    even.check()
    page.reload()
    expect(real).to_be_checked()
    expect(even).to_be_checked()


def test_own_numbers_are_typed_checked_and_kept(open_page, site):
    page = open_page(f"{site}/games/havalandi/new", viewport=PHONE)
    expect(page.get_by_label("Off", exact=True)).to_be_checked()
    page.get_by_label("Off", exact=True).focus()
    for key in "ArrowRight", "ArrowRight", "Tab", "Tab", *"700":
        page.keyboard.press(key)
    expect(page.locator("#objection")).to_have_text(
        "The handicap of seat 2 must be a whole number from 0 to 100."
    )
    page.get_by_label("Extra points for seat 2").fill("7")
    page.reload()
    assert_fits(page)
    assert_accessible(page)
    assert started_options(page)["handicap"] == [0, 7]


def test_an_even_start_is_set_aside_in_a_solo_game(open_page, site):
    page = open_page(f"{site}/games/pirates/new")
    page.get_by_label("Even start").check()
    page.get_by_role("radio", name="1", exact=True).check()
    expect(page.get_by_label("Even start")).to_be_hidden()
    expect(page.get_by_label("Off", exact=True)).to_be_checked()
    page.get_by_role("radio", name="2", exact=True).check()
    expect(page.get_by_label("Even start")).to_be_checked()
    page.get_by_label("Off", exact=True).check()
    assert "handicap" not in started_options(page)


def test_a_line_says_whom_the_chosen_bot_suits(page):
    page.set_viewport_size(LAPTOP)
    expect(page.locator("#start")).to_be_in_viewport(ratio=1)
    note = page.locator("[data-level]:visible")
    expect(note).to_have_text(re.compile(r"Bot \(easy\)\. For your first games.*among the bots: 1000\."))
    page.get_by_label("Seat 2", exact=True).select_option("advanced")
    expect(note).to_have_text(re.compile(r"Bot \(advanced\)\. For practised players.*: \d+\."))
    page.get_by_label("Seat 2", exact=True).select_option("own")
    expect(note).to_have_count(0)
