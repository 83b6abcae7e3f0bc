"""Helpers for tables whose players use different browsers."""

import time

import httpx

from tests.browser.chromium import TIMEOUT_MS
from tests.browser.playing import NEXT_CLICK, READY

NETWORK_ERRORS = ["ERR_CONNECTION", "ERR_INTERNET_DISCONNECTED", "ERR_EMPTY_RESPONSE", "WebSocket"]


class OnlineTable:
    """A table made through the API, with one link for each person."""

    def __init__(self, site, game, *names):
        self.site = site
        made = self.call(
            "POST", "/api/tables", json={"game": game, "seats": [{"name": name} for name in names]}
        )
        self.path = f"/api/tables/{made['id']}"
        self.host_token = made["host_token"]
        self.watch = made["watch_url"]
        self.tokens = [seat["token"] for seat in made["seats"]]
        self.links = [seat["url"] for seat in made["seats"]]

    def call(self, method, path, token=None, **more):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = self.site + path
        # Nothing here is https, and loading the certificates for each call is slow.
        answer = httpx.request(
            method, url, headers=headers, timeout=30, trust_env=False, verify=False, **more
        )
        return answer.raise_for_status().json()

    def seen(self, seat=None):
        return self.call("GET", self.path, None if seat is None else self.tokens[seat])

    def move(self):
        """Make the actor's first legal move through the API."""
        actor = self.seen()["actor"]
        seen = self.seen(actor)
        body = {"version": seen["version"], "move": seen["moves"][0]}
        return self.call("POST", f"{self.path}/moves", self.tokens[actor], json=body)


def wait_at(page, version):
    page.locator(f"{READY}[data-version='{version}']").wait_for(state="attached")


def click_a_move(table, pages, rng):
    """Click in the acting seat's page until the table has changed. Returns that seat."""
    seen, deadline = table.seen(), time.monotonic() + 2 * TIMEOUT_MS / 1000
    page = pages[seen["actor"]]
    wait_at(page, seen["version"])
    while int(page.locator(READY).get_attribute("data-version")) == seen["version"]:
        assert time.monotonic() < deadline, "No click makes a move."
        if click := page.evaluate(NEXT_CLICK, rng.random()):
            page.mouse.click(click["x"], click["y"])
    return seen["actor"]


def presence(page, seat):
    return page.locator(f"#seats [data-presence='{seat}']")
