"""The standings, from a finished game to its head-to-head."""

import httpx
import pytest
from playwright.sync_api import expect

from spieltisch.server.people.cookie import NAME
from tests.browser.chromium import LAPTOP, PHONE, assert_accessible, assert_fits
from tests.server.support.client import TableClient
from tests.server.support.people import Device

pytestmark = pytest.mark.browser


def test_you_find_yourself_choose_days_and_see_your_opponents(open_page, site):
    name = "<i>Ann</i> " + "W" * 40
    with httpx.Client(base_url=site, timeout=30, trust_env=False) as client:
        ann, ben = Device(client, name), Device(client, "Ben")
        table = TableClient(client, "topoum", hold=False)
        for seat, device in enumerate((ann, ben)):
            device.sit(table, seat)
        for seat, device in ((1, ben), (0, ann)):
            device.do("POST", f"{table.path}/seats/{seat}/leave", bot="random", resign=True)
        table.until(lambda seen: seen["over"])
    page = open_page("about:blank", viewport=PHONE)
    page.context.add_cookies([{"name": NAME, "value": ann.key, "url": site}])
    page.goto(f"{site}/standings/topoum")
    page.get_by_role("link", name="You are number").click()
    # Both have resigned, so two newcomers tie and neither wins.
    expect(page.locator("#you > *")).to_contain_text([name, "1200", "1", "0"])
    expect(page.locator("#you")).to_be_in_viewport()
    expect(page.locator("tbody th")).to_contain_text(["Bot (medium)", name, "Bot (easy)"])
    assert_fits(page)
    assert_accessible(page)

    page.get_by_label("First day").fill("2020-01-01")
    page.get_by_label("First day").press("Enter")
    page.wait_for_url("**/topoum?from=2020-01-01&to=")
    page.set_viewport_size(LAPTOP)
    page.emulate_media(color_scheme="dark")
    page.get_by_role("link", name=name).click()
    expect(page.locator("tbody tr > *")).to_have_text(["Ben", "0", "1", "0"])
    page.get_by_role("link", name="Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("[name=from]")).to_have_value("2020-01-01")
    assert_accessible(page)
