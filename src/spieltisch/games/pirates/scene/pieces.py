"""Renders pieces: the elements of the table that have a face and a tip, and that may be targets."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from markupsafe import Markup, escape

from spieltisch.core.i18n import Translator
from spieltisch.core.render_cache import cached
from spieltisch.core.scene import Target
from spieltisch.games.pirates.pack.codes import DIE_FACES
from spieltisch.games.pirates.pack.vocabulary import Effect
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import Faces
from spieltisch.games.pirates.scene.context import DrawContext
from spieltisch.games.pirates.scene.targets import PieceTarget, PiratesOffer, piece_id, zoom_id

EMPTY = Markup()
CUBE = Markup('<i class="pi-cube"></i>')
# By the kind of event: the kind of piece that it leaves marked, and the fact that names the piece.
MARKED_BY_EVENT = {
    "sail": ("place", "from"),
    "buy": ("place", "place"),
    "build": ("place", "place"),
    "black-market": ("market-at", "place"),
    "explore": ("space", "from"),
    "go-back": ("space", "from"),
    "cube": ("island", "island"),
    "treasure": ("island", "colour"),
    "upgrade": ("slot", "slot"),
    "stow": ("hideout", "space"),
    "bury": ("burial", "space"),
}
KINDS_ON_BOARDS = ("slot", "hideout", "burial")
# By a piece's kind, or by its kind and key: its entry in the rules, unless its face leads to one.
RULES = {
    "place": "sailing",
    "space": "exploring",
    "bonus": "scrolls",
    "secret": "quests",
    "deck": "improvements",
    ("deck", "quests"): "quests",
    "outlook": "scoring",
    "roll": "icon-die",
    "jordan-card": "jordan",
    "gauge": "jordan",
    "rung": "jordan",
}


Inputs = TypeVarTuple("Inputs")
Part = TypeVar("Part")


class Highlight(NamedTuple):
    """What the offer and the last turns add to a piece."""

    target: PieceTarget | None = None
    refusal: str | None = None
    mark: tuple[int, str] | None = None
    """The seat and the name of the rival whose last turn touched the piece."""


PLAIN = Highlight()


class PartRenderer:
    """Renders pieces with their highlights. It knows the pack but no position, so its work can be cached."""

    def __init__(self, _: Translator, faces: Faces, highlights: Mapping[str, Highlight]) -> None:
        self.translator, self.faces, self.highlights = _, faces, highlights
        self.drawn_targets: dict[str, Target] = {}
        """By element id, the targets drawn so far."""

    def is_target(self, kind: str, key: object) -> bool:
        return self.highlights.get(piece_id(kind, key), PLAIN).target is not None

    def piece(
        self,
        kind: str,
        key: object,
        face: Markup,
        name: str,
        text: str = "",
        *,
        tip: str = "",
        zoom: str = "",
        css_class: str = "",
        badge: str = "",
    ) -> Markup:
        """Render a piece whose element id is made of `kind` and `key`.

        `text` describes the face. If `zoom` names an enlargement, the tip shows that in place of `name` and
        `text`.
        """
        highlight = self._draw_highlight(kind, key)
        return _cached_piece(
            self.translator, kind, key, face, name, text, tip, zoom, css_class, badge, highlight
        )

    def component(
        self,
        kind: str,
        key: str,
        *,
        id_parts: tuple[str, object] | None = None,
        overlay: Markup = EMPTY,
        tip: str = "",
        css_class: str = "",
        badge: str = "",
    ) -> Markup:
        """Render a component of the pack with its small face.

        `id_parts` replaces `kind` and `key` in the element id. `overlay` is drawn on top of the face.
        """
        id_parts = id_parts or (kind, key)
        highlight = self._draw_highlight(*id_parts)
        return _component(
            self.translator, self.faces, kind, key, id_parts, overlay, tip, css_class, badge, highlight
        )

    def highlighted(self, *kinds: str) -> list[str]:
        """The ids of the pieces of these kinds that have a highlight."""
        prefixes = tuple([piece_id(kind, "") for kind in kinds])
        return [element for element in self.highlights if element.startswith(prefixes)]

    def part(
        self, highlighted: list[str], render: Callable[["PartRenderer", *Inputs], Part], *inputs: *Inputs
    ) -> Part:
        """The cached result of `render`. `highlighted` has the ids of its pieces with a highlight."""
        highlights = tuple([(element, self.highlights[element]) for element in highlighted])
        part: Part
        part, targets = _part(render, self.translator, self.faces, highlights, inputs)
        self.drawn_targets.update(targets)
        return part

    def _draw_highlight(self, kind: str, key: object) -> Highlight:
        highlight = self.highlights.get(element := piece_id(kind, key), PLAIN)
        if highlight.target:
            self.drawn_targets[element] = highlight.target
        return highlight


class PieceRenderer(PartRenderer):
    """Renders the pieces of one drawing, as targets where the offer says so.

    `marks` has, by element id, the seat whose last turn touched the piece.
    """

    def __init__(self, context: DrawContext, offer: PiratesOffer, marks: Mapping[str, int]) -> None:
        named = {element: (seat, context.names[seat]) for element, seat in marks.items()}
        highlights = {
            element: Highlight(offer.targets.get(element), offer.refusals.get(element), named.get(element))
            for element in sorted({*offer.targets, *offer.refusals, *marks})
        }
        super().__init__(context.translator, context.faces, highlights)
        self.context, self.offer = context, offer

    def add_target(self, element: str, target: Target) -> Markup:
        """List the element among the drawing's targets, and return the attribute that it must carry."""
        self.drawn_targets[element] = target
        return target.attribute


