"""A user's own agent, named `package.module:factory`. Only the command line may name one."""

import contextlib
import inspect
import pkgutil
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spieltisch.core.errors import BadOption, Error, IllegalMove, listed, quoted
from spieltisch.core.state import State

# NumPy's `seed` and `RandomState`, and the libraries that call them, take no more.
SEED_LIMIT = 2**32
FACTORY_HELP = (
    " A factory gets at most `seed`, `seconds` and `iterations`, "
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

    def __post_init__(self) -> None:
        factory_named(self.name)

    def __call__(self, seed: int) -> "Agent":
        return Agent(self, seed)

    def made(self, seed: int) -> Any:
        """Call the user's factory, and return what it returns."""
        return factory_named(self.name)(**self._accepted_arguments(seed=seed % SEED_LIMIT), **self.budget())

    def budget(self) -> dict[str, Any]:
        """The `seconds` or `iterations` to pass to the user's factory, if it takes them."""
        return self._accepted_arguments(seconds=self.seconds, iterations=self.iterations)

    def _accepted_arguments(self, **offered: float | None) -> dict[str, Any]:
        """The arguments that are not `None` and that the user's factory takes."""
        parameters = inspect.signature(factory_named(self.name)).parameters
        takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
        given = {key: value for key, value in offered.items() if value is not None}
        return {key: value for key, value in given.items() if takes_any or key in parameters}


class Agent:
    """A user's agent as a player. Their code gets a resample, so it can neither see secrets nor change the
    game.
    """

    def __init__(self, factory: Factory, seed: int) -> None:
        self.name = factory.name
        self._factory = factory
        self._seed = seed
        self._deals = random.Random(seed)
        self._choose: Callable[[State], object] | None = None

    def prepare(self) -> Callable[[State], object]:
        """Call the factory on first use, and return the function that chooses moves."""
        if self._choose is None:
            with self._as_agent_failure(FACTORY_HELP):
                made = self._factory.made(self._seed)
                choose = getattr(made, "choose", made)
            if not callable(choose):
                cause = f"its factory returned {quoted(made)}"
                raise AgentFailed(f"The agent {self.name} cannot choose: {cause}.{FACTORY_HELP}")
            self._choose = choose
        return self._choose

    def choose(self, state: State) -> int:
        choose = self.prepare()
        with self._as_agent_failure():
            move = choose(state.resample(state.actor, self._deals))
        try:
            action = state.game.action(move) if isinstance(move, str) else state.game.checked(move)
        except (IllegalMove, TypeError):
            action = None
        if action is None or action not in state.actions():
            chosen = quoted(move) if action is None else f"{action}, {state.game.texts[action]!r}"
            raise AgentFailed(
                f"The agent {self.name} chose an illegal move: {chosen}. "
                f"The legal moves were: {listed(state.moves())}."
            )
        return action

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
