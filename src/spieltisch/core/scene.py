"""A scene draws a game as HTML and SVG. It needs no server, and gets only what its viewer may know.

The page knows no game. It acts on these attributes in a scene's markup:

`id`            Stable for the life of a piece. The page is patched by id, so CSS can animate the change.
`data-moves`    A JSON list of move texts. Activating the element plays them as one choice.
`data-pick`     Activating the element draws the scene again with this `SeatView.pick`.
`data-tip`      Text shown on hover, focus or a tap: what a target brings, or why it cannot be chosen.
`data-confirm`  The label of the button that confirms this target, such as "Sail here". It may be left out.
`data-rule`     The id of the entry in the scene's rules that explains this piece. A piece without it
                takes that of its enlargement, or else of the first face or icon on it.
`data-preview`  Ids, space-separated, of elements that get the class `previewed` while the tip shows.
`data-zoom`     The id of a hidden element whose content the tip shows, such as an enlarged card.
`data-roving`   On a container: its targets are one tab stop, and the arrow keys move between them.
`data-pan`      On the container of a large board: it can be panned and zoomed.
`data-travel`   The piece glides from its old place on the screen to its new one.
`data-pane`     The key of the `Pane` that this element is.

On a touch screen, a tap on a piece with `data-moves` selects it and gives it the class `selected`, and the
page shows a button that confirms. A `button` element acts at once, and so does any `data-pick`.

The stage is a size container called `stage`, and the page around it does not scroll. What does not fit goes
into panes. Only the pane in front is displayed, and has the attribute `data-front`. Each pane gets a tab.
Where a layout has room for a pane at all times, its style sheet sets `--pane-behind` on it to a value of
`display`. The pane then stays in sight and has no tab, and `data-front` says when it should grow.

Markup holds no script, `style` element or `style` attribute: the content security policy forbids them.
Seat colours are the CSS variable `--seat`, set by the classes `seat-0` to `seat-3`. The seats' shapes are,
in order, a circle, a triangle, a square and a diamond.
"""

from __future__ import annotations

import json
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from markupsafe import Markup, escape

from spieltisch.core.events import PUBLIC, Event
from spieltisch.core.game import Game
from spieltisch.core.i18n import Translator, translator
from spieltisch.core.public_position import Inputs, Part, PublicPosition
from spieltisch.core.state import State
from spieltisch.core.story import Narrator

LONGEST_PICK = 400


@dataclass(frozen=True)
class SeatView:
    """What one viewer sees of a position. Make it with `seat_view`, which keeps the secrets out."""

    state: State
    """A resample for the viewer: safe to clone and play on for previews. Draw only what `view` holds."""
    seat: int | None
    acting: bool
    """The viewer is the actor, and may move now. `seat` is then None only if `Scene.needs_secrets` allows."""
    names: tuple[str, ...]
    recent: tuple[Event, ...]
    """The events of about the last round that the viewer may see, oldest first."""
    pick: str
    """The scene's own half-made choice, such as a selected card. Unchecked input: ignore a bad one."""
    language: str
    _public: PublicPosition | None = field(default=None, init=False, repr=False, compare=False)
    """It is no argument, so that a copy with another state does not keep it."""

    def public_part(self, work: Callable[[Any, *Inputs], Part], *inputs: *Inputs) -> Part:
        """`work(state, *inputs)`, which reads only what is public. A table runs it once for all viewers."""
        return self._public.part(work, *inputs) if self._public else work(self.state, *inputs)


def seat_view(
    state: State,
    seat: int | None,
    names: Sequence[str],
    *,
    events: Iterable[Event] = (),
    may_act: bool = True,
    pick: str = "",
    language: str = "en",
    public: PublicPosition | None = None,
) -> SeatView:
    """`public` is that of `state`, if the caller keeps one for all viewers."""
    view = SeatView(
        state=state.resample(seat, random.Random(0)),
        seat=seat,
        acting=may_act and seat == state.actor,
        names=tuple(names),
        recent=tuple([event for event in events if event.audience == PUBLIC or event.seen_by(seat)]),
        pick=pick[:LONGEST_PICK],
        language=language,
    )
    object.__setattr__(view, "_public", public)
    return view


