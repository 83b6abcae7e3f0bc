"""A score pad on a phone, from the first count to the history."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, assert_accessible, assert_fits
from tests.server.support.packs import UploadedPack

pytestmark = pytest.mark.browser


def answer(page, question, slot):
    return page.locator(f"#question-{question} [data-slot='{slot}']")


def expect_totals(page, *totals):
    expect(page.locator("#pad-totals b")).to_have_text([str(total) for total in totals])


def test_a_game_is_scored_without_the_server_and_saved_when_it_is_back(open_page, site):
    page = open_page(f"{site}/pad/havalandi", viewport=PHONE, has_touch=True, expected=["ERR_"])
    page.get_by_role("textbox", name="Player 1").fill("<i>Ann</i>")
    expect(answer(page, "edge", 0)).to_be_hidden()
    page.get_by_label("On the edge", exact=True).tap()
    page.get_by_label("Full sky").tap()
    answer(page, "track", 1).locator("input").fill("9")
    answer(page, "edge", 0).get_by_text("+").tap()
    expect_totals(page, 1, 9)
    expect(answer(page, "edge", 0)).to_contain_text("Really 1?")
    assert_fits(page)
    assert_accessible(page)

    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    assert page.evaluate("import('/static/offline.js').then((offline) => offline.keepForOffline())")
    page.context.set_offline(True)
    answer(page, "majority", 0).locator("input").fill("3")
    expect(page.locator("#pad-status")).to_contain_text("the sum follows")
    page.reload()
    expect(answer(page, "majority", 0).locator("input")).to_have_value("3")
    answer(page, "specials", 0).get_by_text("+").tap()
    page.get_by_role("button", name="Save to the history").tap()
    expect(page.locator("#pad-saving")).to_contain_text("will be saved")
    page.context.set_offline(False)
    expect(page.locator("#pad-saving")).to_contain_text("Saved as played on cardboard")
    expect_totals(page, 1 + 8, 9)
    expect(page.locator("#pad-winners")).to_have_text("Winner: <i>Ann</i> (by the tie-break)")

    page.get_by_role("link", name="Past games").tap()
    game = page.locator(".standings-past", has_text="Played on cardboard")
    expect(game.locator("li")).to_have_text(["9 <i>Ann</i>", "9 Player 2"])
    assert_fits(page)
    assert_accessible(page)
    page.on("dialog", lambda dialog: dialog.accept())
    game.get_by_role("button", name="Remove").tap()
    expect(game).to_have_count(0)


def test_the_next_game_does_not_take_the_place_of_the_saved_one(open_page, site):
    page = open_page(f"{site}/pad/topoum", viewport=PHONE, expected=["401", "422"])
    expect_totals(page, 0, 0)
    expect(page.locator("#pad-winners")).to_be_empty()
    page.get_by_role("textbox", name="Player 1").fill("Twice")
    for points, button in ((31, "Save to the history"), (4, "Save as a new game"), (42, "Correct the saved")):
        answer(page, "track", 0).locator("input").fill(str(points))
        page.get_by_role("button", name=button).click()
        expect(page.locator("#pad-saving")).to_contain_text("Saved as played on cardboard")
    # A refused correction leaves the choice open.
    answer(page, "track", 0).locator("input").fill("4200")
    with page.expect_response("**/results/*"):
        page.get_by_role("button", name="Correct the saved").click()
    expect(page.locator("#pad-saving")).to_contain_text("Is this a new game, or a correction?")
    # As after a change of the club's password.
    page.route("**/results/*", lambda route: route.fulfill(status=401, json={"detail": "Log in."}))
    answer(page, "track", 0).locator("input").fill("43")
    page.get_by_role("button", name="Correct the saved").click()
    expect(page.locator("#pad-saving")).to_contain_text("will be saved")
    page.unroute("**/results/*")
    page.reload()
    expect(page.locator("#pad-saving")).to_contain_text("Saved as played on cardboard")
    page.get_by_role("link", name="Past games").click()
    results = page.locator(".standings-past li", has_text="Twice")
    expect(results).to_have_count(2)
    assert {" ".join(text.split()) for text in results.all_text_contents()} == {"31 Twice", "43 Twice"}
    page.go_back()
    page.get_by_role("button", name="Score a new game").click()
    expect_totals(page, 0, 0)


def test_a_solo_game_with_an_owners_card(open_page, site):
    text = 'game = "pirates"\nformat = 1\nname = "Box"\nextends = "builtin"\n'
    with httpx.Client(base_url=site, timeout=60, trust_env=False) as client:
        pack = UploadedPack(client, text + '[residences.sailors-rest]\nsource = "owner"\n')
        page = open_page(f"{site}/pad/pirates?pack={pack.created['id']}", viewport=PHONE, color_scheme="dark")
        page.get_by_label("1 + Jordan").check()
        answer(page, "jordan-residences", "opponent-0").locator("input").fill("2")
        answer(page, "residence-cards", 0).locator("select").select_option("sailors-rest")
        answer(page, "crew", 0).locator("input").fill("3")
        expect(answer(page, "ship", 0)).to_be_hidden()
        for points in ("4", "7"):
            answer(page, "quests", 0).locator("input").fill(points)
            page.keyboard.press("Enter")
        expect_totals(page, 3 * 5 + 4 + 7, 2 * 15)
        page.get_by_role("button", name="Remove: 4").click()
        page.reload()
        expect_totals(page, 3 * 5 + 7, 2 * 15)
        assert_fits(page)
        assert_accessible(page)
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Clear the pad").click()
        expect_totals(page, 0, 0)
        token = {"Authorization": f"Bearer {pack.created['token']}"}
        client.delete(f"/api/packs/{pack.created['id']}", headers=token).raise_for_status()
