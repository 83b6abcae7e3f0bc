"""The translatable texts with which a request about a table is refused."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

# Tokens.
UNKNOWN_TOKEN = _(
    "This link is not for this table. Ask the host for a new one.",
    detail="This token is not for this table. Check the link, or leave the token out to watch.",
)
ONLY_PLAYERS = _(
    "Only a player can do this. Open the link to your seat.",
    detail="Only a player can do this. Send a seat's token as `Authorization: Bearer TOKEN`.",
)
ONLY_HOST = _(
    "Only the host can do this.",
    detail="Only the host can do this. Send `host_token` as `Authorization: Bearer TOKEN`.",
)

# Whose turn it is.
STALE_VERSION = _(
    "The table has changed meanwhile. Please try again.",
    detail="The table is at version %(now)d, not %(sent)s. Fetch it and try again.",
)
GAME_OVER = _("The game is over.")
HELD = _(
    "It is not your turn: the last move can be taken back for a few more seconds.",
    detail="It is not your turn: the table is held until `continue`, or for a few seconds.",
)
CHANCE_IS_NEXT = _("It is not your turn: a roll or draw comes next.")
TIME_IS_UP = _("The time for this turn is up, and a bot is making it.")
OTHERS_TURN = _("It is not your turn: %(name)s is to move.")

# Moves, undo and holds.
SECRET_BEFORE_LAST = _(
    "One of these steps reveals something. Make it first, and then decide on the rest.",
    detail="%(move)r shows a secret, so it has to be the last of the moves.",
)
MOVE_PAST_TURN = _(
    "These steps cannot be made together: it is not your turn in between.",
    detail="%(move)s cannot follow %(before)r: the next move is not yours.",
)
NOT_IN_LESSON = _(
    "The lesson goes on with another move. Make that move, or leave the lesson to play freely.",
    detail="The lesson goes on with %(wanted)r, so %(move)s has to wait. Make that move, or leave the lesson"
    " to play freely.",
)
UNDO_AFTER_END = _("The game is over, so nothing can be taken back.")
NOTHING_TO_UNDO = _(
    "There is nothing that you can take back. A choice of yours stands once "
    "chance has moved, a secret has been shown or another seat has acted."
)
OTHERS_HOLD = _("Only the player who has just moved can end the hold. It ends by itself soon.")
NOT_HELD = _(
    "The game has already gone on.", detail="The table is not held, so there is nothing to continue."
)

# Real dice and cards.
NO_REAL_TABLE = _("%(game)s cannot be played with real dice and cards.")
NOT_ASKED = _(
    "The table is not waiting for that.",
    detail="%(move)s is not what the table waits for. It takes: %(moves)s.",
)
CARD_ELSEWHERE = _("It cannot be “%(card)s”. %(where)s")
CARD_WAS_ELSEWHERE = _("It cannot be “%(card)s”: that card was not in the deck when this one was drawn.")
HINT_BEFORE_ENTRY = _("Enter what the table is waiting for first. Then you can ask for a hint.")
HINT_WITH_UNNAMED = _(
    "A hint needs your cards. Name them first.",
    detail="A hint needs your cards. Name each with the move `table name CARD` first.",
)

# Hints, the record and a rematch.
NO_HINTS = _(
    "This table gives no hints. You can allow them when you set up a new one.",
    detail="This table gives no hints. Switch `hints` on when you set up a table.",
)
HINT_IN_LESSON = _("The lesson says what to do here. Hints begin with free play.")
SECRET_RECORD = _("The record would show the players' secrets. Ask again when the game is over.")
REMATCH_BY_SPECTATOR = _(
    "Only a player or the host can ask for a rematch.",
    detail="Only a player or the host can ask for a rematch. Send your token.",
)
REMATCH_BEFORE_END = _("The game is not over. Ask for a rematch afterwards.")

# Seats.
NO_SEAT = _("This table has no such seat.", detail="There is no seat %(seat)s. Use 0 to %(last)d.")
BOTS_SEAT = _(
    "A bot has had this seat from the start. Choose a person's seat.",
    detail="Seat %(seat)d has been a bot's from the start. Choose a person's seat.",
)
NOT_YOUR_SEAT = _("This is not your seat.", detail="Seat %(seat)s is not yours. Send its token.")
BOT_PLAYS_ALREADY = _("A bot plays this seat already.")
NO_WAY_BACK = _("You can take back only a seat that you have handed to a bot yourself, without resigning.")
SAME_COLOUR = _("Two seats have the same colour.", detail="two seats have the same `colour`.")
HAND_OVER_AFTER_END = _("The game is over, so there is nothing left for a bot to play.")

# The table itself.
DELETED = _("The host has deleted this table.")
NO_TABLE = _(
    "There is no such table on this server. Check the link.",
    detail="There is no table %(table)s on this server. Check the link.",
)
NO_SCENE = _("%(game)s cannot be played in the browser. Use the API.")
CANNOT_OPEN = _("This table cannot be opened. %(cause)s")
SEE_LOG = _("The server's log says why.")
NEWER_RULES = _("It needs a newer revision of the rules of %(game)s. Update Spieltisch.")
WRONG_SEATS = _("It is damaged: it has %(seats)s seats for %(players)s players.")
UNKNOWN_SEAT_IN_LOG = _("It is damaged: its log names a seat that it does not have.")

# Setting up.
PACK_GONE = _(
    "This pack is no longer on the server.",
    detail="`pack` is the id of an uploaded pack, and this server has no pack %(pack)s. `GET /api/packs` "
    "lists them.",
)
UNPLAYABLE_PACK = _("This release cannot play the pack. Upload it again to learn why.")

# Limits and failures.
BOTS_BUSY = _("The bots are busy at too many tables. Try again when some games have ended.")
MANY_SOCKETS = _("The server has too many connections. Try again later.")
MANY_SOCKETS_AT_TABLE = _("This table has too many connections. Close a tab, or try again later.")
MANY_HINTS = _("Too many tables wait for a hint. Try again in a few seconds.")
HINT_FAILED = _("No hint was found this time. The server's log says why. Try again.")
