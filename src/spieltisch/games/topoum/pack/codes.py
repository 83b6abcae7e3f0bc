"""The numbers by which the compiled rules know pieces, phases and the words of a card's effects.

The rules only compare them for equality. The numbers of marks, phases and operations are also positions in
the observations and in the evaluation's features, so trained weights depend on them.
"""

from typing import Final

from mypy_extensions import i64

NONE: Final = -1
CATEGORIES: Final = 4
DIRECTIONS: Final = 6

# A hex's mole is a seat's number, or one of these.
NOBODY: Final = -1
BROWN: Final = 4
WHITE: Final = 5
MOLE_KINDS: Final = 6

# A hex's colour is the number of the seat whose base it shows, or one of these.
BARE: Final = -1
NEUTRAL: Final = 4
# The owner of a tile that belongs to no seat.
UNUSED_COLOUR: Final = 4


def is_players_mole(mole: i64) -> bool:
    return mole not in (NOBODY, BROWN, WHITE)


def mole_name(mole: i64) -> int | str:
    """How events and views name a mole: by its seat, or by its colour if it belongs to nobody."""
    return "brown" if mole == BROWN else "white" if mole == WHITE else int(mole)


class Mark:
    """What a mole has done this turn. Its marks are a set of these bits."""

    MOVED: Final = 0
    STEPPED: Final = 1
    PERISCOPE: Final = 2


MARK_NAMES: Final = {Mark.MOVED: "moved", Mark.STEPPED: "stepped", Mark.PERISCOPE: "periscope"}


class Phase:
    """The decision that the game is waiting for."""

    # Chance picks a card type for the deck.
    TYPES: Final = 0
    # The player lays a founding base.
    FOUND: Final = 1
    # Chance draws a card for the row or a hand.
    DRAW: Final = 2
    # All of the player's moles are captive, and one goes free.
    RELEASE: Final = 3
    # The turn begins: a mole enters or steps.
    START: Final = 4
    # A mole has entered, and plays a card.
    ENTERED: Final = 5
    # A mole has stepped, and plays a card or turns its tile.
    STEPPED: Final = 6
    # The player chooses the target of the card's next effect.
    TARGET: Final = 7
    # The player puts down the ice that the farmer has picked up.
    ICE: Final = 8
    # Another mole steps, or the turn ends.
    MORE: Final = 9
    OVER: Final = 10


PHASE_NAMES: Final = {
    Phase.TYPES: "types",
    Phase.FOUND: "found",
    Phase.DRAW: "draw",
    Phase.RELEASE: "release",
    Phase.START: "start",
    Phase.ENTERED: "entered",
    Phase.STEPPED: "stepped",
    Phase.TARGET: "target",
    Phase.ICE: "ice",
    Phase.MORE: "more",
    Phase.OVER: "over",
}


def is_mid_turn_phase(phase: i64) -> bool:
    """Whether a mole has entered or stepped in a turn that has not ended yet."""
    return phase in (Phase.ENTERED, Phase.STEPPED, Phase.TARGET, Phase.ICE, Phase.MORE)


class Do:
    """An effect's operation."""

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
    SCORE: Final = 16
    DRAIN: Final = 17
    PERISCOPE: Final = 18
    DISPATCH: Final = 19


class What:
    """What the hex that an effect targets must hold."""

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
    """Where the target of an effect must lie."""

    NEAR: Final = 0
    ANYWHERE: Final = 1
    SIGHT: Final = 2
    RUN: Final = 3
    LEAP: Final = 4
    BESIDE_BASE: Final = 5
    THERE: Final = 6
    ONWARD: Final = 7


# The code of each word of `vocabulary.py`.
OPERATION_CODES: Final = {
    "remove": Do.REMOVE,
    "capture": Do.CAPTURE,
    "push": Do.PUSH,
    "swap": Do.SWAP,
    "command": Do.COMMAND,
    "step": Do.STEP,
    "go": Do.GO,
    "destroy": Do.DESTROY,
    "lay-base": Do.LAY_BASE,
    "lay-neutral": Do.LAY_NEUTRAL,
    "replace": Do.REPLACE,
    "stack": Do.STACK,
    "turn": Do.TURN,
    "reinforce": Do.REINFORCE,
    "reporter": Do.REPORTER,
    "red-cross": Do.RED_CROSS,
    "score": Do.SCORE,
    "drain": Do.DRAIN,
    "periscope": Do.PERISCOPE,
    "dispatch": Do.DISPATCH,
}
WHAT_CODES: Final = {
    "enemy": What.ENEMY,
    "own-mole": What.OWN_MOLE,
    "mole": What.MOLE,
    "bare": What.BARE,
    "tile": What.TILE,
    "moleless-tile": What.MOLELESS_TILE,
    "own-base": What.OWN_BASE,
    "free": What.FREE,
    "free-base": What.FREE_BASE,
    "free-own-base": What.FREE_OWN_BASE,
    "free-neutral": What.FREE_NEUTRAL,
}
WHERE_CODES: Final = {
    "near": Where.NEAR,
    "anywhere": Where.ANYWHERE,
    "sight": Where.SIGHT,
    "run": Where.RUN,
    "leap": Where.LEAP,
    "beside-base": Where.BESIDE_BASE,
    "there": Where.THERE,
    "onward": Where.ONWARD,
}
