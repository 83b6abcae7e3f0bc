"""Ship upgrades and figureheads (M13, M14)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import has_bit, with_bit, without_bit
from spieltisch.games.pirates.pack.codes import Per, Power, When
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.gains import acquire, pay_rewards
from spieltisch.games.pirates.rules.step_fields import kind_of, price_of
from spieltisch.games.pirates.rules.steps import Rule, Step

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def offer_figureheads(state: PiratesState, choices: Choices, move: i64, figureheads: i64) -> None:
    """Offer a move for each figurehead in the set."""
    for figurehead in range(len(state.content.figureheads)):
        if has_bit(figureheads, figurehead):
            state.offer(choices, move, figurehead)


def take_figurehead(state: PiratesState, figurehead: i64, paid: i64) -> i64:
    """The pirate pays for a figurehead and takes it. Returns its asset, which is not yet in force."""
    asset = state.content.figureheads[figurehead]
    state.figurehead_market = without_bit(state.figurehead_market, figurehead)
    state.me.doubloons -= paid
    state.me.tally[Per.FIGUREHEAD] += 1
    if state.telling():
        state.report("figurehead", {"figurehead": state.content.assets[asset].key, "paid": paid})
    return asset


@final
class Upgrade(Rule):
    """The player may put a cube on a free slot of the ship."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        pirate = state.me
        cubes = pirate.tally[Per.UPGRADE]
        any_slot = pirate.powers[Power.ANY_SLOT] > 0
        at: i64 = 0
        for slot in state.content.slots:
            if not has_bit(pirate.slots, at) and (any_slot or slot.cubes_needed <= cubes):
                state.offer(choices, Move.UPGRADE, at)
            at += 1

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        slot = state.content.slots[which]
        state.me.slots = with_bit(state.me.slots, which)
        state.me.tally[Per.UPGRADE] += 1
        if state.telling():
            state.report("upgrade", {"slot": slot.key})
        pay_rewards(state, When.UPGRADE)
        acquire(state, slot.asset)


@final
class BuyFigurehead(Rule):
    """The player may buy a figurehead from the market, once in a game."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if not state.me.has_bought_figurehead and state.me.doubloons >= price_of(step):
            offer_figureheads(state, choices, Move.FIGUREHEAD, state.figurehead_market)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.me.has_bought_figurehead = True
        acquire(state, take_figurehead(state, which, price_of(step)))


@final
class DrawFigurehead(Rule):
    """Chance draws a figurehead from the box, for the market or for a commander to choose from."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        offer_figureheads(state, choices, Move.SHOW, state.figurehead_box)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.figurehead_box = without_bit(state.figurehead_box, which)
        if kind_of(step) == Step.SHOW_FIGUREHEAD:
            state.figurehead_market = with_bit(state.figurehead_market, which)
        else:
            state.figureheads_drawn = with_bit(state.figureheads_drawn, which)


@final
class KeepFigurehead(Rule):
    """The player keeps one of the drawn figureheads for free. The others return to the box."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        offer_figureheads(state, choices, Move.FIGUREHEAD, state.figureheads_drawn)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.figurehead_box |= without_bit(state.figureheads_drawn, which)
        state.figureheads_drawn = 0
        acquire(state, take_figurehead(state, which, 0))
