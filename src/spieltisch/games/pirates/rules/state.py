"""A position of Pirates of Maracaibo: the table, the pirates, and the stack of pending steps."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import PUBLIC, Event
from spieltisch.core.state import CHANCE, OVER, MoveCachingState
from spieltisch.core.util.bits import all_bits, bit
from spieltisch.core.util.rng import Rng
from spieltisch.games.pirates.pack.codes import (
    ANY,
    COLOURS,
    GAP,
    IN_BOX,
    IN_DECK,
    NONE,
    Kind,
    Per,
    Verb,
    is_card,
)
from spieltisch.games.pirates.pack.content import ChartCard, CompiledEffect, Content
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.commanders import redeal_boards
from spieltisch.games.pirates.rules.gains import count
from spieltisch.games.pirates.rules.pieces import count_pieces
from spieltisch.games.pirates.rules.pirate import Pirate, new_pirate
from spieltisch.games.pirates.rules.quests import redeal_quests
from spieltisch.games.pirates.rules.rulebook import is_sequence_step, rule_of
from spieltisch.games.pirates.rules.scoring import projected_score
from spieltisch.games.pirates.rules.set_up import set_up_steps
from spieltisch.games.pirates.rules.step_fields import kind_of
from spieltisch.games.pirates.rules.steps import Rule, Step, effect_step, order_step

if TYPE_CHECKING:
    from spieltisch.core.game import Game

# After so many moves the effects of a turn lapse. Only a pack whose effects feed each other gets there.
LONGEST_TURN: Final = 1000
# More than the treasures that one pirate can bury, so that they only break ties between equal points.
TIE_BREAK_RANGE: Final = 128
EMPTY: Final = vec[i64]()


def empty_table(game: Game, content: Content) -> PiratesState:
    """A state with no card, tile or fort laid out yet, and no pending step."""
    places, quests, cards = content.chart.places, len(content.quests), content.cards
    pirates = [new_pirate(content, seat) for seat in range(content.seats)]
    islands = vec[i64]([content.numbers.island_cubes] * COLOURS)
    state = PiratesState(game, content, vec[i64]([0] * content.seats), pirates, islands, vec[i64]())
    state.cards = vec[i64]([GAP] * places)
    state.tiles = state.markets = state.market_owners = vec[i64]([NONE] * places)
    state.pile = vec[i64]([at for at, card in enumerate(cards) if card.tier == 2])
    state.picked = vec[i64](
        [at for at, card in enumerate(cards) if (card.tier, card.kind) == (1, Kind.LOCATION)]
    )
    state.fort_sites = vec[i64]([IN_BOX] * len(content.forts))
    state.quest_holders = vec[i64]([IN_DECK] * quests)
    state.quest_draws = state.quests_returned = vec[i64]([0] * quests)
    state.dice = vec[i64]([0] * COLOURS)
    state.figurehead_box = all_bits(len(content.figureheads))
    return state


def starting_state(game: Game, content: Content) -> PiratesState:
    """The state at the set-up's first random draw."""
    state = empty_table(game, content)
    for step in reversed(set_up_steps(content)):
        state.push(step)
    state.settle()
    return state


