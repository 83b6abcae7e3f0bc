"""A box is what a game's entry point names. It supplies, on demand, everything that knows the game."""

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
from spieltisch.core.build import mention_if_interpreted
from spieltisch.core.coaching import Coach
from spieltisch.core.display.text import plain_lines
from spieltisch.core.errors import BadOption, BadPack
from spieltisch.core.game import Game, Setup
from spieltisch.core.ledger import Ledger
from spieltisch.core.packs.checking import whole_pack
from spieltisch.core.packs.inspection import Inspection
from spieltisch.core.packs.model import Pack
from spieltisch.core.packs.parsing import parse_pack
from spieltisch.core.schema import Schema, checked

if TYPE_CHECKING:
    from spieltisch.core.editor import Editor
    from spieltisch.core.scene import Scene

CACHED_GAMES = 64


@dataclass(frozen=True)
class Credits:
    authors: tuple[str, ...]
    publishers: tuple[str, ...]
    year: int


class Box(ABC):
    name: str
    """Lower case, as in `spieltisch.load`."""
    title: str
    credits: Credits
    package: str
    """The package that holds the three files named next."""
    pack_file: str = "pack.toml"
    weights_file: str = "weights.json"
    """The evaluation's fitted weights, if the game has an evaluation."""
    win_probability_file: str = "chances.json"
    """The fitted weights that turn leads into probabilities of winning. It may be missing."""
    players: range
    secrets: bool = False
    decisions_a_turn: int = 2
    """In a usual turn. Bots share out their thinking time by it, and the table their pace."""
    revision: int = 1
    """Raised by a rule fix that changes play. `build` keeps the old behaviour for older revisions."""

    @abstractmethod
    def options_schema(self) -> type[Schema]:
        """The options, with `players` among them and a default for each."""

    @abstractmethod
    def pack_schema(self) -> type[Pack]: ...

    @abstractmethod
    def build(self, setup: Setup, options: Any, pack: Any) -> Game:
        """The game for checked options and a checked pack. Raises `BadOption` where the two do not fit."""

    @abstractmethod
    def trials(self) -> list[dict[str, Any]]:
        """Sets of options that between them cover every player count and option, for conformance."""

    def scene(self) -> Scene | None:
        """What draws the game. A game without one plays from Python only."""
        return None

    def printed(self, game: Game, view: dict[str, Any], names: Sequence[str]) -> list[str]:
        """A view as the lines that `print(state)` shows below its heading. `names` has one for each score."""
        return plain_lines(view)

    def editor(self) -> Editor | None:
        """What edits the game's packs in the browser."""
        return None

    def opponents(self, game: Game) -> list[str]:
        """The names of the seats that the rules run, which follow the players in `scores`."""
        count = len(game.start().scores) - game.players
        scene = self.scene() if count else None
        return list(scene.opponents(game)) if scene else ["Opponent"] * count

    def coach(self) -> Coach:
        """What puts turns into words, and holds the lessons."""
        return Coach()

    def ledger(self, game: Game) -> Ledger:
        """What follows one game's components, for the balance report."""
        return Ledger(game)

    def inspection(self, pack: Any) -> Inspection:
        """The game's own part in vetting a checked pack."""
        return Inspection(self)

    def evaluation_type(self) -> type[Evaluation] | None:
        """What judges positions for the bots. Without one, they search with random playouts."""
        return None

    def evaluation(self) -> Evaluation | None:
        """The evaluation with the weights in `weights_file`."""
        kind = self.evaluation_type()
        return kind(self._network) if kind else None

    def observer_type(self) -> type[Observer]:
        """What writes a position as numbers. The default makes do with `view`, slowly."""
        return ViewObserver

    def observer(self, game: Game) -> Observer:
        """The observer for the game's pack and options. It is made once."""
        return _make_observer(game)

    def builtin_pack(self) -> str:
        """The built-in pack as TOML."""
        return resources.files(self.package).joinpath(self.pack_file).read_text("utf-8")

    def builtin_data(self) -> dict[str, Any]:
        """The built-in pack as data, in a copy of the caller's own."""
        return dict(json.loads(self._builtin_json))

    def whole_pack(self, data: Mapping[str, Any], what: str = "The pack") -> dict[str, Any]:
        """A pack's data checked, merged with what it extends, and in normal spelling. Raises `BadPack`."""
        return whole_pack(self, data, what)

    def checked_pack(self, whole: Mapping[str, Any]) -> Pack:
        """A whole pack as the game's model of it."""
        return _validate_pack(self, json.dumps(whole))

    def load(
        self,
        options: Mapping[str, Any],
        pack: Mapping[str, Any] | None = None,
        revision: int | None = None,
        pack_name: str = "The pack",
    ) -> Game:
        """The game for unchecked options and pack data. Without a pack it is the built-in one.

        A `revision` marks a stored game, whose pack is read as leniently as when it was played.
        """
        mention_if_interpreted()
        checked_options = checked(self.options_schema(), options, BadOption, f"The options for {self.title}")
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

    @functools.cached_property
    def _network(self) -> Network:
        return Network(
            json.loads(resources.files(self.package).joinpath(self.weights_file).read_text("utf-8"))
        )

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(type(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return (type(self), ())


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
