"""What happened: the log on the board, looking back, moments and the news of an undo."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible
from tests.browser.playing import MOVES, version
from tests.support.patches import PatchReader, whole_frame

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
BALLOONS = "#stage :is([id^=hv-lying-], [id^=hv-risen-])"
RINGS = ".pointer.told:visible"
# Moments then stay until they are dismissed, however slow the machine is.
KEEP_MOMENTS = """() => {
    const usual = window.setTimeout;
    window.setTimeout = (deed, ms) => (deed.name === "dismissMoment" ? 0 : usual(deed, ms));
}"""
COVERS_A_CHOICE = """() => [...document.querySelectorAll("#stage [data-moves]")].some((choice) => {
    const {left, top, width, height} = choice.getBoundingClientRect();
    return document.elementFromPoint(left + width / 2, top + height / 2)?.closest(".moment");
})"""


class Havalandi:
    """A table for Ann and Ben, whose moves the test makes through the API."""

    def __init__(self, http):
        body = {"game": "havalandi", "hold": False, "seats": [{"name": "Ann"}, {"name": "Ben"}]}
        self.http, self.made = http, http.post("/api/tables", json=body).raise_for_status().json()
        self.path = f"/api/tables/{self.made['id']}"

    def link(self, seat):
        return f"{self.http.base_url}/tables/{self.made['id']}#{self.made['seats'][seat]['token']}"

    def seen(self):
        """The table as the actor sees it."""
        return self.http.get(self.path, headers=self._actor()).json()

    def post(self, call, **body):
        body["version"] = self.seen()["version"]
        self.http.post(f"{self.path}/{call}", json=body, headers=self._actor()).raise_for_status()

    def place(self):
        self.post("moves", move=next(move for move in self.seen()["moves"] if move.startswith("place")))

    def play_turn(self):
        self.place()
        self.post("moves", move="stay")

    def _actor(self):
        return {
            "Authorization": f"Bearer {self.made['seats'][self.http.get(self.path).json()['actor']]['token']}"
        }


@pytest.fixture
def table(site):
    with httpx.Client(base_url=site, timeout=30, trust_env=False) as http:
        yield Havalandi(http)


def test_on_a_phone_the_others_moves_can_be_stepped_through(open_page, table):
    table.play_turn()
    table.play_turn()
    page = open_page(table.link(0), **PHONE)
    before = version(page)
    balloons, choices = page.locator(BALLOONS).count(), page.locator(MOVES).count()

    page.get_by_role("button", name="Last moves").tap()
    expect(page.locator("#step")).to_contain_text("Ben rolls")
    expect(page.locator(BALLOONS)).to_have_count(balloons - 1)
    expect(page.locator(MOVES)).to_have_count(0)
    page.get_by_role("button", name="Next step").tap()
    expect(page.locator("#step")).to_contain_text("Ben places a balloon")
    expect(page.locator(BALLOONS)).to_have_count(balloons)
    assert_accessible(page)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#step")).to_contain_text("Ben rolls")
    page.keyboard.press("Escape")
    expect(page.locator(MOVES)).to_have_count(choices)

    page.locator("#open-log").tap()
    page.locator("#log summary", has_text="Ann places").tap()
    page.locator(".log-line", has_text="Ann places").tap()
    expect(page.locator("#log")).to_be_hidden()
    expect(page.locator(BALLOONS)).to_have_count(balloons - 1)
    expect(page.locator(RINGS).first).to_be_visible()
    page.get_by_role("button", name="Back to the game").tap()
    expect(page.locator(MOVES)).to_have_count(choices)
    expect(page.locator(RINGS)).to_have_count(0)
    assert table.seen()["version"] == before


def test_a_line_shows_its_place_and_ones_turn_ends_the_look_back(open_page, table):
    table.play_turn()
    page = open_page(table.link(0), reduced_motion="reduce")
    line = page.locator(".log-line", has_text="Ann places")
    line.hover()
    expect(page.locator(RINGS)).to_have_count(1)
    ring, site = (
        page.locator(RINGS).bounding_box(),
        page.locator(f"#{line.get_attribute('data-at')}").bounding_box(),
    )
    for start, size in (("x", "width"), ("y", "height")):
        assert ring[start] + ring[size] / 2 == pytest.approx(site[start] + site[size] / 2, abs=1)

    line.press("Enter")
    expect(page.locator("#step")).to_contain_text("Ann places")
    table.play_turn()
    expect(page.locator("#step")).to_be_hidden()
    expect(page.locator("#announcer p", has_text="Ben places")).to_contain_text("Row ")
    expect(page.locator("#left-off + li")).to_contain_text("Ben places")
    expect(page.locator("#announcer")).not_to_contain_text("Ann places")


def test_an_undo_is_shown_and_read_out_to_the_others_once(open_page, table):
    page = open_page(table.link(1), **PHONE)
    version(page)
    page.evaluate(KEEP_MOMENTS)
    table.place()
    table.post("undo")
    expect(page.locator(".moment")).to_have_text("Ann takes a move back.")
    expect(page.locator("#announcer")).to_contain_text("Ann takes a move back.")
    page.reload()
    version(page)
    assert page.locator(".moment").count() == 0


def test_a_replays_line_shows_its_place_on_a_phone(open_page, table):
    table.play_turn()
    table.play_turn()
    record = table.http.get(f"{table.path}/record").json()
    upload = table.http.post("/api/records", json=record).raise_for_status().json()
    page = open_page(f"{table.http.base_url}/records/{upload['id']}", **PHONE)
    page.locator("[data-go=last]").tap()
    page.locator("#open-log").tap()
    page.locator(".log-line", has_text="Ben places").tap()
    expect(page.locator("#log")).to_be_hidden()
    expect(page.locator("#step")).to_contain_text("Ben places")
    expect(page.locator(RINGS)).to_have_count(1)
    page.locator("#step-close").tap()
    expect(page.locator(RINGS)).to_have_count(0)


def with_placements_as_moments(drawing):
    """No dice are sure to allow a launch, so every placement stands in for one."""
    lines = re.findall(r'<p id="log-(\d+)"[^>]*><span>(\w+ places)', drawing["html"])
    return drawing | {
        "moments": [(key, f'<div class="moment">{text} a balloon.</div>') for key, text in lines]
    }


def give_placements_moments(socket):
    reader = PatchReader()

    def relay(frame):
        if isinstance(frame, bytes):
            drawing = with_placements_as_moments(reader.read(frame))
            frame = whole_frame(reader.message, drawing)
        socket.send(frame)

    socket.connect_to_server().on_message(relay)


def test_moments_queue_up_cover_no_choice_and_take_the_tap(open_page, table):
    page = open_page(table.link(0), **PHONE, reduced_motion="reduce")
    version(page)
    page.route_web_socket("**/live", give_placements_moments)
    page.route(
        "**/drawing?*", lambda route: route.fulfill(json=with_placements_as_moments(route.fetch().json()))
    )
    page.reload()
    version(page)
    page.evaluate(KEEP_MOMENTS)
    table.play_turn()
    table.play_turn()
    page.locator(f"#table[data-version='{table.seen()['version']}']").wait_for(state="attached")
    for name in ("Ann", "Ben"):
        expect(page.locator(".moment")).to_contain_text(f"{name} places")
        assert not page.evaluate(COVERS_A_CHOICE)
        page.locator(".moment").tap()
    expect(page.locator(".moment")).to_have_count(0)
    expect(page.locator(".selected")).to_have_count(0)
