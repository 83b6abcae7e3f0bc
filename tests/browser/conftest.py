"""The browser, the server and the pages that the browser tests use."""

from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import DESKTOP, TIMEOUT_MS, Console, launch
from tests.support.server_process import running_server

expect.set_options(timeout=TIMEOUT_MS)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Play whole games first. Near the end of a parallel run, one would keep the other workers waiting."""
    places = [at for at, item in enumerate(items) if item.path.is_relative_to(Path(__file__).parent)]
    ordered = sorted((items[at] for at in places), key=lambda item: "_a_whole_" not in item.name)
    for at, item in zip(places, ordered, strict=True):
        items[at] = item


# Playwright keeps an event loop running in this thread, which must be gone before other tests start theirs.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of a server that the browser tests share."""
    with running_server(tmp_path_factory.mktemp("data"), games=["tests.support.minimal_scene"]) as server:
        yield server.url


@pytest.fixture
def open_page(browser):
    """Opens a page in a browser of its own. A console error fails the test, unless it is `expected`."""
    opened = []

    def open_page(url, *, expected=(), **options):
        context = browser.new_context(**{"viewport": DESKTOP, "locale": "en-GB", **options})
        context.set_default_timeout(TIMEOUT_MS)
        console = Console(context)
        console.expect(*expected)
        opened.append((context, console))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    errors = [error for _, console in opened for error in console.errors]
    for context, _ in opened:
        context.close()
    assert not errors, errors
