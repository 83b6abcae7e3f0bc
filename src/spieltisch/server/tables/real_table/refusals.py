"""Why a table with real dice and cards does not take an entry."""

from collections.abc import Callable, Iterable, Sequence

from spieltisch.core.errors import IllegalMove, listed, quoted
from spieltisch.core.real_table import deck_of
from spieltisch.core.seat_names import seat_names
from spieltisch.server.tables import messages
from spieltisch.server.tables.real_table.hands import Hands
from spieltisch.server.tables.real_table.requests import NAME, Request
from spieltisch.server.tables.seats import Seat


def places_of(hands: Hands, seats: Sequence[Seat], cards: Iterable[str], language: str) -> dict[str, str]:
    """Where those cards are that nobody can draw or name now. Other moves are left out."""
    names = seat_names(hands.state.game, seats, language)
    return {card: place for card in cards if (place := hands.hooks.where(hands.state, card, names, language))}


def not_asked(hands: Hands, seats: Sequence[Seat], request: Request, move: str) -> IllegalMove:
    """The engine's own refusal is not used, since its legal moves rest on made-up cards."""
    card = _missing_card(hands, request, move)
    if card and places_of(hands, seats, [card], "en"):
        where = _Words.of(lambda language: places_of(hands, seats, [card], language)[card])
        return IllegalMove(messages.CARD_ELSEWHERE(card=_name_of(hands, card), where=where))
    return IllegalMove(messages.NOT_ASKED(move=quoted(move), moves=listed(request.moves)))


def drawn_too_early(hands: Hands, card: str) -> IllegalMove:
    return IllegalMove(messages.CARD_WAS_ELSEWHERE(card=_name_of(hands, card)))


def _missing_card(hands: Hands, request: Request, move: str) -> str | None:
    """The card that a refused move names, if the move fails because that card is elsewhere."""
    if request.kind == "chance":
        asked = deck_of(move) == deck_of(hands.state.moves()[0]) and move not in hands.outcomes()
        return move if asked else None
    if request.kind not in ("name", "move") or request.seat is None or not hands.unnamed(request.seat):
        return None
    card = request.card_named(move) if move.startswith(NAME) else hands.hooks.card_of(move)
    possible = (*hands.could_hold(request.seat), *hands.named(request.seat))
    return card if card in hands.state.game.texts and card not in possible else None


def _name_of(hands: Hands, card: str) -> str:
    return _Words.of(lambda language: hands.hooks.face(hands.state, card, language).name)


class _Words(str):
    """A text that a game's hook can give in any language, as the value of a `Message`."""

    said_in: Callable[[str], str]

    @classmethod
    def of(cls, said_in: Callable[[str], str]) -> "_Words":
        words = cls(said_in("en"))
        words.said_in = said_in
        return words
