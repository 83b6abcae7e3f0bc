"""Move ids and their texts. A move on a hex is `on_hex(verb, hex)`; the others have an id each."""

from typing import Final

from mypy_extensions import i64

from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.pack.schema import CARDS

DIE_FACES: Final = 6
CARD_COUNT: Final = 7

ROLL: Final = 0
CARD: Final = ROLL + DIE_FACES
DRIFT: Final = CARD + CARD_COUNT
STAY: Final = DRIFT + 1
LAUNCH: Final = STAY + 1
LAUNCH_ALL: Final = LAUNCH + 1
ON_HEX: Final = LAUNCH_ALL + 1

# The first three are also the special balloons.
WIND: Final = 0
SHARE: Final = 1
NEIGHBOUR: Final = 2
PLACE: Final = 3
LIFT: Final = 4
VERBS: Final = 5
VERB_NAMES: Final = ("wind", "share", "neighbour", "place", "lift")

SPECIALS: Final = 3
BALLOON_NAMES: Final = ("wind", "share", "neighbour", "ordinary")


def on_hex(verb: i64, site: i64) -> i64:
    return ON_HEX + site * VERBS + verb


def verb_of(action: i64) -> i64:
    return (action - ON_HEX) % VERBS


def site_of(action: i64) -> i64:
    return (action - ON_HEX) // VERBS


def move_texts(board: Board) -> list[str]:
    texts = [f"roll {face}" for face in range(1, DIE_FACES + 1)]
    texts += [f"card {card}" for card in CARDS]
    texts += ["drift", "stay", "launch", "launch all"]
    return texts + [f"{verb} {name}" for name in board.names for verb in VERB_NAMES]
