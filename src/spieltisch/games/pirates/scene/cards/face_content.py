"""What the face of each kind of component shows, as data for the templates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spieltisch.core.i18n import N_
from spieltisch.core.packs.model import Named, Source
from spieltisch.games.pirates.pack.schema import Commander, Goal, Quest, Spot
from spieltisch.games.pirates.pack.vocabulary import Abilities
from spieltisch.games.pirates.scene.cards import illustrations, nouns
from spieltisch.games.pirates.scene.cards.abilities import (
    AbilityLine,
    ability_lines,
    effect_line,
    space_lines,
)
from spieltisch.games.pirates.scene.cards.effect_text import EffectText
from spieltisch.games.pirates.scene.cards.glyphs import (
    ARROW,
    THEN,
    Glyph,
    counter_glyphs,
    effect_glyphs,
    join_groups,
    option_glyphs,
    with_number,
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
JORDAN_TARGETS = {
    "raid": N_("a raid"),
    "explore": N_("exploring"),
    "quest": N_("a quest"),
    "improvement": N_("an Improvement"),
    "fort": N_("a fort"),
}


@dataclass(frozen=True)
class FaceContent:
    frame: str
    """A key of `CAPTIONS`."""
    name: str
    source: Source
    lines: Sequence[AbilityLine]
    picture: tuple[str, ...] = ()
    """The ids of the SVG symbols that make up its illustration, from back to front."""
    cost: int | None = None
    points: int = 0
    badge: str = ""
    """A card's tier or letter, or a fort's strength."""
    takes: str = ""
    """The icon of the treasure, fort or rum that a player puts on the component."""


class FaceContentBuilder:
    """Builds the `FaceContent` of a pack's components. An unknown kind or key raises `KeyError`."""

    def __init__(self, effect_text: EffectText) -> None:
        self.effect_text, self.translator, self.pack = effect_text, effect_text.translator, effect_text.pack
        self._scrolls = {
            f"{key}-{index + 1}": (commander, index)
            for key, commander in self.pack.commanders.items()
            for index in range(len(commander.scrolls))
        }
        self._builders: dict[str, Callable[[str], FaceContent]] = {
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

    def build(self, kind: str, key: str) -> FaceContent:
        return self._builders[kind](key)

    def _name(self, component: Named) -> str:
        return component.name.said_in(self.translator.language)

    def _lines(self, key: str, abilities: Abilities) -> list[AbilityLine]:
        return ability_lines(self.effect_text, abilities) + space_lines(self.effect_text, key)

    def _card(self, key: str) -> FaceContent:
        _, pack = self.translator, self.pack
        if place := pack.locations.get(key):
            lines, picture = (
                [effect_line(self.effect_text, place.actions)],
                illustrations.layers("location", key, place.picture),
            )
            return FaceContent(
                "location", self._name(place), place.source, lines, picture, badge="I" * place.tier
            )
        if residence := pack.residences.get(key):
            lines, picture = (
                self._lines(key, Abilities(end=residence.end)),
                illustrations.layers("residence", key, residence.picture),
            )
            return FaceContent(
                "residence", self._name(residence), residence.source, lines, picture, residence.cost
            )
        card = pack.improvements[key]
        lines, picture = self._lines(key, card), illustrations.layers(card.kind, key, card.picture)
        if card.stops:
            lines.insert(
                0, AbilityLine(_("A ship that sails onto this card must stop here."), [(Glyph("stop"),)])
            )
        return FaceContent(
            card.kind, self._name(card), card.source, lines, picture, card.cost, card.points, "I" * card.tier
        )

    def _quest(self, key: str) -> FaceContent:
        quest = self.pack.quests[key]
        lines = [self._goal(quest, goal) for goal in (quest.upper, quest.lower)]
        return FaceContent("quest", self._name(quest), quest.source, lines)

    def _goal(self, quest: Quest, goal: Goal) -> AbilityLine:
        _ = self.translator
        values = {
            "points": nouns.points(_, goal.points),
            "things": _.all_of([nouns.counted(_, counter, goal.need) for counter in quest.counts]),
        }
        if goal is quest.upper:
            text = _("%(points)s if you have at least %(things)s.", **values)
        else:
            text = _("Or %(points)s if you have at least %(things)s.", **values)
        needs = [glyph for counter in quest.counts for glyph in counter_glyphs(counter, goal.need)]
        return AbilityLine(text, [(*needs, ARROW, *with_number("points", goal.points))])

    def _figurehead(self, key: str) -> FaceContent:
        figurehead = self.pack.figureheads[key]
        picture = illustrations.layers("figurehead", key, figurehead.picture)
        return FaceContent(
            "figurehead", self._name(figurehead), figurehead.source, self._lines(key, figurehead), picture
        )

    def _commander(self, key: str) -> FaceContent:
        _, commander = self.translator, self.pack.commanders[key]
        lines = self._lines(key, commander)
        if commander.first_turn:
            text = _(
                "As your first turn begins: %(effects)s",
                effects=self.effect_text.sentence(commander.first_turn),
            )
            lines.insert(0, AbilityLine(text, effect_glyphs(self.pack, commander.first_turn), "now"))
        picture = illustrations.layers("commander", key, commander.picture)
        return FaceContent("commander", self._name(commander), commander.source, lines, picture)

    def _scroll(self, key: str) -> FaceContent:
        _, (commander, index) = self.translator, self._scrolls[key]
        scroll = commander.scrolls[index]
        lines = [
            *self._lines(key, scroll),
            AbilityLine(_(ACTIVATIONS[scroll.takes])),
            *self._row_bonus(commander, index),
        ]
        name = _("Scroll %(number)d of %(commander)s", number=index + 1, commander=self._name(commander))
        takes = "rum" if scroll.takes == "rum" else f"fort-{scroll.takes}"
        return FaceContent("scroll", name, scroll.source, lines, takes=takes)

    def _row_bonus(self, commander: Commander, index: int) -> list[AbilityLine]:
        _, bonus = self.translator, commander.rows[index // 2].bonus
        return (
            [
                AbilityLine(
                    _("With both scrolls of its row: %(effects)s", effects=self.effect_text.sentence(bonus))
                )
            ]
            if bonus
            else []
        )

    def _fort(self, key: str) -> FaceContent:
        _, fort = self.translator, self.pack.forts[key]
        text = _(
            "Strength %(strength)d: beat it with that much firepower to gain %(points)s.",
            strength=fort.strength,
            points=nouns.points(_, fort.points),
        )
        glyphs = [(Glyph("fort"), Glyph(text=str(fort.strength)), ARROW, *with_number("points", fort.points))]
        picture = illustrations.layers("fort", key, "")
        return FaceContent(
            "fort",
            self._name(fort),
            fort.source,
            [AbilityLine(text, glyphs)],
            picture,
            None,
            fort.points,
            str(fort.strength),
        )

    def _market(self, key: str) -> FaceContent:
        market = self.pack.black_markets[key]
        return FaceContent(
            "market", self._name(market), market.source, [effect_line(self.effect_text, market.gives)]
        )

    def _slot(self, key: str) -> FaceContent:
        _, slot = self.translator, self.pack.ship.slots[key]
        lines = self._lines(key, slot) or [
            AbilityLine(_("It has no effect of its own."), [(Glyph("upgrade"),)])
        ]
        return FaceContent("slot", _(CAPTIONS["slot"]), slot.source, lines)

    def _option(self, key: str) -> FaceContent:
        _, pack = self.translator, self.pack
        if common := pack.raid_options.get(key):
            swords, gives, source = common.swords, common.gives, common.source
        else:
            scrolls = {name: commander.scrolls[index] for name, (commander, index) in self._scrolls.items()}
            owners = (pack.improvements, pack.figureheads, pack.commanders, pack.ship.slots, scrolls)
            swords, gives, source = {
                name: (power.raid_option, power.gives or (), owner.source)
                for table in owners
                for name, owner in table.items()
                for power in owner.lasting
                if power.raid_option
            }[key]
        line = AbilityLine(
            option_sentence(self.effect_text, swords, gives), option_glyphs(pack, swords, gives)
        )
        return FaceContent("option", _(CAPTIONS["option"]), source, [line])

    def _spot(self, kind: str, spot: Spot) -> FaceContent:
        _ = self.translator
        treasure = nouns.counted(_, "treasure" if spot.kind == "any" else spot.kind, 1)
        effects = self.effect_text.sentence(spot.gives) or _("There is no reward.")
        if kind == "burial":
            text = _("Bury %(treasure)s here: %(effects)s", treasure=treasure, effects=effects)
        else:
            text = _("Put %(treasure)s here as you gain it: %(effects)s", treasure=treasure, effects=effects)
        line = AbilityLine(text, effect_glyphs(self.pack, spot.gives))
        return FaceContent(
            kind, _(CAPTIONS[kind]), spot.source, [line], takes="" if spot.kind == "any" else spot.kind
        )

    def _jordan_card(self, key: str) -> FaceContent:
        _, card = self.translator, self.pack.jordan.cards[key]
        lines = []
        if card.bonus:
            text = _("First: %(effects)s", effects=self.effect_text.jordan_sentence(card.bonus))
            lines.append(AbilityLine(text, effect_glyphs(self.pack, card.bonus), "now"))
        targets = _(", else ").join(_(JORDAN_TARGETS[target]) for target in card.targets)
        glyphs = join_groups(([(Glyph(target),)] for target in card.targets), THEN)
        lines.append(
            AbilityLine(
                _("He sails to the first of these within reach: %(targets)s.", targets=targets), glyphs
            )
        )
        return FaceContent(
            "jordan-card", self._name(card), card.source, lines, ("pf-c-jordan",), badge=card.letter
        )
