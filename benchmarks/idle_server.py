"""The resident memory of an idle server's own process, after it has drawn each game once.

.check/bin/python benchmarks/idle_server.py
"""

import sys
import tempfile
from pathlib import Path

import httpx
import psutil

import spieltisch

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.support.server_process import running_server


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        running_server(Path(data), fast=False) as server,
        httpx.Client(base_url=server.url) as client,
    ):
        client.get("/").raise_for_status()
        for game in spieltisch.game_names():
            seats = [{"name": "Ann"}, {"bot": "hard"}]
            table = client.post("/api/tables", json={"game": game, "seats": seats}).raise_for_status().json()
            for page in (f"/tables/{table['id']}", f"/tables/{table['id']}/drawing", f"/games/{game}/rules"):
                client.get(page).raise_for_status()
        print(f"{psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
