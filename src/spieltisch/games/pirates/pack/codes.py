"""The numbers by which the compiled rules know colours, counters, effects, powers and cards.

The rules only compare them for equality, or use them as indexes. They are also positions in the observations
and in the evaluation's features, so trained weights depend on them.
"""

from typing import Final, TypeVar

from mypy_extensions import i64

NONE: Final = -1

Value = TypeVar("Value")


def by_code(values: dict[int, Value]) -> tuple[Value, ...]:
    """The values as a table that their codes index. The codes must run from 0 without a gap."""
    return tuple(values[code] for code in range(len(values)))


# The colours of treasures and dice, and their number.
GOLD: Final = 0
EMERALD: Final = 1
PEARL: Final = 2
COLOURS: Final = 3
# What an effect may give instead of a colour: a choice for each treasure, one for all, or the raid's colour.
ANY: Final = 3
SAME: Final = 4
OF_THE_DIE: Final = 5
# What a scroll takes, or a Location's tile shows, instead of a colour.
RUM_BARREL: Final = 3

_COLOURS: Final = {GOLD: "gold", EMERALD: "emerald", PEARL: "pearl"}
COLOUR_NAMES: Final = by_code(_COLOURS)
TREASURE_KINDS: Final = by_code(_COLOURS | {ANY: "any", SAME: "same", OF_THE_DIE: "die"})
COLOURS_AND_RUM: Final = by_code(_COLOURS | {RUM_BARREL: "rum"})


def is_colour(code: i64) -> bool:
    return code in (GOLD, EMERALD, PEARL)


class Per:
    """What an effect or a quest can count. A colour is also the counter of the treasures of that colour."""

    BURIED_GOLD: Final = 3
    BURIED_EMERALD: Final = 4
    BURIED_PEARL: Final = 5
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


# The counters that a pirate keeps in `tally`. The others are worked out by `gains.count`.
TALLIED_COUNTERS: Final = _COLOURS | {
    Per.BURIED_GOLD: "buried-gold",
    Per.BURIED_EMERALD: "buried-emerald",
    Per.BURIED_PEARL: "buried-pearl",
    Per.CREW: "crew",
    Per.EQUIPMENT: "equipment",
    Per.SHIP: "ship",
    Per.UPGRADE: "upgrade",
    Per.CANNON: "cannon",
    Per.FORT: "fort",
    Per.QUEST: "quest",
    Per.RESIDENCE: "residence",
    Per.BLACK_MARKET: "black-market",
    Per.FIGUREHEAD: "figurehead",
    Per.RUM: "rum",
    Per.TRADED_RUM: "traded-rum",
    Per.SCROLL: "scroll",
}
TALLY_SIZE: Final = max(TALLIED_COUNTERS) + 1
COUNTER_NAMES: Final = by_code(
    TALLIED_COUNTERS
    | {
        Per.TREASURE: "treasure",
        Per.BURIED: "buried",
        Per.TREASURE_SET: "treasure-set",
        Per.BURIED_SET: "buried-set",
        Per.LARGEST_HOARD: "largest-hoard",
        Per.IMPROVEMENT: "improvement",
        Per.IMPROVEMENT_SET: "improvement-set",
        Per.RIVER: "river",
        Per.SWORD: "sword",
        Per.DOUBLOON: "doubloon",
        Per.DOUBLOON_INCOME: "doubloon-income",
        Per.POINT_INCOME: "point-income",
    }
)
COUNTERS: Final = len(COUNTER_NAMES)


def buried_counter(colour: i64) -> i64:
    """The counter of a pirate's buried treasures of this colour."""
    return (
        Per.BURIED_GOLD if colour == GOLD else Per.BURIED_EMERALD if colour == EMERALD else Per.BURIED_PEARL
    )


class Verb:
    """What an effect does. `vocabulary.Effect` describes each, but for `ANY_ORDER`, which is a plain list."""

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


