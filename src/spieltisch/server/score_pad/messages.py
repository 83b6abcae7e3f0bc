"""The translatable texts with which a score pad's sheet is refused."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

NO_PAD = _("%(game)s has no score pad.")
PLAYER_COUNT = _("%(game)s is for %(least)d to %(most)d players.")
SEAT_COUNT = _("With so many players, the sheet needs %(count)d seats.")
NOT_ASKED = _("The pad does not ask for %(key)s here. Reload the page.")
BAD_NUMBER = _("%(who)s%(step)s, “%(question)s”: %(entry)s is not a whole number from %(least)d to %(most)d.")
BAD_CARD = _("%(who)s%(step)s, “%(question)s”: %(entry)s is not one of the cards on offer.")
NO_LIST = _("%(who)s%(step)s, “%(question)s”: this takes a list of at most %(most)d entries.")
