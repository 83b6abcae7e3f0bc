"""The icons, each with what it stands for, in the order of the rules page."""

from spieltisch.core.i18n import N_

THINGS = {
    "doubloons": N_("Doubloons"),
    "points": N_("Points"),
    "gold": N_("Gold"),
    "emerald": N_("Emerald"),
    "pearl": N_("Pearl"),
    "treasure": N_("Any treasure"),
    "die-treasure": N_("Treasure of the die’s colour"),
    "largest-hoard": N_("Treasures of one kind"),
    "treasure-set": N_("Set of three different treasures"),
    "buried": N_("Buried treasure"),
    "buried-gold": N_("Buried gold"),
    "buried-emerald": N_("Buried emerald"),
    "buried-pearl": N_("Buried pearl"),
    "buried-set": N_("Set of three different buried treasures"),
    "sword": N_("Swords"),
    "cannon": N_("Cannons"),
    "rum": N_("Rum"),
    "traded-rum": N_("Traded rum"),
    "crew": N_("Crew"),
    "equipment": N_("Equipment"),
    "ship": N_("Ship"),
    "improvement": N_("Improvement"),
    "improvement-set": N_("Set of crew, equipment and ship"),
    "residence": N_("Residence"),
    "quest": N_("Quest"),
    "figurehead": N_("Figurehead"),
    "black-market": N_("Black market"),
    "scroll": N_("Scroll"),
    "river": N_("Rivers crossed"),
    "income": N_("Income"),
    "fort": N_("Fort"),
    "fort-gold": N_("Fort beaten with the yellow die"),
    "fort-emerald": N_("Fort beaten with the green die"),
    "fort-pearl": N_("Fort beaten with the white die"),
    "explorer": N_("Your explorer"),
    "neutral-explorer": N_("The second explorer"),
    "die": N_("Die"),
    "lowest-die": N_("A die with the lowest number"),
}
ACTIONS = {
    "sail": N_("Sail"),
    "stop": N_("Ships must stop"),
    "raid": N_("Raid, with any extra swords shown"),
    "reroll": N_("Re-roll"),
    "two-dice": N_("Roll two dice, for points and for doubloons"),
    "bury": N_("Bury a treasure"),
    "cube": N_("Cube on an island"),
    "upgrade": N_("Ship upgrade"),
    "unlocked": N_("Ignore the lines on your ship"),
    "buy": N_("Buy crew or equipment from anywhere, with any surcharge shown"),
    "explore": N_("Explore"),
    "again": N_("Use your explorer’s space again"),
    "around": N_("Use the spaces ahead of and behind your explorer"),
    "go-back": N_("Move your explorer back"),
    "leave-treasure": N_("Leave a treasure on the track"),
    "play-quest": N_("Play a quest early"),
    "refresh-quests": N_("Replace the quest market"),
    "lower-quest": N_("Quests earn their larger reward"),
    "use-market": N_("Trigger one of your black markets"),
    "rum-market": N_("Rum market"),
    "attack": N_("Attack any fort off the track"),
    "gulf-attack": N_("Attack a fort in the Gulf"),
    "strength": N_("Jordan’s strength"),
}
MARKS = {
    "mark-now": N_("At once, and only once"),
    "mark-lasting": N_("For the rest of the game"),
    "mark-income": N_("Income, after every round"),
    "mark-end": N_("Grey scroll: in the final scoring"),
    "arrow": N_("The left earns the right"),
    "then": N_("One after the other"),
}
ICONS = THINGS | ACTIONS | MARKS


def rule_id(kind: str, key: str) -> str:
    """The id of the entry in the rules for a component, or for an icon if `kind` is "icon"."""
    return "raids" if kind == "option" else f"{kind}-{key}"
