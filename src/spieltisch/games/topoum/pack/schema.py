"""Topoum's options and pack."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, field_validator

from spieltisch.core.errors import KeyPath, ValidationIssue, did_you_mean, listed, quoted
from spieltisch.core.handicap.option import HandicapOptions
from spieltisch.core.i18n import joined
from spieltisch.core.packs.model import Component, HexName, Key, Named, Pack, issue_at
from spieltisch.games.topoum.pack import messages
from spieltisch.games.topoum.pack.vocabulary import UNAIMED, Effect

Category = Literal["combat", "movement", "expansion", "special"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
Number = Annotated[int, Field(ge=0, le=100)]

# These are drawn from the deck too, so no type may be called so.
TRUCE, PEACE = "truce", "peace"


class Options(HandicapOptions):
    players: int = 2
    deck: tuple[str, ...] | str | None = None
    expansion: bool = True
    farmer: bool = False
    truce: bool = False
    lines: Literal["moved", "all"] = "moved"
    ends: bool = False
    turn_back: bool = False

    @field_validator("players")
    @classmethod
    def _two_to_four(cls, players: int) -> int:
        if not 2 <= players <= 4:
            raise ValueError(messages.PLAYER_COUNT(players=quoted(players)))
        return players

    @field_validator("deck", mode="before")
    @classmethod
    def _as_keys(cls, deck: Any) -> Any:
        names = [deck] if isinstance(deck, str) else deck
        if deck is None:
            return None
        if (
            not isinstance(names, (list, tuple))
            or len(names) > 100
            or not all(isinstance(n, str) for n in names)
        ):
            raise ValueError(messages.NO_DECK(deck=quoted(deck)))
        keys = ["-".join(name[:100].lower().replace("_", " ").split()) for name in names]
        return keys[0] if isinstance(deck, str) else keys


class CardType(Named):
    category: Category = Field(description="What it counts as for majorities and sets. A deck has all four.")
    expansion: bool = Field(False, description="It belongs to the expansion.")
    effects: Annotated[tuple[Effect, ...], Field(min_length=1, max_length=3)] = Field(
        description="What it does, in this order."
    )

    def check_order(self) -> Iterator[ValidationIssue]:
        effects = self.effects
        first_aimed = next((at for at, effect in enumerate(effects) if effect.do not in UNAIMED), 2)
        for at, effect in enumerate(effects):
            if at <= first_aimed and effect.where in ("there", "onward"):
                yield issue_at(messages.NO_EARLIER_TARGET(), "effects", at, "where")
            if effect.do == "dispatch" and len(effects) > 1:
                yield issue_at(messages.DISPATCH_ALONE(), "effects", at, "do")
            if effect.do == "command" and at == len(effects) - 1:
                yield issue_at(messages.COMMAND_LAST(), "effects", at, "do")


class Preset(Named):
    types: Annotated[tuple[Key, ...], Field(max_length=20)] = Field(description="The keys of its card types.")


class Numbers(Component):
    moles: Annotated[int, Field(ge=2, le=8)] = Field(description="Each player's moles.")
    tiles: Annotated[int, Field(ge=6, le=100)] = Field(description="Each player's tiles.")
    points: Number = Field(description="Each player's points at the start.")
    types: Annotated[int, Field(ge=4, le=20)] = Field(description="The card types in a deck.")
    copies: Annotated[tuple[Annotated[int, Field(ge=1, le=20)], ...], Field(min_length=3, max_length=3)] = (
        Field(description="The cards of each type, for two, three and four players.")
    )
    hand: Annotated[int, Field(ge=0, le=6)] = Field(description="The cards in a hand.")
    row: Annotated[tuple[Annotated[int, Field(ge=-20, le=20)], ...], Field(min_length=1, max_length=8)] = (
        Field(description="What taking each card of the open row does to your score.")
    )
    peace_among: Annotated[int, Field(ge=1, le=20)] = Field(
        description="Peace is among so many last cards of the deck."
    )
    own_base_points: Number = Field(description="The extra points for each base of yours in a sight line.")


class Scoring(Component):
    majority: Number = Field(description="The points for the most cards of a category.")
    tied_majority: Number = Field(description="The points for each player in a tie for them.")
    set: Number = Field(description="The points for each set of all four categories.")
    ransom: Number = Field(description="The points that buy back a prisoner.")


class Battlefield(Component):
    radius: Annotated[int, Field(ge=2, le=7)] = Field(description="The hexes from the centre to the edge.")
    ice: Annotated[tuple[HexName, ...], Field(max_length=4)] = Field(
        description="The hexes where the farmer's ice starts, such as `B2`."
    )

    @property
    def hexes(self) -> dict[str, tuple[int, int]]:
        """Each hex's axial coordinates, by name. Rows are lettered from the top; hexes count from 1."""
        reach = range(-self.radius, self.radius + 1)
        return {
            f"{chr(ord('A') + r + self.radius)}{place}": (q, r)
            for r in reach
            for place, q in enumerate((q for q in reach if q + r in reach), 1)
        }

    def check_ice(self) -> Iterator[ValidationIssue]:
        for at, name in enumerate(self.ice):
            if self.hexes.get(name, (0, 0)) == (0, 0) or name in self.ice[:at]:
                yield issue_at(messages.MISPLACED_ICE(name=quoted(name)), "ice", at)


