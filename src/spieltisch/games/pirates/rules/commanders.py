"""The secret choice of commander boards (C2) and the auction (C13)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.rng import Rng
from spieltisch.games.pirates.pack.codes import NONE
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.gains import acquire
from spieltisch.games.pirates.rules.steps import Rule, Step, first_of, second_of, step_of

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def is_in_box(state: PiratesState, board: i64) -> bool:
    for pirate in state.pirates:
        if board in (pirate.front, pirate.back):
            return False
    return True


def any_board(state: PiratesState, rng: Rng) -> i64:
    while True:
        board = rng.below(len(state.content.boards))
        if is_in_box(state, board):
            return board


def redeal_boards(state: PiratesState, seat: i64, rng: Rng) -> None:
    if state.boards_shown:
        return
    fronts: i64 = 0
    backs: i64 = 0
    for pirate in state.pirates:
        if pirate.seat != seat:
            fronts |= 0 if pirate.front == NONE else 1 << pirate.seat
            backs |= 0 if pirate.back == NONE else 1 << pirate.seat
            pirate.front = pirate.back = NONE
    for pirate in state.pirates:
        if fronts >> pirate.seat & 1:
            pirate.front = any_board(state, rng)
        if backs >> pirate.seat & 1:
            pirate.back = any_board(state, rng)


@final
class DealBoard(Rule):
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
            state.whisper("board-dealt", {"board": state.content.boards[which].key})


@final
class Command(Rule):
    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if state.me.back != NONE:
            state.offer(choices, Move.COMMAND, state.me.front)
            state.offer(choices, Move.COMMAND, state.me.back)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        pirate = state.me
        if which == pirate.back:
            pirate.front, pirate.back = pirate.back, pirate.front
        if state.telling():
            state.say("choose-commander", {})
            state.whisper("commander-chosen", {"board": state.content.boards[which].key})


@final
class ShowBoards(Rule):
    def run(self, state: PiratesState, step: i64) -> None:
        content = state.content
        state.boards_shown = True
        for pirate in state.pirates:
            if pirate.back != NONE and state.telling():
                state.me = pirate
                boards = {"front": content.boards[pirate.front].key, "back": content.boards[pirate.back].key}
                state.reveal("commander", boards)
        state.begin(0)
        if content.auction:
            state.bidders = (1 << content.players) - 1
            ask_next_bidder(state, 0, content.players)


def ask_next_bidder(state: PiratesState, lap: i64, after: i64) -> None:
    """In reverse seat order, at falling prices, while at least two remain."""
    while state.bidders & (state.bidders - 1) and lap < len(state.content.numbers.auction_prices):
        for seat in range(after - 1, -1, -1):
            if state.bidders >> seat & 1:
                state.begin(seat)
                state.push(step_of(Step.AUCTION, lap, seat))
                return
        lap, after = lap + 1, state.content.players
    state.bidders = 0


@final
class Auction(Rule):
    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if state.me.doubloons >= state.content.numbers.auction_prices[first_of(step)]:
            state.offer(choices, Move.LEAVE, 0)
            for seat in range(state.content.players):
                if state.bidders >> seat & 1 and seat != state.me.seat:
                    state.offer(choices, Move.SWAP, seat)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        pirate, price = state.me, state.content.numbers.auction_prices[first_of(step)]
        pirate.doubloons -= price
        state.bidders &= ~(1 << pirate.seat)
        if move == Move.SWAP:
            other = state.pirates[which]
            pirate.front, other.front = other.front, pirate.front
            pirate.back, other.back = other.back, pirate.back
        if state.telling():
            state.say("auction", {"paid": price, "swapped": int(which) if move == Move.SWAP else None})
        ask_next_bidder(state, first_of(step), second_of(step))

    def run(self, state: PiratesState, step: i64) -> None:
        if state.telling():
            state.say("auction-pass", {"price": state.content.numbers.auction_prices[first_of(step)]})
        ask_next_bidder(state, first_of(step), second_of(step))


@final
class Enlist(Rule):
    """The commander's own set-up, after the auction."""

    def run(self, state: PiratesState, step: i64) -> None:
        if state.me.front != NONE:
            acquire(state, state.content.boards[state.me.front].asset)
