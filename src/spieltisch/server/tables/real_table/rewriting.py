"""Changes the cards of unnamed draws, so that a game's moves agree with a card that has turned up.

It knows no rule: a changed list of moves is right if it replays.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from spieltisch.core.errors import IllegalMove
from spieltisch.core.game import Game
from spieltisch.core.real_table import deck_of, key_of
from spieltisch.server.tables.real_table.entries import SecretDraw


@dataclass(frozen=True)
class Rewriter:
    game: Game
    moves: Sequence[str]
    unnamed: Sequence[SecretDraw]
    in_deck: Sequence[str]
    """The cards that are left to draw after `moves`."""

    def drawing(self, card: str, draw: SecretDraw) -> Sequence[str] | None:
        """The moves with `card` as the card of `draw`, or None if it cannot have been."""
        for rewriter in self._freeing(card):
            swaps = [{other: rewriter.moves[draw.move]} for other in rewriter._draws_of(card)]
            for swap in ({}, *swaps):
                if moves := rewriter._with({**swap, draw: card}):
                    return moves
        return None

    def leaving(self, card: str) -> Sequence[str] | None:
        """The moves after which chance can draw `card`, or None if it is surely elsewhere."""
        return next((each.moves for each in self._freeing(card) if each._replays([*each.moves, card])), None)

    def _draws_of(self, card: str) -> list[SecretDraw]:
        return [draw for draw in self.unnamed if self.moves[draw.move] == card]

    def _freeing(self, card: str) -> Iterator["Rewriter"]:
        """This one, and then others in which one more unnamed draw has had another card than `card`."""
        rewriter = self
        yield rewriter
        others = [other for other in self.in_deck if other != card and deck_of(other) == deck_of(card)]
        for draw in reversed(self._draws_of(card)):
            for other in others:
                if moves := rewriter._with({draw: other}):
                    rewriter = replace(rewriter, moves=moves)
                    yield rewriter
                    break

    def _with(self, cards: Mapping[SecretDraw, str]) -> list[str] | None:
        moves = list(self.moves)
        for draw, card in cards.items():
            moves[draw.move] = card
            if draw.chosen_at is not None:
                choice = moves[draw.chosen_at]
                moves[draw.chosen_at] = choice.removesuffix(key_of(choice)) + key_of(card)
        return moves if self._replays(moves) else None

    def _replays(self, moves: Sequence[str]) -> bool:
        state = self.game.start()
        try:
            for move in moves:
                state.play(move)
        except IllegalMove:
            return False
        return True
