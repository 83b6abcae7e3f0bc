"""The names of things that can be counted. They are used as objects, so their German is accusative."""

from spieltisch.core.i18n import N_, Translator

EACH = {
    "gold": N_("each gold"),
    "emerald": N_("each emerald"),
    "pearl": N_("each pearl"),
    "buried-gold": N_("each buried gold"),
    "buried-emerald": N_("each buried emerald"),
    "buried-pearl": N_("each buried pearl"),
    "crew": N_("each crew card"),
    "equipment": N_("each equipment card"),
    "ship": N_("each ship card"),
    "upgrade": N_("each ship upgrade"),
    "cannon": N_("each cannon"),
    "fort": N_("each beaten fort"),
    "quest": N_("each quest"),
    "residence": N_("each Residence"),
    "black-market": N_("each black market of yours"),
    "figurehead": N_("each figurehead"),
    "rum": N_("each rum in your hideout"),
    "traded-rum": N_("each traded rum"),
    "scroll": N_("each active scroll"),
    "treasure": N_("each treasure"),
    "buried": N_("each buried treasure"),
    "treasure-set": N_("each set of three different treasures"),
    "buried-set": N_("each set of three different buried treasures"),
    "largest-hoard": N_("each treasure of your commonest kind"),
    "improvement": N_("each Improvement"),
    "improvement-set": N_("each set of crew, equipment and ship"),
    "river": N_("each crossed river"),
    "sword": N_("each lasting sword"),
    "doubloon": N_("each doubloon"),
    "doubloon-income": N_("each doubloon of income"),
    "point-income": N_("each point of income"),
}
ISLANDS = {
    "gold": N_("the gold island"),
    "emerald": N_("the emerald island"),
    "pearl": N_("the pearl island"),
}


def counted(_: Translator, counter: str, num: int) -> str:
    """A number with the noun for a counter, such as "3 pearls"."""
    ngettext = _.ngettext
    return {
        "gold": ngettext("%(num)d gold", "%(num)d gold", num),
        "emerald": ngettext("%(num)d emerald", "%(num)d emeralds", num),
        "pearl": ngettext("%(num)d pearl", "%(num)d pearls", num),
        "buried-gold": ngettext("%(num)d buried gold", "%(num)d buried gold", num),
        "buried-emerald": ngettext("%(num)d buried emerald", "%(num)d buried emeralds", num),
        "buried-pearl": ngettext("%(num)d buried pearl", "%(num)d buried pearls", num),
        "crew": ngettext("%(num)d crew card", "%(num)d crew cards", num),
        "equipment": ngettext("%(num)d equipment card", "%(num)d equipment cards", num),
        "ship": ngettext("%(num)d ship card", "%(num)d ship cards", num),
        "upgrade": ngettext("%(num)d ship upgrade", "%(num)d ship upgrades", num),
        "cannon": ngettext("%(num)d cannon", "%(num)d cannons", num),
        "fort": ngettext("%(num)d beaten fort", "%(num)d beaten forts", num),
        "quest": ngettext("%(num)d quest", "%(num)d quests", num),
        "residence": ngettext("%(num)d Residence", "%(num)d Residences", num),
        "black-market": ngettext("%(num)d black market", "%(num)d black markets", num),
        "figurehead": ngettext("%(num)d figurehead", "%(num)d figureheads", num),
        "rum": ngettext("%(num)d rum in your hideout", "%(num)d rum in your hideout", num),
        "traded-rum": ngettext("%(num)d traded rum", "%(num)d traded rum", num),
        "scroll": ngettext("%(num)d active scroll", "%(num)d active scrolls", num),
        "treasure": ngettext("%(num)d treasure", "%(num)d treasures", num),
        "buried": ngettext("%(num)d buried treasure", "%(num)d buried treasures", num),
        "treasure-set": ngettext(
            "%(num)d set of three different treasures", "%(num)d sets of three different treasures", num
        ),
        "buried-set": ngettext(
            "%(num)d set of three different buried treasures",
            "%(num)d sets of three different buried treasures",
            num,
        ),
        "largest-hoard": ngettext(
            "%(num)d treasure of your commonest kind", "%(num)d treasures of your commonest kind", num
        ),
        "improvement": ngettext("%(num)d Improvement", "%(num)d Improvements", num),
        "improvement-set": ngettext(
            "%(num)d set of crew, equipment and ship", "%(num)d sets of crew, equipment and ship", num
        ),
        "river": ngettext("%(num)d crossed river", "%(num)d crossed rivers", num),
        "sword": ngettext("%(num)d lasting sword", "%(num)d lasting swords", num),
        "doubloon": doubloons(_, num),
        "doubloon-income": ngettext("%(num)d doubloon of income", "%(num)d doubloons of income", num),
        "point-income": ngettext("%(num)d point of income", "%(num)d points of income", num),
    }[counter]


def doubloons(_: Translator, num: int) -> str:
    return _.ngettext("%(num)d doubloon", "%(num)d doubloons", num)


def points(_: Translator, num: int) -> str:
    return _.ngettext("%(num)d point", "%(num)d points", num)


def rum(_: Translator, num: int) -> str:
    return _("%(num)d rum", num=num)


def swords(_: Translator, num: int) -> str:
    return _.ngettext("%(num)d sword", "%(num)d swords", num)


def any_of(_: Translator, items: list[str]) -> str:
    """Join with commas and "or"."""
    if len(items) == 1:
        return items[0]
    return _("%(first)s or %(last)s", first=", ".join(items[:-1]), last=items[-1])


def as_sentence(clause: str) -> str:
    """The clause with a capital letter and a full stop."""
    return f"{clause[0].upper()}{clause[1:]}." if clause else ""
