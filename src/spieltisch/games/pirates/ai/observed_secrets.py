"""Quests and commander boards in an observation. No other part of it reads a secret."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.ai.observer import UNBOUNDED, Observer, Values, rotated
from spieltisch.games.pirates.ai.observed_sets import mark, mark_in_order
from spieltisch.games.pirates.pack.codes import IN_DECK, NONE, SET_ASIDE, is_held
from spieltisch.games.pirates.pack.content import Content
from spieltisch.games.pirates.rules.quests import PLAYED, is_face_down
from spieltisch.games.pirates.rules.state import PiratesState

DRAWS: Final = 16.0


@final
class ObservedSecrets:
    def __init__(self, layout: Observer, content: Content) -> None:
        seats: int = content.seats
        quests, boards, field = len(content.quests), len(content.boards), layout.field
        self.held: Final = field("quests", (seats, quests), "A seat holds the quest, and you know it.")
        self.played: Final = field("quests_played", (quests,), "It has been played.")
        self.own_draws: Final = field(
            "quest_draws", (quests,), "If you hold it face down, which draw it was, ÷ 16.", 0.0, UNBOUNDED
        )
        self.face_down: Final = field(
            "face_down",
            (seats, quests),
            "A list of the draws that a seat holds face down, the latest first, each ÷ 16.",
            0.0,
            UNBOUNDED,
        )
        self.draws: Final = field("draws", (1,), "The face-down draws so far ÷ 16.", 0.0, UNBOUNDED)
        self.market: Final = field("quest_market", (quests,), "The open quests, ranked.")
        self.newest: Final = field("newest_quest", (quests,), "The last of them, which Jordan would take.")
        self.aside: Final = field("quests_aside", (quests,), "Those set aside while the market is replaced.")
        self.returned: Final = field(
            "quests_returned", (quests,), "After which draw all saw it go back, ÷ 16.", 0.0, UNBOUNDED
        )
        self.own_returned: Final = field("returned", (quests,), "The quest that you put back at set-up.")
        self.deck: Final = field("quest_deck", (1,), "The quests in the deck ÷ all quests.")
        self.boards: Final = field(
            "boards",
            (seats, 2, boards),
            "A seat's commander and its turned board: yours, and all once shown.",
        )
        self.dealt: Final = field("boards_dealt", (seats, 2), "The seat has its first and its second board.")
        self.shown: Final = field("boards_shown", (1,), "The boards lie open.")

    def write(self, state: PiratesState, seat: i64, values: Values) -> None:
        self.write_quests(state, seat, values)
        mark_in_order(values, self.market, state.quest_market)
        if len(state.quest_market):
            values[self.newest + state.quest_market[len(state.quest_market) - 1]] = 1.0
        mark(values, self.own_returned, state.pirates[seat].returned)
        values[self.draws] = float(state.draws) / DRAWS
        values[self.shown] = 1.0 if state.boards_shown else 0.0
        boards: i64 = len(state.content.boards)
        for pirate in state.pirates:
            row = 2 * rotated(pirate.seat, seat, state.content.seats)
            values[self.dealt + row] = 0.0 if pirate.front == NONE else 1.0
            values[self.dealt + row + 1] = 0.0 if pirate.back == NONE else 1.0
            if state.boards_shown or pirate.seat == seat:
                mark(values, self.boards + row * boards, pirate.front)
                mark(values, self.boards + (row + 1) * boards, pirate.back)

    def write_quests(self, state: PiratesState, seat: i64, values: Values) -> None:
        quests: i64 = len(state.quest_holders)
        in_deck: i64 = 0
        for quest in range(quests):
            holder, draw = state.quest_holders[quest], state.quest_draws[quest]
            if returned := state.quests_returned[quest]:
                values[self.returned + quest] = float(returned) / DRAWS
            if holder == IN_DECK:
                in_deck += 1
            elif holder == SET_ASIDE:
                values[self.aside + quest] = 1.0
            elif is_held(holder):
                row = rotated(holder, seat, state.content.seats) * quests
                if not is_face_down(draw) or holder == seat:
                    values[self.held + row + quest] = 1.0
                if draw == PLAYED:
                    values[self.played + quest] = 1.0
                elif is_face_down(draw):
                    insert_sorted(values, self.face_down + row, float(draw) / DRAWS)
                    if holder == seat:
                        values[self.own_draws + quest] = float(draw) / DRAWS
        if in_deck:
            values[self.deck] = float(in_deck) / float(quests)


def insert_sorted(values: Values, at: i64, draw: float) -> None:
    """Insert a draw into the falling list that starts at `at` and ends in zeros.

    The list is sorted because the order of the quests would reveal which quests were drawn.
    """
    while draw > 0.0:
        there = values[at]
        if draw > there:
            values[at] = draw
            draw = there
        at += 1