class Truce(Component):
    per_reserve: Number = Field(description="The points for each mole in your reserve.")
    per_prisoner: Number = Field(description="The points for each prisoner that you hold.")


class TopoumPack(Pack):
    numbers: Numbers = Field(description="The pieces, the deck and the row.")
    scoring: Scoring = Field(description="The final scoring and the ransom.")
    field: Battlefield = Field(description="The board.")
    truce: Truce = Field(description="The Christmas Truce.")
    types: Annotated[dict[Key, CardType], Field(max_length=200)] = Field(description="The card types.")
    presets: Annotated[dict[Key, Preset], Field(max_length=50)] = Field(
        default_factory=dict, description="Decks to choose by name."
    )

    def in_play(self, options: Mapping[str, Any], path: KeyPath) -> bool:
        key, deck = str(path[-1]), options["deck"]
        if path[0] == "types" and deck:
            return key in (self.presets[deck].types if isinstance(deck, str) else deck)
        if path[0] == "types":
            return bool(options["expansion"] or not self.types[key].expansion)
        return bool(options["truce"]) if path[0] == "truce" else path[0] != "presets"

    def check_types(self) -> Iterator[ValidationIssue]:
        for key in (TRUCE, PEACE):
            if key in self.types:
                yield issue_at(messages.TAKEN_KEY(key=key), "types", key)
        if not makes_a_deck(list(self.types), self):
            yield issue_at(
                messages.FEW_TYPES(needed=self.numbers.types, categories=listed(CATEGORIES)), "types"
            )

    def check_presets(self) -> Iterator[ValidationIssue]:
        for key, preset in self.presets.items():
            # An error elsewhere can leave one preset unchecked, but not the others.
            with suppress(AttributeError):
                yield from (
                    issue_at(text, "presets", key, "types") for text in deck_problems(preset.types, self)
                )


def missing_categories(deck: Sequence[str], types: Mapping[str, CardType]) -> list[str]:
    return [category for category in CATEGORIES if all(types[key].category != category for key in deck)]


def makes_a_deck(keys: Sequence[str], pack: TopoumPack) -> bool:
    """Whether a deck can be drawn from these types."""
    return len(keys) >= pack.numbers.types and not missing_categories(keys, pack.types)


def first_deck_problem(deck: Sequence[str], pack: TopoumPack) -> str:
    """The first reason why these types do not make a deck, or "" if they do."""
    return next(deck_problems(deck, pack), "")


def deck_problems(deck: Sequence[str], pack: TopoumPack) -> Iterator[str]:
    """Each reason why these types do not make a deck (T2)."""
    for key in dict.fromkeys(deck):
        if key not in pack.types:
            yield joined(messages.UNKNOWN_TYPE(key=quoted(key)), did_you_mean(key, pack.types))
        elif deck.count(key) > 1:
            yield messages.TYPE_TWICE(key=key)
    if len(deck) != pack.numbers.types:
        yield messages.DECK_SIZE(needed=pack.numbers.types, count=len(deck))
    if set(deck) <= set(pack.types) and (missing := missing_categories(deck, pack.types)):
        some = listed(key for key, card in pack.types.items() if card.category == missing[0])
        named = reduce(lambda first, second: messages.AND_NO(first=first, second=second), missing)
        yield messages.LACKS_CATEGORY(missing=named, keys=some)
