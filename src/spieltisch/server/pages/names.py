"""What the seats are called."""

import re
from collections.abc import Sequence

from spieltisch.core.game import Game
from spieltisch.core.i18n import Translator
from spieltisch.core.scene import Scene
from spieltisch.lab.names import numbered
from spieltisch.server.tables.seats import Seat

# What the pages send for a person who gave no name. It is stored in English and shown in any language.
UNNAMED = re.compile(r"Player ([1-9])")


def bot_names(_: Translator, guests: Sequence[str] = ()) -> dict[str, str]:
    """`guests` are the names of a user's own agents."""
    return {
        "random": _("Bot (random)"),
        "easy": _("Bot (easy)"),
        "medium": _("Bot (medium)"),
        "hard": _("Bot (hard)"),
        **{name: name for name in guests},
    }


def _name(seat: Seat, _: Translator) -> str:
    if seat.bot and not seat.name:
        return bot_names(_).get(seat.bot, seat.bot)
    unnamed = UNNAMED.fullmatch(seat.name or "")
    name = _("Player %(number)d", number=int(unnamed[1])) if unnamed else seat.name or ""
    return _("%(name)s (bot)", name=name) if seat.bot else name


def seat_names(seats: Sequence[Seat], game: Game, scene: Scene, _: Translator) -> tuple[str, ...]:
    """One name for each score. Equal names are numbered."""
    return (*numbered([_name(seat, _) for seat in seats]), *scene.opponents(game))
