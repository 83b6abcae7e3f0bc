"""Topoum's options and pack."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from spieltisch.core.errors import listed, quoted, way_out
from spieltisch.core.packs import Component, Key, Named, Pack
from spieltisch.core.schema import Schema
from spieltisch.games.topoum.vocabulary import UNAIMED, Effect

Category = Literal["combat", "movement", "expansion", "special"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
Number = Annotated[int, Field(ge=0, le=100)]

# These are drawn from the deck too, so no type may be called so.
TRUCE, PEACE = "truce", "peace"


class Options(Schema):
    players: int = 2
    deck: tuple[str, ...] | str | None = None
    expansion: bool = True
    farmer: bool = False
    truce: bool = False
    lines: Literal["moved", "all"] = "moved"
    ends: bool = False

    @field_validator("players")
    @classmethod
    def _two_to_four(cls, players: int) -> int:
        if not 2 <= players <= 4:
            raise ValueError(f"Topoum is for 2 to 4 players, not {quoted(players)}.")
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
            raise ValueError(f"give a preset's name or a list of card types, not {quoted(deck)}.")
        keys = ["-".join(name[:100].lower().replace("_", " ").split()) for name in names]
        return keys[0] if isinstance(deck, str) else keys


class CardType(Named):
    category: Category
    expansion: bool = False
    effects: Annotated[tuple[Effect, ...], Field(min_length=1, max_length=3)]

    @model_validator(mode="after")
    def _in_a_workable_order(self) -> Self:
        first_aimed = next((at for at, effect in enumerate(self.effects) if effect.do not in UNAIMED), 2)
        if any(effect.where in ("there", "onward") for effect in self.effects[: first_aimed + 1]):
            raise ValueError("'there' and 'onward' need an earlier target, from an effect aimed at one hex.")
        if len(self.effects) > 1 and any(effect.do == "dispatch" for effect in self.effects):
            raise ValueError("dispatch must be the card's only effect.")
        if self.effects[-1].do == "command":
            raise ValueError("command needs an effect after it, for the commanded mole.")
        return self


class Preset(Named):
    types: Annotated[tuple[Key, ...], Field(max_length=20)]


class Numbers(Component):
    """As reviews report them."""

    moles: Annotated[int, Field(ge=2, le=8)]
    tiles: Annotated[int, Field(ge=6, le=100)]
    points: Number
    types: Annotated[int, Field(ge=4, le=20)]
    copies: Annotated[tuple[Annotated[int, Field(ge=1, le=20)], ...], Field(min_length=3, max_length=3)]
    hand: Annotated[int, Field(ge=0, le=6)]
    row: Annotated[tuple[Annotated[int, Field(ge=-20, le=20)], ...], Field(min_length=1, max_length=8)]
    peace_among: Annotated[int, Field(ge=1, le=20)]
    own_base_points: Number


class Scoring(Component):
    majority: Number
    tied_majority: Number
    set: Number
    ransom: Number


class Battlefield(Component):
    radius: Annotated[int, Field(ge=2, le=7)]
    ice: Annotated[tuple[str, ...], Field(max_length=4)]
    """The hexes where the farmer's ice starts."""

    @field_validator("ice")
    @classmethod
    def _upper_case(cls, ice: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name.strip().upper() for name in ice)

    @property
    def hexes(self) -> dict[str, tuple[int, int]]:
        """Rows are letters from the top, and hexes count from 1 at the left."""
        reach = range(-self.radius, self.radius + 1)
        return {
            f"{chr(ord('A') + r + self.radius)}{place}": (q, r)
            for r in reach
            for place, q in enumerate((q for q in reach if q + r in reach), 1)
        }

    @model_validator(mode="after")
    def _ice_fits(self) -> Self:
        for name in self.ice:
            if self.hexes.get(name, (0, 0)) == (0, 0) or self.ice.count(name) > 1:
                raise ValueError(f"the ice on {quoted(name)} needs a hex of its own, and not the centre.")
        return self


class Truce(Component):
    per_reserve: Number
    per_prisoner: Number


class TopoumPack(Pack):
    numbers: Numbers
    scoring: Scoring
    field: Battlefield
    truce: Truce
    types: Annotated[dict[Key, CardType], Field(max_length=200)]
    presets: Annotated[dict[Key, Preset], Field(max_length=50, default_factory=dict)]

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if taken := {TRUCE, PEACE} & set(self.types):
            raise ValueError(f"{taken.pop()!r} is a card of its own. Give the type another key.")
        if len(self.types) < self.numbers.types or missing_categories(list(self.types), self.types):
            raise ValueError(f"a deck needs {self.numbers.types} types, with all of {listed(CATEGORIES)}.")
        for key, preset in self.presets.items():
            if flaw := deck_flaw(preset.types, self):
                raise ValueError(f"presets.{key}: {flaw}")
        return self


def missing_categories(deck: Sequence[str], types: Mapping[str, CardType]) -> list[str]:
    return [category for category in CATEGORIES if all(types[key].category != category for key in deck)]


def deck_flaw(deck: Sequence[str], pack: TopoumPack) -> str:
    """Why these types are no deck (T2), or nothing."""
    for key in deck:
        if key not in pack.types:
            return f"there is no card type {quoted(key)}. {way_out(key, pack.types)}"
        if deck.count(key) > 1:
            return f"{key!r} is repeated. Name each type once."
    if len(deck) != pack.numbers.types:
        return f"it needs {pack.numbers.types} types, not {len(deck)}."
    if missing := missing_categories(deck, pack.types):
        some = listed(key for key, card in pack.types.items() if card.category == missing[0])
        return (
            f"it needs all four categories, and has no {' and no '.join(missing)} type. Add one of: {some}."
        )
    return ""
