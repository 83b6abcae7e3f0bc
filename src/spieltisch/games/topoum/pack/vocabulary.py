"""The effect vocabulary: a card is up to three effects, each with an operation, a target and a range."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from spieltisch.core.errors import ValidationIssue, listed
from spieltisch.core.packs.model import Part, enum_descriptions, issue_at
from spieltisch.games.topoum.pack import messages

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
# The operations for which the player chooses no hex.
UNAIMED: tuple[Operation, ...] = ("score", "drain", "periscope", "dispatch")

Distance = Annotated[int, Field(ge=1, le=14)]


OPERATIONS: dict[Operation, str] = {
    "remove": "Remove the mole.",
    "capture": "Take the mole prisoner.",
    "push": "Push the mole a hex straight back.",
    "swap": "Trade hexes with the mole.",
    "command": "Make it the active mole for the effects that must follow.",
    "step": "Move the active mole there, sliding over ice.",
    "go": "Move the active mole there.",
    "destroy": "Remove the tile and all on it.",
    "lay-base": "Lay a base of yours.",
    "lay-neutral": "Lay a tile of yours, neutral side up.",
    "replace": "Put your base in the tile's place.",
    "stack": "Put your base on top.",
    "turn": "Make the base neutral.",
    "reinforce": "Place a mole from your reserve.",
    "reporter": 'Place the brown mole and score its line. It needs `where = "sight"`.',
    "red-cross": "Place the white mole.",
    "score": "Gain `points` for every matching hex.",
    "drain": "Take `points` from the owner of every matching mole.",
    "periscope": "This turn, the active mole's lines pass over other moles.",
    "dispatch": "Use the effect of a card in the row. It stands alone on its card.",
}
TARGETS: dict[What, str] = {
    "enemy": "Another player's mole.",
    "own-mole": "A mole of yours.",
    "mole": "Any player's mole.",
    "bare": "No tile.",
    "tile": "Any tile.",
    "moleless-tile": "A tile without a mole.",
    "own-base": "A base of yours.",
    "free": "A tile with neither mole nor ice.",
    "free-base": "Anyone's free base.",
    "free-own-base": "A free base of yours.",
    "free-neutral": "A free neutral tile.",
}
PLACES: dict[Where, str] = {
    "near": "From `min` to `max` hexes from the active mole.",
    "anywhere": "Any hex but the active mole's.",
    "sight": "In a sight line with the active mole.",
    "run": "At the end of a straight line of free hexes.",
    "leap": "Straight behind a neighbouring mole.",
    "beside-base": "Next to a base of yours.",
    "there": "The hex that an earlier effect was aimed at.",
    "onward": "The next hex straight beyond that earlier target.",
}


class Effect(Part):
    do: Operation = Field(
        description="What happens.", json_schema_extra=enum_descriptions(Operation, OPERATIONS)
    )
    what: What | None = Field(
        None,
        description="What the target hex must hold. Each operation has a default.",
        json_schema_extra=enum_descriptions(What, TARGETS),
    )
    where: Where = Field(
        "near", description="Where the target lies.", json_schema_extra=enum_descriptions(Where, PLACES)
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

    def check_target(self) -> Iterator[ValidationIssue]:
        takes = TAKES[self.do]
        if not takes and self.model_fields_set - {"do", "may"}:
            yield issue_at(messages.NO_TARGET(do=self.do))
        elif self.what and self.what not in takes:
            yield issue_at(messages.OTHER_TARGET(do=self.do, takes=listed(takes), what=self.what), "what")
        if self.do == "reporter" and self.where != "sight":
            yield issue_at(messages.REPORTER_NEEDS_SIGHT(), "where")

    def check_distance(self) -> Iterator[ValidationIssue]:
        if self.max and self.max < self.min:
            yield issue_at(messages.MAX_UNDER_MIN(), "max")

    def check_modifiers(self) -> Iterator[ValidationIssue]:
        if self.do != "remove" and (self.flanks or self.retreat):
            yield issue_at(messages.STRAY_FLANKS(), "flanks" if self.flanks else "retreat")
        if self.do not in ("score", "drain") and self.points != 1:
            yield issue_at(messages.STRAY_POINTS(), "points")
