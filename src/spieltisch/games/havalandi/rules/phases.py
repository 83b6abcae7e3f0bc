"""The phases of a game. The observations are laid out by these numbers."""

from typing import Final

DRAWING: Final = 0
ROLLING: Final = 1
PLACING: Final = 2
# A balloon has been placed, and the player may add a Neighbour or launch a fleet.
PLACED: Final = 3
# The player has begun to choose the balloons of a fleet.
LIFTING: Final = 4
ENDED: Final = 5

PHASE_NAMES: Final = {
    DRAWING: "cards",
    ROLLING: "roll",
    PLACING: "place",
    PLACED: "placed",
    LIFTING: "lift",
    ENDED: "over",
}
PHASE_CODES: Final = {name: phase for phase, name in PHASE_NAMES.items()}
