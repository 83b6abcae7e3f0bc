"""What can be wrong with a pack of Pirates."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

EASY_LOWER_GOAL = _("the lower condition must need more, and score more, than the upper one.")
BUSY_FORK = _("a fork has no key but 'fork'.")
OPEN_FORK = _("a plain space must follow each fork.")
MISPLACED_END = _("The track %(name)s: the Gulf belongs on the near halves, and Maracaibo on the far ones.")
MISSING_TRACKS = _("The tracks %(names)s are missing.")
LONG_TRACK = _("An explorer track has more than %(limit)d spaces.")

BAD_COLUMN = _("a column is 1 to 5 of the signs . # g e p, unlike %(column)s.")
ISLANDS = _("The chart needs each of the islands g, e and p once.")
DEAD_END = _("The chart's place %(name)s touches no place of the next column.")
OUT_OF_REACH = _("No ship can reach the chart's place %(name)s.")
FEW_PLACES = _("The chart's %(count)d places cannot hold all tier I Locations and the Residences dealt.")
FEW_IMPROVEMENTS = _("The chart needs %(needed)d tier I Improvements, and the base game has %(count)d.")
FEW_RESIDENCES = _("The base game needs %(needed)d Residences.")
FEW_BOARDS = _(
    "%(players)d players need %(needed)d commander boards, and the pack %(pack)r has %(count)d. "
    "Play without Commanders."
)
NO_A_CARD = _("Jordan needs an A card in the base game.")
SLOT_OUTSIDE = _("A ship slot lies beyond the ship's %(count)d lines.")

SHARED_KEY = _("The key %(key)r names %(count)d components, one in %(section)s; give each its own.")
UNKNOWN_NEEDED_PIECE = _("The space %(key)r needs %(needs)r, which is unknown.")
UNKNOWN_MARKET = _("place_market names %(key)r, which is no commander's black market.")

MANY_RAID_OPTIONS = _("There are more than %(limit)d raid options.")
MANY_STEP_TRADES = _("More than %(limit)d components have trade_step.")
MANY_ACTIONS = _("this asks for %(count)d actions at once, and the limit is %(limit)d.")

ENDLESS = _("effects trigger each other without end: its %(way)s. Change one of them.")
SETS_OFF = _("%(verb)s sets off %(link)s")
WHOSE = _("%(first)s, whose %(second)s")
AND_FREES = _("%(way)s, and leave_treasure frees the hideout again")
LINKS = {
    "black market": _("the black market %(key)r"),
    "hideout space": _("the hideout space %(key)r"),
    "trade_step of": _("the trade_step of %(key)r"),
}

NO_VERB = _("each { } needs exactly one effect, and this has none.")
MANY_VERBS = _("each { } needs exactly one effect, and this has %(verbs)s.")
STRAY_MODIFIER = _("%(key)r goes with %(takers)s, not with %(verb)s.")
NEEDS_PER = _("'every' and 'max' need 'per'.")
NEEDS_GIVES = _("%(verb)s needs 'gives'.")
LONG_EFFECT = _("this effect has too many parts. Split it up.")
INCOME_ON_INCOME = _("income cannot depend on income.")
POWER_TWICE = _("one component can have only one %(verb)s.")
OTHER_VERB = _("%(what)s can give only %(verbs)s, not %(verb)s.")
INCOME = _("income")
END_SCORING = _("end scoring")
A_RESIDENCE = _("a Residence")
JORDANS_PIECES = _("Jordan's cards and ship")
MANY_EFFECTS = _("it has %(count)s effects, and the limit is %(limit)s.")

# The options.
PLAYER_COUNT = _("Pirates of Maracaibo is for 1 to 4 players, not %(players)s.")
SOLO_AUCTION = _(
    "A solo game has no auction. Turn it off, or add a player.",
    detail="solo has no auction. Turn the auction off, or add a player.",
)
AUCTION_NEEDS_COMMANDERS = _(
    "The auction needs Commanders. Turn it off, or Commanders on.",
    detail="the auction is for commanders. Turn the auction off, or Commanders on.",
)
SIDES_NEED_COMMANDERS = _(
    "Only with Commanders does the explorer track have sides. Have them drawn, or turn Commanders on.",
    detail="only Commanders' track has sides. Have them drawn, or turn Commanders on.",
)
DIFFICULTY_NEEDS_SOLO = _(
    "Jordan plays only in solo. Leave out his hard cards, or play alone.",
    detail="difficulty is Jordan's, who plays only in solo. Leave it at 0, or play alone.",
)
TOO_DIFFICULT = _(
    "In this game Jordan can have at most %(hardest)s hard cards. Choose fewer.",
    detail="Difficulty runs from 0 to %(hardest)s %(edition)s Commanders, not %(level)s.",
)
