"""What the seats are called."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from spieltisch.core.scene import Scene
from spieltisch.core.words import Words

if TYPE_CHECKING:
    from spieltisch.server.table import Table


def bot_names(_: Words) -> dict[str, str]:
    return {
        "random": _("Bot (random)"),
        "easy": _("Bot (easy)"),
        "medium": _("Bot (medium)"),
        "hard": _("Bot (hard)"),
    }


def seat_names(table: Table, scene: Scene, _: Words) -> tuple[str, ...]:
    """One name for each score. Equal names are numbered."""
    bots = bot_names(_)
    names = [
        bots.get(seat.bot, seat.bot) if seat.bot else seat.name or _("Player %(number)d", number=at + 1)
        for at, seat in enumerate(table.seats)
    ]
    counts = Counter(names)
    numbered = (
        f"{name} {names[: at + 1].count(name)}" if counts[name] > 1 else name for at, name in enumerate(names)
    )
    return (*numbered, *scene.opponents(table.game))
