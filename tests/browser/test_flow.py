"""The pause after a turn, the last move, and secrets at a shared screen."""

import httpx
import pytest
from playwright.sync_api import expect

import spieltisch
from tests.browser.playing import READY, new_table, version, wait_past
from tests.support.play import random_moves

pytestmark = pytest.mark.browser

CONTINUE = "[data-action=continue]"


def api(site, path, token=None, **body):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    method = "POST" if body else "GET"
    answer = httpx.request(
        method, f"{site}/api{path}", json=body or None, headers=headers, timeout=30, trust_env=False
    )
    return answer.raise_for_status().json()


def test_a_persons_pause_follows_them_to_the_next_table_and_leaves_the_others_alone(open_page, site):
    def table():
        made = api(site, "/tables", game="havalandi", seats=[{"name": "Ann"}, {"name": "Ben"}], hold=True)
        return made, lambda: [
            api(site, f"/tables/{made['id']}", seat["token"])["hold"] for seat in made["seats"]
        ]

    made, holds = table()
    page = open_page(made["seats"][1]["url"])
    before = version(page)
    page.get_by_label("Menu").click()
    page.get_by_label("Pause after my turn").uncheck()
    wait_past(page, before)
    assert holds() == [True, False]

    made, holds = table()
    page.goto(made["seats"][1]["url"])
    wait_past(page, before)
    assert holds() == [True, False]


def test_end_turn_needs_no_continue(open_page, site):
    page = open_page(new_table(site, "havalandi", "Ann", "Ben", hold=True), reduced_motion="reduce")
    page.locator(f"{READY} #purse [data-pick*=neighbour]").click()
    page.locator(f"{READY} [id^=hv-hex-][data-moves]:not([data-moves*=stay])").first.dispatch_event("click")
    end_turn = page.locator(READY).get_by_role("button", name="End turn")
    end_turn.wait_for()
    with page.expect_response("**/moves") as answer:
        end_turn.click()
    seen = page.request.get(answer.value.url.removesuffix("/moves")).json()
    assert (seen["version"], seen["held"], seen["actor"]) == (answer.value.json()["version"], False, 1)


def test_the_last_move_is_undone_before_the_final_score_shows(open_page, site):
    game = spieltisch.load("havalandi", players=2)
    moves = next(moves for seed in range(20) if (moves := random_moves(game, seed))[-1].startswith("place"))
    upload = api(site, "/records", **spieltisch.Record.of(game, moves).as_json())
    state = spieltisch.Record.of(game, moves[:-1]).replay()
    wanted = {"at": len(moves) - 1, "seat": state.actor, "hold": True, "hold_last_move": True}
    page = open_page(api(site, f"/records/{upload['id']}/play-on", **wanted)["seats"][state.actor]["url"])
    last = page.locator(f"{READY} [data-moves='[\"{moves[-1]}\"]']")

    # In one go, as the hold does not wait for a slow machine.
    last.dispatch_event("click")
    page.locator(f"{READY} #prompt-buttons:has({CONTINUE}) #undo").dispatch_event("click")
    expect(last).to_have_count(1)
    expect(page.locator("#ending")).to_be_hidden()
    last.dispatch_event("click")
    expect(page.locator("#ending")).to_be_visible()


def test_secrets_are_covered_and_shown_and_undo_is_ones_own(open_page, site):
    page = open_page(new_table(site, "topoum", "Ann", "Ben"), reduced_motion="reduce")

    def press(name):
        page.locator(READY).get_by_role("button", name=name).click()

    def lay_a_base():
        before = version(page)
        page.locator(f"{READY} #stage [data-moves]").first.dispatch_event("click")
        wait_past(page, before)

    press("I am Ann")
    lay_a_base()
    expect(page.locator("#undo")).to_have_text("Undo for Ann")
    press("I am Ben")
    expect(page.get_by_role("button", name="Cover my secrets")).to_be_visible()
    expect(page.locator("#undo")).to_have_count(0)
    lay_a_base()
    lay_a_base()
    press("I am Ann")
    lay_a_base()

    hand = page.locator("[id^=tp-hand-]")
    expect(hand.first).to_be_attached()
    press("Cover my secrets")
    expect(hand).to_have_count(0)
    expect(page.locator("#stage [data-moves]").first).to_be_attached()
    press("Show Ann’s secrets")
    expect(hand.first).to_be_attached()
