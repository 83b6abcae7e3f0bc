"""Launch the system's Chromium, and check its pages for errors, accessibility and overflow."""

import contextlib
import os
import shutil

from axe_playwright_python.sync_playwright import Axe

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}
PHONE_SIDEWAYS = {"width": 844, "height": 390}
LAPTOP = {"width": 1366, "height": 768}
TIMEOUT_MS = 30_000

# The headless shell comes first: the whole browser spends seconds on the toolbars of each new window.
EXECUTABLES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
FINISH_ANIMATIONS = """() => {
    for (const animation of document.getAnimations())
        if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
}"""


def launch(playwright):
    path = os.environ.get("SPIELTISCH_CHROMIUM") or next(filter(None, map(shutil.which, EXECUTABLES)), None)
    if path is None:
        raise RuntimeError("Chromium is not on PATH. Install it, or name it in SPIELTISCH_CHROMIUM.")
    return playwright.chromium.launch(executable_path=path, args=FLAGS)


class Console:
    """Collects the errors of a context's pages: scripts, refused content and failed requests."""

    def __init__(self, context):
        self._errors = []
        self._expected = []
        context.on("console", self._on_message)
        context.on("weberror", lambda failure: self._errors.append(str(failure.error)))

    def _on_message(self, message):
        address = message.location["url"]
        # A click on Continue may cross with the end of the hold.
        if message.type == "error" and not ("409" in message.text and address.endswith("/continue")):
            self._errors.append(f"{message.text} ({address})")

    def expect(self, *parts):
        self._expected += parts

    @property
    def errors(self):
        return [error for error in self._errors if not any(part in error for part in self._expected)]


@contextlib.contextmanager
def without_pixels(page):
    """Make the page transparent for a long run of clicks, which spares Chromium a fifth of its work.

    Styles, layout, animations and what a click hits stay as they are.
    """
    page.evaluate("() => { document.documentElement.style.opacity = 0; }")
    try:
        yield
    finally:
        page.evaluate("() => document.documentElement.style.removeProperty('opacity')")


def assert_accessible(page):
    # Text that is fading in would be judged by its contrast halfway.
    page.evaluate(FINISH_ANIMATIONS)
    # Preloading would copy style sheets into the page, which the content security policy refuses.
    violations = (
        Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    )
    serious = [
        (violation["id"], [(node["target"], node["failureSummary"]) for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
    assert not serious, serious


def assert_fits(page, *, height=False):
    """Check that the page does not scroll sideways, and with `height` that it does not scroll down."""
    root = page.locator("html")
    assert root.evaluate("root => root.scrollWidth - root.clientWidth") == 0, "The page scrolls sideways."
    if height:
        assert root.evaluate("root => root.scrollHeight - root.clientHeight") == 0, "The page scrolls."
