"""How a tray is drawn: the picture of what it is about, and whether a tap on its tiles is confirmed."""

from markupsafe import Markup

from spieltisch.core.state import CHANCE
from spieltisch.games.pirates.pack.codes import NONE
from spieltisch.games.pirates.rules.step_fields import kind_of
from spieltisch.games.pirates.rules.steps import Step
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.pieces import art_symbol, face_picture
from spieltisch.games.pirates.scene.targets import Tray

REVEALING_STEPS = (Step.ROLL, Step.DRAW_QUEST, Step.DRAW_FIGUREHEAD, Step.FILL_QUESTS)


def is_confirmed(context: DrawContext, tray: Tray) -> bool:
    """Whether a tap only selects a tile. It does if any tile asks for that, or cannot be taken back, so
    that all tiles of a tray behave alike. Otherwise they are buttons.
    """
    tiles = [tile for tile in tray.tiles if tile.moves]
    choices = [tile.moves for tile in tiles] + [each.moves for tile in tiles for each in tile.shortcuts]
    return any(tile.confirm for tile in tiles) or any(_reveals_something(context, each) for each in choices)


def _reveals_something(context: DrawContext, moves: tuple[str, ...]) -> bool:
    after = context.state.clone()
    for move in moves:
        after.play(move)
    return after.actor == CHANCE and kind_of(after.pending[after.depth - 1]) in REVEALING_STEPS


def subject(context: DrawContext, tray: Tray) -> Markup:
    """The tray's own subject, or else the card or harbour where the ship is, or else the ship."""
    chart, place = context.content.chart, context.me.ship
    if tray.subject:
        return tray.subject
    if place in (chart.gulf, chart.maracaibo):
        return art_symbol(chart.names[place], "pi-view")
    if context.state.kind_at(place) == NONE:
        return art_symbol("ship", f"pi-own-ship seat-{context.me.seat}")
    return face_picture(context.faces, "card", context.state.card_at(place).key, enlarges=True)
