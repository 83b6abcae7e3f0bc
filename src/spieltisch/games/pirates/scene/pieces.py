"""A piece on the table: its face, what it says, and what choosing it does."""

from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup, escape

from spieltisch.core.i18n import Translator
from spieltisch.core.scene import moves_json
from spieltisch.games.pirates.pack.codes import DIE_FACES
from spieltisch.games.pirates.pack.vocabulary import Effect
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import Faces
from spieltisch.games.pirates.scene.context import Viewpoint
from spieltisch.games.pirates.scene.targets import Offer, piece_id, zoom_id

NOTHING = Markup()
# By the kind of event: the kind of piece that it leaves marked, and the fact that names the piece.
MARKED = {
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
ON_BOARDS = ("slot", "hideout", "burial")


@dataclass(frozen=True)
class Pieces:
    """Makes the pieces of one drawing."""

    at: Viewpoint
    offer: Offer
    marks: dict[str, int]
    """The seat whose last turn touched a piece."""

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
        look: str = "",
        badge: str = "",
    ) -> Markup:
        """`text` says what the face shows, which the enlargement `zoom` makes needless in the tip."""
        element = piece_id(kind, key)
        target, classes = self.offer.targets.get(element), f"pi-piece pi-{kind}-piece {look}"
        label, told = f"{name}. {text}".strip(), "" if zoom else terms.lines(name, text)
        if element in self.marks:
            classes += f" pi-marked seat-{self.marks[element]}"
        if target:
            label, badge = f"{target.action}: {label}", target.badge or badge
            told = terms.lines(told, "" if tip in target.tip else tip, f"{target.action}.", target.tip)
            role = f'data-moves="{escape(moves_json(*target.moves))}"'
        else:
            told = terms.lines(told, tip, self.offer.refusals.get(element, ""))
            role = 'role="img" tabindex="-1"'
            classes += " pi-refused" if element in self.offer.refusals else ""
        if element in self.marks:
            _, mover = self.at.words, self.at.names[self.marks[element]]
            told = terms.lines(told, _("Marked for %(name)s’s last turn.", name=mover))
        role += f' data-tip="{escape(told)}"' if told else ""
        role += f' data-zoom="{escape(zoom)}"' if zoom else ""
        flag = f'<b class="pi-badge">{escape(badge)}</b>' if badge else ""
        return Markup(
            f'<div id="{escape(element)}" class="{escape(classes)}" aria-label="{escape(label)}" {role}>'
            f"{escape(face)}{flag}</div>"
        )

    def component(
        self,
        kind: str,
        key: str,
        *,
        named: tuple[str, object] | None = None,
        over: Markup = NOTHING,
        tip: str = "",
        look: str = "",
        badge: str = "",
    ) -> Markup:
        """A component with its printed face. `named` gives the piece another id than its kind and key."""
        faces = self.at.faces
        face = Markup(f'<span class="pi-print">{faces.small(kind, key)}</span>{escape(over)}')
        about = faces.name(kind, key), faces.text(kind, key)
        return self.piece(
            *(named or (kind, key)), face, *about, tip=tip, zoom=zoom_id(kind, key), look=look, badge=badge
        )


def marks(at: Viewpoint, showing: int) -> dict[str, int]:
    """What the others did in their last turns."""
    found = {}
    for seat, events in at.last_turns.items():
        for event in events if seat != at.glance.seat else ():
            kind, fact = MARKED.get(event.kind, ("", ""))
            if kind and (kind not in ON_BOARDS or seat == showing):
                found[piece_id(kind, event.facts[fact])] = seat
    return found


def drawn(symbol: str, look: str = "") -> Markup:
    """One of the pictures in `art.svg`."""
    return Markup(f'<svg class="pi-drawn {look}" aria-hidden="true"><use href="#pi-art-{symbol}"/></svg>')


@lru_cache(maxsize=1024)
def fitted(faces: Faces, spec: tuple[Effect, ...], width: int, height: int) -> Markup:
    """The icons of effects, arranged for a box of about so many pixels."""
    return faces.fitted_icons(spec, width, height) if spec else NOTHING


def seat_mark(seat: int) -> Markup:
    return Markup(f'<span class="seat-mark seat-{seat}"></span>')


def die(_: Translator, colour: str, value: int) -> Markup:
    label = Markup('<span class="visually-hidden">{}: {}.</span>').format(_(terms.DICE[colour]), value)
    # A power can set a die to more than its pips could show.
    face = (
        drawn(f"die-{value}") if value <= DIE_FACES else drawn("die-high") + Markup("<b>{}</b>").format(value)
    )
    return Markup('<span class="pi-die pi-die-{}">{}</span>').format(colour, face) + label
