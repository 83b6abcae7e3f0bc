"""What the set-up page offers for a pack."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spieltisch.core.errors import BadPack
from spieltisch.core.scene import Setting
from spieltisch.server.packs.jobs import game_for_players
from spieltisch.server.packs.schemas import PackSeen
from spieltisch.server.pages.catalogue import CatalogueEntry
from spieltisch.server.tables import messages


@dataclass(frozen=True)
class SetupForm:
    counts: Sequence[int]
    """The numbers of players."""
    players: int
    defaults: dict[str, Any]
    settings: tuple[Setting, ...]


def builtin_form(entry: CatalogueEntry) -> SetupForm:
    return SetupForm(
        entry.box.players, entry.usual_players, entry.defaults, entry.scene.settings(entry.language)
    )


def form_for(entry: CatalogueEntry, pack: PackSeen, whole: dict[str, Any]) -> SetupForm:
    """The set-up form for an uploaded pack, with defaults that the pack can play."""
    players = min(pack["players"], key=lambda count: abs(count - entry.usual_players))
    game = game_for_players(entry.box, whole, players)
    if game is None:
        raise BadPack(messages.UNPLAYABLE_PACK())
    return SetupForm(pack["players"], players, game.options, entry.scene.settings_for(game, entry.language))
