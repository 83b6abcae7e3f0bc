"""The fields of a pending step, and a function to read each. `steps.py` builds the steps.

A step is one integer, so that a state clones quickly. It has a kind, a source, and up to two more fields,
one in the low and one in the high slot. A step without a source may have a small third one in the top slot.
Observations hold a checksum of steps, so the layout is fixed.
"""

from typing import Final, final

from mypy_extensions import i64

BYTE_MASK: Final = 0xFF
SLOT_MASK: Final = 0xFFFF
LOW_SLOT: Final = 16
HIGH_SLOT: Final = 32
TOP_SLOT: Final = 48


class Shift:
    """The bit at which each field starts."""

    SOURCE: Final = 8
    EFFECT: Final = LOW_SLOT
    STEPS: Final = LOW_SLOT
    TO_ORDER: Final = LOW_SLOT
    RIVALS: Final = LOW_SLOT
    SURCHARGE: Final = LOW_SLOT
    COLOUR: Final = LOW_SLOT
    SWORDS: Final = LOW_SLOT
    TREASURE_KIND: Final = LOW_SLOT
    SPACE: Final = LOW_SLOT
    PRICE: Final = LOW_SLOT
    MARKET: Final = LOW_SLOT
    MAY_REFRESH: Final = LOW_SLOT
    SITE: Final = LOW_SLOT
    FORT: Final = LOW_SLOT
    JORDAN_CARD: Final = LOW_SLOT
    TARGET: Final = LOW_SLOT
    SEAT: Final = LOW_SLOT
    FAR: Final = LOW_SLOT
    RESIDENCE: Final = LOW_SLOT
    TILE: Final = LOW_SLOT
    AUCTION_ROUND: Final = LOW_SLOT
    SITUATION: Final = LOW_SLOT
    DIE_COLOUR: Final = HIGH_SLOT
    DICE: Final = HIGH_SLOT
    TREASURES: Final = HIGH_SLOT
    TRADED: Final = HIGH_SLOT
    MOVED: Final = HIGH_SLOT
    SIDES: Final = HIGH_SLOT
    WEAKENED: Final = HIGH_SLOT
    UPGRADED: Final = HIGH_SLOT
    BIDDER: Final = HIGH_SLOT
    VISITED_SPACE: Final = TOP_SLOT


@final
class Field:
    """How dumps, views and observations show one field of a step."""

    def __init__(self, label: str, shift: i64, names: str = "") -> None:
        self.label: Final = label
        self.shift: Final = shift
        # The list of names that the value indexes, such as "forts". It is empty for a plain number.
        self.names: Final = names


def field_at(step: i64, shift: i64) -> i64:
    return step >> shift & SLOT_MASK


def with_field(step: i64, shift: i64, value: i64) -> i64:
    """The step with a value in a field that was still 0."""
    return step | value << shift


def kind_of(step: i64) -> i64:
    """The step's code in `Step`."""
    return step & BYTE_MASK


def source_of(step: i64) -> i64:
    """The `Source` to which the step's gains are credited."""
    return step >> Shift.SOURCE & BYTE_MASK


def effect_of(step: i64) -> i64:
    """The index of the effect that is to be resolved."""
    return field_at(step, Shift.EFFECT)


def steps_of(step: i64) -> i64:
    """How many steps the explorers may still take."""
    return field_at(step, Shift.STEPS)


def to_order_of(step: i64) -> i64:
    """How many of the steps just below are to be put in order."""
    return field_at(step, Shift.TO_ORDER)


def rivals_of(step: i64) -> i64:
    """The set of seats that are still owed a toll."""
    return field_at(step, Shift.RIVALS)


def surcharge_of(step: i64) -> i64:
    """The doubloons that a card costs on top of its price."""
    return field_at(step, Shift.SURCHARGE)


def colour_of(step: i64) -> i64:
    """The colour of the die to roll, of the treasure to place, or of the die that beat a fort."""
    return field_at(step, Shift.COLOUR)


