"""What the seats are called."""

import re
from collections import Counter

from spieltisch.core.scene import Scene
from spieltisch.core.words import Words
from spieltisch.server.seats import Seat
from spieltisch.server.table import Table

# What the pages send for a person who gave no name. It is stored in English and shown in any language.
UNNAMED = re.compile(r"Player ([1-9])")


def bot_names(_: Words) -> dict[str, str]:
    return {
        "random": _("Bot (random)"),
        "easy": _("Bot (easy)"),
        "medium": _("Bot (medium)"),
        "hard": _("Bot (hard)"),
    }


def _name(seat: Seat, _: Words) -> str:
    if seat.bot and not seat.name:
        return bot_names(_).get(seat.bot, seat.bot)
    unnamed = UNNAMED.fullmatch(seat.name or "")
    name = _("Player %(number)d", number=int(unnamed[1])) if unnamed else seat.name or ""
    return _("%(name)s (bot)", name=name) if seat.bot else name


def seat_names(table: Table, scene: Scene, _: Words) -> tuple[str, ...]:
    """One name for each score. Equal names are numbered."""
    names = [_name(seat, _) for seat in table.seats]
    counts = Counter(names)
    numbered = (
        f"{name} {names[: at + 1].count(name)}" if counts[name] > 1 else name for at, name in enumerate(names)
    )
    return (*numbered, *scene.opponents(table.game))