@final
class PiratesState(MoveCachingState):
    """A position. It keeps the stack of pending steps, and hands the top one to its `Rule`."""

    def __init__(
        self,
        game: Game,
        content: Content,
        points: vec[i64],
        pirates: list[Pirate],
        islands: vec[i64],
        pending: vec[i64],
    ) -> None:
        super().__init__(game, points)
        self.content: Final = content
        self.pirates: Final = pirates
        # The pirate for whom the pending steps are resolved.
        self.me = pirates[0]
        self.islands: Final = islands
        self.pending = pending
        self.depth: i64 = len(pending)
        self.track = content.tracks[0]
        self.round: i64 = 1

        # These vecs are shared between clones, so they are replaced and never changed.
        # By place: its card, its value tile or rum market, and its black market with the owner.
        self.cards = EMPTY
        self.tiles = EMPTY
        self.markets = EMPTY
        self.market_owners = EMPTY
        # Tier II, the cards still to be dealt at set-up, and the sides that the black market tiles show.
        self.pile = EMPTY
        self.picked = EMPTY
        self.sides = EMPTY
        self.fort_sites = EMPTY
        # Each treasure on the track, as `left_treasure` numbers it.
        self.left_on_track = EMPTY
        self.quest_market = EMPTY
        # By quest: who holds it, which face-down draw it was, and after which draw all saw it put back.
        self.quest_holders = EMPTY
        self.quest_draws = EMPTY
        self.quests_returned = EMPTY
        self.dice = EMPTY

        self.draws: i64 = 0
        self.boards_shown = False
        self.jordan_level: i64 = 0
        self.jordan_card: i64 = NONE
        # Sets, as bits: of places, figureheads, seats and Jordan's cards.
        self.stops: i64 = 0
        self.figurehead_box: i64 = 0
        self.figurehead_market: i64 = 0
        self.figureheads_drawn: i64 = 0
        self.bidders: i64 = 0
        self.jordan_seen: i64 = 0
        self.jordan_pile: i64 = 0

        # This turn: the number of moves, the set of raid options used, and where the revision counts them,
        # the sets of track spaces that paid.
        self.moves_made: i64 = 0
        self.spent: i64 = 0
        self.paid_once: i64 = 0
        self.paid_twice: i64 = 0
        # The current roll: the re-rolls left, the firepower that an attack lacks, and the use of the Ram.
        self.rerolls: i64 = 0
        self.shortfall: i64 = 0
        self.rammed = False

    def clone(self) -> PiratesState:
        pirates = [pirate.clone() for pirate in self.pirates]
        copy = PiratesState(
            self.game, self.content, self.points[:], pirates, self.islands[:], self.pending[: self.depth]
        )
        copy.actor = self.actor
        copy.me = pirates[self.me.seat]
        copy.track = self.track
        copy.round = self.round
        copy.cards = self.cards
        copy.tiles = self.tiles
        copy.markets = self.markets
        copy.market_owners = self.market_owners
        copy.pile = self.pile
        copy.picked = self.picked
        copy.sides = self.sides
        copy.fort_sites = self.fort_sites
        copy.left_on_track = self.left_on_track
        copy.quest_market = self.quest_market
        copy.quest_holders = self.quest_holders
        copy.quest_draws = self.quest_draws
        copy.quests_returned = self.quests_returned
        copy.dice = self.dice
        copy.draws = self.draws
        copy.boards_shown = self.boards_shown
        copy.jordan_level = self.jordan_level
        copy.jordan_card = self.jordan_card
        copy.stops = self.stops
        copy.figurehead_box = self.figurehead_box
        copy.figurehead_market = self.figurehead_market
        copy.figureheads_drawn = self.figureheads_drawn
        copy.bidders = self.bidders
        copy.jordan_seen = self.jordan_seen
        copy.jordan_pile = self.jordan_pile
        copy.moves_made = self.moves_made
        copy.spent = self.spent
        copy.paid_once = self.paid_once
        copy.paid_twice = self.paid_twice
        copy.rerolls = self.rerolls
        copy.shortfall = self.shortfall
        copy.rammed = self.rammed
        return copy

    # Running the stack.

    def legal(self, choices: Choices) -> None:
        self.list_offers(self.pending[self.depth - 1], choices)

    def list_offers(self, step: i64, choices: Choices) -> None:
        """Add a step's moves to `choices`, with `skip` if the step is optional and has any move."""
        self.list_offers_by(rule_of(step), step, choices)

    def list_offers_by(self, rule: Rule, step: i64, choices: Choices) -> None:
        """The same, for a caller that has already looked up the step's rule."""
        before = choices.count
        rule.offer(self, step, choices)
        if rule.optional and choices.count > before:
            self.offer(choices, Move.SKIP, 0)

    def step(self, action: i64) -> None:
        self.depth -= 1
        step = self.pending[self.depth]
        move = self.content.moves.verb[action]
        if move == Move.SKIP:
            rule_of(step).run(self, step)
        else:
            rule_of(step).answer(self, step, move, action - self.content.moves.first[move])
        self.moves_made += 1
        if self.moves_made >= LONGEST_TURN:
            self.cancel_effects()
        self.settle()

    def settle(self) -> None:
        """Run pending steps until one offers moves, and set the actor.

        With no step left, the game is over.
        """
        offered = self.offered
        offered.clear()
        while self.depth:
            step = self.pending[self.depth - 1]
            rule = rule_of(step)
            self.list_offers_by(rule, step, offered)
            if offered.count:
                self.actor = i64(CHANCE) if rule.chance else self.me.seat
                return
            self.depth -= 1
            rule.run(self, step)
        self.actor = OVER

    def begin(self, seat: i64) -> None:
        """Start a seat's turn, or its part of the set-up."""
        self.me = self.pirates[seat]
        self.moves_made = self.spent = self.paid_once = self.paid_twice = 0

    def push(self, step: i64) -> None:
        """Put a step on the stack, so that it is the next one."""
        if self.depth < len(self.pending):
            self.pending[self.depth] = step
        else:
            self.pending = append(self.pending, step)
        self.depth += 1

    def resolve(self, effect: CompiledEffect, source: i64, colour: i64 = ANY) -> None:
        """Make an effect the next step. `colour` is that of the raid's die, if a raid pays for the effect."""
        self.push(effect_step(effect=effect.index, die_colour=colour, source=source))

    def push_parts(self, effect: CompiledEffect, source: i64, colour: i64 = ANY) -> i64:
        """Push each effect of a plain list, or else the one effect. Returns their number, for `any_order`."""
        if effect.verb != Verb.ANY_ORDER:
            self.resolve(effect, source, colour)
            return 1
        for at in range(len(effect.parts) - 1, -1, -1):
            self.resolve(effect.parts[at], source, colour)
        return len(effect.parts)

    def any_order(self, steps: i64) -> None:
        """Let the player choose the order of the last `steps` effects and visits that were pushed."""
        if steps > 1:
            self.push(order_step(to_order=steps))

    def cancel_effects(self) -> None:
        """Drop all that the turn's action has left pending. The end of the turn still happens."""
        while self.depth and not is_sequence_step(self.pending[self.depth - 1]):
            self.depth -= 1

    def offer(self, choices: Choices, move: i64, which: i64) -> None:
        """Add the move with the verb `move` that names the piece, place or seat with the index `which`."""
        choices.add(self.content.moves.first[move] + which)

    def offer_each(self, choices: Choices, move: i64, indexes: vec[i64]) -> None:
        choices.add_each(indexes, self.content.moves.first[move])

    def offer_once(self, choices: Choices, move: i64, which: i64) -> None:
        """Offer a move unless `choices` holds it already."""
        if not choices.holds(self.content.moves.first[move] + which):
            self.offer(choices, move, which)

    # Reading the map.

    def card_at(self, place: i64) -> ChartCard:
        """The card on a place that has one."""
        return self.content.cards[self.cards[place]]

    def kind_at(self, place: i64) -> i64:
        """The `Kind` of the card on a place, or NONE. The start, the Gulf and Maracaibo have no card."""
        if place < len(self.cards) and is_card(card := self.cards[place]):
            return self.content.card_kinds[card]
        return NONE

    def card_key(self, place: i64) -> str | None:
        return None if self.kind_at(place) == NONE else self.card_at(place).key

    # Events.

    def report(self, kind: str, facts: dict[str, Any]) -> None:
        """Report a public event about the pirate whose turn it is."""
        self.report_about(self.me, kind, facts)

    def report_about(self, pirate: Pirate, kind: str, facts: dict[str, Any], points: int = 0) -> None:
        self.tell(Event(kind, pirate.seat, points, facts))

    def report_privately(self, kind: str, facts: dict[str, Any]) -> None:
        """Report an event only to the pirate whose turn it is. Nobody learns of Jordan's."""
        audience = 0 if self.me.seat == self.content.jordan else bit(self.me.seat)
        self.tell(Event(kind, self.me.seat, 0, facts, audience))

    def reveal(self, pirate: Pirate, kind: str, facts: dict[str, Any]) -> None:
        """Report a public event that shows what was a secret of this pirate's."""
        self.tell(Event(kind, pirate.seat, 0, facts, PUBLIC, True))

    # The rest of the protocol.

    def redeal(self, seat: i64, rng: Rng) -> None:
        redeal_quests(self, seat, rng)
        redeal_boards(self, seat, rng)
        self.offered.clear()

    def rank(self, seat: i64) -> i64:
        """M18: buried treasure breaks a tie."""
        return self.points[seat] * TIE_BREAK_RANGE + count(self, self.pirates[seat], Per.BURIED)

    def standing(self, seat: i64) -> i64:
        return self.points[seat] if self.actor == OVER else projected_score(self, self.pirates[seat], True)

    def choices_are_secret(self) -> bool:
        return self.depth > 0 and kind_of(self.pending[self.depth - 1]) == Step.PLAY_QUEST

    def between_turns(self) -> bool:
        if self.me.seat == self.content.jordan or self.depth == 0:
            return True
        return is_sequence_step(self.pending[self.depth - 1])

    def pieces(self) -> dict[str, int]:
        return count_pieces(self)
