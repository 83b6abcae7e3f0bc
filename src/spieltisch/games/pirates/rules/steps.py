"""The kinds of pending step, and a function to build each kind that has fields.

All that remains to be done in a game is a stack of steps. A step without fields is just its code in `Step`.
`step_fields.py` explains and reads the fields, and `rulebook.py` gives each kind its rule.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.games.pirates.rules.step_fields import Field, Shift

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


class Step:
    """The rules only compare these codes for equality. Observations and trained weights depend on them."""

    # What a player's turn asks for and sets off.
    EFFECT: Final = 0
    ORDER: Final = 1
    EITHER: Final = 2
    TOLL: Final = 3
    ARRIVE: Final = 4
    IMPROVEMENT: Final = 5
    RESIDENCE: Final = 6
    OWN_MARKET: Final = 7
    ACTION: Final = 8
    BUY: Final = 9
    BUILD: Final = 10
    ROLL: Final = 11
    RAID: Final = 12
    SPEND: Final = 13
    TWO_DICE: Final = 14
    TREASURE: Final = 15
    STOW: Final = 16
    FETCH: Final = 17
    BURY: Final = 18
    LEAVE_TREASURE: Final = 19
    CUBE: Final = 20
    EXPLORE: Final = 21
    FOLLOW: Final = 22
    VISIT: Final = 23
    AROUND: Final = 24
    GO_BACK: Final = 25
    UPGRADE: Final = 26
    FIGUREHEAD: Final = 27
    DRAW_FIGUREHEAD: Final = 28
    KEEP_FIGUREHEAD: Final = 29
    MARKET_TILE: Final = 30
    PLACE_MARKET: Final = 31
    TRIGGER_MARKET: Final = 32
    QUEST: Final = 33
    DRAW_QUEST: Final = 34
    FILL_QUESTS: Final = 35
    RETURN_QUESTS: Final = 36
    PLAY_QUEST: Final = 37
    RUM_MARKET: Final = 38
    ATTACK: Final = 39
    AIM: Final = 40
    BRIBE: Final = 41
    TROPHY: Final = 42
    SAIL: Final = 43
    # Jordan's turn.
    JORDAN_CARD: Final = 44
    JORDAN_SAILS: Final = 45
    JORDAN_ACTS: Final = 46
    JORDAN_UPGRADES: Final = 47
    JORDAN_RAIDS: Final = 48
    # The sequence of turns, and the set-up.
    REFILL: Final = 49
    END_TURN: Final = 50
    TURN: Final = 51
    SEAT: Final = 52
    HALF: Final = 53
    PICK: Final = 54
    DEAL: Final = 55
    TILE: Final = 56
    FORTS: Final = 57
    FORT: Final = 58
    SIDE: Final = 59
    SHOW_FIGUREHEAD: Final = 60
    KEEP_QUEST: Final = 61
    BOARD: Final = 62
    COMMAND: Final = 63
    SHOW_BOARDS: Final = 64
    AUCTION: Final = 65
    ENLIST: Final = 66
    # These come last, because revision 1 of the rules does without them.
    VISITED: Final = 67
    JORDAN_FIGUREHEAD: Final = 68
    JORDAN_RESIDENCE: Final = 69


class Rule:
    """How one kind of step is carried out.

    A step that offers moves waits on top of the stack for an answer. One that offers none just runs.
    Both `answer` and `run` find their step already taken off the stack.
    """

    def __init__(self, name: str, *fields: Field, chance: bool = False, optional: bool = False) -> None:
        self.name: Final = name
        self.fields: Final = fields
        # Whether chance makes the move, and not the player.
        self.chance: Final = chance
        # Whether `skip` is offered beside its moves. Skipping calls `run`.
        self.optional: Final = optional

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        """Add the step's legal moves to `choices`, and change nothing else."""

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        """Make an offered move. `move` is its verb in `Move`, and `which` the index of what it names."""

    def run(self, state: PiratesState, step: i64) -> None:
        """Carry out the step when it offers no move, or is skipped."""


def effect_step(effect: i64, die_colour: i64, source: i64) -> i64:
    return Step.EFFECT | effect << Shift.EFFECT | die_colour << Shift.DIE_COLOUR | source << Shift.SOURCE


def order_step(to_order: i64) -> i64:
    return Step.ORDER | to_order << Shift.TO_ORDER


def either_step(effect: i64, die_colour: i64, source: i64) -> i64:
    return Step.EITHER | effect << Shift.EFFECT | die_colour << Shift.DIE_COLOUR | source << Shift.SOURCE


