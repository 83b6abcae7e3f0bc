"""The features that the second set adds: lines to come, threats, and cards by their reach and category."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Features
from spieltisch.games.topoum.ai.lines import describe_lines
from spieltisch.games.topoum.ai.moles import Moles, has_another_turn, turns_to_wait
from spieltisch.games.topoum.ai.threats import Threats, is_attack
from spieltisch.games.topoum.pack.codes import CATEGORIES, NONE, Do, Phase, Where
from spieltisch.games.topoum.pack.content import CompiledEffect
from spieltisch.games.topoum.rules.cards import card_type
from spieltisch.games.topoum.rules.deck import copies_in_hand
from spieltisch.games.topoum.rules.scoring import complete_sets, most_by_a_rival, played_in

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState

# Attacks, moves and all other cards, each by how far it reaches.
REACHES: Final = 4
KINDS_OF_CARD: Final = 12
# What one more card of a category does: nothing, or for a majority (three cases), or for a set (two).
USES: Final = 6


@final
class Prospects:
    """Holds the buffers for these features."""

    def __init__(self) -> None:
        self.moles: Final = Moles()
        self.threats: Final = Threats()

    def describe(self, state: TopoumState, seat: i64, features: Features) -> None:
        players, moles = state.content.players, self.moles
        features.weight = 1.0
        features.one_of(turns_to_wait(state, seat), 4)
        features.flag(state.has_played and state.is_mid_turn(seat))
        describe_cards(state, seat, features)
        moles.find(state)
        self.threats.find(state, seat, moles)
        self.describe_seat(state, seat, features)
        features.weight = 1.0 / float(players - 1)
        start = features.at
        for rival in range(players):
            if rival != seat:
                features.at = start
                self.describe_seat(state, rival, features)

    def describe_seat(self, state: TopoumState, seat: i64, features: Features) -> None:
        describe_lines(state, seat, self.moles, features)
        self.threats.describe(seat, self.moles, features)
        features.flag(has_another_turn(state, seat))
        features.count(complete_sets(state, seat))
        played: i64 = 0
        for category in range(i64(CATEGORIES)):
            played += played_in(state, seat, category)
        features.count(played)


def kind_of_card(effect: CompiledEffect) -> i64:
    family: i64 = 0 if is_attack(effect) else 1 if effect.operation in (Do.STEP, Do.GO, Do.COMMAND) else 2
    if effect.where == Where.NEAR:
        return family * REACHES + i64(effect.farthest > 1)
    return family * REACHES + (2 if effect.where in (Where.SIGHT, Where.RUN, Where.LEAP) else 3)


def describe_cards(state: TopoumState, seat: i64, features: Features) -> None:
    """Count the cards in play, in the hand, in the row and unseen, by kind and by their use in the count."""
    in_play, in_hand = features.block(KINDS_OF_CARD), features.block(KINDS_OF_CARD)
    in_row, unseen = features.block(KINDS_OF_CARD), features.block(KINDS_OF_CARD)
    uses_in_hand, uses_in_row = features.block(USES), features.block(USES)
    sets = complete_sets(state, seat)
    for slot in range(len(state.types)):
        card = card_type(state, slot)
        kind, held = kind_of_card(card.effects[0]), float(copies_in_hand(state, seat, slot))
        if state.phase == Phase.TARGET and state.turn == seat and state.card == slot:
            features.add(in_play + kind, 1.0)
        hidden = state.deck[slot]
        for rival in range(state.content.players):
            hidden += 0 if rival == seat else copies_in_hand(state, rival, slot)
        features.add(unseen + kind, float(hidden) / float(state.content.copies))
        if held:
            features.add(in_hand + kind, held)
            add_uses(state, seat, card.category, sets, uses_in_hand, held, features)
    for place in range(len(state.row)):
        if state.row[place] != NONE:
            card, cheapness = (
                card_type(state, state.row[place]),
                1.0 - float(place) / float(len(state.row) + 2),
            )
            features.add(in_row + kind_of_card(card.effects[0]), cheapness)
            add_uses(state, seat, card.category, sets, uses_in_row, cheapness, features)


def add_uses(
    state: TopoumState, seat: i64, category: i64, sets: i64, block: i64, weight: float, features: Features
) -> None:
    own = played_in(state, seat, category)
    margin = own - most_by_a_rival(state, seat, category)
    features.add(block + (margin + 2 if -1 <= margin <= 1 else 0), weight)
    if own - sets < 2:
        features.add(block + 4 + own - sets, weight)
