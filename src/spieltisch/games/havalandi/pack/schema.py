"""Havalandi's options and pack."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Field, field_validator

from spieltisch.core.errors import KeyPath, ValidationIssue, quoted
from spieltisch.core.handicap.option import HandicapOptions
from spieltisch.core.packs.model import Component, HexName, Pack, issue_at
from spieltisch.games.havalandi.pack import messages
from spieltisch.games.havalandi.pack.codes import TERRAIN_OF_LETTER

Side = Literal["A", "B"]
CardName = Literal["edge", "bridge", "pavilions", "fleet", "gravel", "majority", "solitude"]
CARDS: tuple[CardName, ...] = get_args(CardName)

LONGEST_SIDE = 20
TERRAIN_LETTERS = "".join(TERRAIN_OF_LETTER)
PAVILION_DIGITS = "0123456789"

# V1: enough sites for every balloon and both specials that take one, so that a free site always remains.
SITES_NEEDED = {2: 44, 3: 66, 4: 76}


def hex_name(row: int, place: int) -> str:
    """A name such as `C2`: rows are letters from the top, and hexes count from 1 at the left."""
    return f"{chr(ord('A') + row)}{place + 1}"


class Options(HandicapOptions):
    players: int = 2
    side: Side = "A"
    cards: tuple[CardName, ...] | None = None

    @field_validator("players")
    @classmethod
    def _two_to_four(cls, players: int) -> int:
        if players not in SITES_NEEDED:
            raise ValueError(messages.PLAYER_COUNT(players=quoted(players)))
        return players

    @field_validator("cards")
    @classmethod
    def _two_different(cls, cards: tuple[CardName, ...] | None) -> tuple[CardName, ...] | None:
        if cards is not None and (len(cards) != 2 or cards[0] == cards[1]):
            raise ValueError(messages.TWO_CARDS())
        return cards


def _normalize_map(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.lower().split("\n")).lstrip("\n")


class BoardMap(Component):
    pavilion_bonus: Annotated[int, Field(ge=0, le=100)] = Field(
        description="The points for reaching every pavilion of a colour."
    )
    flags: tuple[HexName, ...] = Field(
        (), description="The sites that hold a neutral balloon with two players, such as `C2`."
    )
    map: Annotated[str, Field(max_length=10_000), AfterValidator(_normalize_map)] = Field(
        description="The hexes by rows: `g` gravel, `m` meadow, `t` tulips, `s` sand, a digit a pavilion."
    )

    @property
    def rows(self) -> list[list[str]]:
        return [line.split() for line in self.map.splitlines() if line.strip()]

    @property
    def sites(self) -> set[str]:
        return {
            hex_name(row, place)
            for row, letters in enumerate(self.rows)
            for place, letter in enumerate(letters)
            if letter in TERRAIN_LETTERS
        }

    def has_room_for(self, players: int) -> bool:
        return len(self.sites) - (len(self.flags) if players == 2 else 0) >= SITES_NEEDED[players]

    def check_map(self) -> Iterator[ValidationIssue]:
        rows = self.rows
        if len(rows) > LONGEST_SIDE:
            yield issue_at(messages.MANY_ROWS(count=len(rows), limit=LONGEST_SIDE), "map")
            return
        for row, letters in enumerate(rows):
            if len(letters) != row + 1:
                yield issue_at(
                    messages.ROW_LENGTH(row=hex_name(row, 0)[0], needed=row + 1, count=len(letters)), "map"
                )
            for place, letter in enumerate(letters[: row + 1]):
                if len(letter) != 1 or letter not in TERRAIN_LETTERS + PAVILION_DIGITS:
                    yield issue_at(
                        messages.UNKNOWN_HEX(name=hex_name(row, place), sign=quoted(letter)), "map"
                    )

    def check_flags(self) -> Iterator[ValidationIssue]:
        seen: set[str] = set()
        for at, flag in enumerate(self.flags):
            if flag in seen:
                yield issue_at(messages.FLAG_TWICE(flag=quoted(flag)), "flags", at)
            seen.add(flag)

    def check_sites(self) -> Iterator[ValidationIssue]:
        if len(self.rows) > LONGEST_SIDE:
            return
        # In a row with a mistake, no one can tell which hexes are sites.
        unclear = {
            hex_name(row, 0)[0]
            for row, letters in enumerate(self.rows)
            if len(letters) != row + 1 or not set(letters) <= set(TERRAIN_LETTERS + PAVILION_DIGITS)
        }
        sites = self.sites
        for at, flag in enumerate(self.flags):
            if flag not in sites and flag[:1] not in unclear:
                yield issue_at(messages.STRAY_FLAG(flag=quoted(flag)), "flags", at)
        free = len(sites - set(self.flags))
        if not unclear and free < SITES_NEEDED[2] and len(sites) < SITES_NEEDED[3]:
            yield issue_at(messages.FEW_SITES(count=free, needed=SITES_NEEDED[2]), "map")


class HavalandiPack(Pack):
    boards: Annotated[dict[Side, BoardMap], Field(min_length=1)] = Field(
        description="The board's sides, `A`, `B` or both."
    )

    def in_play(self, options: Mapping[str, Any], path: KeyPath) -> bool:
        return bool(path[-1] == options["side"])
