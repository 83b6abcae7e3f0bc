"""Overlong lists and maps, sent to a real server whose processes have little memory."""

import copy
import json
import sys
from pathlib import Path

import psutil
import pytest

import spieltisch
from spieltisch.core.registry import box_named
from spieltisch.core.util.files import MEGABYTE
from tests.server.support.client import ANN, BEN, TableClient, served

MEMORY_CAP = 300 * MEGABYTE
GAMES = ("havalandi", "pirates", "topoum")
GERMAN = {"Spieltisch-Language": "de"}
PLACEHOLDER = "<overlong>"


def zeros(count):
    return "[" + ",".join("0" * count) + "]"


def keys(count):
    return "{" + ",".join(f'"{number:x}":0' for number in range(count)) + "}"


def with_json(data, path, text):
    """The data as JSON, with `text` as the value at `path`."""
    holder = data = copy.deepcopy(data)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = PLACEHOLDER
    return json.dumps(data, separators=(",", ":")).replace(f'"{PLACEHOLDER}"', text)


def holders(data):
    """The keys at the top of the data whose value is a list or a map."""
    return [key for key, value in data.items() if isinstance(value, (list, dict))]


def record_of(game):
    return spieltisch.Record.of(spieltisch.load(game), []).as_json()


def requests(table):
    """The method, path and body of each request with JSON, and the places in it to fill."""
    for game in GAMES:
        wanted = {"game": game, "seats": [ANN, BEN], "options": {}}
        options = [("options", key) for key in box_named(game).options_schema().model_fields]
        for path in ("/api/tables", f"/games/{game}/check"):
            yield path, wanted, [("seats",), ("seats", 0), ("options",), *options]
    calls = ("moves", "undo", "continue", "hold", "hints", "seats/1/bot", "play-on")
    for path in (*(f"{table.path}/{call}" for call in calls), f"/tables/{table.id}/company"):
        yield path, {"version": 1}, [("moves",)]


def peak_bytes(process):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{process.pid}/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) * 1024


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits the memory of a running process.")
def test_each_overlong_list_or_map_is_refused_by_its_limit_in_little_memory(tmp_path):
    with served(tmp_path, limits={"uploads_a_minute": 1000}) as (server, client):
        table, process = TableClient(client), psutil.Process(server.process.pid)
        # Workers inherit it. Threads' stacks count too, though they are hardly used.
        process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + MEMORY_CAP,) * 2)

        def refused(path, body, words, headers=None):
            headers = {"Content-Type": "application/json", **table.headers(0), **(headers or {})}
            response = client.post(path, content=body, headers=headers)
            assert response.status_code == 422, (path, body[:200], response.text)
            assert words in response.json()["detail"], (path, body[:200])

        for overlong in (zeros(130_000), keys(25_000)):
            for path, body, places in requests(table):
                for place in places:
                    refused(path, with_json(body, place, overlong), "limit of 2,000 values")
        refused("/api/tables", f'{{"seats":{zeros(3000)}}}', "Shorten `seats`.")
        refused("/api/tables", f'{{"seats":{zeros(3000)}}}', "Grenze von 2000 Werten", GERMAN)

        record = record_of("havalandi")
        for overlong in (zeros(2_000_000), keys(300_000), "[" + ",".join(["[[[]]]"] * 550_000) + "]"):
            for place in (("options", "cards"), *((key,) for key in holders(record))):
                refused("/api/records", with_json(record, place, overlong), "limit of 200,000 values")
        for place, count, words in [
            (("options", "cards"), 2001, "limit of 2,000 values"),
            (("pack", "boards"), 100_001, "limit of 100,000 values"),
            (("scores",), 190_000, "moves give the scores"),
        ]:
            refused("/api/records", with_json(record, place, zeros(count)), words)
        refused("/api/records", with_json(record, ("options", "cards"), zeros(2001)), "2000 Werten", GERMAN)

        for game in GAMES:
            pack = box_named(game).builtin_data()
            for key in holders(pack):
                toml = f'game = "{game}"\nformat = 1\nname = "Long"\n{key} = {zeros(60_000)}'
                refused(f"/workshop/{game}/draft/open", toml, "limit of 50,000 values")
                for call in ("check", "file") if game == "havalandi" else ("check", "file", "faces"):
                    draft = with_json(pack, (key,), zeros(300_000))
                    refused(f"/workshop/{game}/draft/{call}", draft, "limit of 50,000 values")
            refused("/api/packs", toml, "limit of 50,000 values")

        # Few enough values, but each has several mistakes, or each mistake has a long path.
        pack = box_named("topoum").builtin_data()
        empty = "{" + ",".join(f'"t{number}":{{}}' for number in range(45_000)) + "}"
        refused("/workshop/topoum/draft/file", with_json(pack, ("types",), empty), "limit of 20000")
        long_key = f'{{"{"k" * 400_000}":{keys(19_000)}}}'
        refused(
            "/workshop/topoum/draft/file", with_json(pack, ("types",), long_key), "limit of 200 characters"
        )

        assert table.play(0, "step")["scores"] == [1, 0]
        assert max(map(peak_bytes, (process, *process.children()))) < MEMORY_CAP
