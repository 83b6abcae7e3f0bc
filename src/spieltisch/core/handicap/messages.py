"""The translatable error messages for a bad handicap."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

NO_HANDICAP = _(
    "The handicap is not a list of points: %(value)s.",
    detail='give "even", or a list with the points of each player such as [0, 5], not %(value)s.',
)
BAD_POINTS = _(
    "The handicap of seat %(number)d must be a whole number from 0 to %(most)d.",
    detail="each number is a whole number from 0 to %(most)d, not %(value)s.",
)
WRONG_COUNT = _(
    "The handicap needs one number for each player: %(players)d, not %(count)d.",
    detail="`handicap` needs one number for each player: %(players)d, not %(count)d.",
)
NOT_MEASURED = _("No even handicap has been measured for %(game)s with %(players)d players.")
