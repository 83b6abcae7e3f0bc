"""Finds the next pick on the way to a move: a mole, a card, the farmer or a piece of ice."""

from collections.abc import Sequence

from spieltisch.core.scene import SeatView
from spieltisch.games.topoum.scene.offers import builder_for, offer_for
from spieltisch.games.topoum.scene.previews import FARMER, MOLE, SECOND_COPY, Preview, stays_a_pick
from spieltisch.games.topoum.scene.targets import TopoumOffer


def pick_towards(view: SeatView, moves: Sequence[str]) -> str | None:
    builder = builder_for(view)
    offer = offer_for(builder, view)
    if offer.preview is None or not moves or moves[0] not in builder.root.legal:
        return None
    way, offered = _picks_before(builder.root, moves), _offered_picks(offer)
    here = (offer.preview.pick(offer.held) if offer.held else offer.preview.pick()).replace(SECOND_COPY, "")
    ahead = way[way.index(here) + 1 :] if here in way else way
    if onward := [offered[pick] for pick in ahead if pick in offered]:
        return onward[-1]
    # After a wrong pick, the last button goes back.
    return None if here in way else offer.buttons[-1].pick


def _picks_before(preview: Preview, moves: Sequence[str]) -> list[str]:
    """The picks that a player makes, in order, before the moves can be played."""
    picks = [""]
    for move in moves:
        verb, *places = move.split()
        if verb == "step":
            picks.append(preview.pick(MOLE + places[0]))
        elif verb == "ice":
            picks.append(preview.pick(FARMER))
        if not stays_a_pick(preview, move):
            break
        preview = preview.then(move)
        picks.append(preview.pick())
    return picks


def _offered_picks(offer: TopoumOffer) -> dict[str, str]:
    """The picks on offer, keyed without SECOND_COPY, since either of two cards of one type will do."""
    picks = [target.pick for target in offer.targets.values() if not target.moves]
    picks += [button.pick for button in offer.buttons if not button.moves]
    return {pick.replace(SECOND_COPY, ""): pick for pick in reversed(picks)}
