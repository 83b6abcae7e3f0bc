"""The summary of each seat in the players' pane: name, score, income and possessions."""

from typing import NamedTuple

from markupsafe import Markup

from spieltisch.core.i18n import N_
from spieltisch.core.scene import Target
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.context import DrawContext

# Each statistic is the key of a count in the view, an icon and a label.
SUPPLY_STATS = [("doubloon", "doubloons", N_("Doubloons")), ("sword", "sword", N_("Lasting swords"))]
EXPANSION_STATS = [("cannon", "cannon", N_("Cannons")), ("rum", "rum", N_("Rum"))]
COMMON_STATS = [
    *((colour, colour, name) for colour, name in terms.TREASURES.items()),
    ("quest", "quest", N_("Quests")),
]
JORDAN_STATS = [
    ("improvement", "equipment", N_("Improvements")),
    ("residence", "residence", N_("Residences")),
]


class PlayerSummary(NamedTuple):
    seat: int
    name: str
    commander: str
    ability: str
    """What the commander does."""
    score: int
    gained: int
    """The points that the seat gained in its last turn."""
    stats: tuple[tuple[Markup, int], ...]
    income: tuple[int, int] | None
    """The income in doubloons and in points. Jordan has none."""
    target: Target
    """Choosing the summary shows the seat's boards, unless they are shown already."""
    to_play: bool


def seat_pick(seat: int) -> str:
    """The pick that shows this seat's boards."""
    return f"boards {seat}"


def shown_seat(context: DrawContext) -> int:
    """The seat whose boards are shown: the one picked, or else the viewer's."""
    return next(
        (seat for seat in range(context.content.seats) if context.seat_view.pick == seat_pick(seat)),
        context.me.seat,
    )


def gained(context: DrawContext, seat: int) -> int:
    """The points that the seat gained in its last turn."""
    return sum(event.points for event in context.last_turns.get(seat, ()) if not event.final)


def summaries(context: DrawContext) -> list[PlayerSummary]:
    return [_summary(context, seat) for seat in range(context.content.seats)]


def _summary(context: DrawContext, seat: int) -> PlayerSummary:
    _, pirate, is_jordan = context.translator, context.view["pirates"][seat], seat == context.content.jordan
    counts, score = pirate["counts"], context.view["scores"][seat]
    shown = (
        [*COMMON_STATS, *JORDAN_STATS]
        if is_jordan
        else [*SUPPLY_STATS, *(EXPANSION_STATS if context.content.commanders else []), *COMMON_STATS]
    )
    income = None if is_jordan else (counts["doubloon-income"], counts["point-income"])
    boards = pirate["boards"] if context.view["boards_shown"] else []
    commander = context.faces.name("commander", boards[0]) if boards else ""
    ability = context.faces.text("commander", boards[0]) if boards else ""
    sentences = [
        f"{nouns.points(_, score)}.",
        ", ".join(f"{_(name)}: {counts[key]}" for key, _icon, name in shown) + ".",
    ]
    if income:
        both = _.all_of([nouns.doubloons(_, income[0]), nouns.points(_, income[1])])
        sentences.append(_("Income after each round: %(income)s.", income=both))
    if boards:
        sentences.append(f"{commander}: {ability}")
    return PlayerSummary(
        seat=seat,
        name=context.names[seat],
        commander=commander,
        ability=ability,
        score=score,
        gained=gained(context, seat),
        stats=tuple((context.faces.icon(icon), counts[key]) for key, icon, _name in shown),
        income=income,
        target=Target(
            pick="" if seat == context.me.seat else seat_pick(seat), tip=terms.join_lines(*sentences)
        ),
        to_play=seat == context.view["turn"] and not context.view["over"],
    )
