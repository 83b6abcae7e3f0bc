"""The translatable errors for a list of moves."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

AT_LINE = _("Line %(line)d: %(cause)s")
NEEDS_GAME = _("A list of moves starts with its game, as in “game: %(game)s”.")
TOO_MANY_LINES = _("A list of moves has at most %(most)d lines. Is it the right file?")
LONG_LINE = _("A line has at most %(most)d characters.")
GIVEN_TWICE = _("%(key)s is already given in line %(first)d.")
NO_OPTION = _("%(game)s has no option %(key)s.")
BAD_VALUE = _("The game cannot be set up with %(setting)s.")
BAD_SETUP = _("The game cannot be set up with these options and this pack.")
NO_SEAT = _("There is no seat %(seat)d in a game of %(players)d. Set “players”, or count the seats from 1.")
LONG_NAME = _("A name has at most %(most)d characters.")
NEEDS_PACK = _(
    "This game was played with the pack %(pack)s. Choose it, and upload the list again.",
    detail="This game was played with the pack %(pack)s. Pass it with the list.",
)
BELONGS_ON_TOP = _("The game and its options belong above the first move.")
NO_MOVE = _("%(move)s is no move of %(game)s.")
ILLEGAL = _("%(move)s is against the rules here. The legal moves are: %(legal)s.")
CHANCE_IS_NEXT = _("%(move)s cannot be played here, as a roll or draw comes next: %(legal)s.")
GAME_IS_OVER = _("%(move)s comes after the end of the game.")
ENDLESS = _("The forced moves do not come to an end. Check the pack.")
