"""Records to upload, and reviews to wait for."""

import json

import spieltisch
from tests.server.support.client import ANN, BEN, eventually
from tests.support import minimal_scene

# Ann holds 7 and 2, and Ben 5 and 8. Ann takes the first trick for 7 points, and Ben the second for 8.
CARD_GAME_MOVES = ["draw 7", "draw 2", "draw 5", "draw 8", "play 7", "play 5", "play 2", "play 8"]


def card_game_record(moves=CARD_GAME_MOVES, seats=(ANN, BEN), **changes):
    return spieltisch.Record.of(spieltisch.load(minimal_scene.BOX.name), moves, seats).as_json() | changes


def post_record(client, record, path="/api/records", headers=None):
    content = record if isinstance(record, bytes) else json.dumps(record)
    return client.post(path, content=content, headers=headers)


class UploadedRecord:
    def __init__(self, client, record):
        response = post_record(client, record)
        assert response.status_code == 201, response.text
        self.created = response.json()
        self.page = f"/records/{self.created['id']}"
        self.path = f"/api{self.page}"
        self.uploader = {"Authorization": f"Bearer {self.created['token']}"}


def review_once(client, path, status):
    return eventually(lambda: (seen := client.get(f"{path}/review").json())["status"] == status and seen)