@dataclass(frozen=True)
class Button:
    """A button for a choice that has no piece to click. It plays `moves`, or else sets `pick`."""

    label: str
    moves: tuple[str, ...] = ()
    pick: str = ""
    primary: bool = False
    tip: str = ""
    preview: str = ""
    ends_turn: bool = False
    """Whether its label says that the turn ends, so that no pause for undo follows."""


@dataclass(frozen=True)
class Target:
    """An element of the stage that can be chosen. It plays `moves`, or else sets `pick`.

    A scene subclasses it to add how the target looks.
    """

    moves: tuple[str, ...] = ()
    pick: str = ""
    tip: str = ""

    @property
    def attribute(self) -> Markup:
        """The `data-moves` or `data-pick` attribute of its element."""
        if self.moves:
            return Markup(f'data-moves="{escape(moves_json(*self.moves))}"')
        return Markup(f'data-pick="{escape(self.pick)}"')


class Pane(NamedTuple):
    """The tab of a part of the stage. That part is the element whose `data-pane` is `key`."""

    key: str
    label: str
    """One short word."""
    icon: Markup
    """One element, which the tab draws 24 pixels square."""
    badge: str = ""
    """A number or sign on the tab, such as how many cards the pane holds."""


class TurnStep(NamedTuple):
    """One part of a turn. The prompt shows them in a row."""

    label: str
    progress: Literal["done", "current", "coming"]


@dataclass(frozen=True)
class Drawing:
    stage: Markup
    """The board and every player's things. It fills the space that the page gives it."""
    prompt: str
    """One line: whose turn it is and what to do."""
    buttons: tuple[Button, ...] = ()
    targets: Mapping[str, Target] | None = field(default=None, hash=False)
    """Each element of the stage and the purse that has `data-moves` or `data-pick`, by its id. If a scene
    leaves this out, the stage's markup is parsed to find them."""
    panes: tuple[Pane, ...] = ()
    front: str = ""
    """The key of the pane that holds the decision. It comes forward by itself. The default is the first."""
    purse: Markup = field(default_factory=Markup)
    """What the viewer can spend: one row of small things, which the page keeps in sight."""
    steps: tuple[TurnStep, ...] = ()
    stage_parts: Sequence[str] = field(default=(), compare=False)
    """The texts that `stage` is joined from, as `Translator.render_parts` gives them. They may be left out,
    and make patches quicker to find."""


SceneTarget = TypeVar("SceneTarget", bound=Target)


@dataclass
class Offer(Generic[SceneTarget]):
    """All that the viewer may do now. A scene fills it in, and then draws the stage from it."""

    prompt: str = ""
    targets: dict[str, SceneTarget] = field(default_factory=dict)
    """By element id."""
    refusals: dict[str, str] = field(default_factory=dict)
    """By element id: why a piece cannot be chosen."""
    buttons: list[Button] = field(default_factory=list)

    def drawing(self, stage: Markup) -> Drawing:
        return Drawing(stage, self.prompt, tuple(self.buttons), self.targets)


@dataclass(frozen=True)
class Requirement:
    """A flag without which a setting or choice is greyed out. It must come earlier among the settings."""

    flag: str
    """The option of a setting of the kind `flag`."""
    reason: str
    """What the page says while the flag is off."""


@dataclass(frozen=True)
class Choice:
    """One value that a setting offers."""

    value: str | int | bool
    label: str
    text: str = ""
    picture: Markup | None = None
    players: tuple[int, ...] | None = None
    """The numbers of seats with which it is offered, if not with all."""
    needs: Requirement | None = None
    badge: str = ""
    """A word that marks the choice, such as "Expansion"."""


