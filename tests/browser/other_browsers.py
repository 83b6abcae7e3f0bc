"""WebKit (Safari's engine) and Firefox from the system's packages, behind one small interface.

Playwright drives only its own builds of them. So Selenium drives WebKit, and Firefox, for which Debian has
no driver, gets WebDriver BiDi's commands directly.
"""

import contextlib
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from websockets.sync.client import connect

from tests.browser.chromium import TIMEOUT_MS

# Firefox would otherwise call its maker's servers.
FIREFOX_PREFERENCES = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
}


class Window(NamedTuple):
    open: Callable[[str], Any]
    resize: Callable[[dict], Any]
    evaluate: Callable[..., Any]
    """Calls a JavaScript function with at most one argument."""
    click: Callable[[float, float], Any]


def _program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise RuntimeError(f"{names[0]} is not on PATH. `./check` installs it on Debian.")


@contextlib.contextmanager
def _running(*command):
    """Yields what the program prints, on either stream."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield process.stdout
        finally:
            process.terminate()


@contextlib.contextmanager
def _firefox_socket():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = [
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in FIREFOX_PREFERENCES.items()
        ]
        Path(profile, "user.js").write_text("".join(lines))
        flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        with _running(_program("firefox-esr", "firefox"), *flags) as printed:
            address = next(line.split()[-1] for line in printed if "BiDi listening on" in line)
            with connect(f"{address}/session", proxy=None) as socket:
                yield socket


@contextlib.contextmanager
def firefox():
    with _firefox_socket() as socket:

        def call(method, **params):
            socket.send(json.dumps({"id": 1, "method": method, "params": params}))
            answer = json.loads(socket.recv(TIMEOUT_MS / 1000))
            assert answer["type"] == "success", answer
            return answer["result"]

        call("session.new", capabilities={})
        tab = call("browsingContext.create", type="tab")["context"]

        def evaluate(function, argument=None):
            expression = f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)"
            answer = call(
                "script.evaluate", expression=expression, target={"context": tab}, awaitPromise=False
            )
            assert answer["type"] == "success", answer["exceptionDetails"]["text"]
            return json.loads(answer["result"]["value"])

        def click(x, y):
            actions = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
            actions += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            mouse = {"type": "pointer", "id": "mouse", "actions": actions}
            call("input.performActions", context=tab, actions=[mouse])

        yield Window(
            lambda url: call("browsingContext.navigate", context=tab, url=url, wait="complete"),
            lambda size: call("browsingContext.setViewport", context=tab, viewport=size),
            evaluate,
            click,
        )


@contextlib.contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _running(_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24") as printed:
        display = ":" + next(line.strip() for line in printed if line.strip().isdigit())
        environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options=options, service=service) as driver:

            def evaluate(function, argument=None):
                return driver.execute_script(f"const run = {function}; return run(arguments[0]);", argument)

            def resize(size):
                extra = evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
                driver.set_window_size(size["width"] + extra[0], size["height"] + extra[1])

            def click(x, y):
                actions = ActionBuilder(driver, duration=0)
                actions.pointer_action.move_to_location(x, y).click()
                actions.perform()

            yield Window(driver.get, resize, evaluate, click)
