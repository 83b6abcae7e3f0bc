"""The log's sentences, and the headings of the sources of points."""

from collections.abc import Sequence

from spieltisch.core.events import NOBODY, Event
from spieltisch.core.i18n import N_, Translator
from spieltisch.games.pirates.pack.content import Content
from spieltisch.games.pirates.scene.cards import Faces, nouns
from spieltisch.games.pirates.scene.cards.face_content import JORDAN_TARGETS

SOURCES = {
    "improvement": (N_("Improvements"), N_("from an Improvement")),
    "residence": (N_("First on a Residence"), N_("for being first on a Residence")),
    "location": (N_("Locations"), N_("at the Location")),
    "gulf": (N_("The Gulf"), N_("in the Gulf")),
    "maracaibo": (N_("Maracaibo"), N_("in Maracaibo")),
    "raid": (N_("Raids"), N_("on the raid")),
    "hideout": (N_("Hideout"), N_("from a bonus space")),
    "burial": (N_("Burying"), N_("from a burial space")),
    "explore": (N_("Exploring"), N_("while exploring")),
    "ship": (N_("Ship upgrades"), N_("from a ship upgrade")),
    "figurehead": (N_("Figureheads"), N_("from a figurehead")),
    "black-market": (N_("Black markets"), N_("at the black market")),
    "quest": (N_("Quests played early"), N_("for the quest")),
    "fort": (N_("Forts"), N_("for the fort")),
    "scroll": (N_("Scrolls and their bonuses"), N_("from the scrolls")),
    "commander": (N_("Commander"), N_("from the commander")),
    "income": (N_("Income"), N_("from income")),
    "bribe": (N_("Bribes"), N_("for a bribe")),
    "jordan": (N_("Jordan’s bonuses"), N_("with a bonus")),
    "cash": (N_("Doubloons taken"), N_("from the supply")),
}
"""Each source's heading, and how a sentence names it."""
FINAL_SOURCES = {
    "final-rivers": (N_("Rivers crossed"), N_("for crossed rivers")),
    "final-doubloons": (N_("Doubloons left"), N_("for the doubloons left")),
    "final-printed": (N_("Points on Improvements"), N_("for Improvements")),
    "final-grey-scrolls": (N_("Grey scrolls"), N_("for grey scrolls")),
    "final-residences": (N_("Residences"), N_("for Residences")),
    "final-treasures": (N_("Treasures"), N_("for treasures")),
    "final-buried": (N_("Buried treasures"), N_("for buried treasures")),
    "final-quests": (N_("Quests"), N_("for quests")),
    "final-many-quests": (N_("Bonus for many quests"), N_("for having many quests")),
}
DICE = {"gold": N_("yellow"), "emerald": N_("green"), "pearl": N_("white")}
FIXED_SENTENCES = {
    "reroll": N_("%(who)s rolls again."),
    "refresh": N_("%(who)s replaces the quest market."),
    "blind-quest": N_("%(who)s draws a secret quest."),
    "keep-quest": N_("%(who)s keeps one secret quest."),
    "choose-commander": N_("%(who)s secretly chooses a commander."),
    "trade-step": N_("%(who)s gives up a step for a reward."),
    "jordan-upgrade": N_("%(who)s upgrades his ship."),
    "jordan-figurehead": N_("%(who)s rolls the die for a figurehead."),
    "jordan-residence": N_("%(who)s rolls the die for a Residence."),
}
COMPONENT_SENTENCES = {
    "quest": ("quest", "quest", N_("%(who)s takes the quest “%(name)s”.")),
    "quest-drawn": ("quest", "quest", N_("Seen only by %(who)s: the quest is “%(name)s”.")),
    "quest-kept": ("quest", "quest", N_("Seen only by %(who)s: the quest kept is “%(name)s”.")),
    "play-quest": ("quest", "quest", N_("%(who)s plays the quest “%(name)s”.")),
    "board-dealt": ("commander", "board", N_("Seen only by %(who)s: the board of %(name)s is dealt.")),
    "commander-chosen": ("commander", "board", N_("Seen only by %(who)s: the commander is %(name)s.")),
    "fort-beaten": ("fort", "fort", N_("%(who)s beats the fort “%(name)s”.")),
    "fort-holds": ("fort", "fort", N_("The fort “%(name)s” holds out, and the turn is over for %(who)s.")),
    "trigger": ("market", "market", N_("%(who)s uses the black market “%(name)s”.")),
    "jordan-card": ("jordan-card", "card", N_("%(who)s reveals the card “%(name)s”.")),
    "refill": ("card", "card", N_("“%(name)s” fills the gap on the map.")),
}
"""The events that name one component: its kind, the fact with its key, and the sentence."""
TREASURE_SENTENCES = {
    "stow": N_("%(who)s puts %(treasure)s on a bonus space."),
    "bury": N_("%(who)s buries %(treasure)s."),
    "leave-treasure": N_("%(who)s leaves %(treasure)s on the explorer track."),
    "find-treasure": N_("%(who)s finds %(treasure)s on the explorer track."),
}


