"""The effect vocabulary: all that a card, board or tile of a pack can do."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import Field

from spieltisch.core.errors import ValidationIssue, listed
from spieltisch.core.packs.model import Key, Part, issue_at
from spieltisch.games.pirates.pack import messages

Colour = Literal["gold", "emerald", "pearl"]
COLOURS: tuple[Colour, ...] = get_args(Colour)

# What an effect, a Residence or a quest can count.
Counter = Literal[
    "gold",
    "emerald",
    "pearl",
    "buried-gold",
    "buried-emerald",
    "buried-pearl",
    "crew",
    "equipment",
    "ship",
    "upgrade",
    "cannon",
    "fort",
    "quest",
    "residence",
    "black-market",
    "figurehead",
    "rum",
    "traded-rum",
    "scroll",
    "treasure",
    "buried",
    "treasure-set",
    "buried-set",
    "largest-hoard",
    "improvement",
    "improvement-set",
    "river",
    "sword",
    "doubloon",
    "doubloon-income",
    "point-income",
]
COUNTERS: tuple[Counter, ...] = get_args(Counter)

Occasion = Literal["quest", "short-sail", "raid", "explore", "upgrade", "bury", "fort", "improvement"]
OCCASIONS: tuple[Occasion, ...] = get_args(Occasion)

Discounted = Literal["crew", "equipment", "ship", "improvement", "residence"]

Amount = Annotated[int, Field(ge=1, le=100)]
Times = Annotated[int, Field(ge=1, le=12)]
Extra = Annotated[int, Field(ge=0, le=50)]
Yes = Literal[True]

GAINS = ("doubloons", "points", "rum")
LONGEST_EFFECT = 380


class VerbEntry(Part):
    """One verb with its value, and the modifiers that the verb takes."""

    modifiers: ClassVar[dict[str, tuple[str, ...]]]
    """Each modifier, with the verbs that take it."""

    @classmethod
    @functools.cache
    def verbs(cls) -> list[str]:
        return [name for name in cls.model_fields if name not in cls.modifiers]

    @property
    def verb(self) -> str:
        return next((name for name in self.verbs() if getattr(self, name) is not None), "")

    @property
    def value(self) -> Any:
        return getattr(self, self.verb)

    def check_verb(self) -> Iterator[ValidationIssue]:
        verbs = [name for name in self.verbs() if getattr(self, name) is not None]
        if len(verbs) != 1:
            yield issue_at(messages.MANY_VERBS(verbs=listed(verbs)) if verbs else messages.NO_VERB())
            return
        for modifier, takers in self.modifiers.items():
            if getattr(self, modifier) is not None and verbs[0] not in takers:
                yield issue_at(
                    messages.STRAY_MODIFIER(key=modifier, takers=listed(takers), verb=verbs[0]), modifier
                )


class Effect(VerbEntry):
    """Something that happens once. The effects of one list resolve in the order that the player likes."""

    doubloons: Amount | None = Field(None, description="Gain doubloons.")
    points: Amount | None = Field(None, description="Gain victory points.")
    rum: Times | None = Field(None, description="Gain rum, into the hideout.")
    cannons: Times | None = Field(None, description="Replace upgrade cubes with cannons.")
    collect: Literal["doubloons", "points"] | None = Field(None, description="Collect that income now.")
    treasure: Times | None = Field(None, description="Take treasures of the `kind`.")
    bury: Times | None = Field(None, description="Bury treasures.")
    cube: Times | None = Field(None, description="Add cubes to islands of your choice.")
    raid: Extra | None = Field(None, description="Raid, with so many more swords.")
    two_dice: Yes | None = Field(None, description="Roll two dice: one for points, the other for doubloons.")
    explore: Times | None = Field(None, description="Explore up to so many spaces.")
    again: Yes | None = Field(None, description="Use your explorer's space again.")
    around: Yes | None = Field(None, description="Use the spaces before and behind your explorer.")
    go_back: Times | None = Field(
        None, description="You may go back at least so far, for `then` and that space."
    )
    leave_treasure: Yes | None = Field(None, description="You may leave a treasure on the track, for `then`.")
    upgrade: Times | None = Field(None, description="You may upgrade your ship.")
    figurehead: Extra | None = Field(None, description="You may take a figurehead at this price.")
    draw_figureheads: Times | None = Field(None, description="Draw so many figureheads and keep one, free.")
    buy: Extra | None = Field(None, description="You may buy crew or equipment anywhere, for so much more.")
    residence: Extra | None = Field(None, description="You may build on any Residence, for so much more.")
    quest: Times | None = Field(None, description="Gain quests.")
    play_quest: Yes | None = Field(
        None, description="You may play a quest for its points and as many doubloons."
    )
    black_market: Times | None = Field(None, description="Place black market tiles of yours.")
    place_market: Key | None = Field(None, description="Place this commander's black market.")
    use_market: Yes | None = Field(None, description="Trigger one of your black markets.")
    rum_market: Times | None = Field(None, description="Use the rum market.")
    attack: Extra | None = Field(
        None, description="You may attack a fort off the track, weakened by so much."
    )
    strength: Times | None = Field(None, description="Jordan only: raise his marker.")
    either: Branches | None = Field(None, description="Choose one of the lists.")
    in_order: Branches | None = Field(None, description="Resolve the lists one after the other.")

    per: Counter | None = Field(None, description="Multiply by how many of these you have.")
    every: Amount | None = Field(None, description="Count them in full lots of this size.")
    max: Amount | None = Field(None, description="Gain no more than this.")
    kind: Literal["gold", "emerald", "pearl", "any", "same", "die"] | None = Field(
        None, description="`any` (the default): choose each; `same`: choose once; `die`: the raid's colour."
    )
    where: Literal["anywhere", "gulf"] | None = Field(None, description="Which forts; `anywhere` by default.")
    then: Effects | None = Field(None, description="The reward.")

    modifiers: ClassVar[dict[str, tuple[str, ...]]] = {
        "per": GAINS,
        "every": GAINS,
        "max": GAINS,
        "kind": ("treasure",),
        "where": ("attack",),
        "then": ("go_back", "leave_treasure"),
    }

    def check_counting(self) -> Iterator[ValidationIssue]:
        if self.per is None and (self.every or self.max):
            yield issue_at(messages.NEEDS_PER(), "per")

    def check_length(self) -> Iterator[ValidationIssue]:
        if self.parts and len(self.text) > LONGEST_EFFECT:
            yield issue_at(messages.LONG_EFFECT())

    @property
    def parts(self) -> tuple[tuple[Effect, ...], ...]:
        return self.either or self.in_order or ((self.then,) if self.then else ())

    @property
    def text(self) -> str:
        """The effect in move notation. Equal effects have equal texts."""
        if branches := self.either or self.in_order:
            return "(" + (" or " if self.either else " then ").join(map(text_of, branches)) + ")"
        words = [self.verb.replace("_", "-"), *([] if self.value is True else [self.value])]
        words += [word for word in (self.kind, self.where) if word not in (None, "any", "anywhere")]
        for modifier in ("per", "every", "max"):
            words += [modifier, getattr(self, modifier)] if getattr(self, modifier) else []
        return " ".join(map(str, words)) + (f" for {text_of(self.then)}" if self.then else "")


Effects = Annotated[tuple[Effect, ...], Field(max_length=8)]
Branches = Annotated[tuple[Annotated[Effects, Field(min_length=1)], ...], Field(min_length=2, max_length=4)]


def text_of(effects: tuple[Effect, ...]) -> str:
    return effects[0].text if len(effects) == 1 else "(" + " and ".join(each.text for each in effects) + ")"


def all_effects(effects: Iterable[Effect]) -> Iterator[Effect]:
    """The effects and all those inside them."""
    for effect in effects:
        yield effect
        for part in effect.parts:
            yield from all_effects(part)


def check_verbs(
    effects: Iterable[Effect], verbs: tuple[str, ...], what: str, *path: str | int
) -> Iterator[ValidationIssue]:
    """An issue for each effect of the list at `path` that has none of these verbs."""
    for at, effect in enumerate(effects):
        if (verb := getattr(effect, "verb", verbs[0])) not in verbs:
            yield issue_at(messages.OTHER_VERB(what=what, verbs=listed(verbs), verb=verb), *path, at)


def require_verbs(effects: Iterable[Effect], verbs: tuple[str, ...], what: str) -> None:
    if issue := next(check_verbs(effects, verbs, what), None):
        raise ValueError(issue.text)


class Power(VerbEntry):
    """An effect that lasts for the rest of the game."""

    swords: Times | None = Field(None, description="More swords in every raid.")
    rerolls: Times | None = Field(None, description="More re-rolls of all dice.")
    exploring: Times | None = Field(None, description="More steps in every exploration.")
    sailing: Times | None = Field(None, description="More steps when sailing.")
    weaker_forts: Times | None = Field(None, description="Forts that you attack are weaker.")
    ram: Times | None = Field(None, description="Once an attack, discard a rum to weaken the fort.")
    rum_discount: Times | None = Field(None, description="Once a purchase, discard a rum to pay less.")
    lowest_die: Times | None = Field(None, description="More swords for raiding with a lowest die.")
    fixed_dice: Times | None = Field(None, description="In raids, all dice show this without a roll.")
    swords_fire: Yes | None = Field(None, description="Lasting swords add to your firepower.")
    market_doubloons: Yes | None = Field(None, description="Black markets' points are paid in doubloons too.")
    refresh_quests: Yes | None = Field(None, description="You may replace the quest market before choosing.")
    any_slot: Yes | None = Field(None, description="The lines on your ship do not bind you.")
    lower_quests: Yes | None = Field(
        None, description="At the end, an upper condition earns the lower points."
    )
    second_explorer: Yes | None = Field(None, description="You also move the neutral explorer.")
    discount: Amount | None = Field(None, description="Pay less for what `on` names.")
    raid_option: Times | None = Field(None, description="A raid option: so many swords for `gives`.")
    trade_step: Yes | None = Field(None, description="Once an exploration, give up a step for `gives`.")
    when: Occasion | None = Field(None, description="Each time, gain `gives`: doubloons, points or rum.")

    on: Discounted | None = Field(None, description="What is cheaper; `improvement` by default.")
    gives: Effects | None = Field(None, description="The reward.")

    modifiers: ClassVar[dict[str, tuple[str, ...]]] = {
        "on": ("discount",),
        "gives": ("raid_option", "trade_step", "when"),
    }

    def check_reward(self) -> Iterator[ValidationIssue]:
        if self.verb in self.modifiers["gives"] and not self.gives:
            yield issue_at(messages.NEEDS_GIVES(verb=self.verb), "gives")
        if self.when:
            yield from check_verbs(self.gives or (), GAINS, "'when'", "gives")


class Abilities(Part):
    """What a card, figurehead, commander, scroll or ship slot does for its owner."""

    now: Effects = Field(default=(), description="What happens once, when you get it.")
    lasting: Annotated[tuple[Power, ...], Field(max_length=6)] = Field(
        default=(), description="The powers that it gives you from then on."
    )
    income: Effects = Field(default=(), description="The doubloons and points that it pays after each round.")
    end: Effects = Field(default=(), description="The points that it scores at the end.")

    def check_income(self) -> Iterator[ValidationIssue]:
        yield from check_verbs(self.income, ("doubloons", "points"), messages.INCOME(), "income")
        for at, effect in enumerate(self.income):
            if effect.per in ("doubloon-income", "point-income"):
                yield issue_at(messages.INCOME_ON_INCOME(), "income", at, "per")

    def check_end(self) -> Iterator[ValidationIssue]:
        return check_verbs(self.end, ("points",), messages.END_SCORING(), "end")

    def check_lasting(self) -> Iterator[ValidationIssue]:
        for verb in ("raid_option", "trade_step"):
            if sum(power.verb == verb for power in self.lasting) > 1:
                yield issue_at(messages.POWER_TWICE(verb=verb), "lasting")
