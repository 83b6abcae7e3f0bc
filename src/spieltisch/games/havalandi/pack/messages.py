"""The messages for a board that is invalid, or too small for the chosen options."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

MANY_ROWS = _("the map has %(count)d rows, and the limit is %(limit)d.")
ROW_LENGTH = _("row %(row)s needs %(needed)d hexes, not %(count)d.")
UNKNOWN_HEX = _(
    "hex %(name)s is %(sign)s. Use g, m, t, s, or a digit for a pavilion, with spaces between them."
)
FLAG_TWICE = _("the flag %(flag)s is listed twice.")
STRAY_FLAG = _("the flag %(flag)s is on no site.")
FEW_SITES = _("the map has %(count)d sites without a flag; two players need %(needed)d.")

MISSING_SIDE = _("The pack %(name)s has no side %(side)s. Choose side %(other)s.")
SMALL_SIDE = _(
    "Side %(side)s of the pack %(name)s does not seat %(players)d players: "
    "they need %(needed)d sites without a neutral balloon."
)

# The options.
PLAYER_COUNT = _("Havalandi is for 2 to 4 players, not %(players)s.")
TWO_CARDS = _(
    "Choose two different end cards, or none to have them drawn.",
    detail="name two different end cards, or none to have them drawn.",
)
