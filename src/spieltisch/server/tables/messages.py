"""The translatable texts with which a request about a table is refused."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

# Tokens.
UNKNOWN_TOKEN = _("This token is not for this table. Check the link, or leave the token out to watch.")
ONLY_PLAYERS = _("Only a player can do this. Send a seat's token as `Authorization: Bearer TOKEN`.")
ONLY_HOST = _("Only the host can do this. Send `host_token` as `Authorization: Bearer TOKEN`.")

# Whose turn it is.
STALE_VERSION = _("The table is at version %(now)d, not %(sent)s. Fetch it and try again.")
GAME_OVER = _("The game is over.")
HELD = _("It is not your turn: the table is held until `continue`, or for a few seconds.")
CHANCE_IS_NEXT = _("It is not your turn: a roll or draw comes next.")
OTHERS_TURN = _("It is not your turn: %(name)s is to move.")

# Moves, undo and holds.
SECRET_BEFORE_LAST = _("%(move)r shows a secret, so it has to be the last of the moves.")
MOVE_PAST_TURN = _("%(move)s cannot follow %(before)r: the next move is not yours.")
NOT_IN_LESSON = _(
    "The lesson goes on with %(wanted)r, so %(move)s has to wait. "
    "Make that move, or leave the lesson to play freely."
)
UNDO_AFTER_END = _("The game is over, so nothing can be taken back.")
NOTHING_TO_UNDO = _(
    "There is nothing that you can take back. A choice of yours stands once "
    "chance has moved, a secret has been shown or another seat has acted."
)
OTHERS_HOLD = _("Only the player who has just moved can end the hold. It ends by itself soon.")
NOT_HELD = _("The table is not held, so there is nothing to continue.")

# Hints, the record and a rematch.
NO_HINTS = _("This table gives no hints. Switch `hints` on when you set up a table.")
HINT_IN_LESSON = _("The lesson says what to do here. Hints begin with free play.")
SECRET_RECORD = _("The record would show the players' secrets. Ask again when the game is over.")
REMATCH_BY_SPECTATOR = _("Only a player or the host can ask for a rematch. Send your token.")
REMATCH_BEFORE_END = _("The game is not over. Ask for a rematch afterwards.")

# Seats.
NO_SEAT = _("There is no seat %(seat)s. Use 0 to %(last)d.")
BOTS_SEAT = _("Seat %(seat)d has been a bot's from the start. Choose a person's seat.")
HAND_OVER_AFTER_END = _("The game is over, so there is nothing left for a bot to play.")

# The table itself.
DELETED = _("The host has deleted this table.")
