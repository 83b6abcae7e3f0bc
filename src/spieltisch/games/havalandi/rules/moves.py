"""Move ids and their texts. Rolls, card draws and moves on a hex each have a range of ids."""

from typing import Final

from mypy_extensions import i64

from spieltisch.games.havalandi.pack.codes import CARD_NAMES
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.rules.revisions import Revision

DIE_FACES: Final = 6
# One for each end card. With the imported `CARD_COUNT`, mypyc would not make C constants of the ids below.
CARD_MOVES: Final = 7

FIRST_ROLL: Final = 0
FIRST_CARD: Final = FIRST_ROLL + DIE_FACES
DRIFT: Final = FIRST_CARD + CARD_MOVES
STAY: Final = DRIFT + 1
LAUNCH: Final = STAY + 1
LAUNCH_ALL: Final = LAUNCH + 1
FIRST_HEX_MOVE: Final = LAUNCH_ALL + 1

# The kinds of balloon. A special one's number is also its index in a table of the special balloons.
WIND: Final = 0
SHARE: Final = 1
NEIGHBOUR: Final = 2
ORDINARY: Final = 3
SPECIAL_BALLOONS: Final = (WIND, SHARE, NEIGHBOUR)
SPECIAL_COUNT: Final = 3
BALLOON_NAMES: Final = {WIND: "wind", SHARE: "share", NEIGHBOUR: "neighbour", ORDINARY: "ordinary"}
BALLOON_CODES: Final = {name: balloon for balloon, name in BALLOON_NAMES.items()}

# The verb of a move on a hex is the kind of balloon that it places, or else `LIFT`.
PLACE: Final = ORDINARY
LIFT: Final = 4
VERB_COUNT: Final = 5
VERB_NAMES: Final = {WIND: "wind", SHARE: "share", NEIGHBOUR: "neighbour", PLACE: "place", LIFT: "lift"}


def roll_move(die: i64) -> i64:
    return FIRST_ROLL + die - 1


def is_roll(action: i64) -> bool:
    return FIRST_ROLL <= action < FIRST_ROLL + DIE_FACES


def die_of(action: i64) -> i64:
    return action - FIRST_ROLL + 1


def card_move(card: i64) -> i64:
    return FIRST_CARD + card


def card_of(action: i64) -> i64:
    return action - FIRST_CARD


def hex_move(verb: i64, site: i64) -> i64:
    return FIRST_HEX_MOVE + site * VERB_COUNT + verb


def is_hex_move(board: Board, action: i64) -> bool:
    return FIRST_HEX_MOVE <= action < leave_neighbour_move(board)


def leave_neighbour_move(board: Board) -> i64:
    """It follows the moves on a hex, so that they have the same ids in every revision."""
    return FIRST_HEX_MOVE + board.hexes * VERB_COUNT


def verb_of(action: i64) -> i64:
    return (action - FIRST_HEX_MOVE) % VERB_COUNT


def site_of(action: i64) -> i64:
    return (action - FIRST_HEX_MOVE) // VERB_COUNT


def move_texts(board: Board, rules: Revision) -> list[str]:
    """The text of every move, in the order of the ids."""
    texts: dict[int, str] = {DRIFT: "drift", STAY: "stay", LAUNCH: "launch", LAUNCH_ALL: "launch all"}
    for die in range(1, DIE_FACES + 1):
        texts[roll_move(die)] = f"roll {die}"
    for card, name in CARD_NAMES.items():
        texts[card_move(card)] = f"card {name}"
    for site, name in enumerate(board.names):
        for verb, word in VERB_NAMES.items():
            texts[hex_move(verb, site)] = f"{word} {name}"
    if rules.fleet_may_leave_neighbour:
        texts[leave_neighbour_move(board)] = "leave neighbour"
    return [texts[action] for action in range(len(texts))]
