"""What a move would change on the end cards, in words for its tip."""

from collections.abc import Sequence

from spieltisch.core.i18n import Translator
from spieltisch.games.havalandi.pack.codes import CARD_NAMES
from spieltisch.games.havalandi.rules.end_cards import card_points
from spieltisch.games.havalandi.rules.state import HavalandiState
from spieltisch.games.havalandi.scene import terms


class Standings:
    """The points that the end cards give each seat in one position, to compare later positions with."""

    def __init__(self, translator: Translator, state: HavalandiState, names: Sequence[str]) -> None:
        self.translator = translator
        self.names = names
        self.seat: int = state.turn
        self.points = _points_by_card_and_seat(state)

    def changes(self, later: HavalandiState) -> list[str]:
        """A sentence for each standing that differs in the later position."""
        _, sentences = self.translator, []
        for (card, seat), after in _points_by_card_and_seat(later).items():
            before = self.points[card, seat]
            if after == before:
                continue
            facts = {"card": _(terms.CARDS[CARD_NAMES[card]].name), "after": after, "before": before}
            if seat == self.seat:
                sentences.append(_("End card %(card)s: %(after)d instead of %(before)d.", **facts))
            else:
                facts["name"] = self.names[seat]
                sentences.append(_("%(card)s for %(name)s: %(after)d instead of %(before)d.", **facts))
        return sentences


def _points_by_card_and_seat(state: HavalandiState) -> dict[tuple[int, int], int]:
    return {
        (card, seat): card_points(state, card, seat) for card in state.cards for seat in range(state.players)
    }
