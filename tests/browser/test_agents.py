"""Playing against a user's own agent."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, assert_accessible, assert_fits
from tests.support.server_process import running_command

pytestmark = pytest.mark.browser


def test_an_agent_is_offered_with_older_rules_and_its_failure_is_shown(open_page, tmp_path):
    bots = (
        "--bot",
        "Ada=tests.server.support.agents:broken",
        "--bot",
        "Mole=tests.server.support.agents:only_topoum",
    )
    with running_command("serve", "--no-browser", "--port", "0", "--data", str(tmp_path), *bots) as server:
        page = open_page(f"{server.url}/games/havalandi/new", viewport=PHONE)
        expect(page.get_by_label("Seat 1", exact=True).locator("[data-bot]").last).to_have_text("Ada")
        page.get_by_label("Seat 1", exact=True).select_option("Ada")
        page.get_by_label("Seat 2", exact=True).select_option("here")
        page.get_by_role("group", name="Revision of the rules").get_by_role("radio", name="1").check()
        page.get_by_role("button", name="Start the game").click()
        expect(page.locator("#agent-news")).to_contain_text("Ada failed to choose")
        expect(page.locator("#prompt-bar.my-turn")).to_be_visible()
        assert_fits(page)
        assert_accessible(page)
        record = page.request.get(page.url.replace("/tables/", "/api/tables/") + "/record").json()
        assert record["rules"] == 1
        page.close()
