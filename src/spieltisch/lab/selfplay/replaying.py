"""The games of a self-play folder as records."""

import os
from collections.abc import Iterator
from pathlib import Path

from spieltisch.core.errors import BadOption
from spieltisch.core.records import Record
from spieltisch.lab.selfplay.shards import START, read_shards


def read_records(folder: str | os.PathLike[str]) -> Iterator[Record]:
    """The record of each game in a folder of `spieltisch selfplay`, in the order of their numbers."""
    folder = Path(folder)
    if not (folder / START).is_file():
        raise BadOption(f"{folder} has no {START}. Run its `spieltisch selfplay` command again to add it.")
    start = Record.read(folder / START)
    game, seats = start.load(), start.as_json()["seats"]
    for table in read_shards(folder, ["game", "actions"]):
        if "actions" not in table.column_names:
            raise BadOption(f"An earlier release began {folder}, so its rows lack the moves of whole games.")
        last_rows = {number: row for row, number in enumerate(table["game"].to_pylist())}
        for row in last_rows.values():
            yield Record.of(game, [game.texts[action] for action in table["actions"][row].as_py()], seats)
