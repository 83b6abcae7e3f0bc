"""Each seat's summary, which is always in sight."""

from dataclasses import dataclass

from markupsafe import Markup

from spieltisch.core.i18n import N_
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.context import Viewpoint

# The counter, its icon and its name.
PURSE = [("doubloon", "doubloons", N_("Doubloons")), ("sword", "sword", N_("Lasting swords"))]
COMMANDERS = [("cannon", "cannon", N_("Cannons")), ("rum", "rum", N_("Rum"))]
HOARD = [
    *((colour, colour, name) for colour, name in terms.TREASURES.items()),
    ("quest", "quest", N_("Quests")),
]
JORDANS = [("improvement", "equipment", N_("Improvements")), ("residence", "residence", N_("Residences"))]


@dataclass(frozen=True)
class Summary:
    seat: int
    name: str
    commander: str
    score: int
    gained: int
    """In the seat's last turn."""
    stats: list[tuple[Markup, int]]
    income: tuple[int, int] | None
    """In doubloons and in points."""
    tip: str
    to_play: bool


def seat_pick(seat: int) -> str:
    return f"boards {seat}"


def showing(at: Viewpoint) -> int:
    """The seat whose boards are in sight."""
    return next((seat for seat in range(at.content.seats) if at.glance.pick == seat_pick(seat)), at.me.seat)


def summaries(at: Viewpoint) -> list[Summary]:
    return [_summary(at, seat) for seat in range(at.content.seats)]


def _summary(at: Viewpoint, seat: int) -> Summary:
    _, pirate, is_jordan = at.words, at.view["pirates"][seat], seat == at.content.jordan
    counts, score = pirate["counts"], at.view["scores"][seat]
    shown = (
        [*HOARD, *JORDANS] if is_jordan else [*PURSE, *(COMMANDERS if at.content.commanders else []), *HOARD]
    )
    income = None if is_jordan else (counts["doubloon-income"], counts["point-income"])
    boards = pirate["boards"] if at.view["boards_shown"] else []
    commander = at.faces.name("commander", boards[0]) if boards else ""
    said = [
        f"{terms.points(_, score)}.",
        ", ".join(f"{_(name)}: {counts[key]}" for key, _icon, name in shown) + ".",
    ]
    if income:
        both = _.all_of([terms.doubloons(_, income[0]), terms.points(_, income[1])])
        said.append(_("Income after each round: %(income)s.", income=both))
    if boards:
        said.append(f"{commander}: {at.faces.text('commander', boards[0])}")
    return Summary(
        seat=seat,
        name=at.names[seat],
        commander=commander,
        score=score,
        gained=sum(event.points for event in at.last_turns.get(seat, ())),
        stats=[(at.faces.icon(icon), counts[key]) for key, icon, _name in shown],
        income=income,
        tip=terms.lines(*said),
        to_play=seat == at.view["turn"] and not at.view["over"],
    )
