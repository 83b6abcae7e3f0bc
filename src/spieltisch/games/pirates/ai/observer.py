"""A position as numbers for a neural network. Pieces are in the order of the move ids."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from spieltisch.core.ai.observer import UNBOUNDED, SparseObserver, Values, rotated
from spieltisch.core.state import OVER, State
from spieltisch.games.pirates.ai.observed_chart import ObservedChart
from spieltisch.games.pirates.ai.observed_pirates import ObservedPirates
from spieltisch.games.pirates.ai.observed_secrets import ObservedSecrets
from spieltisch.games.pirates.ai.observed_sets import mark, mark_bits
from spieltisch.games.pirates.ai.observed_steps import ObservedSteps, rotated_bits
from spieltisch.games.pirates.pack.codes import COLOURS, DIE_FACES
from spieltisch.games.pirates.rules.state import PiratesState

if TYPE_CHECKING:
    from spieltisch.core.game import Game


@final
class PiratesObserver(SparseObserver):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        content = cast(PiratesState, game.start()).content
        self.chart: Final = ObservedChart(self, content)
        self.pirates: Final = ObservedPirates(self, content)
        self.secrets: Final = ObservedSecrets(self, content)

        seats: int = content.seats
        rounds: int = content.numbers.rounds
        figureheads, cards = len(content.figureheads), len(content.jordan_cards)
        spaces, field = len(content.moves.names["spaces"]), self.field
        self.for_sale: Final = field("figurehead_market", (figureheads,), "The figureheads for sale.")
        self.drawn: Final = field("figureheads_drawn", (figureheads,), "Those drawn, to keep one.")
        self.jordan_level: Final = field("jordan_level", (len(content.levels),), "Jordan's level.")
        self.jordan_card: Final = field("jordan_card", (cards,), "His card for this turn.")
        self.jordan_seen: Final = field("jordan_seen", (cards,), "His cards that have turned up.")
        self.jordan_pile: Final = field("jordan_pile", (cards,), "Those of them that are in his deck again.")
        self.bidders: Final = field("bidders", (seats,), "The seats still in the auction.")
        self.seat: Final = field("seat", (game.players,), "Your seat, not rotated.")
        self.turn: Final = field("turn", (seats,), "Whose turn it is.")
        self.round: Final = field("round", (rounds,), "The round.")
        self.over: Final = field("over", (1,), "The game is over.")
        self.moves_made: Final = field("moves_made", (1,), "This turn's moves ÷ 100.", 0.0, UNBOUNDED)
        self.spent: Final = field("spent", (len(content.options),), "The raid options used in this turn.")
        # In a revision that does not count these, both sets stay empty and nothing is written for them.
        self.paid_once: i64 = 0
        self.paid_twice: i64 = 0
        if content.revision.space_pays_twice_a_turn:
            self.paid_once = field("paid_once", (spaces,), "The spaces that have paid in this turn.")
            self.paid_twice = field("paid_twice", (spaces,), "Those that have paid twice.")
        self.dice: Final = field("dice", (COLOURS,), "Each die ÷ 6, or 0 before its roll.", 0.0, UNBOUNDED)
        self.rerolls: Final = field("rerolls", (1,), "The re-rolls left ÷ 4.", 0.0, UNBOUNDED)
        self.shortfall: Final = field("shortfall", (1,), "The firepower still missing ÷ 10.", 0.0, UNBOUNDED)
        self.rammed: Final = field("rammed", (1,), "The Ram was used in the last attack.")
        self.steps: Final = ObservedSteps(self, content)

    def write_lasting(self, state: State, values: Values) -> None:
        self.chart.write_lasting(cast(PiratesState, state), values)

    def same_lasting(self, one: State, other: State) -> bool:
        return self.chart.same_lasting(cast(PiratesState, one), cast(PiratesState, other))

    def write_changing(self, state: State, seat: i64, values: Values) -> None:
        position = cast(PiratesState, state)
        self.chart.write_changing(position, seat, values)
        for pirate in position.pirates:
            self.pirates.write(position, pirate, rotated(pirate.seat, seat, position.content.seats), values)
        self.secrets.write(position, seat, values)
        mark_bits(values, self.for_sale, position.figurehead_market)
        mark_bits(values, self.drawn, position.figureheads_drawn)
        values[self.jordan_level + position.jordan_level] = 1.0
        mark(values, self.jordan_card, position.jordan_card)
        mark_bits(values, self.jordan_seen, position.jordan_seen)
        mark_bits(values, self.jordan_pile, position.jordan_pile)
        self.write_turn(position, seat, values)
        self.steps.write(position, seat, values)

    def write_turn(self, state: PiratesState, seat: i64, values: Values) -> None:
        seats = state.content.seats
        mark_bits(values, self.bidders, rotated_bits(state.bidders, seat, seats))
        values[self.seat + seat] = 1.0
        values[self.turn + rotated(state.me.seat, seat, seats)] = 1.0
        values[self.round + state.round - 1] = 1.0
        values[self.over] = 1.0 if state.actor == OVER else 0.0
        values[self.moves_made] = float(state.moves_made) / 100.0
        mark_bits(values, self.spent, state.spent)
        mark_bits(values, self.paid_once, state.paid_once)
        mark_bits(values, self.paid_twice, state.paid_twice)
        for colour in range(i64(COLOURS)):
            values[self.dice + colour] = float(state.dice[colour]) / DIE_FACES
        values[self.rerolls] = float(state.rerolls) / 4.0
        values[self.shortfall] = float(state.shortfall) / 10.0
        values[self.rammed] = 1.0 if state.rammed else 0.0
