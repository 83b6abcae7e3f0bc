"""The summary of each seat in the players' pane: name, score, income and possessions."""

from dataclasses import dataclass

from markupsafe import Markup

from spieltisch.core.i18n import N_, Translator
from spieltisch.core.render_cache import cached
from spieltisch.core.scene import Target
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import Faces, nouns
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


@dataclass(frozen=True, eq=False)
class PlayerSummary:
    """Equal summaries are mostly one cached object, so identity serves as a quick key."""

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
    tip: str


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
    return sum(
        [event.points for event in context.last_turns.get(seat, ()) if event.points and not event.final]
    )


def boards_target(context: DrawContext, player: PlayerSummary) -> Target:
    """Choosing a summary shows the seat's boards."""
    return Target(pick="" if player.seat == context.me.seat else seat_pick(player.seat), tip=player.tip)


def summaries(context: DrawContext) -> list[PlayerSummary]:
    view, content, found = context.view, context.content, []
    players_stats = (*SUPPLY_STATS, *(EXPANSION_STATS if content.commanders else ()), *COMMON_STATS)
    for seat, pirate in enumerate(view["pirates"]):
        counts, is_jordan = pirate["counts"], seat == content.jordan
        shown = (*COMMON_STATS, *JORDAN_STATS) if is_jordan else players_stats
        found.append(
            _summary(
                context.translator,
                context.faces,
                seat,
                context.names[seat],
                pirate["boards"][0] if view["boards_shown"] and pirate["boards"] else None,
                view["scores"][seat],
                gained(context, seat),
                tuple([(icon, name, counts[key]) for key, icon, name in shown]),
                None if is_jordan else (counts["doubloon-income"], counts["point-income"]),
            )
        )
    return found


@cached
def _summary(
    _: Translator,
    faces: Faces,
    seat: int,
    name: str,
    board: str | None,
    score: int,
    gained: int,
    stats: tuple[tuple[str, str, int], ...],
    income: tuple[int, int] | None,
) -> PlayerSummary:
    """Each of `stats` is an icon, a label and a count."""
    commander = faces.name("commander", board) if board else ""
    ability = faces.text("commander", board) if board else ""
    sentences = [
        f"{nouns.points(_, score)}.",
        ", ".join(f"{_(label)}: {count}" for _icon, label, count in stats) + ".",
    ]
    if income:
        both = _.all_of([nouns.doubloons(_, income[0]), nouns.points(_, income[1])])
        sentences.append(_("Income after each round: %(income)s.", income=both))
    if board:
        sentences.append(f"{commander}: {ability}")
    icons = tuple((faces.icon(icon), count) for icon, _label, count in stats)
    return PlayerSummary(
        seat, name, commander, ability, score, gained, icons, income, terms.join_lines(*sentences)
    )
