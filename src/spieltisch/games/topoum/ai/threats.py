"""Features for the moles that could be taken off the field, by the cards that a seat knows or may suspect."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Features
from spieltisch.games.topoum.ai.moles import MOST_MOLES, Moles, has_another_turn, may_still_step
from spieltisch.games.topoum.pack.codes import NONE, Do, Phase, What, Where
from spieltisch.games.topoum.pack.content import CompiledEffect
from spieltisch.games.topoum.rules.cards import card_type
from spieltisch.games.topoum.rules.deck import copies_in_hand
from spieltisch.games.topoum.rules.field import is_protected
from spieltisch.games.topoum.rules.sight import line_points

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState

# A card in the row may be gone, or too dear, by the time that a seat could take it.
STAYS_IN_ROW: Final = 0.8


class Danger:
    """The features of a seat's moles, by their place in their block. Each counts by its probability."""

    # From a rival's mole that steps, and from one that enters: the moles, their worth, and the worst case.
    STEP_MOLES: Final = 0
    STEP_WORTH: Final = 1
    STEP_WORST: Final = 2
    ENTRY_MOLES: Final = 3
    ENTRY_WORTH: Final = 4
    ENTRY_WORST: Final = 5
    # In the turn that is being played: from a mole that is about to play a card, and from one yet to step.
    ACTIVE_MOLES: Final = 6
    ACTIVE_WORST: Final = 7
    READY_MOLES: Final = 8
    READY_WORST: Final = 9
    COUNT: Final = 10


def is_attack(effect: CompiledEffect) -> bool:
    hits_moles = effect.what in (What.ENEMY, What.MOLE, What.TILE)
    return hits_moles and effect.operation in (Do.REMOVE, Do.CAPTURE, Do.DESTROY)


def can_hit(state: TopoumState, effect: CompiledEffect, start: i64, victim: i64, left: i64) -> bool:
    """Whether a mole that has come from `left` to `start` could aim the attack at `victim`."""
    if not effect.nearest <= state.content.grid.distance(start, victim) <= effect.farthest:
        return False
    return effect.where != Where.SIGHT or line_points(state, 0, start, victim, False, left) != NONE


def chance_to_have(state: TopoumState, seat: i64, holder: i64, slot: i64) -> float:
    """How likely `holder` can play a type of card in its next turn, by what `seat` knows."""
    in_row = STAYS_IN_ROW if slot in state.row else 0.0
    if holder == seat:
        return 1.0 if copies_in_hand(state, seat, slot) else in_row
    copies = state.deck[slot]
    unseen: i64 = 1
    for each in state.deck:
        unseen += each
    for rival in range(state.content.players):
        if rival != seat:
            copies += copies_in_hand(state, rival, slot)
            unseen += state.content.hand
    in_hand = min(1.0, float(state.content.hand * copies) / float(unseen + copies))
    return in_row + in_hand - in_row * in_hand


@final
class Threats:
    """By mole: the probability that no attack of each kind can reach it."""

    def __init__(self) -> None:
        self.safe_from_steps: Final = vec[float]([1.0] * MOST_MOLES)
        self.safe_from_entries: Final = vec[float]([1.0] * MOST_MOLES)
        self.safe_from_active: Final = vec[float]([1.0] * MOST_MOLES)
        self.safe_from_ready: Final = vec[float]([1.0] * MOST_MOLES)

    def find(self, state: TopoumState, seat: i64, moles: Moles) -> None:
        for mole in range(moles.count):
            self.safe_from_steps[mole] = self.safe_from_entries[mole] = 1.0
            self.safe_from_active[mole] = self.safe_from_ready[mole] = 1.0
        for slot in range(len(state.types)):
            effect = card_type(state, slot).effects[0]
            if is_attack(effect):
                for attacker in range(state.content.players):
                    chance = chance_to_have(state, seat, attacker, slot)
                    if chance and has_another_turn(state, attacker):
                        self.add_next_turn(state, moles, effect, attacker, chance)
                if state.is_mid_turn(seat):
                    self.add_this_turn(state, moles, effect, slot)

    def add_next_turn(
        self, state: TopoumState, moles: Moles, effect: CompiledEffect, attacker: i64, chance: float
    ) -> None:
        may_enter = state.reserve[attacker] > 0 and state.supply[attacker] > 0
        for victim in range(moles.count):
            at = moles.hex_of(victim)
            if moles.owner[victim] == attacker or is_protected(state, at):
                continue
            if may_enter and (effect.farthest > 1 or has_bare_neighbour(state, at)):
                self.safe_from_entries[victim] *= 1.0 - chance
            for mole in range(moles.count):
                if moles.owner[mole] == attacker and can_step_and_hit(state, moles, effect, mole, at):
                    self.safe_from_steps[victim] *= 1.0 - chance
                    break

    def add_this_turn(self, state: TopoumState, moles: Moles, effect: CompiledEffect, slot: i64) -> None:
        at_hand = copies_in_hand(state, state.turn, slot) > 0 or slot in state.row
        being_played = state.phase == Phase.TARGET and state.card == slot and state.effect == 0
        active_may_play = being_played or (at_hand and state.phase in (Phase.ENTERED, Phase.STEPPED))
        for victim in range(moles.count if at_hand or being_played else 0):
            at = moles.hex_of(victim)
            if moles.owner[victim] == state.turn or is_protected(state, at):
                continue
            if active_may_play and can_hit(state, effect, state.active, at, NONE):
                self.safe_from_active[victim] = 0.0
            for mole in range(moles.count if at_hand else 0):
                if may_still_step(state, moles.hex_of(mole)) and can_step_and_hit(
                    state, moles, effect, mole, at
                ):
                    self.safe_from_ready[victim] = 0.0

    def describe(self, seat: i64, moles: Moles, features: Features) -> None:
        """Add the danger to the seat's moles."""
        block = features.block(Danger.COUNT)
        by_step = by_entry = by_active = by_ready = 0.0
        for mole in range(moles.count):
            if moles.owner[mole] != seat:
                continue
            worth = float(moles.worth[mole] + 1)
            step, entry = 1.0 - self.safe_from_steps[mole], 1.0 - self.safe_from_entries[mole]
            active, ready = 1.0 - self.safe_from_active[mole], 1.0 - self.safe_from_ready[mole]
            features.add(block + Danger.STEP_MOLES, step)
            features.add(block + Danger.STEP_WORTH, step * worth)
            features.add(block + Danger.ENTRY_MOLES, entry)
            features.add(block + Danger.ENTRY_WORTH, entry * worth)
            features.add(block + Danger.ACTIVE_MOLES, active)
            features.add(block + Danger.READY_MOLES, ready)
            by_step, by_entry = max(by_step, step * worth), max(by_entry, entry * worth)
            by_active, by_ready = max(by_active, active * (worth + 2.0)), max(by_ready, ready * (worth + 2.0))
        features.add(block + Danger.STEP_WORST, by_step)
        features.add(block + Danger.ENTRY_WORST, by_entry)
        features.add(block + Danger.ACTIVE_WORST, by_active)
        features.add(block + Danger.READY_WORST, by_ready)


def can_step_and_hit(
    state: TopoumState, moles: Moles, effect: CompiledEffect, mole: i64, victim: i64
) -> bool:
    for which in range(1, moles.place_count[mole]):
        if can_hit(state, effect, moles.place(mole, which), victim, moles.hex_of(mole)):
            return True
    return False


def has_bare_neighbour(state: TopoumState, at: i64) -> bool:
    for near in state.content.grid.touching[at]:
        if state.height[near] == 0:
            return True
    return False
