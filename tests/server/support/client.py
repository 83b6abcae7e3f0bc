"""A client for one table's API, and helpers for tests of the server."""

import contextlib
import time

import httpx
from fastapi import WebSocketDisconnect
from fastapi.testclient import TestClient

from spieltisch.server.app import create_app
from spieltisch.server.club import DEFAULT_CLUB
from spieltisch.server.limits import DEFAULT_LIMITS
from spieltisch.server.timing import Timing
from tests.server.support.databases import add_empty_database, url_of
from tests.support.patches import PageSocket
from tests.support.server_process import running_server

ANN, BEN, CY = {"name": "Ann"}, {"name": "Ben"}, {"name": "Cy"}
RANDOM = {"bot": "random"}
FOR_EVER = 600
WAIT_SECONDS = 60


def app_client(data, hold=FOR_EVER, pace=0, limits=DEFAULT_LIMITS, club=DEFAULT_CLUB, **timing):
    """A client for the app, which runs in this process.

    Unless a test says otherwise, a hold never runs out.
    """
    if not url_of(data):
        add_empty_database(data)
    timing = Timing(hold=hold, pace=pace, thinking=0.002, **timing)
    return TestClient(create_app(data, timing, limits, database_url=url_of(data), club=club))


@contextlib.contextmanager
def served(data, **settings):
    """The real server with the game Relay, and a client for it."""
    with (
        running_server(
            data, games=["tests.server.support.relay"], database_url=url_of(data), **settings
        ) as server,
        httpx.Client(base_url=server.url, timeout=WAIT_SECONDS, trust_env=False) as client,
    ):
        yield server, client


def eventually(condition):
    """Wait until `condition()` is true, and return its value."""
    deadline = time.monotonic() + WAIT_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return result


def kinds(seen):
    return [entry["kind"] for entry in seen["log"]]


def refusal(response, status):
    """Check that a response is a refusal with this status, and return its message."""
    assert response.status_code == status, response.text
    assert list(response.json()) == ["detail"]
    detail = response.json()["detail"]
    assert detail.endswith("."), detail
    return detail


def closing_code(socket):
    try:
        message = socket.receive_json()
    except WebSocketDisconnect as closed:
        return closed.code
    raise AssertionError(f"The socket is open, and says {message}.")


class TableClient:
    """Creates a table and makes requests to it. Where a method takes a seat, `None` means a spectator."""

    def __init__(self, client, game="relay", seats=(ANN, BEN), **more):
        response = client.post("/api/tables", json={"game": game, "seats": seats, **more})
        assert response.status_code == 201, response.text
        self.client = client
        self.created = response.json()
        self.id = self.created["id"]
        self.path = f"/api/tables/{self.id}"
        self.tokens = [seat.get("token") for seat in self.created["seats"]]
        self.host = {"Authorization": f"Bearer {self.created['host_token']}"}

    def as_host(self, call, **body):
        return self.client.post(f"{self.path}/{call}", json=body or None, headers=self.host)

    def relink(self, seat):
        self.tokens[seat] = self.as_host(f"seats/{seat}/link").json()["token"]

    @contextlib.contextmanager
    def live(self, seat):
        with self.client.websocket_connect(f"{self.path}/live") as socket:
            socket.send_json({"token": None if seat is None else self.tokens[seat]})
            yield socket

    @contextlib.contextmanager
    def page_socket(self, seat, **screen):
        with self.client.websocket_connect(f"{self.path}/live") as socket:
            socket.send_json({"token": None if seat is None else self.tokens[seat], "screen": screen})
            yield PageSocket(socket)

    def headers(self, seat):
        return {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}

    def see(self, seat=None, **query):
        response = self.client.get(self.path, headers=self.headers(seat), params=query)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, call, seat, **body):
        if call != "hold" and "version" not in body:
            body["version"] = self.see()["version"]
        return self.client.post(f"{self.path}/{call}", json=body, headers=self.headers(seat))

    def do(self, call, seat, **body):
        response = self.post(call, seat, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def play(self, seat, *moves):
        """Make each move in a request of its own, and return the last response's table."""
        return [self.do("moves", seat, move=move) for move in moves][-1]

    def record(self):
        return self.client.get(f"{self.path}/record")

    def until(self, condition, seat=None):
        return eventually(lambda: condition(seen := self.see(seat)) and seen)

    def play_out(self):
        """Make each person's first legal move until the game is over."""
        people = [seat for seat, token in enumerate(self.tokens) if token]
        while not (seen := self.until(lambda seen: seen["over"] or seen["actor"] in people))["over"]:
            self.play(seen["actor"], self.see(seen["actor"])["moves"][0])
        return seen
