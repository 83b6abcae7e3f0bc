"""Jordan's panel: his strength, ship and deck, his card, and what he did with it."""

from dataclasses import dataclass

from markupsafe import Markup

from spieltisch.games.pirates.pack.codes import Per
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.context import Viewpoint
from spieltisch.games.pirates.scene.log import Log
from spieltisch.games.pirates.scene.pieces import NOTHING, Pieces, fitted

NAME = "Jordan"


@dataclass(frozen=True)
class Panel:
    card: Markup
    deck: Markup
    level: Markup
    ship: Markup
    deeds: list[str]


def panel(make: Pieces) -> Panel | None:
    at, _ = make.at, make.at.words
    if at.content.jordan < 0:
        return None
    his, content = at.view["jordan"], at.content
    left = content.jordans_deck - len(his["seen"]) + len(his["pile"])
    back = Markup('<span class="pi-print">{}</span>').format(at.faces.back("jordan-card"))
    if his["card"]:
        card = make.component("jordan-card", his["card"])
    else:
        card = make.piece(
            "jordan-card", "none", back, _("Jordan has revealed no card this turn."), look="pi-none"
        )
    upgrades, slots = at.state.pirates[content.jordan].tally[Per.UPGRADE], content.jordans_slots
    coming = slots[upgrades].spec if upgrades < len(slots) else ()
    return Panel(
        card=card,
        deck=_gauge(make, "deck", _("Deck"), left, content.jordans_deck, terms.cards_left(_, left)),
        level=_gauge(make, "level", _("Level"), his["level"], len(content.levels), _strength(at)),
        ship=_gauge(
            make,
            "ship",
            _("Ship"),
            upgrades,
            len(slots),
            _next(at, at.faces.jordan_sentence(coming) if coming else ""),
        ),
        deeds=_deeds(at),
    )


def _deeds(at: Viewpoint) -> list[str]:
    events = [event for event in at.last_turns.get(at.content.jordan, ()) if event.kind != "turn"]
    told = [(Log(at.faces).tell(event, at.names), event.points) for event in events if not event.final]
    return [f"{line} ({points:+d})" if points else line for line, points in told if line]


def _next(at: Viewpoint, effect: str) -> str:
    _ = at.words
    return _("His next upgrade: %(effect)s", effect=effect) if effect else ""


def _gauge(make: Pieces, key: str, name: str, have: int, most: int, text: str) -> Markup:
    pips = NOTHING.join(Markup('<i class="pi-on"></i>' if pip < have else "<i></i>") for pip in range(most))
    face = Markup('<span>{}</span><b>{}</b><span class="pi-pips">{}</span>').format(name, have, pips)
    return make.piece("gauge", key, face, f"{name}: {have}/{most}", text)


def _strength(at: Viewpoint) -> str:
    _, level = at.words, at.content.levels[at.view["jordan"]["level"] - 1]
    return terms.lines(
        _(
            "Raid: %(treasures)d treasure, %(points)s.",
            treasures=level.treasures,
            points=terms.points(_, level.raid_points),
        ),
        _("If he then has more of that kind than you, its island gets a cube.") if level.island_check else "",
        _(
            "Exploring: %(points)s, %(steps)s more.",
            points=terms.points(_, level.explore_points),
            steps=terms.steps(_, level.steps),
        ),
    )


def ship(make: Pieces) -> list[Markup]:
    """His slots, which fill from the left."""
    at, _ = make.at, make.at.words
    upgrades, found = at.state.pirates[at.content.jordan].tally[Per.UPGRADE], []
    for number, slot in enumerate(at.content.jordans_slots):
        done = number < upgrades
        face = fitted(at.faces, slot.spec, 48, 34) + Markup(
            '<span class="pi-socket"><i class="pi-cube"></i></span>' * done
        )
        name, text = (
            _("Upgrade %(number)d", number=number + 1),
            at.faces.jordan_sentence(slot.spec) if slot.spec else "",
        )
        found.append(make.piece("rung", number, face, name, text, look="pi-upgraded" if done else ""))
    return found