def source_name(_: Translator, source: str) -> str:
    known = SOURCES.get(source) or FINAL_SOURCES.get(source)
    return _(known[0]) if known else _("Other")


class Log:
    """Turns the events of one game into sentences, in the language of `faces`."""

    def __init__(self, faces: Faces, content: Content) -> None:
        self.names_solo_income = content.players == 1 and content.revision.log_names_solo_income
        self.translator, self.name, self.text = faces.translator, faces.name, faces.text

    def sentence(self, event: Event, names: Sequence[str]) -> str:
        """The sentence for an event, without its points. Empty for an event that is not worth a line."""
        _, kind, facts = self.translator, event.kind, event.facts
        who = "" if event.seat == NOBODY else names[event.seat]
        if kind in FIXED_SENTENCES:
            return _(FIXED_SENTENCES[kind], who=who)
        if kind in COMPONENT_SENTENCES:
            component, fact, message = COMPONENT_SENTENCES[kind]
            return _(message, who=who, name=self.name(component, facts[fact]))
        if kind in TREASURE_SENTENCES:
            return _(TREASURE_SENTENCES[kind], who=who, treasure=nouns.counted(_, facts["colour"], 1))
        return (
            self._gain(event, who)
            or self._sailing(event, who, names)
            or self._purchase(event, who)
            or self._fight(event, who)
            or self._track(event, who)
            or self._boards(event, who, names)
        )

    def _gain(self, event: Event, who: str) -> str:
        _, facts = self.translator, event.facts
        match event.kind:
            case "final" if event.points:
                return _("%(who)s scores %(source)s.", who=who, source=_(FINAL_SOURCES[event.source][1]))
            case "points" if event.source == "bribe":
                return _("%(who)s gives up points to bribe the guards.", who=who)
            case "points":
                return _("%(who)s scores %(source)s.", who=who, source=_(SOURCES[event.source][1]))
            case "doubloons" if event.source == "bribe":
                return _(
                    "%(who)s pays the guards %(price)s.", who=who, price=nouns.doubloons(_, -facts["amount"])
                )
            case "doubloons":
                goods = nouns.doubloons(_, facts["amount"])
            case "rum":
                goods = nouns.rum(_, facts["amount"])
            case "cannons":
                goods = nouns.counted(_, "cannon", facts["amount"])
            case "treasure":
                goods = nouns.counted(_, facts["colour"], 1)
            case _:
                return ""
        return _(
            "%(who)s gains %(goods)s %(source)s.", who=who, goods=goods, source=_(SOURCES[event.source][1])
        )

    def _sailing(self, event: Event, who: str, names: Sequence[str]) -> str:
        _, facts = self.translator, event.facts
        match event.kind:
            case "sail" if facts["to"] == "gulf":
                return _("%(who)s sails into the Gulf.", who=who)
            case "sail" if facts["to"] == "maracaibo":
                return _("%(who)s reaches Maracaibo.", who=who)
            case "sail" if facts["card"]:
                return _("%(who)s sails to “%(name)s”.", who=who, name=self.name("card", facts["card"]))
            case "sail":
                return _("%(who)s sails onto the open sea.", who=who)
            case "toll":
                price = nouns.doubloons(_, facts["amount"])
                return _("%(who)s pays %(rival)s %(price)s.", who=who, rival=names[facts["to"]], price=price)
            case "cube":
                return _(
                    "%(who)s adds a cube to %(island)s, which now has %(num)d.",
                    who=who,
                    island=_(nouns.ISLANDS[facts["island"]]),
                    num=facts["cubes"],
                )
            case "round-ends" if self.names_solo_income:
                return _(
                    "Round %(num)d ends, and %(name)s collects income.", num=facts["round"], name=names[0]
                )
            case "round-ends":
                return _("Round %(num)d ends, and everyone collects income.", num=facts["round"])
            case "jordan-target" if facts["target"] in JORDAN_TARGETS:
                return _(
                    "%(who)s picks his target: %(target)s.",
                    who=who,
                    target=_(JORDAN_TARGETS[facts["target"]]),
                )
            case "jordan-target" if facts["place"] != "maracaibo":
                return _("%(who)s has no target within reach, and sails as far as he can.", who=who)
            case "jordan-level":
                return _("%(who)s is now at strength level %(num)d.", who=who, num=facts["level"])
        return ""

    def _purchase(self, event: Event, who: str) -> str:
        _, facts = self.translator, event.facts
        price = nouns.doubloons(_, facts["paid"]) if facts.get("paid") else ""
        match event.kind:
            case "buy" | "figurehead":
                kind = "card" if event.kind == "buy" else "figurehead"
                name = self.name(kind, facts[kind])
                if facts.get("rum"):
                    price = _.all_of([price, nouns.rum(_, 1)]) if price else nouns.rum(_, 1)
                if kind == "figurehead" and price:
                    return _(
                        "%(who)s buys the figurehead “%(name)s” for %(price)s.",
                        who=who,
                        name=name,
                        price=price,
                    )
                if kind == "figurehead":
                    return _("%(who)s takes the figurehead “%(name)s”.", who=who, name=name)
                if price:
                    return _("%(who)s buys “%(name)s” for %(price)s.", who=who, name=name, price=price)
                return _("%(who)s takes “%(name)s” for free.", who=who, name=name)
            case "build":
                name = self.name("card", facts["card"])
                if price:
                    return _("%(who)s builds on “%(name)s” for %(price)s.", who=who, name=name, price=price)
                return _("%(who)s builds on “%(name)s” for free.", who=who, name=name)
            case "buy-rum":
                return _(
                    "%(who)s buys 1 rum for %(price)s.", who=who, price=nouns.doubloons(_, facts["paid"])
                )
            case "upgrade":
                return _(
                    "%(who)s upgrades the ship: “%(text)s”", who=who, text=self.text("slot", facts["slot"])
                )
            case "black-market":
                return _(
                    "%(who)s places the black market “%(name)s” at “%(place)s”.",
                    who=who,
                    name=self.name("market", facts["market"]),
                    place=self.name("card", facts["card"]),
                )
        return ""

    def _fight(self, event: Event, who: str) -> str:
        _, facts = self.translator, event.facts
        match event.kind:
            case "raid" if facts["swords"]:
                return _.ngettext(
                    "%(who)s raids with %(num)d extra sword.",
                    "%(who)s raids with %(num)d extra swords.",
                    facts["swords"],
                    who=who,
                )
            case "raid":
                return _("%(who)s goes on a raid.", who=who)
            case "roll":
                dice = [
                    f"{_(colour)} {face}" for colour, face in zip(DICE.values(), facts["dice"], strict=False)
                ]
                return _("%(who)s rolls %(dice)s.", who=who, dice=_.all_of(dice))
            case "swords":
                die, swords = f"{_(DICE[facts['colour']])} {facts['die']}", nouns.swords(_, facts["swords"])
                return _("%(who)s picks %(die)s and has %(swords)s.", who=who, die=die, swords=swords)
            case "spend":
                return _("%(who)s spends %(swords)s.", who=who, swords=nouns.swords(_, facts["swords"]))
            case "attack":
                name, strength = self.name("fort", facts["fort"]), max(0, facts["strength"])
                return _(
                    "%(who)s attacks the fort “%(name)s” at strength %(num)d.",
                    who=who,
                    name=name,
                    num=strength,
                )
            case "fire":
                values = {"who": who, "colour": _(DICE[facts["colour"]]), "num": facts["firepower"]}
                if facts["short"]:
                    return _(
                        "%(who)s picks %(colour)s for a firepower of %(num)d, which is %(short)d short.",
                        short=facts["short"],
                        **values,
                    )
                return _("%(who)s picks %(colour)s for a firepower of %(num)d.", **values)
            case "ram":
                return _(
                    "%(who)s discards 1 rum to weaken the fort by %(num)d.", who=who, num=facts["amount"]
                )
            case "jordan-raid":
                values = {"who": who, "num": facts["die"], "island": _(nouns.ISLANDS[facts["island"]])}
                if facts["fullest"]:
                    return _("%(who)s rolls a %(num)d and raids %(island)s, the fullest.", **values)
                return _("%(who)s rolls a %(num)d and raids %(island)s, the emptiest.", **values)
        return ""

    def _track(self, event: Event, who: str) -> str:
        _, facts = self.translator, event.facts
        match event.kind:
            case "explore" if facts["from"] == facts["to"]:
                return _("%(who)s explores from the end of the track.", who=who)
            case "explore":
                text = _("%(who)s moves the explorer on.", who=who)
            case "follow":
                text = _("%(who)s moves the second explorer on.", who=who)
            case "go-back":
                text = _("%(who)s moves the explorer back.", who=who)
            case _:
                return ""
        if not (rivers := abs(facts["rivers"])):
            return text
        return text + " " + _.ngettext("The way crosses a river.", "The way crosses %(num)d rivers.", rivers)

    def _boards(self, event: Event, who: str, names: Sequence[str]) -> str:
        _, facts = self.translator, event.facts
        match event.kind:
            case "commander":
                front, back = (self.name("commander", facts[side]) for side in ("front", "back"))
                return _(
                    "%(who)s sails with %(front)s, and has the four scrolls of %(back)s.",
                    who=who,
                    front=front,
                    back=back,
                )
            case "auction" if facts["swapped"] is None:
                return _(
                    "%(who)s pays %(price)s to keep both boards.",
                    who=who,
                    price=nouns.doubloons(_, facts["paid"]),
                )
            case "auction":
                price, rival = nouns.doubloons(_, facts["paid"]), names[facts["swapped"]]
                return _(
                    "%(who)s pays %(price)s to swap boards with %(rival)s.", who=who, price=price, rival=rival
                )
            case "auction-pass":
                return _("%(who)s passes at a price of %(num)d.", who=who, num=facts["price"])
            case "activate":
                name = self.name("scroll", facts["scroll"])
                if facts["rum"]:
                    text = _("%(who)s trades 1 rum to activate “%(name)s”.", who=who, name=name)
                else:
                    text = _("%(who)s activates “%(name)s” with the fort.", who=who, name=name)
                return text + " " + _("That completes the row.") if facts["row"] else text
            case "show-quest":
                name = self.name("quest", facts["quest"])
                if facts["met"]:
                    return _("%(who)s has fulfilled the quest “%(name)s”.", who=who, name=name)
                return _("%(who)s has not fulfilled the quest “%(name)s”.", who=who, name=name)
        return ""
