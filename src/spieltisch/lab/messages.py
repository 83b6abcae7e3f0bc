"""The translatable texts with which vetting refuses a pack."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

NO_GAME = _(
    "The pack makes no game for any number of players. %(first)s",
    detail="%(what)s makes no game for any number of players. %(causes)s",
)
ENDLESS_GAME = _(
    "A trial game with the pack did not end. Make the game shorter, or its effects smaller.",
    detail="%(what)s: a quick game (%(options)s) was not over after %(moves)s moves. Make the game shorter, "
    "or its effects smaller.",
)
GAME_FAILED = _(
    "A trial game with the pack failed. That is a fault in Spieltisch, so please report it with the pack.",
    detail="%(what)s: a quick game (%(options)s) failed while %(doing)s, after %(moves)d moves%(last)s. "
    "%(request)s",
)
DRAWING_FAILED = _(
    "The pack’s components cannot be drawn. That is a fault in Spieltisch, so please report it with "
    "the pack.",
    detail="%(what)s: its components cannot be drawn. %(request)s",
)
