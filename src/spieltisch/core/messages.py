"""The translatable error messages for the packs, options, moves and records of any game."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

# Advice after an unknown word.
DID_YOU_MEAN = _("Did you mean %(guess)r?")
CHOOSE_FROM = _("Choose from: %(words)s.")
NO_CHOICE = _("There is none to choose from.")
AND_MORE = _("%(words)s and %(count)d more")

# The file.
TOO_LARGE = _("%(name)s is larger than the limit of %(limit)d MB. Is it the right file?")
NO_TEXT = _("%(name)s is not a text file. Save it as UTF-8.")
NO_TOML = _("%(what)s is not valid TOML: %(cause)s.")
NO_TOML_AT = _("%(what)s is not valid TOML: %(cause)s (at line %(row)s, column %(column)s).")
AT_LINE = _("See line %(row)d.")
THE_LINE = _("The line is %(line)s.")
STRAIGHT_QUOTES = _('Use straight quotes: ".')
PLAIN_MINUS = _("Use a plain minus sign: -.")
NEEDS_QUOTES = _('Text needs "quotes" around it.')
KEY_TWICE = _("Give each key only once.")
NEEDS_EQUALS = _("Write key = value.")
OPEN_LIST = _("A comma or a closing ] is missing here, or just before.")
OPEN_BRACES = _("A comma or a closing } is missing. All between { and } stands on one line.")
OPEN_QUOTES = _("A text lacks its closing quotes.")
OPEN_LONG_TEXT = _('The text that starts in line %(row)d lacks its closing """.')
BAD_HEADING = _("A heading is [a.key], with letters a to z, digits and hyphens.")

# The keys at the top, and extending.
MISSING_GAME = _("'game' is missing. Name it at the top, before any [table].")
UNKNOWN_GAME = _("there is no game %(name)s.")
OTHER_GAME = _("%(what)s is for the game %(named)s, not for %(game)r.")
LATER_FORMAT = _(
    "%(what)s has format %(format)s, and this release reads up to %(latest)d. Update Spieltisch."
)
NEEDS_EXTENDS = _('A pack that holds only what differs needs extends = "builtin" at its top.')
REMOVES_ALONE = _('only a pack with extends = "builtin" can remove something.')
BELONGS_AT_TOP = _("It belongs at the top of the file, before any [table].")
NOT_BUILT_IN = _("the built-in pack has no %(name)s.")
GIVE_ANEW = _("To change a part of %(path)s, give all of it anew.")
COUNTS_AS_NEW = _("The built-in pack has no %(name)s, so this is a new component.")

# Keys and values.
UNKNOWN_KEY = _("unknown key %(key)s.")
MISSING_KEY = _("%(key)s is missing.")
MISSING_ITEM = _("this item is missing.")
SAME_KEY = _("%(one)s and %(other)s are the same key. Keep one of them.")
BAD_KEY = _("a key has up to %(longest)d letters a to z, digits and hyphens, unlike %(key)s.")
NOT_ALLOWED = _("%(value)s is not allowed.")
BARE_NAME = _('a name is written { en = "…", de = "…" }, not %(value)s.')
TRUTH_FOR_NUMBER = _("expected a number, not %(value)s.")
NO_TABLE = _("expected keys with values, not %(value)s.")
NO_LIST = _("expected a list, not %(value)s.")
NO_INTEGER = _("should be a valid integer, not %(value)s.")
NO_STRING = _("should be a valid string, not %(value)s.")
NO_BOOLEAN = _("should be a valid boolean (true or false), not %(value)s.")
TOO_LOW = _("should be greater than or equal to %(ge)s, not %(value)s.")
TOO_HIGH = _("should be less than or equal to %(le)s, not %(value)s.")
EMPTY_TEXT = _("string should have at least 1 character, not %(value)s.")
BLANK_NAME = _("a name needs more than spaces.")
LONG_TEXT = _("string should have at most %(max_length)d characters, not %(value)s.")
NO_ITEMS = _("should have at least 1 item, not 0.")
FEW_ITEMS = _("should have at least %(min_length)d items, not %(actual_length)s.")
MANY_ITEMS = _("should have at most %(max_length)d items, not %(actual_length)s.")
BAD_VALUE = _("%(value)s cannot stand here.")
DATE_OR_TIME = _("the date or time %(value)s")
HUGE_NUMBER = _("a huge number")
HUGE_VALUE = _("a huge value")

# These name the last key of their issue's path themselves, so the path is shown without it.
NAMING_THEIR_KEY = (UNKNOWN_KEY, MISSING_KEY, MISSING_GAME)

# A pack as a whole.
ONE_MISTAKE = _("The pack has a mistake: %(first)s")
MISTAKES = _("The pack has %(count)d mistakes. The first: %(first)s")
NESTED_DEEPLY = _("The pack is nested too deeply: the limit is %(limit)d levels.")
MANY_VALUES = _("The pack has more than the limit of %(limit)d values.")
MANY_DOTS = _("%(what)s is nested too deeply: the limit is %(limit)s parts in a dotted key.")
LONG_WORD = _("%(what)s has a key or number longer than the limit of %(limit)d characters: %(word)s")
STORED_EXTENDS = _("%(what)s extends another, but a game that has been played needs its whole pack.")
NO_PACK = _("%(what)s: expected keys with values, not %(value)s.")

# Any data that is beyond its bounds.
MUCH_DATA = _("This holds more than the limit of %(limit)d values.")
DEEP_DATA = _("This is nested too deeply: the limit is %(limit)d levels.")
LONG_KEY = _("A key is longer than the limit of %(limit)d characters: %(key)s")
COUNTLESS_MISTAKES = _("there are more mistakes than the limit of %(limit)d that can be looked through.")

# Games, options and moves.
NO_GAME = _("The game %(name)s is not installed here.", detail="There is no game %(name)s. %(advice)s")
BAD_INPUT = _("This cannot be used. Reload the page, and try again.")
ILLEGAL_MOVE = _("That move is not possible now.")
NO_REVISION = _("The rules of %(game)s have no revision %(revision)s. %(advice)s")

# Records.
DAMAGED_RECORD = _("This record is damaged. Download or save it again.")
NO_RECORD = _("This file is not a Spieltisch record, or only a part of one.")
NEWER_RECORD = _("This record comes from a newer release. Update Spieltisch to open it.")
ILLEGAL_RECORD = _("Move %(number)d of this record is against the rules: %(move)s.")
