"""The effect vocabulary: a card is up to three effects, each an operation on something, somewhere."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from spieltisch.core.errors import listed
from spieltisch.core.schema import Schema

# `rules/codes.py` numbers these three in the same order.
Operation = Literal[
    "remove",
    "capture",
    "push",
    "swap",
    "command",
    "step",
    "go",
    "destroy",
    "lay-base",
    "lay-neutral",
    "replace",
    "stack",
    "turn",
    "reinforce",
    "reporter",
    "red-cross",
    "score",
    "drain",
    "periscope",
    "dispatch",
]
What = Literal[
    "enemy",
    "own-mole",
    "mole",
    "bare",
    "tile",
    "moleless-tile",
    "own-base",
    "free",
    "free-base",
    "free-own-base",
    "free-neutral",
]
Where = Literal["near", "anywhere", "sight", "run", "leap", "beside-base", "there", "onward"]

MOLES: tuple[What, ...] = ("enemy", "own-mole", "mole")
FREE: tuple[What, ...] = ("free", "free-base", "free-own-base", "free-neutral")
TILES: tuple[What, ...] = ("tile", "moleless-tile", "own-base", *FREE)

# What each operation can work on. The first is its default.
TAKES: dict[Operation, tuple[What, ...]] = {
    "remove": MOLES,
    "capture": ("enemy",),
    "push": MOLES,
    "swap": ("mole", "enemy", "own-mole"),
    "command": ("own-mole",),
    "step": ("moleless-tile", *FREE),
    "go": FREE,
    "destroy": TILES,
    "lay-base": ("bare",),
    "lay-neutral": ("bare",),
    "replace": FREE,
    "stack": ("free-base", "free-own-base"),
    "turn": ("free-base", "free-own-base", "own-base"),
    "reinforce": FREE,
    "reporter": FREE,
    "red-cross": FREE,
    "score": ("own-base", *MOLES, "tile", "moleless-tile", "bare", *FREE),
    "drain": ("enemy",),
    "periscope": (),
    "dispatch": (),
}
# The player chooses no hex for these.
UNAIMED: tuple[Operation, ...] = ("score", "drain", "periscope", "dispatch")

Distance = Annotated[int, Field(ge=1, le=14)]


class Effect(Schema):
    do: Operation
    what: What | None = Field(
        None, description="What the target hex must hold. Each operation has a default."
    )
    where: Where = Field(
        "near",
        description="From the active mole: `near`, within `max`; `anywhere`; in clear `sight`; a straight "
        "`run` over free hexes; a `leap` over a neighbouring mole; `beside-base`, next to a base of yours. "
        "From the last target: `there`, or `onward`, the next hex in a straight line.",
    )
    min: Distance = Field(1, description="The least distance from the active mole.")
    max: Distance | None = Field(
        None, description="The greatest distance. With `near` it is `min` by default."
    )
    bases_around: Annotated[int, Field(ge=0, le=6)] = Field(
        0, description="So many bases must touch the target."
    )
    flanks: bool = Field(False, description="`remove` also hits the two hexes to either side.")
    retreat: bool = Field(False, description="After `remove`, the moles behind the target retreat.")
    points: Annotated[int, Field(ge=1, le=20)] = Field(1, description="For each hex of `score` or `drain`.")
    may: bool = Field(False, description="The player may stop before this effect.")

    @property
    def target(self) -> What | None:
        return self.what or next(iter(TAKES[self.do]), None)

    @property
    def farthest(self) -> int | None:
        return self.max or (self.min if self.where == "near" else None)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        takes = TAKES[self.do]
        if not takes and self.model_fields_set - {"do", "may"}:
            raise ValueError(f"{self.do} has no target, so it takes no other key.")
        if self.what and self.what not in takes:
            raise ValueError(f"{self.do} works on {listed(takes)}, not on {self.what}.")
        if self.max and self.max < self.min:
            raise ValueError("max is less than min.")
        if (self.flanks or self.retreat) and self.do != "remove":
            raise ValueError("flanks and retreat go with remove.")
        if self.points != 1 and self.do not in ("score", "drain"):
            raise ValueError("points go with score and drain.")
        if self.do == "reporter" and self.where != "sight":
            raise ValueError('the reporter needs where = "sight".')
        return self