@cached
def _part(
    render: Callable[..., Any],
    _: Translator,
    faces: Faces,
    highlights: tuple[tuple[str, Highlight], ...],
    inputs: tuple[object, ...],
) -> tuple[Any, Mapping[str, Target]]:
    renderer = PartRenderer(_, faces, dict(highlights))
    return render(renderer, *inputs), renderer.drawn_targets


@cached
def _component(
    _: Translator,
    faces: Faces,
    kind: str,
    key: str,
    id_parts: tuple[str, object],
    overlay: Markup,
    tip: str,
    css_class: str,
    badge: str,
    highlight: Highlight,
) -> Markup:
    face = _printed(faces.small(kind, key), overlay)
    name, text = faces.name(kind, key), faces.text(kind, key)
    return _piece(_, *id_parts, face, name, text, tip, zoom_id(kind, key), css_class, badge, highlight)


def _piece(
    _: Translator,
    kind: str,
    key: object,
    face: Markup,
    name: str,
    text: str,
    tip: str,
    zoom: str,
    css_class: str,
    badge: str,
    highlight: Highlight,
) -> Markup:
    target, refusal, mark = highlight
    classes = f"pi-piece pi-{kind}-piece {css_class}"
    label, full_tip = f"{name}. {text}".strip(), "" if zoom else terms.join_lines(name, text)
    if mark:
        classes += f" pi-marked seat-{mark[0]}"
    if target:
        label, badge = f"{target.action}: {label}", target.badge or badge
        full_tip = terms.join_lines(
            full_tip, "" if tip in target.tip else tip, f"{target.action}.", target.tip
        )
        attributes = f'{target.attribute} data-confirm="{escape(target.action)}"'
        attributes += f' data-preview="{escape(target.preview)}"' if target.preview else ""
    else:
        full_tip = terms.join_lines(full_tip, tip, refusal or "")
        attributes = 'role="img" tabindex="-1"'
        classes += "" if refusal is None else " pi-refused"
    if mark:
        full_tip = terms.join_lines(full_tip, _("Marked for %(name)s’s last turn.", name=mark[1]))
    attributes += f' data-tip="{escape(full_tip)}"' if full_tip else ""
    attributes += f' data-zoom="{escape(zoom)}"' if zoom else ""
    rule = None if "data-rule=" in face else RULES.get((kind, str(key))) or RULES.get(kind)
    attributes += f' data-rule="{rule}"' if rule else ""
    badge_markup = f'<b class="pi-badge">{escape(badge)}</b>' if badge else ""
    return Markup(
        f'<div id="{escape(piece_id(kind, key))}" class="{escape(classes)}" aria-label="{escape(label)}" '
        f"{attributes}>{escape(face)}{badge_markup}</div>"
    )


_cached_piece = cached(_piece)


def _printed(face: Markup, overlay: Markup) -> Markup:
    return Markup(f'<span class="pi-print">{escape(face)}</span>{escape(overlay)}')


@cached
def printed(face: Markup) -> Markup:
    """A component's back as it lies on the table."""
    return _printed(face, EMPTY)


@cached
def joined(*parts: Markup) -> Markup:
    return EMPTY.join(parts)


@cached
def span(css_class: str, *content: Markup) -> Markup:
    return Markup('<span class="{}">{}</span>').format(css_class, EMPTY.join(content))


def last_turn_marks(context: DrawContext, shown_seat: int) -> dict[str, int]:
    """By element id, the rival whose last turn touched the piece."""
    found = {}
    for seat, events in context.last_turns.items():
        for event in events if seat != context.seat_view.seat else ():
            kind, fact = MARKED_BY_EVENT.get(event.kind, ("", ""))
            if kind and (kind not in KINDS_ON_BOARDS or seat == shown_seat):
                found[piece_id(kind, event.facts[fact])] = seat
    return found


@lru_cache(maxsize=256)
def art_symbol(symbol: str, css_class: str = "") -> Markup:
    """One of the pictures in `art.svg`."""
    return Markup(
        f'<svg class="pi-drawn {css_class}" aria-hidden="true"><use href="#pi-art-{symbol}"/></svg>'
    )


def face_picture(faces: Faces, kind: str, key: str, *, enlarges: bool = False) -> Markup:
    """A component's small face as a picture in a tray. If it `enlarges`, its tip is the large face."""
    zoom = Markup(' role="img" aria-label="{}" data-zoom="{}"').format(
        faces.name(kind, key), zoom_id(kind, key)
    )
    return Markup('<span class="pi-face pi-{}-face"{}>{}</span>').format(
        kind, zoom if enlarges else Markup(' aria-hidden="true"'), faces.small(kind, key)
    )


@lru_cache(maxsize=1024)
def fitted_icons(faces: Faces, spec: tuple[Effect, ...], width: int, height: int) -> Markup:
    """The icons of effects, arranged for a box of about so many pixels."""
    return faces.fitted_icons(spec, width, height) if spec else EMPTY


@cached
def seat_mark(seat: int) -> Markup:
    return Markup(f'<span class="seat-mark seat-{seat}"></span>')


@cached
def die_picture(_: Translator, colour: str, value: int) -> Markup:
    label = Markup('<span class="visually-hidden">{}: {}.</span>').format(_(terms.DICE[colour]), value)
    # A power can set a die to more than its pips could show.
    face = (
        art_symbol(f"die-{value}")
        if value <= DIE_FACES
        else art_symbol("die-high") + Markup("<b>{}</b>").format(value)
    )
    return (
        Markup('<span class="pi-die pi-die-{}" data-rule="icon-die">{}</span>').format(colour, face) + label
    )