def toll_step(rivals: i64) -> i64:
    return Step.TOLL | rivals << Shift.RIVALS


def buy_step(surcharge: i64) -> i64:
    return Step.BUY | surcharge << Shift.SURCHARGE


def build_step(surcharge: i64) -> i64:
    return Step.BUILD | surcharge << Shift.SURCHARGE


def roll_step(colour: i64, dice: i64) -> i64:
    return Step.ROLL | colour << Shift.COLOUR | dice << Shift.DICE


def raid_step(swords: i64) -> i64:
    return Step.RAID | swords << Shift.SWORDS


def spend_step(swords: i64, die_colour: i64) -> i64:
    return Step.SPEND | swords << Shift.SWORDS | die_colour << Shift.DIE_COLOUR


def two_dice_step(source: i64) -> i64:
    return Step.TWO_DICE | source << Shift.SOURCE


def treasure_step(kind: i64, treasures: i64, source: i64) -> i64:
    return Step.TREASURE | kind << Shift.TREASURE_KIND | treasures << Shift.TREASURES | source << Shift.SOURCE


def stow_step(colour: i64) -> i64:
    return Step.STOW | colour << Shift.COLOUR


def bury_step(colour: i64) -> i64:
    return Step.BURY | colour << Shift.COLOUR


def leave_treasure_step(effect: i64, source: i64) -> i64:
    return Step.LEAVE_TREASURE | effect << Shift.EFFECT | source << Shift.SOURCE


def explore_step(steps: i64, traded: i64 = 0) -> i64:
    return Step.EXPLORE | steps << Shift.STEPS | traded << Shift.TRADED


def follow_step(steps: i64, moved: bool) -> i64:
    return Step.FOLLOW | steps << Shift.STEPS | i64(moved) << Shift.MOVED


def visit_step(space: i64) -> i64:
    return Step.VISIT | space << Shift.SPACE


def visited_step(space: i64, situation: i64, treasures: i64) -> i64:
    return (
        Step.VISITED
        | space << Shift.VISITED_SPACE
        | situation << Shift.SITUATION
        | treasures << Shift.TREASURES
    )


def around_step(space: i64, sides: i64) -> i64:
    return Step.AROUND | space << Shift.SPACE | sides << Shift.SIDES


def go_back_step(effect: i64, source: i64) -> i64:
    return Step.GO_BACK | effect << Shift.EFFECT | source << Shift.SOURCE


def figurehead_step(price: i64) -> i64:
    return Step.FIGUREHEAD | price << Shift.PRICE


def place_market_step(market: i64) -> i64:
    return Step.PLACE_MARKET | market << Shift.MARKET


def quest_step(may_refresh: bool) -> i64:
    return Step.QUEST | i64(may_refresh) << Shift.MAY_REFRESH


def attack_step(site: i64, weakened: i64 = 0) -> i64:
    return Step.ATTACK | site << Shift.SITE | weakened << Shift.WEAKENED


def aim_step(fort: i64, weakened: i64) -> i64:
    return Step.AIM | fort << Shift.FORT | weakened << Shift.WEAKENED


def bribe_step(fort: i64, die_colour: i64) -> i64:
    return Step.BRIBE | fort << Shift.FORT | die_colour << Shift.DIE_COLOUR


def trophy_step(colour: i64) -> i64:
    return Step.TROPHY | colour << Shift.COLOUR


def jordan_sails_step(card: i64) -> i64:
    return Step.JORDAN_SAILS | card << Shift.JORDAN_CARD


def jordan_acts_step(target: i64, upgraded: bool) -> i64:
    return Step.JORDAN_ACTS | target << Shift.TARGET | i64(upgraded) << Shift.UPGRADED


def turn_step(seat: i64) -> i64:
    return Step.TURN | seat << Shift.SEAT


def seat_step(seat: i64) -> i64:
    return Step.SEAT | seat << Shift.SEAT


def half_step(far: bool) -> i64:
    return Step.HALF | i64(far) << Shift.FAR


def pick_step(residence: bool) -> i64:
    return Step.PICK | i64(residence) << Shift.RESIDENCE


def tile_step(tile: i64) -> i64:
    return Step.TILE | tile << Shift.TILE


def fort_step(site: i64) -> i64:
    return Step.FORT | site << Shift.SITE


def side_step(tile: i64) -> i64:
    return Step.SIDE | tile << Shift.TILE


def auction_step(auction_round: i64, bidder: i64) -> i64:
    return Step.AUCTION | auction_round << Shift.AUCTION_ROUND | bidder << Shift.BIDDER
