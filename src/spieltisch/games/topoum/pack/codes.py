"""The game's words as numbers. Operations, targets and ranges are in the order of `vocabulary.py`."""

from typing import Final

from mypy_extensions import i64

NONE: Final = -1
CATEGORIES: Final = 4
DIRECTIONS: Final = 6

# What stands on a hex, if not a seat's mole.
NOBODY: Final = -1
BROWN: Final = 4
WHITE: Final = 5

# What a hex shows, if not a seat's base, and who owns a tile, if no seat does.
BARE: Final = -1
NEUTRAL: Final = 4
UNUSED_COLOUR: Final = 4


def mole_name(mole: i64) -> int | str:
    return "brown" if mole == BROWN else "white" if mole == WHITE else int(mole)


class Mark:
    """What a mole has done this turn."""

    MOVED: Final = 1
    STEPPED: Final = 2
    PERISCOPE: Final = 4


class Phase:
    TYPES: Final = 0
    FOUND: Final = 1
    DRAW: Final = 2
    # All of the player's moles are captive, and one goes free.
    RELEASE: Final = 3
    START: Final = 4
    ENTERED: Final = 5
    STEPPED: Final = 6
    TARGET: Final = 7
    ICE: Final = 8
    # Another mole steps, or the turn ends.
    MORE: Final = 9
    OVER: Final = 10


PHASE_NAMES: Final = (
    "types",
    "found",
    "draw",
    "release",
    "start",
    "entered",
    "stepped",
    "target",
    "ice",
    "more",
    "over",
)


class Do:
    REMOVE: Final = 0
    CAPTURE: Final = 1
    PUSH: Final = 2
    SWAP: Final = 3
    COMMAND: Final = 4
    STEP: Final = 5
    GO: Final = 6
    DESTROY: Final = 7
    LAY_BASE: Final = 8
    LAY_NEUTRAL: Final = 9
    REPLACE: Final = 10
    STACK: Final = 11
    TURN: Final = 12
    REINFORCE: Final = 13
    REPORTER: Final = 14
    RED_CROSS: Final = 15
    # From here on the player chooses no hex.
    SCORE: Final = 16
    DRAIN: Final = 17
    PERISCOPE: Final = 18
    DISPATCH: Final = 19


class What:
    ENEMY: Final = 0
    OWN_MOLE: Final = 1
    MOLE: Final = 2
    BARE: Final = 3
    TILE: Final = 4
    MOLELESS_TILE: Final = 5
    OWN_BASE: Final = 6
    FREE: Final = 7
    FREE_BASE: Final = 8
    FREE_OWN_BASE: Final = 9
    FREE_NEUTRAL: Final = 10


class Where:
    NEAR: Final = 0
    ANYWHERE: Final = 1
    SIGHT: Final = 2
    RUN: Final = 3
    LEAP: Final = 4
    BESIDE_BASE: Final = 5
    THERE: Final = 6
    ONWARD: Final = 7
