"""A count of each kind of piece wherever it lies. No move changes it, so it shows a lost or doubled piece."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spieltisch.core.util.bits import bit_count
from spieltisch.games.pirates.pack.codes import BEATEN, IN_DECK, NONE, SET_ASIDE, Per, is_card, is_improvement

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def count_pieces(state: PiratesState) -> dict[str, int]:
    """A piece that is nowhere is in the box, so only tier II can get lost, but any can be doubled."""
    content = state.content
    owned = [asset for pirate in state.pirates for asset in pirate.assets]
    improvements = [at for at, card in enumerate(content.cards) if is_improvement(card.kind)]
    cards = [card for card in list(state.cards) + list(state.pile) + list(state.picked) if is_card(card)]
    cards += [at for at in improvements for asset in owned if asset == content.cards[at].asset]
    laid_out = (state.figurehead_box, state.figurehead_market, state.figureheads_drawn)
    forts = sum(pirate.tally[Per.FORT] for pirate in state.pirates)
    quests = sum(pirate.tally[Per.QUEST] for pirate in state.pirates) + len(state.quest_market)
    boards = [board for pirate in state.pirates for board in (pirate.front, pirate.back) if board != NONE]
    markets = sum(pirate.tally[Per.BLACK_MARKET] for pirate in state.pirates)
    return {
        "cards": _with_box(cards, len(content.cards)),
        "tier II": sum(content.cards[card].tier == 2 for card in cards),
        "figureheads": sum(bit_count(bits) for bits in laid_out)
        + sum(asset in content.figureheads for asset in owned),
        "forts": forts + sum(site != BEATEN for site in state.fort_sites),
        "quests": quests + sum(holder in (IN_DECK, SET_ASIDE) for holder in state.quest_holders),
        "boards": _with_box(boards, len(content.boards)),
        "places for black markets": markets + sum(market == NONE for market in state.markets),
    }


def _with_box(on_table: Sequence[int], total: int) -> int:
    """The pieces on the table plus those in the box. It is more than `total` if one is on the table twice."""
    return len(on_table) + total - len(set(on_table))
