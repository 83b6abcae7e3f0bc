"""Some turns of each game in WebKit and Firefox, on a narrow and a wide screen."""

import random
import time

import pytest

from tests.browser import other_browsers
from tests.browser.chromium import FINISH_ANIMATIONS, LAPTOP, PHONE, TIMEOUT_MS
from tests.browser.measuring import MEASURE
from tests.browser.playing import NEXT_CLICK, READY, new_table

pytestmark = [pytest.mark.browser, pytest.mark.other_browsers]

CHANGES = 6
MOST_CLICKS = 60
WATCH_ERRORS = """() => {
    window.errors = [];
    addEventListener("error", event => errors.push(event.message));
    addEventListener("unhandledrejection", event => errors.push(String(event.reason)));
}"""
VERSION = f"() => document.querySelector('{READY}')?.dataset.version"


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def window(request):
    with getattr(other_browsers, request.param)() as window:
        yield window


def until(window, function, argument=None):
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while not (result := window.evaluate(function, argument)):
        assert time.monotonic() < deadline, function
        time.sleep(0.05)
    return result


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_some_turns_can_be_played_and_the_table_fits(window, site, game):
    window.open(new_table(site, game, "Ann", "Ben"))
    window.evaluate(WATCH_ERRORS)
    rng = random.Random(1)
    for size in PHONE, LAPTOP:
        window.resize(size)
        until(window, "wide => innerWidth > innerHeight === wide", size is LAPTOP)
        goal = int(until(window, VERSION)) + CHANGES
        for _ in range(MOST_CLICKS):
            click = until(window, NEXT_CLICK, rng.random())
            window.click(click["x"], click["y"])
            if int(until(window, VERSION)) >= goal:
                break
        assert int(until(window, VERSION)) >= goal
        window.evaluate(FINISH_ANIMATIONS)
        seen = window.evaluate(MEASURE)
        assert not seen["scrolls"]
        assert not seen["always_hidden"]
    assert window.evaluate("() => errors") == []
