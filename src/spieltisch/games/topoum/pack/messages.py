"""The error messages of Topoum's pack checks."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

NO_EARLIER_TARGET = _("'there' and 'onward' need an earlier target, from an effect aimed at one hex.")
DISPATCH_ALONE = _("dispatch must be the card's only effect.")
COMMAND_LAST = _("command needs an effect after it, for the commanded mole.")
TOO_MANY_TARGETS = _(
    "the first two effects can be aimed in %(count)s ways, and bots can try out %(limit)s. "
    "Give one of them a smaller max, or give the third may = true."
)
MISPLACED_ICE = _("the ice on %(name)s needs a hex of its own on the field, and not the centre.")
TAKEN_KEY = _("%(key)r is a card of its own. Give the type another key.")
FEW_TYPES = _("a deck needs %(needed)d types, with all of %(categories)s.")
UNKNOWN_TYPE = _("there is no card type %(key)s.")
TYPE_TWICE = _("%(key)r is repeated. Name each type once.")
DECK_SIZE = _("it needs %(needed)d types, not %(count)d.")
AND_NO = _("%(first)s and no %(second)s")
LACKS_CATEGORY = _("it needs all four categories, and has no %(missing)s type. Add one of: %(keys)s.")
FEW_CARDS = _(
    "The pack %(pack)r has %(cards)d cards for %(players)d players, and needs %(needed)d to keep "
    "Peace out of the opening deal. Raise numbers.copies."
)
NEEDS_EXPANSION = _("The pack %(pack)r makes no deck without the expansion. Turn it on.")

NO_TARGET = _("%(do)s has no target, so it takes no other key.")
OTHER_TARGET = _("%(do)s works on %(takes)s, not on %(what)s.")
REPORTER_NEEDS_SIGHT = _('the reporter needs where = "sight".')
MAX_UNDER_MIN = _("max is less than min.")
STRAY_FLANKS = _("flanks and retreat go with remove.")
STRAY_POINTS = _("points go with score and drain.")

# The options.
PLAYER_COUNT = _("Topoum is for 2 to 4 players, not %(players)s.")
NO_DECK = _(
    "Choose a ready-made deck, or single card types.",
    detail="give a preset's name or a list of card types, not %(deck)s.",
)
NO_PRESET = _(
    "This pack has no such ready-made deck. Choose another.",
    detail="There is no preset %(deck)s. %(advice)s Or give a list of %(count)d types.",
)
PICK_TYPES = _("Choose %(needed)d card types for the deck, or none to have them drawn.")
PICK_CATEGORY = _("The deck has no card of the category “%(category)s”. Swap one in.")
CARD_NEEDS_EXPANSION = _(
    "“%(card)s” belongs to the expansion. Turn that on, or choose another card.",
    detail="The deck: %(key)r belongs to the expansion. Turn that on, or choose another type.",
)

# Players read "Territory" for the key `expansion`, since "the expansion" is the set of extra cards.
CATEGORY_NAMES = {
    "combat": _("Combat"),
    "movement": _("Movement"),
    "expansion": _("Territory"),
    "special": _("Special"),
}
