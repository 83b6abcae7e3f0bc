"""The steps of a game, and the marks that stand for no seat and no site."""

from typing import Final

DRAWING: Final = 0
ROLLING: Final = 1
PLACING: Final = 2
PLACED: Final = 3
LIFTING: Final = 4
ENDED: Final = 5
PHASE_NAMES: Final = ("cards", "roll", "place", "placed", "lift", "over")

# The bit of the neutral balloons, beside those of the four seats.
NEUTRAL: Final = 16
NOWHERE: Final = -1
