"""The jobs that check a pack or write it as a workbook. They run in a worker process."""

import json
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from spieltisch.core.box import Box
from spieltisch.core.errors import BadOption, BadPack
from spieltisch.core.game import Game
from spieltisch.core.messages import TOO_LARGE
from spieltisch.core.packs.files import parse_pack_file
from spieltisch.core.packs.labelling import labelled
from spieltisch.core.packs.model import LARGEST_PACK
from spieltisch.core.packs.writing import as_toml
from spieltisch.core.registry import box_for_pack, box_named
from spieltisch.core.util.files import MEGABYTE
from spieltisch.core.workbooks.writing import as_workbook
from spieltisch.lab.vetting import vet
from spieltisch.server.packs.origins import count_origins
from spieltisch.server.packs.schemas import PackFacts


class CheckedPack(NamedTuple):
    text: str
    whole: str
    facts: PackFacts


def check_pack(raw: bytes, file_name: str, replaced_game: str | None) -> CheckedPack:
    what = f"The pack {file_name}".strip()
    file = parse_pack_file(raw, file_name or "The file", what)
    box = box_named(replaced_game) if replaced_game else box_for_pack(file.data, what)
    with file.naming_places():
        vetted = vet(box, file.data, what)
    whole = labelled(box, vetted.whole, file_name)
    text = file.text
    if text is None:
        text, file_name = (
            _workbook_as_toml(whole, what),
            file_name and f"{PurePosixPath(file_name).stem}.toml",
        )
    counted = count_origins(box, whole)
    facts = PackFacts(
        **counted,
        game=box.name,
        file_name=file_name or f"{counted['name']}.toml",
        players=[players for players in box.players if game_for_players(box, whole, players)],
        notes=list(vetted.notes),
        translated_notes=vetted.translated_notes,
    )
    return CheckedPack(text, json.dumps(whole), facts)


def _workbook_as_toml(whole: Mapping[str, Any], what: str) -> str:
    """A workbook is kept as TOML, which the editors open and which must be small enough to upload again."""
    text = as_toml(whole)
    if len(text.encode()) > LARGEST_PACK:
        raise BadPack(TOO_LARGE(name=what, limit=LARGEST_PACK // MEGABYTE))
    return text


def write_workbook(game: str, whole: str | None, language: str) -> bytes:
    """`whole` is a pack as JSON, or None for the built-in one."""
    box = box_named(game)
    return as_workbook(box, json.loads(whole) if whole else box.builtin_data(), language)


def check_recorded(game: str, pack: str) -> None:
    vet(box_named(game), json.loads(pack), "The record's pack")


def game_for_players(box: Box, whole: Mapping[str, Any], players: int) -> Game | None:
    """Load the pack for this number of players, with the default options if possible.

    None if it cannot seat them.
    """
    others = (trial for trial in box.trials() if trial.get("players") == players)
    for options in ({"players": players}, *others):
        try:
            return box.load(options, whole)
        except BadOption:
            continue
    return None
