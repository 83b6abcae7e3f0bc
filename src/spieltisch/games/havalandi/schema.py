"""Havalandi's options and pack."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from spieltisch.core.errors import quoted
from spieltisch.core.packs import Component, Pack
from spieltisch.core.schema import Schema

Side = Literal["A", "B"]
Card = Literal["edge", "bridge", "pavilions", "fleet", "gravel", "majority", "solitude"]
CARDS: tuple[Card, ...] = get_args(Card)

LONGEST_SIDE = 20
TERRAIN_LETTERS = "gmts"
PAVILION_DIGITS = "0123456789"

# V1: enough sites for every balloon and both specials that take one, so that a free site always remains.
SITES_NEEDED = {2: 44, 3: 66, 4: 76}


def hex_name(row: int, place: int) -> str:
    """Rows are letters from the top, and hexes count from 1 at the left."""
    return f"{chr(ord('A') + row)}{place + 1}"


class Options(Schema):
    players: int = 2
    side: Side = "A"
    cards: tuple[Card, ...] | None = None

    @field_validator("players")
    @classmethod
    def _two_to_four(cls, players: int) -> int:
        if players not in SITES_NEEDED:
            raise ValueError(f"Havalandi is for 2 to 4 players, not {quoted(players)}.")
        return players

    @field_validator("cards")
    @classmethod
    def _two_different(cls, cards: tuple[Card, ...] | None) -> tuple[Card, ...] | None:
        if cards is not None and (len(cards) != 2 or cards[0] == cards[1]):
            raise ValueError("name two different end cards, or none to have them drawn.")
        return cards


class BoardMap(Component):
    pavilion_bonus: Annotated[int, Field(ge=0, le=100)]
    flags: tuple[str, ...] = ()
    map: Annotated[str, Field(max_length=10_000)]

    @property
    def rows(self) -> list[list[str]]:
        return [line.lower().split() for line in self.map.splitlines() if line.strip()]

    @property
    def sites(self) -> set[str]:
        return {
            hex_name(row, place)
            for row, letters in enumerate(self.rows)
            for place, letter in enumerate(letters)
            if letter in TERRAIN_LETTERS
        }

    def seats(self, players: int) -> bool:
        return len(self.sites) - (len(self.flags) if players == 2 else 0) >= SITES_NEEDED[players]

    @field_validator("flags")
    @classmethod
    def _upper_case(cls, flags: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(flag.strip().upper() for flag in flags)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        rows = self.rows
        if len(rows) > LONGEST_SIDE:
            raise ValueError(f"the map has {len(rows)} rows, and the limit is {LONGEST_SIDE}.")
        for row, letters in enumerate(rows):
            if len(letters) != row + 1:
                raise ValueError(f"map row {hex_name(row, 0)[0]} needs {row + 1} hexes, not {len(letters)}.")
            for place, letter in enumerate(letters):
                if len(letter) != 1 or letter not in TERRAIN_LETTERS + PAVILION_DIGITS:
                    raise ValueError(
                        f"map hex {hex_name(row, place)} is {quoted(letter)}. "
                        "Use g, m, t, s, or a digit for a pavilion."
                    )
        sites = self.sites
        for flag in self.flags:
            if flag not in sites:
                raise ValueError(f"the flag {quoted(flag)} is on no site.")
            if self.flags.count(flag) > 1:
                raise ValueError(f"the flag {flag} is listed twice.")
        if not any(self.seats(players) for players in SITES_NEEDED):
            free = len(sites) - len(self.flags)
            raise ValueError(f"the map has {free} sites without a flag; two players need {SITES_NEEDED[2]}.")
        return self


class HavalandiPack(Pack):
    boards: Annotated[dict[Side, BoardMap], Field(min_length=1)]
