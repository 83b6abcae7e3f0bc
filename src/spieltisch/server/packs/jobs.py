"""The jobs that check a pack. They run in a worker process."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from spieltisch.core.box import Box
from spieltisch.core.errors import BadOption, BadPack
from spieltisch.core.game import Game
from spieltisch.core.packs.labelling import labelled
from spieltisch.core.packs.lines import naming_lines
from spieltisch.core.packs.model import LARGEST_PACK
from spieltisch.core.packs.parsing import parse_pack
from spieltisch.core.registry import box_for_pack, box_named
from spieltisch.core.util.files import decoded
from spieltisch.lab.vetting import vet
from spieltisch.server.packs.origins import count_origins
from spieltisch.server.packs.schemas import PackFacts


class CheckedPack(NamedTuple):
    text: str
    whole: str
    facts: PackFacts


def check_pack(raw: bytes, file_name: str, replaced_game: str | None) -> CheckedPack:
    what = f"The pack {file_name}".strip()
    text = decoded(raw, file_name or "The file", LARGEST_PACK, BadPack)
    data = parse_pack(text, what)
    box = box_named(replaced_game) if replaced_game else box_for_pack(data, what)
    with naming_lines(text, what):
        vetted = vet(box, data, what)
    whole = labelled(box, vetted.whole, file_name)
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
