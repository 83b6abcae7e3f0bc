"""The panel of the solo opponent Jordan: his level, ship, deck and current card."""

from dataclasses import dataclass

from markupsafe import Markup

from spieltisch.games.pirates.pack.codes import Per
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.pieces import EMPTY, PieceRenderer, fitted_icons

NAME = "Jordan"


@dataclass(frozen=True)
class JordanPanel:
    card: Markup
    deck: Markup
    level: Markup
    ship: Markup


def panel(renderer: PieceRenderer) -> JordanPanel | None:
    context, _ = renderer.context, renderer.context.translator
    if context.content.jordan < 0:
        return None
    jordan_view, content = context.view["jordan"], context.content
    left = content.jordans_deck - len(jordan_view["seen"]) + len(jordan_view["pile"])
    back = Markup('<span class="pi-print">{}</span>').format(context.faces.back("jordan-card"))
    if jordan_view["card"]:
        card = renderer.component("jordan-card", jordan_view["card"])
    else:
        card = renderer.piece(
            "jordan-card", "none", back, _("Jordan has revealed no card this turn."), css_class="pi-none"
        )
    upgrades, slots = context.state.pirates[content.jordan].tally[Per.UPGRADE], content.jordans_slots
    next_upgrade = slots[upgrades].spec if upgrades < len(slots) else ()
    return JordanPanel(
        card=card,
        deck=_gauge(renderer, "deck", _("Deck"), left, content.jordans_deck, terms.cards_left(_, left)),
        level=_gauge(
            renderer, "level", _("Level"), jordan_view["level"], len(content.levels), _level_text(context)
        ),
        ship=_gauge(
            renderer,
            "ship",
            _("Ship"),
            upgrades,
            len(slots),
            _next_upgrade_text(context, context.faces.jordan_sentence(next_upgrade) if next_upgrade else ""),
        ),
    )


def _next_upgrade_text(context: DrawContext, effect: str) -> str:
    _ = context.translator
    return _("His next upgrade: %(effect)s", effect=effect) if effect else ""


def _gauge(renderer: PieceRenderer, key: str, name: str, have: int, most: int, text: str) -> Markup:
    """A counter that is drawn as `most` dots, of which `have` are filled."""
    pips = EMPTY.join(Markup('<i class="pi-on"></i>' if pip < have else "<i></i>") for pip in range(most))
    face = Markup('<span>{}</span><b>{}</b><span class="pi-pips">{}</span>').format(name, have, pips)
    return renderer.piece("gauge", key, face, f"{name}: {have}/{most}", text)


def _level_text(context: DrawContext) -> str:
    _, level = context.translator, context.content.levels[context.view["jordan"]["level"] - 1]
    return terms.join_lines(
        _(
            "Raid: %(treasures)d treasure, %(points)s.",
            treasures=level.treasures,
            points=nouns.points(_, level.raid_points),
        ),
        _("If he then has more of that kind than you, its island gets a cube.") if level.island_check else "",
        _(
            "Exploring: %(points)s, %(steps)s more.",
            points=nouns.points(_, level.explore_points),
            steps=terms.steps(_, level.steps),
        ),
    )


def ship(renderer: PieceRenderer) -> list[Markup]:
    """The slots of Jordan's ship, which fill from the left."""
    context, _ = renderer.context, renderer.context.translator
    upgrades, found = context.state.pirates[context.content.jordan].tally[Per.UPGRADE], []
    for number, slot in enumerate(context.content.jordans_slots):
        done = number < upgrades
        face = fitted_icons(context.faces, slot.spec, 48, 34) + Markup(
            '<span class="pi-socket"><i class="pi-cube"></i></span>' * done
        )
        name, text = (
            _("Upgrade %(number)d", number=number + 1),
            context.faces.jordan_sentence(slot.spec) if slot.spec else "",
        )
        found.append(
            renderer.piece("rung", number, face, name, text, css_class="pi-upgraded" if done else "")
        )
    return found
