"""What is known of the face-down cards at a table with real cards, and what the others could be."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from spieltisch.core.real_table import RealTable, deck_of
from spieltisch.core.state import State
from spieltisch.server.tables.real_table.entries import Entries, SecretDraw


@dataclass(frozen=True)
class Hands:
    hooks: RealTable
    state: State
    moves: Sequence[str]
    entries: Entries

    def unnamed(self, seat: int | None = None) -> list[SecretDraw]:
        """The unnamed cards in this seat's hand, or in all hands."""
        held = (draw for draw in self.entries.unnamed if draw.returned_at is None)
        return [draw for draw in held if seat in (None, draw.seat)]

    def made_up(self, seat: int | None = None) -> list[str]:
        """The cards that the state has in place of the unnamed ones. Nobody may be shown them."""
        return [self.moves[draw.move] for draw in self.unnamed(seat)]

    def named(self, seat: int) -> list[str]:
        return sorted((Counter(self.hooks.held(self.state, seat)) - Counter(self.made_up(seat))).elements())

    def could_hold(self, seat: int) -> list[str]:
        """What the seat's unnamed cards could be."""
        decks = set(map(deck_of, self.made_up(seat)))
        unseen = {*self.hooks.in_deck(self.state), *self.made_up()}
        return sorted(card for card in unseen if deck_of(card) in decks)

    def outcomes(self) -> list[str]:
        """Chance's moves, with the cards that are only made up to be in a hand."""
        legal = self.state.moves()
        decks = {deck_of(card) for card in self.hooks.in_deck(self.state) if card in legal}
        possible = {*legal, *(card for card in self.made_up() if deck_of(card) in decks)}
        return sorted(possible, key=self.state.game.action)

    def decisions(self) -> list[str]:
        """The actor's moves, with any card that they could hold in place of the unnamed ones."""
        state, seat = self.state, self.state.actor
        unsure = set(self.made_up(seat)) - set(self.named(seat))
        sure = [move for move in state.moves() if self.hooks.card_of(move) not in unsure]
        return sorted({*sure, *self.hooks.showing_moves(state, self.could_hold(seat))}, key=state.game.action)

    def turned_up_by(self, move: str) -> list[SecretDraw]:
        """The unnamed cards that this move would show."""
        if not self.unnamed():
            return []
        after = self.state.clone()
        return self.gone_in(after) if any(event.reveals for event in after.narrate(move)) else []

    def gone_in(self, state: State) -> list[SecretDraw]:
        """The unnamed cards that are no longer held face down in this state."""
        draws, gone = self.unnamed(), []
        held = {seat: self.hooks.held(state, seat) for seat in {draw.seat for draw in draws}}
        for draw in draws:
            if self.moves[draw.move] in held[draw.seat]:
                held[draw.seat].remove(self.moves[draw.move])
            else:
                gone.append(draw)
        return gone
