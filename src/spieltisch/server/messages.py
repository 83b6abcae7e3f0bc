"""The translatable texts with which any feature of the server refuses a request."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

MANY_REQUESTS = _("The server has too many requests under way. Try again in a moment.")
MANY_UPLOADS = _("The server has too many uploads under way. Try again in a moment.")
RATE_LIMIT = _(
    "That was too much within a minute. Try again in %(wait)s seconds.",
    detail="You have %(action)s within a minute. Try again in %(wait)s seconds.",
)
SERVER_FAILED = _("The server has failed. Its log says why.")
FOREIGN_HOST = _(
    "This server does not answer to the name %(host)s. Use its address, or start it with --public-url."
)
FOREIGN_ORIGIN = _(
    "A page from %(origin)s cannot use this server. If that is the server's own address, start it "
    "with --public-url."
)
LARGE_BODY = _(
    "That is too much for the server to take.", detail="The body is too large. Send at most %(most)d bytes."
)
LARGE_FILE = _(
    "The file is too large: the limit is %(size)s MB.",
    detail="The file is too large: %(what)s has at most %(size)s MB.",
)
SLOW_BODY = _(
    "The connection was too slow. Please try again.",
    detail="The body did not arrive in time. Send the request again.",
)
DATABASE_FAILED = _(
    "The server cannot use its database, perhaps because its disk is full. Nothing has changed.",
    detail="The server cannot use its database: %(cause)s. Nothing has changed. Check the free space on its "
    "disk, and try again.",
)
DATABASE_LOCKED = _("Another program has locked the server's database. Nothing has changed. Try again soon.")
DATABASE_AWAY = _("The server cannot reach its database just now. Nothing is lost. Try again in a moment.")
NOT_FOUND = _("There is nothing at this address.", detail="There is nothing at %(path)s. Check the address.")
MALFORMED = _("The server cannot use this request. Reload the page, and try again.")
NO_BOT = _("This server has no bot %(bot)s. Choose another.", detail="There is no bot %(bot)s. %(advice)s")
BOT_FOR_OTHER_GAMES = _(
    "The bot %(bot)r does not play this game. Choose another.",
    detail="The bot %(bot)r plays only %(games)s, not %(game)s.",
)
EMPTY_NAME = _("A name cannot be empty.", detail="a name cannot be empty.")
UNPRINTABLE_NAME = _(
    "A name holds invisible control characters. Type it again.",
    detail="a name cannot hold control characters.",
)