VERB_CODES: Final = {
    "doubloons": Verb.DOUBLOONS,
    "points": Verb.POINTS,
    "rum": Verb.RUM,
    "cannons": Verb.CANNONS,
    "collect": Verb.COLLECT,
    "treasure": Verb.TREASURE,
    "bury": Verb.BURY,
    "cube": Verb.CUBE,
    "raid": Verb.RAID,
    "two_dice": Verb.TWO_DICE,
    "explore": Verb.EXPLORE,
    "again": Verb.AGAIN,
    "around": Verb.AROUND,
    "go_back": Verb.GO_BACK,
    "leave_treasure": Verb.LEAVE_TREASURE,
    "upgrade": Verb.UPGRADE,
    "figurehead": Verb.FIGUREHEAD,
    "draw_figureheads": Verb.DRAW_FIGUREHEADS,
    "buy": Verb.BUY,
    "residence": Verb.RESIDENCE,
    "quest": Verb.QUEST,
    "play_quest": Verb.PLAY_QUEST,
    "black_market": Verb.BLACK_MARKET,
    "place_market": Verb.PLACE_MARKET,
    "use_market": Verb.USE_MARKET,
    "rum_market": Verb.RUM_MARKET,
    "attack": Verb.ATTACK,
    "strength": Verb.STRENGTH,
    "either": Verb.EITHER,
    "in_order": Verb.IN_ORDER,
}


def is_gain(verb: i64) -> bool:
    """Whether the effect just gives an amount of something, without a decision."""
    return verb in (Verb.DOUBLOONS, Verb.POINTS, Verb.RUM, Verb.CANNONS)


def is_doubloons_or_points(verb: i64) -> bool:
    return verb in (Verb.DOUBLOONS, Verb.POINTS)


def is_list(verb: i64) -> bool:
    """Whether the effect consists of other effects, all of which are resolved."""
    return verb in (Verb.IN_ORDER, Verb.ANY_ORDER)


class Power:
    """The lasting effects that add up to a number. `vocabulary.Power` describes each."""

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
    CREW_DISCOUNT: Final = 15
    EQUIPMENT_DISCOUNT: Final = 16
    SHIP_DISCOUNT: Final = 17
    RESIDENCE_DISCOUNT: Final = 18
    COUNT: Final = 19


POWER_CODES: Final = {
    "swords": Power.SWORDS,
    "rerolls": Power.REROLLS,
    "exploring": Power.EXPLORING,
    "sailing": Power.SAILING,
    "weaker_forts": Power.WEAKER_FORTS,
    "ram": Power.RAM,
    "rum_discount": Power.RUM_DISCOUNT,
    "lowest_die": Power.LOWEST_DIE,
    "fixed_dice": Power.FIXED_DICE,
    "swords_fire": Power.SWORDS_FIRE,
    "market_doubloons": Power.MARKET_DOUBLOONS,
    "refresh_quests": Power.REFRESH_QUESTS,
    "any_slot": Power.ANY_SLOT,
    "lower_quests": Power.LOWER_QUESTS,
    "second_explorer": Power.SECOND_EXPLORER,
}
DISCOUNT_POWERS: Final = (
    Power.CREW_DISCOUNT,
    Power.EQUIPMENT_DISCOUNT,
    Power.SHIP_DISCOUNT,
    Power.RESIDENCE_DISCOUNT,
)


class When:
    """The occasions on which an asset can pay a reward."""

    QUEST: Final = 0
    SHORT_SAIL: Final = 1
    RAID: Final = 2
    EXPLORE: Final = 3
    UPGRADE: Final = 4
    BURY: Final = 5
    FORT: Final = 6
    IMPROVEMENT: Final = 7


OCCASION_CODES: Final = {
    "quest": When.QUEST,
    "short-sail": When.SHORT_SAIL,
    "raid": When.RAID,
    "explore": When.EXPLORE,
    "upgrade": When.UPGRADE,
    "bury": When.BURY,
    "fort": When.FORT,
    "improvement": When.IMPROVEMENT,
}


class Kind:
    """The kinds of card on the chart."""

    CREW: Final = 0
    EQUIPMENT: Final = 1
    SHIP: Final = 2
    RESIDENCE: Final = 3
    LOCATION: Final = 4


KIND_NAMES: Final = by_code(
    {
        Kind.CREW: "crew",
        Kind.EQUIPMENT: "equipment",
        Kind.SHIP: "ship",
        Kind.RESIDENCE: "residence",
        Kind.LOCATION: "location",
    }
)
IMPROVEMENT_KINDS: Final = (Kind.CREW, Kind.EQUIPMENT, Kind.SHIP)


