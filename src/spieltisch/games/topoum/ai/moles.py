"""A table of the moles on the field and the hexes that each could step to, which features are made from."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.util.bits import has_bit
from spieltisch.games.topoum.pack.codes import DIRECTIONS, NONE, Mark, Phase, is_players_mole
from spieltisch.games.topoum.rules.field import step_destination

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState

# Four players with as many moles as a pack may give them.
MOST_MOLES: Final = 32
# A mole's places are its own hex, and then those that it could step to.
MOST_PLACES: Final = 7


@final
class Moles:
    def __init__(self) -> None:
        self.count: i64 = 0
        self.owner: Final = vec[i64]([0] * MOST_MOLES)
        self.place_count: Final = vec[i64]([0] * MOST_MOLES)
        self.places: Final = vec[i64]([0] * (MOST_MOLES * MOST_PLACES))
        # Filled in with the features: the best line that each mole could be part of in its next turn.
        self.worth: Final = vec[i64]([0] * MOST_MOLES)

    def find(self, state: TopoumState) -> None:
        self.count = 0
        for at in range(len(state.mole)):
            if is_players_mole(state.mole[at]):
                self.add(state, at)

    def add(self, state: TopoumState, at: i64) -> None:
        mole, first = self.count, self.count * MOST_PLACES
        self.owner[mole], self.worth[mole], self.places[first] = state.mole[at], 0, at
        places: i64 = 1
        for direction in range(i64(DIRECTIONS)):
            to = step_destination(state, at, direction)
            if to != NONE:
                self.places[first + places] = to
                places += 1
        self.place_count[mole] = places
        self.count += 1

    def place(self, mole: i64, which: i64) -> i64:
        return self.places[mole * MOST_PLACES + which]

    def hex_of(self, mole: i64) -> i64:
        return self.place(mole, 0)


def may_still_step(state: TopoumState, at: i64) -> bool:
    """Whether the mole on a hex may step in the turn that is being played."""
    return (
        state.is_mid_turn(state.mole[at]) and not state.entered and not has_bit(state.marks[at], Mark.STEPPED)
    )


def turns_to_wait(state: TopoumState, seat: i64) -> i64:
    """How many turns begin before the seat's next one."""
    players = state.content.players
    following = state.turn if state.phase in (Phase.START, Phase.RELEASE, Phase.FOUND) else state.turn + 1
    return (seat - following + players) % players


def has_another_turn(state: TopoumState, seat: i64) -> bool:
    """Whether a turn of the seat may still begin. Once Peace is drawn, only the round is finished."""
    return not state.peace or seat > state.turn or (seat == state.turn and state.phase == Phase.START)
