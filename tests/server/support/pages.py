"""A real server for tests of pages, and a client for the fragments of a table's page."""

import contextlib

import httpx

from tests.support.server_process import running_server

ANN, BEN = {"name": "Ann", "screen": "sofa"}, {"name": "Ben", "screen": "sofa"}


@contextlib.contextmanager
def server_client(data):
    """An HTTP client for a server process that also has a game without a scene and one with a small scene."""
    with (
        running_server(data, games=["tests.support.whisper", "tests.support.minimal_scene"]) as server,
        httpx.Client(base_url=server.url, timeout=30, trust_env=False) as client,
    ):
        yield client


class PageClient:
    def __init__(self, client, game, *seats):
        made = client.post("/api/tables", json={"game": game, "seats": seats}).raise_for_status().json()
        self.client, self.id, self.made = client, made["id"], made
        self.headers = {"Authorization": f"Bearer {made['seats'][0]['token']}"}

    def get(self, path, **params):
        return self.client.get(path, params=params, headers=self.headers).raise_for_status().json()

    def drawing(self, **params):
        return self.get(f"/tables/{self.id}/drawing", **params)

    def seen(self):
        return self.get(f"/api/tables/{self.id}")

    def play(self):
        seen = self.seen()
        body = {"version": seen["version"], "move": seen["moves"][0]}
        self.client.post(f"/api/tables/{self.id}/moves", json=body, headers=self.headers).raise_for_status()
