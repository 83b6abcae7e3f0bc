"""The secret choice of commander boards (C2) and the auction (C13)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import all_bits, has_bit, more_than_one, with_bit, without_bit
from spieltisch.core.util.rng import Rng
from spieltisch.games.pirates.pack.codes import NONE
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.gains import acquire
from spieltisch.games.pirates.rules.step_fields import auction_round_of, bidder_of
from spieltisch.games.pirates.rules.steps import Rule, auction_step

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def is_in_box(state: PiratesState, board: i64) -> bool:
    """Whether no pirate has this board."""
    for pirate in state.pirates:
        if board in (pirate.front, pirate.back):
            return False
    return True


def random_board(state: PiratesState, rng: Rng) -> i64:
    """A random board that no pirate has."""
    while True:
        board = rng.below(len(state.content.boards))
        if is_in_box(state, board):
            return board


def redeal_boards(state: PiratesState, seat: i64, rng: Rng) -> None:
    """While the boards are secret, give every seat but this one random boards in place of its own."""
    if state.boards_shown:
        return
    fronts: i64 = 0
    backs: i64 = 0
    for pirate in state.pirates:
        if pirate.seat != seat:
            if pirate.front != NONE:
                fronts = with_bit(fronts, pirate.seat)
            if pirate.back != NONE:
                backs = with_bit(backs, pirate.seat)
            pirate.front = pirate.back = NONE
    for pirate in state.pirates:
        if has_bit(fronts, pirate.seat):
            pirate.front = random_board(state, rng)
        if has_bit(backs, pirate.seat):
            pirate.back = random_board(state, rng)


@final
class DealBoard(Rule):
    """Chance deals a commander board to the pirate, face down."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for board in range(len(state.content.boards)):
            if is_in_box(state, board):
                state.offer(choices, Move.BOARD, board)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        if state.me.front == NONE:
            state.me.front = which
        else:
            state.me.back = which
        if state.telling():
            state.report_privately("board-dealt", {"board": state.content.boards[which].key})


@final
class Command(Rule):
    """The player secretly chooses one of two boards as commander. The other is turned over."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if state.me.back != NONE:
            state.offer(choices, Move.COMMAND, state.me.front)
            state.offer(choices, Move.COMMAND, state.me.back)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        pirate = state.me
        if which == pirate.back:
            pirate.front, pirate.back = pirate.back, pirate.front
        if state.telling():
            state.report("choose-commander", {})
            state.report_privately("commander-chosen", {"board": state.content.boards[which].key})


@final
class ShowBoards(Rule):
    """All boards are revealed, and the auction begins if it is played."""

    def run(self, state: PiratesState, step: i64) -> None:
        content = state.content
        state.boards_shown = True
        for pirate in state.pirates:
            if pirate.back != NONE and state.telling():
                boards = {"front": content.boards[pirate.front].key, "back": content.boards[pirate.back].key}
                state.reveal(pirate, "commander", boards)
        state.begin(0)
        if content.auction:
            state.bidders = all_bits(content.players)
            ask_next_bidder(state, 0, content.players)


def ask_next_bidder(state: PiratesState, auction_round: i64, last_asked: i64) -> None:
    """Ask the next bidder, in reverse seat order and from below the seat `last_asked`.

    The auction ends after its last round, or once only one bidder remains.
    """
    while more_than_one(state.bidders) and auction_round < len(state.content.numbers.auction_prices):
        for seat in range(last_asked - 1, -1, -1):
            if has_bit(state.bidders, seat):
                state.begin(seat)
                state.push(auction_step(auction_round=auction_round, bidder=seat))
                return
        auction_round, last_asked = auction_round + 1, state.content.players
    state.bidders = 0


@final
class Auction(Rule):
    """A bidder passes, or pays the price to leave with their own boards or with another bidder's."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if state.me.doubloons >= state.content.numbers.auction_prices[auction_round_of(step)]:
            state.offer(choices, Move.LEAVE, 0)
            for seat in range(state.content.players):
                if has_bit(state.bidders, seat) and seat != state.me.seat:
                    state.offer(choices, Move.SWAP, seat)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        pirate, price = state.me, state.content.numbers.auction_prices[auction_round_of(step)]
        pirate.doubloons -= price
        state.bidders = without_bit(state.bidders, pirate.seat)
        if move == Move.SWAP:
            other = state.pirates[which]
            pirate.front, other.front = other.front, pirate.front
            pirate.back, other.back = other.back, pirate.back
        if state.telling():
            state.report("auction", {"paid": price, "swapped": int(which) if move == Move.SWAP else None})
        ask_next_bidder(state, auction_round_of(step), bidder_of(step))

    def run(self, state: PiratesState, step: i64) -> None:
        if state.telling():
            state.report(
                "auction-pass", {"price": state.content.numbers.auction_prices[auction_round_of(step)]}
            )
        ask_next_bidder(state, auction_round_of(step), bidder_of(step))


@final
class Enlist(Rule):
    """After the auction, the commander's abilities come into force."""

    def run(self, state: PiratesState, step: i64) -> None:
        if state.me.front != NONE:
            acquire(state, state.content.boards[state.me.front].asset)
