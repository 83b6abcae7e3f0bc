"""The bots that a server offers: the levels, and the agents named on its command line.

Requests, records and stored tables hold only a bot's name. Nothing but this roster leads from a name to code.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from spieltisch.bots import LEVELS
from spieltisch.core.errors import BadOption, did_you_mean, listed, quoted
from spieltisch.core.registry import game_names
from spieltisch.lab.agents import Factory, factory_named
from spieltisch.server import messages
from spieltisch.server.errors import BadRequest

LONGEST_NAME = 24
NAME = re.compile(r"\w[\w .-]*")
FALLBACK_BOT = "medium"
"""The level that plays for a custom agent which the server no longer offers."""


@dataclass(frozen=True)
class CustomAgent:
    """An agent that a user has written, and has named with `serve --bot`."""

    name: str
    factory: Factory
    games: tuple[str, ...] | None
    """The games that it can play. `None` means all."""

    def plays(self, game: str) -> bool:
        return self.games is None or game in self.games


class Roster:
    """Finds the bots that can play a game on this server by their names."""

    def __init__(self, agents: Sequence[tuple[str, Factory]] = ()) -> None:
        """Raises `BadOption` for a name that cannot be used, or if a factory's `games` are not valid."""
        self._agents: dict[str, CustomAgent] = {}
        for name, factory in agents:
            self._check_name(name)
            self._agents[name.casefold()] = CustomAgent(name, factory, _games_of(factory))

    def agent_names(self, game: str) -> list[str]:
        return [agent.name for agent in self._agents.values() if agent.plays(game)]

    def agent(self, name: str, game: str) -> CustomAgent | None:
        agent = self._agents.get(name.casefold())
        return agent if agent and agent.plays(game) else None

    def offers(self, name: str, game: str) -> bool:
        return name in LEVELS or self.agent(name, game) is not None

    def resolve(self, wanted: str, game: str) -> str:
        """The stored spelling of a requested bot's name.

        Raises `BadRequest` if no such bot plays the game.
        """
        key = wanted.strip().casefold()
        if key in LEVELS:
            return key
        agent = self._agents.get(key)
        if agent is None:
            advice = did_you_mean(wanted, [*LEVELS, *self.agent_names(game)])
            raise BadRequest(messages.NO_BOT(bot=quoted(wanted), advice=advice))
        if not agent.plays(game):
            raise BadRequest(
                messages.BOT_FOR_OTHER_GAMES(bot=agent.name, games=listed(agent.games or ()), game=game)
            )
        return agent.name

    def _check_name(self, name: str) -> None:
        if len(name) > LONGEST_NAME or not NAME.fullmatch(name):
            raise BadOption(
                f"A bot cannot be called {quoted(name)}. Use 1 to {LONGEST_NAME} letters, digits, "
                "spaces, dots, hyphens and underscores, and begin with a letter or digit."
            )
        if name.casefold() in LEVELS:
            raise BadOption(f"{name!r} is a built-in bot. Give yours another name.")
        if name.casefold() in self._agents:
            raise BadOption(f"Two bots are called {name!r}. Give each its own name.")


def _games_of(factory: Factory) -> tuple[str, ...] | None:
    games = getattr(factory_named(factory.name), "games", None)
    if games is None:
        return None
    games = [games] if isinstance(games, str) else games
    if not (isinstance(games, list | tuple | set | frozenset) and games):
        raise BadOption(f"`games` of the agent {factory.name} lists the games it plays, not {quoted(games)}.")
    names, known = tuple(str(game).strip().lower() for game in games), game_names()
    for name in names:
        if name not in known:
            raise BadOption(
                f"`games` of the agent {factory.name} names no game: {quoted(name)}. "
                + did_you_mean(name, known)
            )
    return names


DEFAULT_ROSTER = Roster()
