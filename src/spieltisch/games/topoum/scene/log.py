"""The log's sentences, and the names of the sources of points."""

from collections.abc import Mapping, Sequence

from spieltisch.core.events import NOBODY, Event
from spieltisch.core.i18n import N_, Translator
from spieltisch.core.util.hexes import distance
from spieltisch.games.topoum.pack.schema import TopoumPack
from spieltisch.games.topoum.scene.cards.faces import CATEGORY_NAMES

API_CATEGORY_NAMES = CATEGORY_NAMES | {"expansion": N_("Expansion")}
"""The API's log names this category after its key, and programs may rely on its sentences."""
SOURCES = {
    "line": N_("Sight lines"),
    "take": N_("Cards from the row"),
    "report": N_("The reporter’s lines"),
    "score": N_("Points from cards"),
    "drain": N_("Lost to rivals’ cards"),
    "ransom": N_("Ransoms"),
    "truce": N_("Christmas Truce"),
    "sets": N_("Sets of all four categories"),
}
SIMPLE_SENTENCES = {
    "play": N_("%(name)s plays %(card)s from the hand."),
    "take": N_("%(name)s plays %(card)s from the row."),
    "copy": N_("%(name)s uses the effect of %(card)s in the row."),
    "drawn": N_("%(name)s draws %(card)s, in secret."),
    "discard": N_("No card was played, so %(card)s leaves the row."),
    "enter": N_("%(name)s brings a mole onto the field."),
    "pass": N_("%(name)s can neither enter nor move, and passes."),
    "capture": N_("%(name)s takes %(mole)s prisoner."),
    "remove": N_("%(name)s removes %(mole)s."),
    "push": N_("%(name)s pushes %(mole)s away."),
    "retreat": N_("%(name)s drives %(mole)s back."),
    "swap": N_("%(name)s changes places with %(other)s."),
    "visitor": N_("%(name)s places %(mole)s."),
    "periscope": N_("%(name)s lets a mole look over the others."),
    "drain": N_("%(name)s has a mole unnerved by %(by)s."),
    "ransom-paid": N_("%(name)s receives the ransom from %(by)s."),
    "peace": N_("Peace is drawn! The game ends after the last seat’s turn."),
    "truce-drawn": N_("The Christmas Truce is drawn, and everyone celebrates."),
}


def source_name(source: str, _: Translator) -> str:
    if category := CATEGORY_NAMES.get(source.removeprefix("majority-")):
        return _("Majority: %(category)s", category=_(category))
    return _(SOURCES[source]) if source in SOURCES else _("Other points")


def sentence(
    _: Translator,
    event: Event,
    names: Sequence[str],
    pack: TopoumPack,
    categories: Mapping[str, str] = CATEGORY_NAMES,
) -> str:
    """The log's sentence for an event, or "" if the event gets no line."""
    return _EventDescriber(event, names, pack, _, categories).sentence()


