"""A position's drawing inside a notebook's page."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_fits
from tests.support.play import random_position

pytestmark = pytest.mark.browser

NOTEBOOK = "<style>svg, h1 { display: none }</style><p id='stage' class='seat-mark'>A cell</p>"
# As Jupyter puts an output into its page.
DISPLAY = "html => document.body.appendChild(document.createElement('div')).innerHTML = html"


def test_drawings_fit_their_cell_and_keep_apart_from_the_notebook(open_page):
    page = open_page("about:blank", viewport={"width": 716, "height": 1100}, color_scheme="dark")
    page.set_content(NOTEBOOK)
    for side in "AB":
        page.evaluate(
            DISPLAY, random_position("havalandi", 30, side=side).show(names=[side, "Bo"])._repr_html_()
        )
    for at, side in enumerate("AB"):
        frame = page.locator("iframe").nth(at)
        expect(frame.content_frame.locator(".hv-board")).to_be_visible()
        expect(frame.content_frame.get_by_role("heading", name="Havalandi")).to_be_visible()
        expect(frame.content_frame.locator(".hv-players").get_by_text(side, exact=True)).to_be_visible()
        assert frame.bounding_box()["width"] == pytest.approx(700, abs=1)
    expect(page.locator("#stage")).to_have_css("display", "block")
    assert_fits(page)
