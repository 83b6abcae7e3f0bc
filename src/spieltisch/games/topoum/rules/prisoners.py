"""Captured moles and their ransom (T23)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import Event
from spieltisch.core.util.vecs import replaced
from spieltisch.games.topoum.pack.codes import Phase
from spieltisch.games.topoum.rules.field import lift_mole

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


def captives_held(state: TopoumState, captor: i64, owner: i64) -> i64:
    return state.captives[captor * state.content.players + owner]


def add_captives(state: TopoumState, captor: i64, owner: i64, moles: i64) -> None:
    at = captor * state.content.players + owner
    state.captives = replaced(state.captives, at, state.captives[at] + moles)


def captive_moles(state: TopoumState, owner: i64) -> i64:
    """How many of a seat's moles the other seats hold."""
    moles: i64 = 0
    for captor in range(state.content.players):
        moles += captives_held(state, captor, owner)
    return moles


def prisoners_of(state: TopoumState, captor: i64) -> i64:
    """How many moles of the other seats a seat holds."""
    moles: i64 = 0
    for owner in range(state.content.players):
        moles += captives_held(state, captor, owner)
    return moles


def capture(state: TopoumState, at: i64) -> None:
    owner = lift_mole(state, at)
    add_captives(state, state.turn, owner, 1)
    if state.telling():
        state.report("capture", {"at": state.hex_name(at), "mole": owner})


def offer_captors(state: TopoumState, choices: Choices, move: i64) -> None:
    for captor in range(state.content.players):
        if captives_held(state, captor, state.turn):
            state.offer(choices, move, captor)


def buy_back(state: TopoumState, captor: i64, price: i64) -> None:
    seat = state.turn
    add_captives(state, captor, seat, -1)
    state.reserve[seat] += 1
    state.points[seat] -= price
    state.points[captor] += price
    if state.telling():
        state.report("ransom", {"captor": captor}, -price)
        if price:
            state.tell(Event("ransom-paid", captor, price, {"by": seat, "source": "ransom"}))
    state.enter_phase(Phase.START)
