"""Every component of a pack as what its face shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spieltisch.core.i18n import N_
from spieltisch.core.packs.model import Named, Source
from spieltisch.games.pirates.pack.schema import Commander, Goal, Quest, Spot
from spieltisch.games.pirates.pack.vocabulary import Abilities
from spieltisch.games.pirates.scene.cards import illustrations, nouns
from spieltisch.games.pirates.scene.cards.abilities import Line, ability_lines, effect_line, space_lines
from spieltisch.games.pirates.scene.cards.effect_text import Phrases
from spieltisch.games.pirates.scene.cards.glyphs import (
    ARROW,
    THEN,
    Sign,
    counter_signs,
    effect_signs,
    joined,
    numbered,
    option_signs,
)
from spieltisch.games.pirates.scene.cards.power_text import option_sentence

CAPTIONS = {
    "crew": N_("Crew"),
    "equipment": N_("Equipment"),
    "ship": N_("Ship"),
    "location": N_("Location"),
    "residence": N_("Residence"),
    "quest": N_("Quest"),
    "figurehead": N_("Figurehead"),
    "commander": N_("Commander"),
    "scroll": N_("Scroll"),
    "fort": N_("Fort"),
    "market": N_("Black market"),
    "slot": N_("Ship upgrade"),
    "option": N_("Raid option"),
    "hideout": N_("Bonus space"),
    "burial": N_("Burial space"),
    "jordan-card": N_("Jordan’s card"),
}
ACTIVATIONS = {
    "gold": N_("Activate it with a fort beaten with the yellow die."),
    "emerald": N_("Activate it with a fort beaten with the green die."),
    "pearl": N_("Activate it with a fort beaten with the white die."),
    "rum": N_("Activate it by trading 1 rum at a rum market."),
}
TARGETS = {
    "raid": N_("a raid"),
    "explore": N_("exploring"),
    "quest": N_("a quest"),
    "improvement": N_("an Improvement"),
    "fort": N_("a fort"),
}


@dataclass(frozen=True)
class Piece:
    frame: str
    """A key of `CAPTIONS`."""
    name: str
    source: Source
    lines: Sequence[Line]
    picture: tuple[str, ...] = ()
    cost: int | None = None
    points: int = 0
    badge: str = ""
    """A card's tier or letter, or a fort's strength."""
    takes: str = ""
    """The icon of what goes on it."""


class Pieces:
    """An unknown kind or key is a `KeyError`."""

    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.words, self.pack = phrases, phrases.words, phrases.pack
        self._scrolls = {
            f"{key}-{at + 1}": (commander, at)
            for key, commander in self.pack.commanders.items()
            for at in range(len(commander.scrolls))
        }
        self._makers: dict[str, Callable[[str], Piece]] = {
            "card": self._card,
            "quest": self._quest,
            "figurehead": self._figurehead,
            "commander": self._commander,
            "scroll": self._scroll,
            "fort": self._fort,
            "market": self._market,
            "slot": self._slot,
            "option": self._option,
            "hideout": lambda key: self._spot("hideout", self.pack.hideout[key]),
            "burial": lambda key: self._spot("burial", self.pack.burial[key]),
            "jordan-card": self._jordan_card,
        }

    def piece(self, kind: str, key: str) -> Piece:
        return self._makers[kind](key)

    def _name(self, component: Named) -> str:
        return component.name.said_in(self.words.language)

    def _lines(self, key: str, abilities: Abilities) -> list[Line]:
        return ability_lines(self.phrases, abilities) + space_lines(self.phrases, key)

    def _card(self, key: str) -> Piece:
        _, pack = self.words, self.pack
        if place := pack.locations.get(key):
            lines, picture = (
                [effect_line(self.phrases, place.actions)],
                illustrations.layers("location", key, place.picture),
            )
            return Piece("location", self._name(place), place.source, lines, picture, badge="I" * place.tier)
        if home := pack.residences.get(key):
            lines, picture = (
                self._lines(key, Abilities(end=home.end)),
                illustrations.layers("residence", key, home.picture),
            )
            return Piece("residence", self._name(home), home.source, lines, picture, home.cost)
        card = pack.improvements[key]
        lines, picture = self._lines(key, card), illustrations.layers(card.kind, key, card.picture)
        if card.stops:
            lines.insert(0, Line(_("A ship that sails onto this card must stop here."), [(Sign("stop"),)]))
        return Piece(
            card.kind, self._name(card), card.source, lines, picture, card.cost, card.points, "I" * card.tier
        )

    def _quest(self, key: str) -> Piece:
        quest = self.pack.quests[key]
        lines = [self._goal(quest, goal) for goal in (quest.upper, quest.lower)]
        return Piece("quest", self._name(quest), quest.source, lines)

    def _goal(self, quest: Quest, goal: Goal) -> Line:
        _ = self.words
        values = {
            "points": nouns.points(_, goal.points),
            "things": _.all_of([nouns.counted(_, counter, goal.need) for counter in quest.counts]),
        }
        if goal is quest.upper:
            text = _("%(points)s if you have at least %(things)s.", **values)
        else:
            text = _("Or %(points)s if you have at least %(things)s.", **values)
        needs = [sign for counter in quest.counts for sign in counter_signs(counter, goal.need)]
        return Line(text, [(*needs, ARROW, *numbered("points", goal.points))])

    def _figurehead(self, key: str) -> Piece:
        piece = self.pack.figureheads[key]
        picture = illustrations.layers("figurehead", key, piece.picture)
        return Piece("figurehead", self._name(piece), piece.source, self._lines(key, piece), picture)

    def _commander(self, key: str) -> Piece:
        _, commander = self.words, self.pack.commanders[key]
        lines = self._lines(key, commander)
        if commander.first_turn:
            text = _(
                "As your first turn begins: %(effects)s", effects=self.phrases.sentence(commander.first_turn)
            )
            lines.insert(0, Line(text, effect_signs(self.pack, commander.first_turn), "now"))
        picture = illustrations.layers("commander", key, commander.picture)
        return Piece("commander", self._name(commander), commander.source, lines, picture)

    def _scroll(self, key: str) -> Piece:
        _, (commander, at) = self.words, self._scrolls[key]
        scroll = commander.scrolls[at]
        lines = [
            *self._lines(key, scroll),
            Line(_(ACTIVATIONS[scroll.takes])),
            *self._row_bonus(commander, at),
        ]
        name = _("Scroll %(number)d of %(commander)s", number=at + 1, commander=self._name(commander))
        takes = "rum" if scroll.takes == "rum" else f"fort-{scroll.takes}"
        return Piece("scroll", name, scroll.source, lines, takes=takes)

    def _row_bonus(self, commander: Commander, at: int) -> list[Line]:
        _, bonus = self.words, commander.rows[at // 2].bonus
        return (
            [Line(_("With both scrolls of its row: %(effects)s", effects=self.phrases.sentence(bonus)))]
            if bonus
            else []
        )

    def _fort(self, key: str) -> Piece:
        _, fort = self.words, self.pack.forts[key]
        text = _(
            "Strength %(strength)d: beat it with that much firepower to gain %(points)s.",
            strength=fort.strength,
            points=nouns.points(_, fort.points),
        )
        signs = [(Sign("fort"), Sign(text=str(fort.strength)), ARROW, *numbered("points", fort.points))]
        picture = illustrations.layers("fort", key, "")
        return Piece(
            "fort",
            self._name(fort),
            fort.source,
            [Line(text, signs)],
            picture,
            None,
            fort.points,
            str(fort.strength),
        )

    def _market(self, key: str) -> Piece:
        market = self.pack.black_markets[key]
        return Piece("market", self._name(market), market.source, [effect_line(self.phrases, market.gives)])

    def _slot(self, key: str) -> Piece:
        _, slot = self.words, self.pack.ship.slots[key]
        lines = self._lines(key, slot) or [Line(_("It has no effect of its own."), [(Sign("upgrade"),)])]
        return Piece("slot", _(CAPTIONS["slot"]), slot.source, lines)

    def _option(self, key: str) -> Piece:
        _, pack = self.words, self.pack
        if common := pack.raid_options.get(key):
            swords, gives, source = common.swords, common.gives, common.source
        else:
            scrolls = {name: commander.scrolls[at] for name, (commander, at) in self._scrolls.items()}
            owners = (pack.improvements, pack.figureheads, pack.commanders, pack.ship.slots, scrolls)
            swords, gives, source = {
                name: (power.raid_option, power.gives or (), owner.source)
                for table in owners
                for name, owner in table.items()
                for power in owner.lasting
                if power.raid_option
            }[key]
        line = Line(option_sentence(self.phrases, swords, gives), option_signs(pack, swords, gives))
        return Piece("option", _(CAPTIONS["option"]), source, [line])

    def _spot(self, kind: str, spot: Spot) -> Piece:
        _ = self.words
        treasure = nouns.counted(_, "treasure" if spot.kind == "any" else spot.kind, 1)
        effects = self.phrases.sentence(spot.gives) or _("There is no reward.")
        if kind == "burial":
            text = _("Bury %(treasure)s here: %(effects)s", treasure=treasure, effects=effects)
        else:
            text = _("Put %(treasure)s here as you gain it: %(effects)s", treasure=treasure, effects=effects)
        line = Line(text, effect_signs(self.pack, spot.gives))
        return Piece(
            kind, _(CAPTIONS[kind]), spot.source, [line], takes="" if spot.kind == "any" else spot.kind
        )

    def _jordan_card(self, key: str) -> Piece:
        _, card = self.words, self.pack.jordan.cards[key]
        lines = []
        if card.bonus:
            text = _("First: %(effects)s", effects=self.phrases.jordans(card.bonus))
            lines.append(Line(text, effect_signs(self.pack, card.bonus), "now"))
        targets = _(", else ").join(_(TARGETS[target]) for target in card.targets)
        signs = joined(([(Sign(target),)] for target in card.targets), THEN)
        lines.append(
            Line(_("He sails to the first of these within reach: %(targets)s.", targets=targets), signs)
        )
        return Piece("jordan-card", self._name(card), card.source, lines, ("pf-c-jordan",), badge=card.letter)
