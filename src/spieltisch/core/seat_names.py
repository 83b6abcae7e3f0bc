"""What the seats of a game are called, on the pages, in the HTTP API, on the command line and in Python."""

import enum
import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from spieltisch.core.errors import strip_controls
from spieltisch.core.game import Game
from spieltisch.core.i18n import LANGUAGES, translator

# Part of the format of stored tables and records: a person who gave no name is stored under this one,
# whatever their language. The pages' `api.js` writes it too.
STORED_PLACEHOLDER = "Player {}"
_PLACEHOLDER_NUMBER = re.compile(STORED_PLACEHOLDER.format("([1-9])"))


class Occupant(Protocol):
    """Who sits in a seat. It has both a name and a bot if a bot has taken over from a person."""

    @property
    def name(self) -> str | None: ...

    @property
    def bot(self) -> str | None: ...


class Person(NamedTuple):
    """An occupant of whom only the name is known."""

    name: str | None = None
    bot: None = None


class NameStyle(enum.Enum):
    PAGE = enum.auto()
    """Such as "Player 1", "Bot (easy)" and "Ann (bot)", translated. Equal names are numbered."""
    API = enum.auto()
    """Such as "Easy bot", in English. Equal bots get the numbers of their seats."""
    TERMINAL = enum.auto()
    """Such as "Player 1" and "Bot (easy)", without control characters. Equal names are numbered."""
    PYTHON = enum.auto()
    """Such as "Seat 0", translated, since Python counts seats from 0. Given names stay as they are."""


def seat_names(
    game: Game,
    seats: Sequence[Occupant] = (),
    language: str = LANGUAGES[0],
    style: NameStyle = NameStyle.PAGE,
) -> list[str]:
    """One name for each score: the players, then the opponents that the rules run.

    Without `seats`, every player is a person who gave no name.
    """
    occupants = list(enumerate(seats or [Person()] * game.players))
    match style:
        case NameStyle.PAGE:
            names = numbered([_page_name(seat, index, language) for index, seat in occupants])
        case NameStyle.API:
            names = [_api_name(seat, index, seats) for index, seat in occupants]
        case NameStyle.TERMINAL:
            names = numbered([_terminal_name(seat, index) for index, seat in occupants])
        case NameStyle.PYTHON:
            names = [_python_name(seat, index, language) for index, seat in occupants]
    return [*names, *game.box.opponents(game)]


def stored_placeholder(seat: int) -> str:
    """The name to store for a person in this seat, counted from 0, who gave none."""
    return STORED_PLACEHOLDER.format(seat + 1)


def bot_labels(language: str, agents: Sequence[str] = ()) -> dict[str, str]:
    """The label on the pages for each built-in bot, and for the user's own `agents`."""
    _ = translator(__package__, language)
    return {
        "random": _("Bot (random)"),
        "easy": _("Bot (easy)"),
        "medium": _("Bot (medium)"),
        "hard": _("Bot (hard)"),
        **{name: name for name in agents},
    }


def numbered(names: Sequence[str]) -> list[str]:
    """Tell equal names apart by a number after each."""
    return [
        f"{name} {names[: at + 1].count(name)}" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]


def _page_name(seat: Occupant, index: int, language: str) -> str:
    _ = translator(__package__, language)
    if seat.bot and not seat.name:
        return bot_labels(language).get(seat.bot, seat.bot)
    name = seat.name if seat.name and seat.name.strip() else stored_placeholder(index)
    if placeholder := _PLACEHOLDER_NUMBER.fullmatch(name):
        name = _("Player %(number)d", number=int(placeholder[1]))
    return _("%(name)s (bot)", name=name) if seat.bot else name


def _api_name(seat: Occupant, index: int, seats: Sequence[Occupant]) -> str:
    if not seat.bot:
        return seat.name or stored_placeholder(index)
    name = f"{seat.bot.capitalize()} bot" if seat.bot in bot_labels(LANGUAGES[0]) else seat.bot
    return f"{name} {index + 1}" if sum(other.bot == seat.bot for other in seats) > 1 else name


def _terminal_name(seat: Occupant, index: int) -> str:
    return strip_controls(seat.name or (f"Bot ({seat.bot})" if seat.bot else stored_placeholder(index)))


def _python_name(seat: Occupant, index: int, language: str) -> str:
    _ = translator(__package__, language)
    return _("Seat %(number)d", number=index) if seat.name is None else seat.name
