"""The panes of the table, and which of them holds a decision."""

from spieltisch.core.scene import Pane
from spieltisch.games.pirates.scene import jordan, players
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.pieces import art_symbol, seat_mark
from spieltisch.games.pirates.scene.targets import PiratesOffer

TRAY_PANE = "choice"
PANE_OF_STEP = {
    **dict.fromkeys(("sail", "buy", "build", "place-market", "treasure", "cube"), "chart"),
    **dict.fromkeys(("explore", "follow", "around", "go-back"), "track"),
    **dict.fromkeys(("upgrade", "rum-market", "trophy"), "ship"),
    **dict.fromkeys(("stow", "fetch", "bury", "leave-treasure"), "hideout"),
    **dict.fromkeys(("play-quest", "market-tile"), "cards"),
    **dict.fromkeys(("quest", "figurehead"), "market"),
}
"""The pane whose pieces a decision is about. Every other decision is made in the tray's own pane."""


def decision_pane(offer: PiratesOffer) -> str:
    """The key of the pane with the viewer's choices, which also holds the tray. The chart if they wait."""
    return PANE_OF_STEP.get(offer.step, TRAY_PANE) if offer.step else "chart"


def front_pane(context: DrawContext, offer: PiratesOffer, shown_seat: int) -> str:
    return decision_pane(offer) if shown_seat == context.me.seat else "ship"


def tabs(context: DrawContext, offer: PiratesOffer, shown_seat: int) -> tuple[Pane, ...]:
    """The tabs, in the order of the panes. Those of a rival's boards have the rival's sign as their icon."""
    _, icon = context.translator, context.faces.icon
    boards = [
        (key, label, icon(picture) if shown_seat == context.me.seat else seat_mark(shown_seat))
        for key, label, picture in (
            ("ship", _.pgettext("tab", "Ship"), "upgrade"),
            ("hideout", _.pgettext("tab", "Hideout"), "treasure"),
            ("cards", _.pgettext("tab", "Cards"), "improvement"),
        )
        if key != "hideout" or shown_seat != context.content.jordan
    ]
    if context.content.players == 1:
        gained = players.gained(context, context.content.jordan)
        seats = Pane("players", jordan.NAME, icon("raid"), f"+{gained}" if gained > 0 else "")
    else:
        seats = Pane("players", _.pgettext("tab", "Players"), icon("crew"))
    found = [
        Pane("chart", _.pgettext("tab", "Chart"), icon("sail")),
        Pane("track", _.pgettext("tab", "Track"), icon("explore")),
        seats,
        *(Pane(*board) for board in boards),
        Pane("market", _.pgettext("tab", "Market"), icon("quest")),
    ]
    if offer.tray and decision_pane(offer) == TRAY_PANE:
        found.append(Pane(TRAY_PANE, _.pgettext("tab", "Choice"), art_symbol("signpost")))
    return tuple(found)
