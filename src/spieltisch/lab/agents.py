"""A user's own agent, named `package.module:factory`. Only the command line may name one."""

import contextlib
import inspect
import pickle
import pkgutil
import random
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spieltisch.bots.levels import SearchResult
from spieltisch.core.errors import BadOption, Error, IllegalMove, did_you_mean, quoted
from spieltisch.core.state import State
from spieltisch.lab.search_results import legal_action, search_result, think_method

# NumPy's `seed` and `RandomState`, and the libraries that call them, take no more.
SEED_LIMIT = 2**32
FACTORY_HELP = (
    " A factory gets at most `seed`, `seconds`, `iterations` and the settings after its name, "
    "and returns an object with `choose(state)`, or that function."
)


class AgentFailed(Error):
    """An agent raised, or chose an illegal move."""

    def __init__(self, message: str, trace: str = "", record: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.trace = trace
        """The traceback of what it raised, if it did."""
        self.record = record
        """The game up to that decision, as JSON data, where a game was being recorded."""


def is_import_path(name: str) -> bool:
    return ":" in name


def factory_named(name: str) -> Callable[..., Any]:
    module, _, attribute = name.partition(":")
    if not all(part.isidentifier() for part in (*module.split("."), *attribute.split("."))):
        raise BadOption(f"Name your own agent as package.module:factory, without .py, not {quoted(name)}.")
    # As `python -m` does, but behind all that is installed. A cluster's worker looks in its own folder.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        with _stdout_to_stderr():
            factory = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as failure:
        advice = ""
        if isinstance(failure, ModuleNotFoundError):
            advice = " Install it, or run the command in its folder."
        raise BadOption(f"Cannot load the agent {name}: {_describe_exception(failure)}.{advice}") from None
    if not callable(factory):
        raise BadOption(f"{name} is no factory: name a function or class that makes the agent.")
    return factory  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Factory:
    """Makes a user's agent from a seed. It holds only the import path, so other processes can receive it."""

    name: str
    seconds: float | None = None
    iterations: int | None = None
    settings: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Further arguments for the user's factory, such as the path of a checkpoint."""

    def __post_init__(self) -> None:
        factory_named(self.name)
        if "seed" in self.settings:
            raise BadOption(f"`seed` is no setting of {self.name}: each game gives its agents their seeds.")
        for key in self.settings:
            if not self._takes(key):
                advice = did_you_mean(key, (name for name in self._parameters() if name != "seed"))
                raise BadOption(f"The agent {self.name} has no setting {quoted(key)}. {advice}")

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The pickles of release 69cc872 have no settings.
        vars(self).update({"settings": {}, **state})

    @property
    def label(self) -> str:
        """The name with the settings."""
        return self.name + "".join(f":{key}={value}" for key, value in self.settings.items())

    def __call__(self, seed: int) -> "Agent":
        return Agent(self, seed)

    def made(self, seed: int) -> Any:
        """Call the user's factory, and return what it returns."""
        arguments = {**self._accepted_arguments(seed=seed % SEED_LIMIT), **self.budget(), **self.settings}
        return factory_named(self.name)(**arguments)

    def budget(self) -> dict[str, Any]:
        """The `seconds` or `iterations` to pass to the user's factory, if it takes them."""
        own = {key: self.settings[key] for key in ("seconds", "iterations") if key in self.settings}
        return own or self._accepted_arguments(seconds=self.seconds, iterations=self.iterations)

    def _accepted_arguments(self, **offered: float | None) -> dict[str, Any]:
        """The arguments that are not `None` and that the user's factory takes."""
        return {key: value for key, value in offered.items() if value is not None and self._takes(key)}

    def _takes(self, key: str) -> bool:
        parameters = self._parameters()
        return key in parameters or any(each.kind is each.VAR_KEYWORD for each in parameters.values())

    def _parameters(self) -> Mapping[str, inspect.Parameter]:
        try:
            return inspect.signature(factory_named(self.name)).parameters
        except ValueError:
            raise BadOption(
                f"Cannot read the parameters of {self.name}. Name a Python function that calls it."
            ) from None


class Agent:
    """A user's agent as a player. Their code gets a resample, so it can neither see secrets nor change the
    game.
    """

    _think: Callable[[State], object] | None = None

    def __init__(self, factory: Factory, seed: int) -> None:
        self.name = factory.label
        self._factory = factory
        self._seed = seed
        self._deals = random.Random(seed)
        self._choose: Callable[[State], object] | None = None

    def __getstate__(self) -> dict[str, Any]:
        """If what the factory made does not pickle, such as a closure, the copy calls it anew."""
        try:
            pickle.dumps(self._choose)
        except Exception:
            return {**vars(self), "_choose": None, "_think": None}
        return vars(self)

    def prepare(self) -> Callable[[State], object]:
        """Call the factory on first use, and return the function that chooses moves."""
        if self._choose is None:
            with self._as_agent_failure(FACTORY_HELP):
                made = self._factory.made(self._seed)
                choose = getattr(made, "choose", made)
            if not callable(choose):
                cause = f"its factory returned {quoted(made)}"
                raise AgentFailed(f"The agent {self.name} cannot choose: {cause}.{FACTORY_HELP}")
            self._choose, self._think = choose, think_method(made)
        return self._choose

    def choose(self, state: State) -> int:
        choose = self.prepare()
        with self._as_agent_failure():
            move = choose(state.resample(state.actor, self._deals))
        try:
            return legal_action(state, move)
        except IllegalMove as illegal:
            raise AgentFailed(f"The agent {self.name} chose {illegal}") from None

    def think(self, state: State) -> SearchResult:
        """The move with the agent's own visits and values, if it has a `think` that gives them."""
        self.prepare()
        if self._think:
            with self._as_agent_failure():
                thought = self._think(state.resample(state.actor, self._deals))
            try:
                if result := search_result(state, thought):
                    return result
            except BadOption as refusal:
                raise AgentFailed(f"The agent {self.name} failed: {refusal}") from None
            self._think = None
        return SearchResult.plain(self.choose(state))

    @contextlib.contextmanager
    def _as_agent_failure(self, if_mistyped: str = "") -> Iterator[None]:
        try:
            with _stdout_to_stderr():
                yield
        except (Exception, SystemExit) as failure:
            trace = "".join(traceback.format_exception(failure))
            advice = if_mistyped if isinstance(failure, TypeError) else ""
            raise AgentFailed(
                f"The agent {self.name} raised {_describe_exception(failure)}.{advice}", trace
            ) from None


def _stdout_to_stderr() -> contextlib.AbstractContextManager[object]:
    """Send a user's prints to standard error, since standard output is for the command's result."""
    return contextlib.redirect_stdout(sys.stderr)


def _describe_exception(failure: BaseException) -> str:
    return f"{type(failure).__name__}: {failure}".rstrip(".: ")
