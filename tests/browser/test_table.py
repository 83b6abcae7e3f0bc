"""What the table page does for any scene, shown on a tiny game with secrets."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible
from tests.browser.playing import MOVES, new_table, version, wait_past

pytestmark = pytest.mark.browser

# Pauses each piece's animation at its start, so that a slow machine cannot miss it.
FREEZE_ANIMATIONS = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        const animation = animate.apply(this, how);
        animation.pause();
        return animation;
    };
}"""


def test_the_curtain_keeps_each_players_secrets_out_of_the_page(open_page, site):
    page = open_page(new_table(site, "murmur", "Ann", "Ben"))
    confirm = page.get_by_role("button", name="I am Ann")
    confirm.wait_for()
    assert "Secret card" not in page.content()
    assert_accessible(page)

    confirm.press("Enter")
    expect(page.locator("#log")).to_contain_text("Ann draws Secret card")
    expect(page.locator(f"{MOVES}:focus")).to_have_count(1)
    expect(page.get_by_role("tooltip")).to_contain_text("Secret card")
    version(page)
    page.keyboard.press("Space")

    confirm = page.get_by_role("button", name="I am Ben")
    expect(confirm).to_be_focused()
    assert "Secret card" not in page.content()
    expect(page.locator("#announcer")).to_contain_text("Ann plays")
    version(page)
    confirm.click()
    expect(page.locator("#log")).to_contain_text("Ben draws Secret card")
    assert "Ann draws Secret card" not in page.content()


def test_pieces_stay_the_same_elements_and_set_off_from_where_they_were(open_page, site):
    page = open_page(new_table(site, "murmur", "Ann", {"name": "Ben"}))
    before = version(page)
    page.evaluate(FREEZE_ANIMATIONS)
    card, marker = page.locator(MOVES).last.element_handle(), page.locator("#marker").element_handle()
    places = [piece.bounding_box() for piece in (card, marker)]

    card.click()
    wait_past(page, before)
    assert card.evaluate("card => card.parentElement.id") == "played"
    for piece, place in zip((card, marker), places, strict=True):
        assert piece.bounding_box() == pytest.approx(place, abs=1)
        piece.evaluate("piece => piece.getAnimations()[0].finish()")
        assert piece.bounding_box() != pytest.approx(place, abs=10)


def test_a_stale_move_just_refreshes(open_page, site):
    link = new_table(site, "murmur", "Ann", {"name": "Ben"})
    page = open_page(site, expected=["409"])
    page.route_web_socket("**/live", lambda socket: None)
    page.goto(link)
    before = version(page)
    other_tab = open_page(link)
    other_tab.locator(MOVES).first.click()
    wait_past(other_tab, before)

    page.locator(MOVES).last.click()
    wait_past(page, before)
    expect(page.locator("#played .murmur-card")).to_have_count(1)
    expect(page.locator("#problem")).to_be_empty()


def test_a_mangled_link_watches_but_costs_no_seat(open_page, site):
    link = new_table(site, "murmur", "Ann", {"name": "Ben"})
    page = open_page(link[:-3], expected=["403"])
    expect(page.get_by_text("Watching", exact=True)).to_be_visible()
    expect(page.locator("#unseated")).to_contain_text("Your link holds no seat")
    page.goto(link)
    expect(page.locator(MOVES)).to_have_count(2)
    page.goto(site)
    with page.expect_response("**/claim") as claim:
        page.goto(link[:-3])
    assert claim.value.status == 403
    expect(page.locator(MOVES)).to_have_count(2)
