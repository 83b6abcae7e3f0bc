"""The ids of the elements that can be chosen on the table."""

from collections.abc import Sequence

HEX_PREFIX = "tp-hex-"
FARMER_ID = "tp-farmer"


def hex_id(name: str) -> str:
    return HEX_PREFIX + name


def prison_id(captor: int | str) -> str:
    return f"tp-prison-{captor}"


def card_id(area: str, keys: Sequence[str | None], place: int) -> str:
    """Cards of one type are numbered from the newest, so they keep their ids when an older one is taken."""
    return f"tp-{area}-{keys[place]}-{keys[place + 1 :].count(keys[place])}"
