"""What the viewer can choose, on the pieces or in the tray, and the ids of those elements."""

from dataclasses import dataclass, field

from markupsafe import Markup

from spieltisch.core.scene import Offer, Target


@dataclass(frozen=True)
class PieceTarget(Target):
    """A piece on the chart, the track or a board that can be chosen."""

    action: str = ""
    """What choosing it does, in a few words. It is also the label of the button that confirms."""
    badge: str = ""
    """The number that decides, such as a price or a chance, shown on the piece."""
    preview: str = ""
    """The id of another piece that choosing this one uses."""


@dataclass(frozen=True)
class Shortcut:
    """A small choice beside a tile of the tray. It makes the tile's move, and some that follow."""

    picture: Markup
    words: str
    moves: tuple[str, ...]

    @property
    def target(self) -> Target:
        return Target(self.moves)


@dataclass(frozen=True)
class TrayTile:
    """One choice in the tray. A tile without moves cannot be chosen, and its `note` says why."""

    key: str
    picture: Markup
    title: str
    lines: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    note: str = ""
    confirm: str = ""
    """The label of the button that confirms a tap. A tile that has one is never a button itself."""
    tip: str = ""
    shortcuts: tuple[Shortcut, ...] = ()

    @property
    def target(self) -> Target:
        return Target(self.moves)


@dataclass(frozen=True)
class Tray:
    """A panel for choices that have no piece to click on, or whose pieces lie far apart."""

    layout: str
    """`list`, `dice`, `cards` or `commanders`."""
    title: str
    tiles: list[TrayTile]
    subject: Markup = field(default_factory=Markup)
    """A picture of what the choice is about, if that is not the place where the ship is."""
    about: tuple[str, ...] = ()
    """Sentences on the subject."""


@dataclass
class PiratesOffer(Offer[PieceTarget]):
    """An offer that may also have choices in a tray."""

    tray: Tray | None = None
    step: str = ""
    """The name of the step that the targets decide. With a shortcut, it is not yet the open one."""


def piece_id(kind: str, key: object) -> str:
    return f"pi-{kind}-{key}"


def zoom_id(kind: str, key: str) -> str:
    """The id of the hidden element that holds a component's large face."""
    return f"pi-zoom-{kind}-{key}"