class _EventDescriber:
    """Writes the log's sentence for one event."""

    def __init__(
        self,
        event: Event,
        names: Sequence[str],
        pack: TopoumPack,
        translator: Translator,
        categories: Mapping[str, str],
    ) -> None:
        self.categories = categories
        self.event, self.facts, self.names, self.pack, self.translator = (
            event,
            event.facts,
            names,
            pack,
            translator,
        )
        self.name = "" if event.seat == NOBODY else names[event.seat]

    def sentence(self) -> str:
        kind = self.event.kind
        if kind in SIMPLE_SENTENCES:
            return self.translator(SIMPLE_SENTENCES[kind], **self._values())
        describe = {
            "step": self._step,
            "move": self._step,
            "lay": self._lay,
            "turn": self._turn,
            "turn-back": self._turn_back,
            "destroy": self._destroy,
            "ice": self._ice,
            "line": self._line,
            "report": self._line,
            "score": self._score,
            "ransom": self._ransom,
            "truce": self._truce,
            "majority": self._majority,
            "sets": self._sets,
        }.get(kind)
        return describe() if describe else ""

    def _values(self) -> dict[str, str]:
        values = {
            key: self._mole(self.facts[key]) for key in ("mole", "other") if self.facts.get(key) is not None
        }
        if "card" in self.facts:
            values["card"] = self.pack.types[self.facts["card"]].name.said_in(self.translator.language)
        if "by" in self.facts:
            values["by"] = self.names[self.facts["by"]]
        return {"name": self.name, **values}

    def _mole(self, mole: int | str) -> str:
        _ = self.translator
        if isinstance(mole, str):
            return _("the reporter") if mole == "brown" else _("the medic")
        if mole == self.event.seat:
            return _("one of their own moles")
        return _("one of %(owner)s’s moles", owner=self.names[mole])

    def _tile(self) -> str:
        _, owner = self.translator, self.facts["owner"]
        if owner is None:
            return _("a neutral tile")
        if owner == self.event.seat:
            return _("one of their own bases")
        return _("one of %(owner)s’s bases", owner=self.names[owner])

    def _distance(self) -> int:
        hexes = self.pack.field.hexes
        return distance(hexes[self.facts["from"]], hexes[self.facts["to"]])

    def _step(self) -> str:
        _, span = self.translator, self._distance()
        if self.event.kind == "step" and span > 1:
            return _("%(name)s slides a mole across the ice.", name=self.name)
        return _.ngettext(
            "%(name)s moves a mole.", "%(name)s moves a mole %(num)d hexes.", span, name=self.name
        )

    def _lay(self) -> str:
        _, height = self.translator, self.facts["height"]
        if height > 1:
            return _("%(name)s raises a tower to %(height)d levels.", name=self.name, height=height)
        if self.facts["neutral"]:
            return _("%(name)s lays a neutral tile.", name=self.name)
        return _("%(name)s lays a base.", name=self.name)

    def _turn(self) -> str:
        _ = self.translator
        if self.facts["owner"] is None:
            return ""
        return _("%(name)s turns %(tile)s neutral.", name=self.name, tile=self._tile())

    def _turn_back(self) -> str:
        _ = self.translator
        return _("%(name)s turns a neutral tile back into %(tile)s.", name=self.name, tile=self._tile())

    def _destroy(self) -> str:
        _, height = self.translator, self.facts["height"]
        tile = _("a tower of %(height)d levels", height=height) if height > 1 else self._tile()
        told = _("%(name)s clears away %(tile)s.", name=self.name, tile=tile)
        if self.facts["ice"]:
            told += " " + _("Its ice goes beside the board.")
        return told

    def _ice(self) -> str:
        _ = self.translator
        return _(
            "%(name)s calls the farmer instead, who freezes %(tile)s.", name=self.name, tile=self._tile()
        )

    def _line(self) -> str:
        _, between = self.translator, self._distance() - 1
        if between:
            span = _.ngettext("across %(num)d tile", "across %(num)d tiles", between)
        else:
            span = _("with no tile between")
        if self.event.kind == "report":
            return _("%(name)s scores the line to the reporter, %(span)s.", name=self.name, span=span)
        return _("%(name)s scores a sight line %(span)s.", name=self.name, span=span)

    def _score(self) -> str:
        return self.translator.ngettext(
            "%(name)s scores the card for %(num)d hex.",
            "%(name)s scores the card for %(num)d hexes.",
            len(self.facts["hexes"]),
            name=self.name,
        )

    def _ransom(self) -> str:
        _, captor = self.translator, self.names[self.facts["captor"]]
        if self.event.points:
            return _("%(name)s buys a prisoner back from %(captor)s.", name=self.name, captor=captor)
        return _("%(name)s gets a prisoner back from %(captor)s for free.", name=self.name, captor=captor)

    def _truce(self) -> str:
        _ = self.translator
        counts = [_.ngettext("%(num)d mole in reserve", "%(num)d moles in reserve", self.facts["reserve"])]
        if self.facts["prisoners"]:
            counts.append(_.ngettext("%(num)d prisoner", "%(num)d prisoners", self.facts["prisoners"]))
        return _("%(name)s celebrates with %(guests)s.", name=self.name, guests=_.all_of(counts))

    def _majority(self) -> str:
        _, points = self.translator, self.event.points
        if not points:
            return ""
        values = {
            "name": self.name,
            "category": _(self.categories[self.facts["category"]]),
            "cards": _.ngettext("%(num)d card", "%(num)d cards", self.facts["cards"]),
        }
        if points == self.pack.scoring.majority:
            return _("%(name)s has the majority in %(category)s, with %(cards)s.", **values)
        return _("%(name)s shares the majority in %(category)s, with %(cards)s.", **values)

    def _sets(self) -> str:
        if not self.facts["sets"]:
            return ""
        return self.translator.ngettext(
            "%(name)s has %(num)d set of all four categories.",
            "%(name)s has %(num)d sets of all four categories.",
            self.facts["sets"],
            name=self.name,
        )
