"""The `Box` base class. A game's entry point names its box, which supplies all of the game's parts."""

from __future__ import annotations

import functools
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import resources
from typing import TYPE_CHECKING, Any

from spieltisch.core.ai.evaluation import Evaluation, Network
from spieltisch.core.ai.observer import Observer
from spieltisch.core.ai.view_observer import ViewObserver
from spieltisch.core.bounds import MOST_IN_OPTIONS
from spieltisch.core.build import mention_if_interpreted
from spieltisch.core.coaching import Coach
from spieltisch.core.display.text import plain_lines
from spieltisch.core.errors import BadOption, BadPack
from spieltisch.core.game import Game, Setup
from spieltisch.core.handicap.even import with_even_resolved
from spieltisch.core.ledger import Ledger
from spieltisch.core.packs.checking import whole_pack
from spieltisch.core.packs.inspection import Inspection
from spieltisch.core.packs.model import Pack
from spieltisch.core.packs.parsing import parse_pack
from spieltisch.core.schema import Schema, checked

if TYPE_CHECKING:
    from spieltisch.core.editor import Editor
    from spieltisch.core.lookup import Lookup
    from spieltisch.core.real_table import RealTable
    from spieltisch.core.scene import Scene
    from spieltisch.core.score_pad import ScorePad
    from spieltisch.core.state import State

CACHED_GAMES = 64


@dataclass(frozen=True)
class Credits:
    authors: tuple[str, ...]
    publishers: tuple[str, ...]
    year: int


