"""The dialog with the final score."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import spieltisch
from spieltisch.core.i18n import translator
from spieltisch.server.tables.options import TableOptions
from spieltisch.server.tables.pages import PACKAGE
from spieltisch.server.tables.rendering.ending import ending
from spieltisch.server.tables.seats import Seat
from tests.browser.chromium import LAPTOP, PHONE, PHONE_SIDEWAYS, assert_accessible
from tests.browser.playing import new_table, version
from tests.support.play import play, random_moves

pytestmark = pytest.mark.browser

NAMES = ["Maximilian", "Wilhelmine", "Konstantin", "Anna-Magdalena"]
SMALL_PHONE = {"width": 360, "height": 640}
SHOW = """async html => (await import(new URL("ending.js", [...document.scripts].at(-1).src)))
    .settleEnding(html, {witnessed: false})"""
# Each place where the name stands: on how many lines, and whether all of it fits into the box around it.
SETTINGS_OF_NAME = """(dialog, name) => [...dialog.querySelectorAll("bdi")]
    .filter(each => each.textContent === name)
    .map(each => {
        const range = document.createRange();
        range.selectNodeContents(each);
        const room = (each.closest("th") ?? each).getBoundingClientRect();
        return [range.getClientRects().length, range.getBoundingClientRect().right <= room.right + 0.5];
    })"""


def german_ending(name, options):
    """The dialog after a random game of four, in a match that goes on, and the game's scores."""
    game = spieltisch.load(name, players=4, **options)
    state = game.start()
    events = play(state, *random_moves(game, 1))
    table = SimpleNamespace(
        id="over", rematch="next", game=game, state=state, events=events, winners=state.winners
    )
    table.seats, table.options = [Seat(name) for name in NAMES], TableOptions(earlier_scores=((99,) * 4,))
    german = translator(PACKAGE, "de", "spieltisch.server.pages")
    return ending(table, game.box.scene(), (0,), NAMES, german), state.scores


@pytest.mark.parametrize(
    ("name", "options"),
    [("pirates", {}), ("topoum", {"expansion": True, "farmer": True, "truce": True})],
    ids=["pirates", "topoum"],
)
def test_winner_totals_and_buttons_are_in_sight_at_once(open_page, site, name, options):
    html, scores = german_ending(name, options)
    page = open_page(new_table(site, "murmur", "Ann", "Ben"), locale="de", reduced_motion="reduce")
    version(page)
    page.evaluate(SHOW, html)
    dialog = page.get_by_role("dialog")
    totals = dialog.locator(".ending-totals b")
    expect(totals).to_have_text([str(score) for score in scores])

    for viewport in PHONE, SMALL_PHONE, PHONE_SIDEWAYS, LAPTOP:
        page.set_viewport_size(viewport)
        buttons = dialog.locator(".ui-button").all()
        assert len(buttons) == 4
        first_source = dialog.locator("tbody tr").first
        for part in dialog.locator(".ending-verdict"), *totals.all(), *buttons, first_source:
            expect(part).to_be_in_viewport(ratio=0.99)
        assert dialog.evaluate(SETTINGS_OF_NAME, "Maximilian") == [[1, True]] * 2, viewport
        dialog.locator("tfoot").scroll_into_view_if_needed()
        expect(buttons[-1]).to_be_in_viewport(ratio=0.99)
        dialog.locator(".ending-breakdown").evaluate("breakdown => breakdown.scrollTo(0, 0)")
    assert_accessible(page)