@dataclass(frozen=True)
class Preset:
    """A ready-made answer to a setting of the kind `some`."""

    label: str
    values: tuple[str | int, ...]


@dataclass(frozen=True)
class Setting:
    """One option on the set-up page. `players` is not among them: it follows from the seats."""

    option: str
    label: str
    kind: Literal["one", "flag", "some"]
    """One of the choices; yes or no; or exactly `count` of the choices, and none to have them drawn."""
    choices: tuple[Choice, ...] = ()
    count: int = 1
    text: str = ""
    presets: tuple[Preset, ...] = ()
    players: range | None = None
    """The numbers of seats with which it is offered, if not with all."""
    preselected: str | int | bool | None = None
    """The value that the page starts with, if that is not the option's default."""
    needs: Requirement | None = None


@dataclass(frozen=True)
class Cover:
    """A game on the start page."""

    picture: Markup
    blurb: str
    stand_ins: str
    """One sentence on which parts are not the publisher's."""


class Scene(ABC):
    """The base class of a game's scene: its table, log, cover, settings and rules page."""

    package: str
    """The package that holds `templates/` and `static/scene.css`. Its texts are in the nearest `locale/`."""
    starts_covered: bool = False
    """Whether a turn at a shared screen begins without the curtain, with its player's secrets covered. It
    suits a game in which few decisions need them."""

    def words(self, language: str) -> Translator:
        """The translator for the scene's texts and templates."""
        return translator(self.package, language)

    @abstractmethod
    def draw(self, glance: SeatView) -> Drawing: ...

    @abstractmethod
    def art(self, game: Game, language: str) -> Markup:
        """The SVG definitions that drawings refer to. A page holds them once, so patches stay small."""

    @abstractmethod
    def tell(self, game: Game, event: Event, names: Sequence[str], language: str) -> str:
        """The log's sentence for an event, without its points. Empty for one not worth a line."""

    @abstractmethod
    def source_name(self, game: Game, source: str, language: str) -> str:
        """The heading of a source of points in the final breakdown."""

    @abstractmethod
    def cover(self, language: str) -> Cover: ...

    @abstractmethod
    def settings(self, language: str) -> tuple[Setting, ...]: ...

    @abstractmethod
    def rules(self, language: str) -> Markup:
        """The rules page in our own words and pictures, each rule with its origin.

        The page makes a chapter of each `h2`, and lists it with its `h3` in the contents. An `h2` with
        `data-folded` starts folded on every screen. Any element with an `id` is an entry for `data-rule`.
        """

    def settings_for(self, game: Game, language: str) -> tuple[Setting, ...]:
        """The settings of a user's pack. `game` is one of its games, with any options."""
        return self.settings(language)

    def rules_for(self, game: Game, language: str) -> Markup:
        """The rules page with the components of the game's pack, as far as it shows any."""
        return self.rules(language)

    def narrator(self, opening: State, names: Sequence[str], language: str) -> Narrator:
        """What tells the game on the pages. `opening` is a spectator's resample of the first decision."""
        return Narrator(lambda event: self.tell(opening.game, event, names, language))

    def needs_secrets(self, state: State) -> bool:
        """Whether the actor has to see their secrets to be offered this decision. Use only what is public.

        If not, they may decide with their secrets covered: the scene is drawn `acting`, for the seat None.
        """
        return True

    def before_final_scoring(self, state: State, move: str) -> State:
        """The position to draw while `move`, which ends the game, can be undone. It must show no secret."""
        return state

    def opponents(self, game: Game) -> tuple[str, ...]:
        """The names of the seats that the rules run, which follow the players in `scores`."""
        return ()


def joined_stage(parts: Sequence[str]) -> Markup:
    """The markup whose parts a template has rendered."""
    return Markup("".join(parts))


def moves_json(*moves: str) -> str:
    """The value of a `data-moves` attribute."""
    return json.dumps(moves)
