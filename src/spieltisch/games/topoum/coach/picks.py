"""The way to a move through the scene's picks: a mole, a card, the farmer or a piece of ice."""

from collections.abc import Sequence

from spieltisch.core.scene import SeatView
from spieltisch.games.topoum.scene.offers import adviser_for, offer_for
from spieltisch.games.topoum.scene.previews import FARMER, MOLE, TWIN, Plan, can_wait
from spieltisch.games.topoum.scene.targets import TopoumOffer


def pick_towards(glance: SeatView, moves: Sequence[str]) -> str | None:
    adviser = adviser_for(glance)
    offer = offer_for(adviser, glance)
    if offer.plan is None or not moves or moves[0] not in adviser.root.legal:
        return None
    way, offered = _way(adviser.root, moves), _offered(offer)
    here = (offer.plan.pick(offer.held) if offer.held else offer.plan.pick()).replace(TWIN, "")
    ahead = way[way.index(here) + 1 :] if here in way else way
    if onward := [offered[pick] for pick in ahead if pick in offered]:
        return onward[-1]
    # After a wrong pick, the last button goes back.
    return None if here in way else offer.buttons[-1].pick


def _way(plan: Plan, moves: Sequence[str]) -> list[str]:
    """The picks that lie before the moves, in order."""
    picks = [""]
    for move in moves:
        verb, *places = move.split()
        if verb == "step":
            picks.append(plan.pick(MOLE + places[0]))
        elif verb == "ice":
            picks.append(plan.pick(FARMER))
        if not can_wait(plan, move):
            break
        plan = plan.then(move)
        picks.append(plan.pick())
    return picks


def _offered(offer: TopoumOffer) -> dict[str, str]:
    """The picks on offer, by what they mean: either of two like cards in the hand will do."""
    picks = [target.pick for target in offer.targets.values() if not target.moves]
    picks += [button.pick for button in offer.buttons if not button.moves]
    return {pick.replace(TWIN, ""): pick for pick in reversed(picks)}
