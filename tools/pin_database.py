"""Pin a database that a release wrote, for tests/released/test_database.py.

Run it with the Python of that release's build, and name the release:

    python tools/pin_database.py 69cc872

It fills a new database through the HTTP API, restarts the server on it, and notes what the server answers.
"""

import argparse
import json
import lzma
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fastapi.testclient import TestClient

from spieltisch.server.app import create_app
from spieltisch.server.limits import Limits

Json = dict[str, Any]

PINNED = Path(__file__).parent.parent / "tests" / "released" / "database"
DATABASE = "spieltisch.sqlite"
ANN, BEN, BOT = {"name": "Ann"}, {"name": "Jürgen <b>"}, {"bot": "random"}
PACK = """# A comment with an umlaut: Wiesengrün.
game = "havalandi"
format = 1
name = "Rich pavilions"
extends = "builtin"

[boards.A]
pavilion_bonus = 5
"""


def bearer(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


def call(client: TestClient, method: str, path: str, token: str | None = None, **request: Any) -> Json:
    answer: Json = client.request(method, path, headers=bearer(token), **request).raise_for_status().json()
    return answer


def play(client: TestClient, request: Json, stop: Callable[[Json], bool]) -> Json:
    """Create a table and move at random, until `stop` accepts what the person to move sees or it is over."""
    created = call(client, "POST", "/api/tables", json=request)
    path, tokens = f"/api/tables/{created['id']}", [seat.get("token") for seat in created["seats"]]
    while not (seen := call(client, "GET", path))["over"]:
        if seen["actor"] < 0 or not (token := tokens[seen["actor"]]):
            time.sleep(0.01)
            continue
        if stop(seen := call(client, "GET", path, token)):
            break
        move = {"version": seen["version"], "move": random.choice(seen["moves"])}
        call(client, "POST", f"{path}/moves", token, json=move)
    return {"id": created["id"], "tokens": tokens, "host_token": created["host_token"], "over": seen["over"]}


def play_to_mid_turn(client: TestClient, request: Json, version: int) -> Json:
    """A table of at least this version, where the person to move can undo a choice."""
    while (table := play(client, request, lambda seen: seen["version"] >= version and seen["undo"]))["over"]:
        client.delete(f"/api/tables/{table['id']}", headers=bearer(table["host_token"])).raise_for_status()
    return table


def fill(client: TestClient) -> Json:
    """Store some of everything, and return the ids and tokens."""
    pack = call(client, "POST", "/api/packs?name=pavilions.toml", content=PACK)
    sharing = [ANN | {"screen": "sofa"}, BEN | {"screen": "sofa"}]
    running: dict[str, tuple[Json, int]] = {
        "havalandi": ({"game": "havalandi", "seats": [ANN, BOT, BEN], "hints": True}, 20),
        "pirates": ({"game": "pirates", "seats": [ANN, BOT, BEN]}, 200),
        "pirates-solo": ({"game": "pirates", "seats": [ANN]}, 60),
        "topoum": ({"game": "topoum", "seats": [ANN, BOT, BEN]}, 120),
        "uploaded-pack": ({"game": "havalandi", "seats": sharing, "pack": pack["id"]}, 10),
    }
    tables = {name: play_to_mid_turn(client, *each) for name, each in running.items()}
    lesson = {"game": "havalandi", "lesson": "first-game"}
    tables["lesson"] = play(client, lesson, lambda seen: seen["version"] > 3)
    for game in ("havalandi", "pirates", "topoum"):
        tables[f"{game}-finished"] = play(client, {"game": game, "seats": [ANN, BOT]}, lambda seen: False)
    reviewed = f"/api/tables/{tables['havalandi-finished']['id']}"
    upload = call(client, "POST", "/api/records", json=call(client, "GET", f"{reviewed}/record"))
    for path in (reviewed, f"/api/records/{upload['id']}"):
        call(client, "POST", f"{path}/review")
        while (status := call(client, "GET", f"{path}/review")["status"]) != "done":
            if status == "failed":
                raise SystemExit(f"The review of {path} failed.")
            time.sleep(0.1)
    return {
        "tables": tables,
        "pack": {"id": pack["id"], "token": pack["token"], "text": PACK},
        "upload": {"id": upload["id"], "token": upload["token"]},
    }


def note_answers(client: TestClient, pinned: Json) -> None:
    """Add the answers to each part of `pinned`. This undoes moves, so save the database first."""

    def get(path: str, token: str | None = None) -> Json:
        response = client.get(path, headers=bearer(token))
        body = response.json() if response.is_success else None
        return {"path": path, "token": token, "status": response.status_code, "body": body}

    for table in pinned["tables"].values():
        path, tokens = f"/api/tables/{table['id']}", [*dict.fromkeys(filter(None, table["tokens"]))]
        table["answers"] = [get(path, token) for token in (None, table["host_token"], *tokens)]
        table["answers"] += [get(f"{path}?since=0", tokens[0]), get(f"{path}/record"), get(f"{path}/review")]
        table["undos"] = []
        for token in tokens:
            while (seen := call(client, "GET", path, token))["undo"]:
                undone = call(client, "POST", f"{path}/undo", token, json={"version": seen["version"]})
                table["undos"].append({"token": token, "version": seen["version"], "body": undone})
    pinned["pack"]["answers"] = [get("/api/packs"), get(f"/api/packs/{pinned['pack']['id']}")]
    upload = f"/api/records/{pinned['upload']['id']}"
    pinned["upload"]["answers"] = [get(upload), get(f"{upload}/review")]


def main() -> None:
    parser = argparse.ArgumentParser(description="Pin a database that the installed release writes.")
    parser.add_argument("release", help="the name of the folder to write, such as the release's commit")
    folder = PINNED / parser.parse_args().release
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as temporary:
        data = Path(temporary)
        with TestClient(create_app(data, limits=Limits(review_iterations=20))) as client:
            pinned = fill(client)
        (folder / f"{DATABASE}.xz").write_bytes(lzma.compress((data / DATABASE).read_bytes()))
        with TestClient(create_app(data)) as client:
            note_answers(client, pinned)
    (folder / "answers.json.xz").write_bytes(lzma.compress(json.dumps(pinned).encode()))


if __name__ == "__main__":
    main()
