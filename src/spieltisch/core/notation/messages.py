"""The translatable texts for the mistakes in a line."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

DOES_NOT_FIT = _("“%(text)s” does not fit here.")
DID_YOU_MEAN = _("Did you mean “%(guess)s”?")
CHOOSE_FROM = _("Choose from: %(words)s.")
UNFINISHED = _("Something is missing after “%(text)s”.")
NEEDS_NUMBER = _("A whole number belongs here.")
NEEDS_COMMA = _("A comma is missing before “%(text)s”.")
NEEDS_COLON = _("A colon is missing after the name “%(name)s”.")
OPEN_BRACKET = _("This bracket is not closed.")
TWICE = _("“%(word)s” is given twice.")
MISSING = _("“%(word)s” is missing.")
MISSING_NUMBER = _("“%(word)s” is missing, with its number.")
MISSING_NAME = _("The name is missing. Put it first, with a colon after it.")
MISSING_EFFECT = _("An effect is missing.")
OUT_OF_RANGE = _("“%(word)s” takes a number from %(low)d to %(high)d.")
TOO_FEW = _("“%(word)s” needs at least %(count)d.")
TOO_MANY = _("“%(word)s” takes at most %(count)d.")
TOO_LONG = _("The text is longer than %(count)d characters.")
TOO_DEEP = _("More than %(count)d effects lie within each other.")
NO_NUMBER = _("“%(word)s” takes no number before it.")
NO_NUMBER_AFTER = _("The effect “%(text)s” takes no number.")
