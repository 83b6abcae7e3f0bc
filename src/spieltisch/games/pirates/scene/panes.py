"""The panes of the table, and which of them holds a decision."""

from spieltisch.core.i18n import Translator
from spieltisch.core.render_cache import cached
from spieltisch.core.scene import Pane
from spieltisch.games.pirates.scene import jordan, players
from spieltisch.games.pirates.scene.cards import Faces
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
    content = context.content
    return _tabs(
        context.translator,
        context.faces,
        None if shown_seat == context.me.seat else shown_seat,
        shown_seat != content.jordan,
        players.gained(context, content.jordan) if content.players == 1 else None,
        offer.tray is not None and decision_pane(offer) == TRAY_PANE,
    )


@cached
def _tabs(
    _: Translator,
    faces: Faces,
    rival: int | None,
    has_hideout: bool,
    jordans_gain: int | None,
    has_tray: bool,
) -> tuple[Pane, ...]:
    icon = faces.icon
    boards = [
        Pane(key, label, icon(picture) if rival is None else seat_mark(rival))
        for key, label, picture in (
            ("ship", _.pgettext("tab", "Ship"), "upgrade"),
            ("hideout", _.pgettext("tab", "Hideout"), "treasure"),
            ("cards", _.pgettext("tab", "Cards"), "improvement"),
        )
        if key != "hideout" or has_hideout
    ]
    if jordans_gain is None:
        seats = Pane("players", _.pgettext("tab", "Players"), icon("crew"))
    else:
        seats = Pane("players", jordan.NAME, icon("raid"), f"+{jordans_gain}" if jordans_gain > 0 else "")
    found = [
        Pane("chart", _.pgettext("tab", "Chart"), icon("sail")),
        Pane("track", _.pgettext("tab", "Track"), icon("explore")),
        seats,
        *boards,
        Pane("market", _.pgettext("tab", "Market"), icon("quest")),
    ]
    if has_tray:
        found.append(Pane(TRAY_PANE, _.pgettext("tab", "Choice"), art_symbol("signpost")))
    return tuple(found)
