"""Scrolls and their bonuses (C3), and the rum market (C4)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import has_all, has_bit, with_bit
from spieltisch.games.pirates.pack.codes import (
    FRONT_SCROLLS,
    NONE,
    RUM_BARREL,
    SCROLLS,
    SCROLLS_IN_ROW,
    Per,
    Source,
    Verb,
)
from spieltisch.games.pirates.pack.content import Board
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.gains import gain
from spieltisch.games.pirates.rules.step_fields import colour_of
from spieltisch.games.pirates.rules.steps import Rule

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState

# The set of the four scrolls on the turned board.
BACK_SCROLLS: Final = 0b111100


def row_of(scroll: i64) -> i64:
    return scroll // SCROLLS_IN_ROW


def other_in_row(scroll: i64) -> i64:
    return scroll + 1 if scroll % SCROLLS_IN_ROW == 0 else scroll - 1


def board_of(state: PiratesState, scroll: i64) -> Board:
    """The one of the pirate's two boards that shows this scroll."""
    return state.content.boards[state.me.front if scroll < FRONT_SCROLLS else state.me.back]


def offer_scrolls(state: PiratesState, choices: Choices, payment: i64) -> None:
    """Offer each inactive scroll that takes this payment: `RUM_BARREL`, or a fort beaten with this colour."""
    if state.me.back != NONE:
        for scroll in range(i64(SCROLLS)):
            if not has_bit(state.me.scrolls, scroll) and board_of(state, scroll).takes[scroll] == payment:
                state.offer(choices, Move.ACTIVATE, scroll)


def activate(state: PiratesState, scroll: i64) -> None:
    """Activate a scroll, with the bonuses for a full row and for the full turned board."""
    pirate, board = state.me, board_of(state, scroll)
    asset = state.content.assets[board.scrolls[scroll]]
    pirate.scrolls = with_bit(pirate.scrolls, scroll)
    pirate.tally[Per.SCROLL] += 1
    pirate.own(asset)
    full_row = has_bit(pirate.scrolls, other_in_row(scroll))
    if state.telling():
        state.report(
            "activate", {"scroll": asset.key, "rum": board.takes[scroll] == RUM_BARREL, "row": full_row}
        )
    if scroll >= FRONT_SCROLLS and has_all(pirate.scrolls, BACK_SCROLLS):
        gain(state, Verb.POINTS, state.content.numbers.full_board_points, Source.SCROLL)
    steps = state.push_parts(board.bonuses[row_of(scroll)], Source.SCROLL) if full_row else 0
    state.any_order(steps + state.push_parts(asset.now, Source.SCROLL))


@final
class RumMarket(Rule):
    """The player may buy one rum, or trade one to activate a scroll."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if state.me.doubloons >= state.content.numbers.rum_price:
            state.offer(choices, Move.BUY_RUM, 0)
        if state.me.tally[Per.RUM]:
            offer_scrolls(state, choices, RUM_BARREL)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        pirate = state.me
        if move == Move.BUY_RUM:
            pirate.doubloons -= state.content.numbers.rum_price
            pirate.tally[Per.RUM] += 1
            if state.telling():
                state.report("buy-rum", {"paid": state.content.numbers.rum_price})
        else:
            pirate.tally[Per.RUM] -= 1
            pirate.tally[Per.TRADED_RUM] += 1
            activate(state, which)


@final
class Trophy(Rule):
    """The player may activate a scroll of the die's colour with a beaten fort.

    Else it goes to the hideout.
    """

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        offer_scrolls(state, choices, colour_of(step))

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        activate(state, which)
