"""What runs in a process of its own: the vetting of a pack."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from spieltisch.core.box import Box
from spieltisch.core.errors import BadOption, BadPack
from spieltisch.core.game import Game
from spieltisch.core.packs.model import LARGEST_PACK
from spieltisch.core.packs.parsing import parse_pack
from spieltisch.core.registry import box_for_pack, box_named
from spieltisch.core.util.files import decoded
from spieltisch.lab.vetting import vet
from spieltisch.server.packs.origins import whole_counted
from spieltisch.server.packs.schemas import PackFacts


class Checked(NamedTuple):
    text: str
    whole: str
    facts: PackFacts


def check(raw: bytes, file_name: str, replaced_game: str | None) -> Checked:
    what = f"The pack {file_name}".strip()
    text = decoded(raw, file_name or "The file", LARGEST_PACK, BadPack)
    data = parse_pack(text, what)
    box = box_named(replaced_game) if replaced_game else box_for_pack(data, what)
    vetted = vet(box, data, what)
    whole = vetted.whole
    counted = whole_counted(box, whole)
    facts = PackFacts(
        **counted,
        game=box.name,
        file_name=file_name or f"{counted['name']}.toml",
        players=[players for players in box.players if game_seating(box, whole, players)],
        notes=list(vetted.notes),
        translated_notes=vetted.translated_notes,
    )
    return Checked(text, json.dumps(whole), facts)


def check_recorded(game: str, pack: str) -> None:
    vet(box_named(game), json.loads(pack), "The record's pack")


def game_seating(box: Box, whole: Mapping[str, Any], players: int) -> Game | None:
    """A game of the pack for so many players, with the usual options if it can have them."""
    others = (trial for trial in box.trials() if trial.get("players") == players)
    for options in ({"players": players}, *others):
        try:
            return box.load(options, whole)
        except BadOption:
            continue
    return None
