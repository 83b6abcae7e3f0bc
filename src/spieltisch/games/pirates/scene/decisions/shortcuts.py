"""Adds to a choice between alternatives what would follow them, so that one click makes several moves.

A shortcut never leads past a roll or a draw, and each of its moves can still be made alone.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.rules.step_fields import kind_of
from spieltisch.games.pirates.rules.steps import Step
from spieltisch.games.pirates.scene.context import DrawContext, draw_context
from spieltisch.games.pirates.scene.decisions.open_decision import OpenDecision
from spieltisch.games.pirates.scene.targets import PiratesOffer, Shortcut, Tray
from spieltisch.games.pirates.scene.terms import join_lines

# Steps that only choose which decision comes next.
ALTERNATIVES = (Step.ACTION, Step.EITHER, Step.ORDER)
# Decisions on the track and on the chart, which have room for the alternatives too. The first is preferred.
BESIDE_ALTERNATIVES = (Step.EXPLORE, Step.BUY, Step.BUILD)
MOST_ALTERNATIVES_IN_A_ROW = 3

Moves = tuple[str, ...]


def with_shortcuts(
    context: DrawContext, offer: PiratesOffer, offer_of: Callable[[OpenDecision], PiratesOffer]
) -> PiratesOffer:
    if _open_step(context.state) not in ALTERNATIVES or offer.tray is None:
        return offer
    tiles = [
        replace(tile, shortcuts=_effects_of_action(context)) if tile.moves == ("act",) else tile
        for tile in offer.tray.tiles
    ]
    tray = replace(offer.tray, tiles=tiles)
    ways = [way for way in _ways_on(context.state, ()) if _open_step(way[1]) in BESIDE_ALTERNATIVES]
    if not ways:
        return replace(offer, tray=tray)
    first, after = min(ways, key=lambda way: BESIDE_ALTERNATIVES.index(_open_step(way[1])))
    # Only a purchase keeps its pick, which says how to pay.
    is_purchase = _open_step(after) == Step.BUY
    view = replace(context.seat_view, state=after, pick=context.seat_view.pick if is_purchase else "")
    following = offer_of(OpenDecision(draw_context(view, context.translator)))
    targets = {
        piece: replace(target, moves=(*first, *target.moves)) for piece, target in following.targets.items()
    }
    # The alternatives are in the tray. Their other targets would lie in panes that are now behind.
    return PiratesOffer(
        offer.prompt,
        targets,
        buttons=[button for button in following.buttons if is_purchase and not button.moves],
        tray=_beside(context, tray, first[0], following.step),
        step=following.step,
    )


def _open_step(state: PiratesState) -> int:
    return kind_of(state.pending[state.depth - 1])


def _after(state: PiratesState, move: str) -> tuple[Moves, PiratesState] | None:
    """The move, the forced alternatives after it, and the position then. None if the pirate is not next."""
    after, moves = state.clone(), [move]
    after.play(move)
    while after.actor == state.actor:
        if _open_step(after) not in ALTERNATIVES or len(after.actions()) > 1:
            return (tuple(moves), after) if len(after.actions()) > 1 else None
        moves += after.moves()
        after.play(moves[-1])
    return None


def _ways_on(state: PiratesState, made: Moves) -> Iterator[tuple[Moves, PiratesState]]:
    """Each decision that follows the alternatives, with the moves that lead to it."""
    for move in state.moves() if len(made) < MOST_ALTERNATIVES_IN_A_ROW else ():
        if found := _after(state, move):
            way, after = (*made, *found[0]), found[1]
            yield from _ways_on(after, way) if _open_step(after) in ALTERNATIVES else [(way, after)]


def _effects_of_action(context: DrawContext) -> tuple[Shortcut, ...]:
    """If the Location's action begins with a choice between effects, a shortcut for each of them."""
    found = _after(context.state, "act")
    if found is None or _open_step(found[1]) not in (Step.EITHER, Step.ORDER):
        return ()
    _, (first, after), shortcuts = context.translator, found, []
    for move in [each for each in after.moves() if each.startswith("do ")]:
        spec = context.content.effects[context.index("effects", move.removeprefix("do "))].spec
        words = context.faces.sentence(spec)
        if _open_step(after) == Step.ORDER:
            words = _("First: %(effect)s", effect=words)
        shortcuts.append(Shortcut(context.faces.icons(spec), words, (*first, move)))
    return tuple(shortcuts)


def _beside(context: DrawContext, tray: Tray, first: str, step: str) -> Tray:
    """The tray as a strip beside the pieces. A tile keeps its last line, and has the others as its tip.

    The tile of the move `first` keeps none, since the glowing pieces show what it does.
    """
    _, tiles = context.translator, []
    for tile in tray.tiles:
        cut = len(tile.lines) if tile.moves == (first,) else -1
        tiles.append(replace(tile, lines=tile.lines[cut:], tip=join_lines(*tile.lines[:cut])))
    about = {
        "explore": _("You can also go straight to a glowing space."),
        "buy": _("You can also buy a glowing card straight away."),
        "build": _("You can also build on a glowing Residence straight away."),
    }
    return replace(tray, tiles=tiles, about=(about[step],))
