"""What the set-up page offers for a pack."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spieltisch.core.errors import BadPack
from spieltisch.core.scene import Setting
from spieltisch.server.packs.jobs import game_seating
from spieltisch.server.packs.schemas import PackSeen
from spieltisch.server.pages.catalogue import Offer


@dataclass(frozen=True)
class Form:
    counts: Sequence[int]
    """The numbers of players."""
    players: int
    defaults: dict[str, Any]
    settings: tuple[Setting, ...]


def builtin_form(offer: Offer) -> Form:
    return Form(offer.box.players, offer.usual_players, offer.defaults, offer.scene.settings(offer.language))


def form_for(offer: Offer, pack: PackSeen, whole: dict[str, Any]) -> Form:
    """It opens with choices that the pack can play."""
    players = min(pack["players"], key=lambda count: abs(count - offer.usual_players))
    game = game_seating(offer.box, whole, players)
    if game is None:
        raise BadPack("This release cannot play the pack. Upload it again to learn why.")
    return Form(pack["players"], players, game.options, offer.scene.settings_for(game, offer.language))
