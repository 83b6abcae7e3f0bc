"""What the seats of a game are called, on the pages, in the HTTP API, on the command line and in Python."""

import enum
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from spieltisch.core.errors import strip_controls
from spieltisch.core.game import Game
from spieltisch.core.i18n import LANGUAGES, translator

# Part of the format of stored tables and records: a person who gave no name is stored under this one,
# whatever their language. The pages' `api.js` writes it too.
STORED_PLACEHOLDER = "Player {}"
_PLACEHOLDER_NUMBER = re.compile(STORED_PLACEHOLDER.format("([1-9])"))
# Embeddings, overrides and isolates. One that a name leaves open or closes early would reach beyond it.
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = ("R", "AL", "AN")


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
    """Such as "Player 1", "Bot (easy)" and "Ann (bot)", translated and `isolated`."""
    API = enum.auto()
    """Such as "Easy bot", in English, and `isolated`."""
    TERMINAL = enum.auto()
    """Such as "Player 1" and "Bot (easy)", without control characters."""
    PYTHON = enum.auto()
    """Such as "Seat 0", translated, since Python counts seats from 0."""


def seat_names(
    game: Game,
    seats: Sequence[Occupant] = (),
    language: str = LANGUAGES[0],
    style: NameStyle = NameStyle.PAGE,
) -> list[str]:
    """One name for each score: the players, then the opponents that the rules run.

    No two look alike: equal names get the numbers of their seats. Without `seats`, every player is a person
    who gave no name.
    """
    return _names(seats or [Person()] * game.players, game.box.opponents(game), language, style)


def page_names(seats: Sequence[Occupant], language: str, opponents: Sequence[str] = ()) -> list[str]:
    """As `seat_names`, for a table whose game is not loaded."""
    return _names(seats, opponents, language, NameStyle.PAGE)


def _names(seats: Sequence[Occupant], opponents: Sequence[str], language: str, style: NameStyle) -> list[str]:
    plain = [_plain_name(seat, index, language, style) for index, seat in enumerate(seats)]
    names = _distinct(plain, opponents)
    if style is NameStyle.PAGE:
        marked = [
            with_bot_mark(name, language) if seat.bot and seat.name else name
            for seat, name in zip(seats, names, strict=True)
        ]
        names = _distinct(marked, opponents)
    if style in (NameStyle.PAGE, NameStyle.API):
        names = [isolated(name) for name in names]
    return [*names, *opponents]


def with_bot_mark(name: str, language: str) -> str:
    """What the pages call a person for whom a bot is playing."""
    _ = translator(__package__, language)
    return _("%(name)s (bot)", name=name)


def is_placeholder(name: str) -> bool:
    return bool(_PLACEHOLDER_NUMBER.fullmatch(name))


def isolated(name: str) -> str:
    """The name, marked so that its direction of writing cannot reorder the text around it.

    A name that is written from left to right needs no marks.
    """
    name = _DIRECTION_CONTROLS.sub("", name)
    if any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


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
        "advanced": _("Bot (advanced)"),
        "hard": _("Bot (hard)"),
        **{name: name for name in agents},
    }


def _distinct(names: Sequence[str], reserved: Sequence[str]) -> list[str]:
    """Add the seat's number, from 1, to each name that looks like another or like a reserved one."""
    counts = Counter(_appearance(name) for name in (*names, *reserved))
    taken, distinct = set(counts), list(names)
    for index, name in enumerate(names):
        if counts[_appearance(name)] > 1:
            while _appearance(distinct[index]) in taken:
                distinct[index] += f" {index + 1}"
            taken.add(_appearance(distinct[index]))
    return distinct


def _appearance(name: str) -> str:
    """The name without its letter case, its invisible characters and its extra spaces."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def _plain_name(seat: Occupant, index: int, language: str, style: NameStyle) -> str:
    match style:
        case NameStyle.PAGE:
            return _page_name(seat, index, language)
        case NameStyle.API:
            return _api_name(seat, index)
        case NameStyle.TERMINAL:
            return _terminal_name(seat, index)
        case NameStyle.PYTHON:
            return _python_name(seat, index, language)


def _page_name(seat: Occupant, index: int, language: str) -> str:
    _ = translator(__package__, language)
    if seat.bot and not seat.name:
        return bot_labels(language).get(seat.bot, seat.bot)
    name = seat.name if seat.name and seat.name.strip() else stored_placeholder(index)
    if placeholder := _PLACEHOLDER_NUMBER.fullmatch(name):
        return _("Player %(number)d", number=int(placeholder[1]))
    return name


def _api_name(seat: Occupant, index: int) -> str:
    if not seat.bot:
        return seat.name or stored_placeholder(index)
    return f"{seat.bot.capitalize()} bot" if seat.bot in bot_labels(LANGUAGES[0]) else seat.bot


def _terminal_name(seat: Occupant, index: int) -> str:
    return strip_controls(seat.name or (f"Bot ({seat.bot})" if seat.bot else stored_placeholder(index)))


def _python_name(seat: Occupant, index: int, language: str) -> str:
    _ = translator(__package__, language)
    return _("Seat %(number)d", number=index) if seat.name is None else seat.name