class Box(ABC):
    """A game before options and a pack are chosen: its metadata, and factories for its parts."""

    name: str
    """The game's name in lower case, as given to `spieltisch.load`."""
    title: str
    credits: Credits
    package: str
    """The package that holds `pack_file`, `weights_file` and `win_probability_file`."""
    pack_file: str = "pack.toml"
    weights_file: str = "weights.json"
    """The evaluation's fitted weights, if the game has an evaluation."""
    basic_weights_file: str | None = None
    """Weaker weights for the level `medium`. Without any it plays with those of `weights_file`."""
    win_probability_file: str = "chances.json"
    """The fitted weights that turn leads into probabilities of winning. It may be missing."""
    handicap_file: str = "handicap.json"
    """The measured numbers of `handicap="even"`, if the game's options are `HandicapOptions`."""
    preselects_even: bool = False
    """Whether the set-up page starts with `handicap="even"`."""
    ratings_file: str = "ratings.json"
    """The measured rating of each level of the bots. It may be missing."""
    players: range
    secrets: bool = False
    public_end: bool = False
    """For a game with secrets: whether the actor always knows beforehand that a move ends the game. Only
    then can a table let them undo that move.
    """
    trial_weight: float = 1.0
    """How much `hard` trusts one trial of its look-ahead. It is more where a round holds little luck."""
    decisions_a_turn: int = 2
    """The number of decisions in a usual turn. Bots divide their thinking time by it, and the table its
    pauses.
    """
    revision: int = 1
    """The newest revision of the rules. A fix that changes play raises it, and `build` keeps the others."""

    def revisions(self) -> range:
        return range(1, self.revision + 1)

    def has_option(self, name: str) -> bool:
        fields = self.options_schema().model_fields
        return any(name in (key, field.alias) for key, field in fields.items())

    @abstractmethod
    def options_schema(self) -> type[Schema]:
        """The model of the game's options. It includes `players`, and has a default for each option."""

    @abstractmethod
    def pack_schema(self) -> type[Pack]: ...

    @abstractmethod
    def build(self, setup: Setup, options: Any, pack: Any) -> Game:
        """The game for checked options and a checked pack. Raises `BadOption` where the two do not fit."""

    @abstractmethod
    def trials(self) -> list[dict[str, Any]]:
        """Sets of options that between them cover every player count and option, for conformance."""

    def handicap_variants(self) -> list[dict[str, Any]]:
        """Options that may change the seats' advantage, and so are measured apart for `handicap="even"`.

        If a game has those of several variants, the last one counts.
        """
        return []

    def named_options(self, options: dict[str, Any]) -> dict[str, Any]:
        """The options as `handicap_variants` writes them, if one choice can be written in several ways."""
        return options

    def scene(self) -> Scene | None:
        """The scene that draws the game. A game without one can be played from Python only."""
        return None

    def printed(self, game: Game, view: dict[str, Any], names: Sequence[str]) -> list[str]:
        """A view as the lines that `print(state)` shows below its heading. `names` has one for each score."""
        return plain_lines(view)

    def editor(self) -> Editor | None:
        """The editor for the game's packs in the browser, if it has one."""
        return None

    def score_pad(self) -> ScorePad | None:
        """The form that scores a game played on cardboard, if it has that."""
        return None

    def lookup(self) -> Lookup | None:
        """The entries that a player can look up, if it has that."""
        return None

    def real_table(self) -> RealTable | None:
        """What a table with real dice and cards needs to know of the game, if it has that."""
        return None

    def opponents(self, game: Game) -> list[str]:
        """The names of the seats that the rules run, which follow the players in `scores`."""
        count = len(game.start().scores) - game.players
        scene = self.scene() if count else None
        return list(scene.opponents(game)) if scene else ["Opponent"] * count

    def automatic_move(self, state: State) -> int | None:
        """One of the actor's several legal moves that a table may make without asking them, or None.

        After it, they must still be able to reach all that any other move leads to, or something better, and
        know no less when they decide. It must not depend on a secret, since everyone sees that it was made.
        """
        return None

    def coach(self) -> Coach:
        """The coach, which explains turns and holds the lessons."""
        return Coach()

    def ledger(self, game: Game) -> Ledger:
        """A new ledger, which counts the components offered and taken in one game for the balance report."""
        return Ledger(game)

    def inspection(self, pack: Any) -> Inspection:
        """The game's own checks of a pack that has passed its schema."""
        return Inspection(self)

    def evaluation_type(self) -> type[Evaluation] | None:
        """The class that evaluates positions for the bots. Without one, they search with random playouts."""
        return None

    def evaluation(self) -> Evaluation | None:
        """The evaluation with the weights in `weights_file`."""
        kind = self.evaluation_type()
        return kind(_read_network(self.package, self.weights_file)) if kind else None

    def basic_evaluation(self) -> Evaluation | None:
        """The evaluation of the level `medium`."""
        kind, file = self.evaluation_type(), self.basic_weights_file
        return kind(_read_network(self.package, file)) if kind and file else self.evaluation()

    def observer_type(self) -> type[Observer]:
        """The class that writes a position as numbers. The default reads `view`, which is slow."""
        return ViewObserver

    def observer(self, game: Game) -> Observer:
        """The observer for the game's pack and options. It is made once."""
        return _make_observer(game)

    def builtin_pack(self) -> str:
        """The built-in pack as TOML."""
        return resources.files(self.package).joinpath(self.pack_file).read_text("utf-8")

    def measurements(self, file: str) -> dict[str, Any]:
        """The data of a JSON file in `package`. It is empty if there is no such file."""
        path = resources.files(self.package).joinpath(file) if hasattr(self, "package") else None
        return dict(json.loads(path.read_text("utf-8"))) if path and path.is_file() else {}

    def builtin_data(self) -> dict[str, Any]:
        """A fresh copy of the built-in pack as data, which the caller may change."""
        return dict(json.loads(self._builtin_json))

    def whole_pack(self, data: Mapping[str, Any], what: str = "The pack") -> dict[str, Any]:
        """Check a pack's data, merge it with the pack it extends, and normalize it. Raises `BadPack`."""
        return whole_pack(self, data, what)

    def checked_pack(self, whole: Mapping[str, Any]) -> Pack:
        """Validate the result of `whole_pack` into the game's pack model."""
        return _validate_pack(self, json.dumps(whole))

    def load(
        self,
        options: Mapping[str, Any],
        pack: Mapping[str, Any] | None = None,
        revision: int | None = None,
        pack_name: str = "The pack",
    ) -> Game:
        """The game for unchecked options and pack data. Without a pack it is the built-in one.

        A `revision` marks a stored game, whose pack is read as leniently as when it was played. To start
        a new game under older rules, use `Game.with_rules`.
        """
        mention_if_interpreted()
        what = f"The options for {self.title}"
        checked_options = checked(self.options_schema(), options, BadOption, what, MOST_IN_OPTIONS)
        checked_options = with_even_resolved(self, checked_options)
        if pack is None:
            pack_json = self._builtin_json
        else:
            pack_json = json.dumps(whole_pack(self, pack, pack_name, stored=revision is not None))
        return self.game_for(
            Setup(self, revision or self.revision, checked_options.model_dump_json(), pack_json)
        )

    def game_for(self, setup: Setup) -> Game:
        return _build_game(setup)

    @functools.cached_property
    def _builtin_json(self) -> str:
        return json.dumps(parse_pack(self.builtin_pack(), f"The built-in pack of {self.title}"))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(type(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return (type(self), ())


@functools.cache
def _read_network(package: str, file: str) -> Network:
    return Network(json.loads(resources.files(package).joinpath(file).read_text("utf-8")))


@functools.lru_cache(CACHED_GAMES)
def _build_game(setup: Setup) -> Game:
    options = setup.box.options_schema().model_validate_json(setup.options)
    return setup.box.build(setup, options, _validate_pack(setup.box, setup.pack))


@functools.lru_cache(CACHED_GAMES)
def _make_observer(game: Game) -> Observer:
    return game.box.observer_type()(game)


@functools.lru_cache(CACHED_GAMES // 4)
def _validate_pack(box: Box, pack_json: str) -> Pack:
    return checked(box.pack_schema(), json.loads(pack_json), BadPack, "The pack")
