"""The founding (T3) and the course of a turn (T5, T6, T10, T11), with ransoms for prisoners."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import Event
from spieltisch.games.topoum.pack.codes import DIRECTIONS, NONE, Mark, Phase
from spieltisch.games.topoum.pack.moves import Move
from spieltisch.games.topoum.rules.deck import next_drawer, slide_row
from spieltisch.games.topoum.rules.field import (
    is_free,
    lay_tile,
    move_mole,
    place_mole,
    stepping,
    touches_tile,
)
from spieltisch.games.topoum.rules.scoring import score_cards
from spieltisch.games.topoum.rules.sight import score_sight

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


def offer_bare_hexes(state: TopoumState, choices: Choices, move: i64) -> None:
    for at in range(len(state.height)):
        if state.height[at] == 0 and touches_tile(state, at):
            state.offer(choices, move, at)


def found(state: TopoumState, at: i64) -> None:
    """A base for each seat in turn, and then in reverse order a second with a mole on it."""
    players = state.content.players
    lay_tile(state, at, False)
    if state.founded >= players:
        place_mole(state, at)
        state.marks[at] = 0
    state.founded += 1
    if state.founded < 2 * players:
        state.turn = min(state.founded, 2 * players - 1 - state.founded)
        state.enter_phase(Phase.FOUND)
    else:
        # The opening deal follows as if it ended the last seat's turn.
        state.turn = players - 1
        refill(state)


def offer_start(state: TopoumState, choices: Choices) -> None:
    if state.reserve[state.turn]:
        if state.supply[state.turn]:
            offer_bare_hexes(state, choices, Move.ENTER)
        if choices.count == 0:
            for at in range(len(state.height)):
                if is_free(state, at):
                    state.offer(choices, Move.ENTER, at)
    offer_steps(state, choices)
    if choices.count == 0:
        state.offer(choices, Move.PASS, 0)
    if state.points[state.turn] >= state.content.ransom:
        offer_captors(state, choices, Move.RANSOM)


def offer_steps(state: TopoumState, choices: Choices) -> None:
    for at in range(len(state.mole)):
        if state.mole[at] == state.turn and not state.marks[at] & Mark.STEPPED:
            for direction in range(i64(DIRECTIONS)):
                if stepping(state, at, direction) != NONE:
                    state.offer(choices, Move.STEP, at * DIRECTIONS + direction)


def offer_captors(state: TopoumState, choices: Choices, move: i64) -> None:
    for captor in range(state.content.players):
        if state.captives[captor * state.content.players + state.turn]:
            state.offer(choices, move, captor)


def buy_back(state: TopoumState, captor: i64, price: i64) -> None:
    seat = state.turn
    state.captives[captor * state.content.players + seat] -= 1
    state.reserve[seat] += 1
    state.points[seat] -= price
    state.points[captor] += price
    if state.telling():
        state.say("ransom", {"captor": captor}, -price)
        if price:
            state.tell(Event("ransom-paid", captor, price, {"by": seat, "source": "ransom"}))
    state.enter_phase(Phase.START)


def enter(state: TopoumState, at: i64) -> None:
    if state.height[at] == 0:
        lay_tile(state, at, False)
    place_mole(state, at)
    state.active, state.entered = at, True
    state.enter_phase(Phase.ENTERED)


def step(state: TopoumState, at: i64, direction: i64) -> None:
    state.active = at
    state.marks[at] |= Mark.STEPPED
    move_mole(state, at, stepping(state, at, direction), "step")
    state.enter_phase(Phase.STEPPED)


def finish_mole(state: TopoumState) -> None:
    state.active = state.card = state.last_target = NONE
    state.effect, state.copied = 0, False
    if state.entered:
        end_turn(state)
    else:
        state.enter_phase(Phase.MORE)


def end_turn(state: TopoumState) -> None:
    score_sight(state)
    for at in range(len(state.marks)):
        state.marks[at] = 0
    slide_row(state)
    state.has_played = state.entered = False
    refill(state)


def refill(state: TopoumState) -> None:
    """Draw while anyone is short. Then the next turn starts, unless Peace has ended the game."""
    content = state.content
    if next_drawer(state) != NONE:
        state.enter_phase(Phase.DRAW)
    elif state.peace and state.turn == content.players - 1:
        score_cards(state)
        state.enter_phase(Phase.OVER)
    else:
        state.turn = (state.turn + 1) % content.players
        captive: i64 = 0
        for captor in range(content.players):
            captive += state.captives[captor * content.players + state.turn]
        if state.telling():
            state.say("turn-starts", {})
        state.enter_phase(Phase.RELEASE if captive == content.moles else Phase.START)
