"""The translatable texts with which a request about an invitation is refused."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

NO_INVITATION = _("This table no longer waits for players.", detail="There is no invitation %(id)s.")
FULL = _("All seats are taken.")
COLOUR_TAKEN = _("Someone else has this colour. Choose another.")
NO_NAME = _("Give your name first.", detail="You have no name yet. Send `name`.")
ONLY_HOST = _("Only the host can do this.")
NOT_A_GUEST = _("No guest has this seat.")
SEATS_CHANGED = _("Someone has just come or gone. Look at the seats, and start again.")
MANY_OWN = _("You have %(most)d tables that wait for players. Start or cancel one first.")
MANY = _("This server has too many tables that wait for players. Try again later.")
