"""The vocabulary's words as numbers, in the order of `vocabulary.py`."""

from typing import Final

NONE: Final = -1

# Treasures and dice. The first three counters are the treasures owned, and the next three those buried.
GOLD: Final = 0
EMERALD: Final = 1
PEARL: Final = 2
COLOURS: Final = 3
ANY: Final = 3
SAME: Final = 4
OF_THE_DIE: Final = 5
TREASURE_KINDS: Final = ("gold", "emerald", "pearl", "any", "same", "die")
# What a scroll takes, or a Location's tile shows, besides a colour.
RUM_BARREL: Final = 3
COLOURS_AND_RUM: Final = ("gold", "emerald", "pearl", "rum")


class Per:
    """Counters. Those below `TALLIED` are kept in a pirate's tally, and the others are worked out."""

    BURIED_GOLD: Final = 3
    CREW: Final = 6
    EQUIPMENT: Final = 7
    SHIP: Final = 8
    UPGRADE: Final = 9
    CANNON: Final = 10
    FORT: Final = 11
    QUEST: Final = 12
    RESIDENCE: Final = 13
    BLACK_MARKET: Final = 14
    FIGUREHEAD: Final = 15
    RUM: Final = 16
    TRADED_RUM: Final = 17
    SCROLL: Final = 18
    TALLIED: Final = 19
    TREASURE: Final = 19
    BURIED: Final = 20
    TREASURE_SET: Final = 21
    BURIED_SET: Final = 22
    LARGEST_HOARD: Final = 23
    IMPROVEMENT: Final = 24
    IMPROVEMENT_SET: Final = 25
    RIVER: Final = 26
    SWORD: Final = 27
    DOUBLOON: Final = 28
    DOUBLOON_INCOME: Final = 29
    POINT_INCOME: Final = 30


class Verb:
    DOUBLOONS: Final = 0
    POINTS: Final = 1
    RUM: Final = 2
    CANNONS: Final = 3
    COLLECT: Final = 4
    TREASURE: Final = 5
    BURY: Final = 6
    CUBE: Final = 7
    RAID: Final = 8
    TWO_DICE: Final = 9
    EXPLORE: Final = 10
    AGAIN: Final = 11
    AROUND: Final = 12
    GO_BACK: Final = 13
    LEAVE_TREASURE: Final = 14
    UPGRADE: Final = 15
    FIGUREHEAD: Final = 16
    DRAW_FIGUREHEADS: Final = 17
    BUY: Final = 18
    RESIDENCE: Final = 19
    QUEST: Final = 20
    PLAY_QUEST: Final = 21
    BLACK_MARKET: Final = 22
    PLACE_MARKET: Final = 23
    USE_MARKET: Final = 24
    RUM_MARKET: Final = 25
    ATTACK: Final = 26
    STRENGTH: Final = 27
    EITHER: Final = 28
    IN_ORDER: Final = 29
    ANY_ORDER: Final = 30


class Power:
    SWORDS: Final = 0
    REROLLS: Final = 1
    EXPLORING: Final = 2
    SAILING: Final = 3
    WEAKER_FORTS: Final = 4
    RAM: Final = 5
    RUM_DISCOUNT: Final = 6
    LOWEST_DIE: Final = 7
    FIXED_DICE: Final = 8
    SWORDS_FIRE: Final = 9
    MARKET_DOUBLOONS: Final = 10
    REFRESH_QUESTS: Final = 11
    ANY_SLOT: Final = 12
    LOWER_QUESTS: Final = 13
    SECOND_EXPLORER: Final = 14
    # One discount for each of the kinds of card from crew to Residence.
    DISCOUNT: Final = 15
    COUNT: Final = 19


class When:
    QUEST: Final = 0
    SHORT_SAIL: Final = 1
    RAID: Final = 2
    EXPLORE: Final = 3
    UPGRADE: Final = 4
    BURY: Final = 5
    FORT: Final = 6
    IMPROVEMENT: Final = 7


class Kind:
    """Of a card."""

    CREW: Final = 0
    EQUIPMENT: Final = 1
    SHIP: Final = 2
    RESIDENCE: Final = 3
    LOCATION: Final = 4


KIND_NAMES: Final = ("crew", "equipment", "ship", "residence", "location")


class Source:
    """Where a gain comes from, for the log and the breakdown."""

    IMPROVEMENT: Final = 0
    RESIDENCE: Final = 1
    LOCATION: Final = 2
    GULF: Final = 3
    MARACAIBO: Final = 4
    RAID: Final = 5
    HIDEOUT: Final = 6
    BURIAL: Final = 7
    EXPLORE: Final = 8
    SHIP: Final = 9
    FIGUREHEAD: Final = 10
    BLACK_MARKET: Final = 11
    QUEST: Final = 12
    FORT: Final = 13
    SCROLL: Final = 14
    COMMANDER: Final = 15
    INCOME: Final = 16
    BRIBE: Final = 17
    JORDAN: Final = 18
    CASH: Final = 19


SOURCE_NAMES: Final = (
    "improvement",
    "residence",
    "location",
    "gulf",
    "maracaibo",
    "raid",
    "hideout",
    "burial",
    "explore",
    "ship",
    "figurehead",
    "black-market",
    "quest",
    "fort",
    "scroll",
    "commander",
    "income",
    "bribe",
    "jordan",
    "cash",
)


class JordanTarget:
    """Of Jordan's cards."""

    RAID: Final = 0
    EXPLORE: Final = 1
    QUEST: Final = 2
    IMPROVEMENT: Final = 3
    FORT: Final = 4
    NOTHING: Final = 5


TARGET_NAMES: Final = ("raid", "explore", "quest", "improvement", "fort", "nothing")

# A place without a card: emptied this turn, or for good because tier II has run out.
GAP: Final = -1
OPEN_SEA: Final = -2

# Where a quest is, unless a seat holds it.
IN_DECK: Final = -1
IN_MARKET: Final = -2
SET_ASIDE: Final = -3

# Where a fort is, unless it is on a place of the chart: `ON_TRACK` plus its space, or out of play.
ON_TRACK: Final = 100
IN_BOX: Final = -1
BEATEN: Final = -2

DIE_FACES: Final = 6
SCROLLS: Final = 6
FRONT_SCROLLS: Final = 2
