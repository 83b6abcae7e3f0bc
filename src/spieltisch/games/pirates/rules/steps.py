"""What is pending is a stack of steps. A step is one integer: its kind, two numbers and a source."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.core.choices import Choices

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


class Step:
    # Effects, which a failed attack cancels.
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
    JORDAN_CARD: Final = 44
    JORDAN_SAILS: Final = 45
    JORDAN_ACTS: Final = 46
    JORDAN_UPGRADES: Final = 47
    JORDAN_RAIDS: Final = 48
    # The frame of the game, which nothing cancels.
    FRAME: Final = 49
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


def step_of(kind: i64, first: i64 = 0, second: i64 = 0, source: i64 = 0) -> i64:
    return kind | source << 8 | first << 16 | second << 32


def kind_of(step: i64) -> i64:
    return step & 0xFF


def source_of(step: i64) -> i64:
    return step >> 8 & 0xFF


def first_of(step: i64) -> i64:
    return step >> 16 & 0xFFFF


def second_of(step: i64) -> i64:
    return step >> 32


class Rule:
    """How one kind of step is carried out.

    A step that offers moves waits on top of the stack for an answer. One that offers none just runs.
    Both `answer` and `run` find their step already taken off the stack.
    """

    def __init__(
        self, name: str, first: str = "", second: str = "", chance: bool = False, may: bool = False
    ) -> None:
        self.name: Final = name
        # What its numbers mean, as "label" or "label:list of names", for dumps and views.
        self.first: Final = first
        self.second: Final = second
        self.chance: Final = chance
        # `skip` is offered beside its moves, and then `run` is called.
        self.may: Final = may

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        pass

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        pass

    def run(self, state: PiratesState, step: i64) -> None:
        pass
