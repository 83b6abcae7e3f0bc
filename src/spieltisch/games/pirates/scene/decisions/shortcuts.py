"""Where exploring is one of several alternatives, one click on a space both chooses it and moves there."""

from collections.abc import Callable
from dataclasses import replace

from spieltisch.games.pirates.scene.context import DrawContext, draw_context
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision
from spieltisch.games.pirates.scene.targets import PiratesOffer, Tray
from spieltisch.games.pirates.scene.terms import join_lines

# Steps that only choose which decision comes next.
ALTERNATIVES = ("action", "either", "order")


def with_shortcuts(
    context: DrawContext, offer: PiratesOffer, offer_of: Callable[[OpenDecision], PiratesOffer]
) -> PiratesOffer:
    """The offer, with the spaces in reach as further targets. Only the track has room for the tray too."""
    if offer.step not in ALTERNATIVES or offer.tray is None:
        return offer
    found = _way_to_exploring(context, ())
    if found is None:
        return offer
    first, after = found
    following = offer_of(OpenDecision(after))
    targets = {
        piece: replace(target, moves=(*first, *target.moves)) for piece, target in following.targets.items()
    }
    # The alternatives are in the tray. Their other targets lie in panes that are now behind.
    return PiratesOffer(offer.prompt, targets, tray=_beside(context, offer.tray), step=following.step)


def _way_to_exploring(
    context: DrawContext, made: tuple[str, ...]
) -> tuple[tuple[str, ...], DrawContext] | None:
    """The first choices that lead straight to exploring, and the context there."""
    for move in context.state.moves() if len(made) < 2 else ():
        state = context.seat_view.state.clone()
        state.play(move)
        if state.actor != context.me.seat or len(state.actions()) < 2:
            continue
        after = draw_context(replace(context.seat_view, state=state, pick=""), context.translator)
        if after.step["step"] == "explore":
            return (*made, move), after
        if after.step["step"] in ALTERNATIVES and (found := _way_to_exploring(after, (*made, move))):
            return found
    return None


def _beside(context: DrawContext, tray: Tray) -> Tray:
    """The tray as a strip beside the track. A tile keeps its last line, and has the others as its tip."""
    _ = context.translator
    tiles = [replace(tile, lines=tile.lines[-1:], tip=join_lines(*tile.lines[:-1])) for tile in tray.tiles]
    return replace(tray, tiles=tiles, about=(_("You can also go straight to a glowing space."),))
