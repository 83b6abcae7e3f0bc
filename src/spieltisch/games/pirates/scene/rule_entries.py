"""The rules' list of all components, and the sections that explain each icon and kind of component."""

from typing import NamedTuple

from spieltisch.core.i18n import N_
from spieltisch.games.pirates.pack.schema import PiratesPack

_ICONS_BY_SECTION = {
    "sailing": "sail",
    "improvements": "crew equipment ship improvement improvement-set buy mark-now mark-lasting",
    "residences": "residence",
    "raids": "raid sword reroll die lowest-die die-treasure",
    "treasure": "gold emerald pearl treasure cube bury buried buried-gold buried-emerald buried-pearl",
    "exploring": "explore explorer river",
    "upgrades": "upgrade unlocked",
    "black-markets": "black-market use-market",
    "quests": "quest play-quest refresh-quests lower-quest",
    "figureheads": "figurehead",
    "scoring": "points doubloons income mark-income mark-end",
    "scrolls": "scroll",
    "rum": "rum traded-rum rum-market",
    "forts": "cannon fort fort-gold fort-emerald fort-pearl attack gulf-attack",
    "new-track": "again around go-back leave-treasure",
    "cursed-ship": "stop",
    "commanders": "neutral-explorer",
    "jordan": "strength",
}
SECTIONS = {icon: section for section, icons in _ICONS_BY_SECTION.items() for icon in icons.split()}
"""By icon: the id of the section that says more about it."""


class Group(NamedTuple):
    """Components that the rules list under one heading."""

    heading: str
    kind: str
    keys: list[str]
    section: str
    """The id of the section that explains how they are used."""


def component_chapters(pack: PiratesPack) -> dict[str, list[Group]]:
    """The groups by the heading of their chapter. Commanders and figureheads are listed elsewhere."""

    def improvements(heading: str, kind: str) -> Group:
        keys = [key for key, card in pack.improvements.items() if card.kind == kind]
        return Group(heading, "card", keys, "improvements")

    scrolls = [
        f"{key}-{number + 1}"
        for key, board in pack.commanders.items()
        for number in range(len(board.scrolls))
    ]
    return {
        N_("All cards"): [
            improvements(N_("Crew"), "crew"),
            improvements(N_("Equipment"), "equipment"),
            improvements(N_("Ships"), "ship"),
            Group(N_("Locations"), "card", list(pack.locations), "locations"),
            Group(N_("Residences"), "card", list(pack.residences), "residences"),
            Group(N_("Quests"), "quest", list(pack.quests), "quests"),
            Group(N_("Jordan’s cards"), "jordan-card", list(pack.jordan.cards), "jordan"),
        ],
        N_("All tiles and spaces"): [
            Group(N_("Ship upgrades"), "slot", list(pack.ship.slots), "upgrades"),
            Group(N_("Bonus spaces"), "hideout", list(pack.hideout), "treasure"),
            Group(N_("Burial spaces"), "burial", list(pack.burial), "treasure"),
            Group(N_("Black markets"), "market", list(pack.black_markets), "black-markets"),
            Group(N_("Forts"), "fort", list(pack.forts), "forts"),
            Group(N_("Scrolls"), "scroll", scrolls, "scrolls"),
        ],
    }