def swords_of(step: i64) -> i64:
    """The extra swords of a raid before its die is chosen, and afterwards the swords left to spend."""
    return field_at(step, Shift.SWORDS)


def treasure_kind_of(step: i64) -> i64:
    """The treasure to take: a colour, `ANY` or `SAME`."""
    return field_at(step, Shift.TREASURE_KIND)


def space_of(step: i64) -> i64:
    """A space of the explorer track."""
    return field_at(step, Shift.SPACE)


def visited_space_of(step: i64) -> i64:
    """The space of the track whose effects are being resolved."""
    return field_at(step, Shift.VISITED_SPACE)


def situation_of(step: i64) -> i64:
    """The result of `visit_limit.situation` as a visit began."""
    return field_at(step, Shift.SITUATION)


def price_of(step: i64) -> i64:
    """A figurehead's price in doubloons."""
    return field_at(step, Shift.PRICE)


def market_of(step: i64) -> i64:
    """The index of the black market to place."""
    return field_at(step, Shift.MARKET)


def may_refresh(step: i64) -> bool:
    """Whether the quest market may still be replaced before a quest is chosen."""
    return field_at(step, Shift.MAY_REFRESH) != 0


def site_of(step: i64) -> i64:
    """Where a fort stands: a place of the chart, a `track_site`, or for an attack `ANYWHERE`."""
    return field_at(step, Shift.SITE)


def fort_of(step: i64) -> i64:
    """The index of the fort under attack."""
    return field_at(step, Shift.FORT)


def jordan_card_of(step: i64) -> i64:
    """The index of the card that Jordan has revealed."""
    return field_at(step, Shift.JORDAN_CARD)


def target_of(step: i64) -> i64:
    """The `JordanTarget` that Jordan has sailed for."""
    return field_at(step, Shift.TARGET)


def seat_of(step: i64) -> i64:
    """The seat whose turn, or whose part of the set-up, begins."""
    return field_at(step, Shift.SEAT)


def is_far_half(step: i64) -> bool:
    """Whether the far half of the explorer track is laid, and not the near one."""
    return field_at(step, Shift.FAR) != 0


def picks_residence(step: i64) -> bool:
    """Whether a Residence is picked for the chart, and not an Improvement."""
    return field_at(step, Shift.RESIDENCE) != 0


def tile_of(step: i64) -> i64:
    """A Location's tile (a colour or `RUM_BARREL`), or the number of a black market tile."""
    return field_at(step, Shift.TILE)


def auction_round_of(step: i64) -> i64:
    """The round of the auction, from 0. It decides the price."""
    return field_at(step, Shift.AUCTION_ROUND)


def die_colour_of(step: i64) -> i64:
    """The colour of the die chosen for the raid or the attack, or `ANY` outside one."""
    return field_at(step, Shift.DIE_COLOUR)


def dice_of(step: i64) -> i64:
    """How many dice the whole roll has."""
    return field_at(step, Shift.DICE)


def treasures_of(step: i64) -> i64:
    """How many treasures are still to be taken, or how many the pirate owned as a visit began."""
    return field_at(step, Shift.TREASURES)


def traded_of(step: i64) -> i64:
    """The set of step trades already made in this exploration."""
    return field_at(step, Shift.TRADED)


def has_moved(step: i64) -> bool:
    """Whether the pirate's own explorer has moved in this exploration."""
    return field_at(step, Shift.MOVED) != 0


def sides_of(step: i64) -> i64:
    """The set of sides, ahead of the explorer and behind it, whose space is still to be used."""
    return field_at(step, Shift.SIDES)


def weakened_of(step: i64) -> i64:
    """By how much the effect that started the attack weakens the fort."""
    return field_at(step, Shift.WEAKENED)


def has_upgraded(step: i64) -> bool:
    """Whether Jordan is past the cube and the upgrade that come before a Location's action."""
    return field_at(step, Shift.UPGRADED) != 0


def bidder_of(step: i64) -> i64:
    """The seat that is asked in the auction."""
    return field_at(step, Shift.BIDDER)
