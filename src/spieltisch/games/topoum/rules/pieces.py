"""The count of the game's pieces, wherever they lie. No move changes it."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from spieltisch.games.topoum.pack.codes import BROWN, NONE, WHITE, Phase
from spieltisch.games.topoum.rules.field import owners_at
from spieltisch.games.topoum.rules.prisoners import captive_moles

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


def count_pieces(state: TopoumState) -> dict[str, int]:
    content = state.content
    seats = range(int(content.players))
    tiles = Counter([owner for at in range(int(content.grid.size)) for owner in owners_at(state, at)])
    moles = Counter(list(state.mole))
    count: dict[str, int] = {f"tiles {seat}": tiles[seat] + state.supply[seat] for seat in seats}
    for seat in seats:
        count[f"moles {seat}"] = moles[seat] + state.reserve[seat] + captive_moles(state, seat)
    in_row = len(state.row) - list(state.row).count(NONE)
    unchosen: int = content.copies * (content.deck_types - len(state.types))
    piles = list(state.deck) + list(state.hands) + list(state.played) + list(state.discarded)
    ice_in_hand = 1 if state.phase == Phase.ICE else 0
    count["cards"] = int(sum(piles)) + in_row + unchosen
    count["brown moles"] = max(moles[BROWN], 1)
    count["white moles"] = max(moles[WHITE], 1)
    count["ice"] = max(int(sum(list(state.ice))) + ice_in_hand, len(content.ice))
    return count
