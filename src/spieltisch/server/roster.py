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
from spieltisch.server.errors import BadRequest

LONGEST_NAME = 24
NAME = re.compile(r"\w[\w .-]*")
DEPUTY = "medium"
"""It plays for an agent that is no longer offered."""


@dataclass(frozen=True)
class Guest:
    """A user's own agent."""

    name: str
    factory: Factory
    games: tuple[str, ...] | None
    """`None` is every game."""

    def plays(self, game: str) -> bool:
        return self.games is None or game in self.games


class Roster:
    def __init__(self, agents: Sequence[tuple[str, Factory]] = ()) -> None:
        """Raises `BadOption` for a name that cannot be used, or for `games` that are none."""
        self._guests: dict[str, Guest] = {}
        for name, factory in agents:
            self._check_name(name)
            self._guests[name.casefold()] = Guest(name, factory, _games_of(factory))

    def guests(self, game: str) -> list[str]:
        return [guest.name for guest in self._guests.values() if guest.plays(game)]

    def guest(self, name: str, game: str) -> Guest | None:
        guest = self._guests.get(name.casefold())
        return guest if guest and guest.plays(game) else None

    def offers(self, name: str, game: str) -> bool:
        return name in LEVELS or self.guest(name, game) is not None

    def known(self, wanted: str, game: str) -> str:
        """The name of the bot that a request asks for, as it is stored."""
        key = wanted.strip().casefold()
        if key in LEVELS:
            return key
        guest = self._guests.get(key)
        if guest is None:
            raise BadRequest(
                f"There is no bot {quoted(wanted)}. {did_you_mean(wanted, [*LEVELS, *self.guests(game)])}"
            )
        if not guest.plays(game):
            raise BadRequest(f"The bot {guest.name!r} plays only {listed(guest.games or ())}, not {game}.")
        return guest.name

    def _check_name(self, name: str) -> None:
        if len(name) > LONGEST_NAME or not NAME.fullmatch(name):
            raise BadOption(
                f"A bot cannot be called {quoted(name)}. Use 1 to {LONGEST_NAME} letters, digits, "
                "spaces, dots, hyphens and underscores, and begin with a letter or digit."
            )
        if name.casefold() in LEVELS:
            raise BadOption(f"{name!r} is a built-in bot. Give yours another name.")
        if name.casefold() in self._guests:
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


ONLY_LEVELS = Roster()