def is_improvement(kind: i64) -> bool:
    return kind in (Kind.CREW, Kind.EQUIPMENT, Kind.SHIP)


def improvement_counter(kind: i64) -> i64:
    """The counter of a pirate's Improvements of this kind."""
    return Per.CREW if kind == Kind.CREW else Per.EQUIPMENT if kind == Kind.EQUIPMENT else Per.SHIP


def discount_power(kind: i64) -> i64:
    """The power that makes a Residence, or an Improvement of this kind, cheaper."""
    if kind == Kind.CREW:
        return Power.CREW_DISCOUNT
    if kind == Kind.EQUIPMENT:
        return Power.EQUIPMENT_DISCOUNT
    return Power.SHIP_DISCOUNT if kind == Kind.SHIP else Power.RESIDENCE_DISCOUNT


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


SOURCE_NAMES: Final = by_code(
    {
        Source.IMPROVEMENT: "improvement",
        Source.RESIDENCE: "residence",
        Source.LOCATION: "location",
        Source.GULF: "gulf",
        Source.MARACAIBO: "maracaibo",
        Source.RAID: "raid",
        Source.HIDEOUT: "hideout",
        Source.BURIAL: "burial",
        Source.EXPLORE: "explore",
        Source.SHIP: "ship",
        Source.FIGUREHEAD: "figurehead",
        Source.BLACK_MARKET: "black-market",
        Source.QUEST: "quest",
        Source.FORT: "fort",
        Source.SCROLL: "scroll",
        Source.COMMANDER: "commander",
        Source.INCOME: "income",
        Source.BRIBE: "bribe",
        Source.JORDAN: "jordan",
        Source.CASH: "cash",
    }
)


class JordanTarget:
    """What one of Jordan's cards can make him sail for."""

    RAID: Final = 0
    EXPLORE: Final = 1
    QUEST: Final = 2
    IMPROVEMENT: Final = 3
    FORT: Final = 4
    NOTHING: Final = 5


TARGET_NAMES: Final = by_code(
    {
        JordanTarget.RAID: "raid",
        JordanTarget.EXPLORE: "explore",
        JordanTarget.QUEST: "quest",
        JordanTarget.IMPROVEMENT: "improvement",
        JordanTarget.FORT: "fort",
        JordanTarget.NOTHING: "nothing",
    }
)

# A place without a card: emptied this turn, or for good because tier II has run out.
GAP: Final = -1
OPEN_SEA: Final = -2


def is_card(card: i64) -> bool:
    """Whether what a place holds is the index of a card."""
    return card not in (GAP, OPEN_SEA)


# Where a quest is, unless a seat holds it.
IN_DECK: Final = -1
IN_MARKET: Final = -2
SET_ASIDE: Final = -3


def is_held(holder: i64) -> bool:
    """Whether a quest's holder is a seat."""
    return holder not in (IN_DECK, IN_MARKET, SET_ASIDE)


# A fort's site is a place of the chart, a `track_site`, or one of the first two of these.
IN_BOX: Final = -1
BEATEN: Final = -2
# As the site of an attack: any fort on the chart.
ANYWHERE: Final = 99
# The site of the track's first space. No chart has so many places.
ON_TRACK: Final = 100


def track_site(space: i64) -> i64:
    return ON_TRACK + space


def track_space(site: i64) -> i64:
    return site - ON_TRACK


def is_on_track(site: i64) -> bool:
    return site >= ON_TRACK


def is_on_chart(site: i64) -> bool:
    return site not in (IN_BOX, BEATEN) and not is_on_track(site)


# The two sides of each half of the explorer track that Commanders uses.
NEAR_HALVES: Final = ("near-a", "near-b")
FAR_HALVES: Final = ("far-a", "far-b")
START_SPACE: Final = 0

DIE_FACES: Final = 6
# A pirate's scrolls are numbered row by row: one row on the commander's board, and two on the turned board.
SCROLLS: Final = 6
FRONT_SCROLLS: Final = 2
SCROLLS_IN_ROW: Final = 2
