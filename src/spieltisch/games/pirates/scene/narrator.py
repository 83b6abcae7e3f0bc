"""Pirates' turns as the pages tell them: summed up, with their places and moments."""

from collections.abc import Callable, Sequence

from spieltisch.core.events import Event
from spieltisch.core.i18n import N_
from spieltisch.core.story import Line, Moment, Narrator, sum_up
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import Faces, nouns
from spieltisch.games.pirates.scene.jordan_reasons import jordan_sentence
from spieltisch.games.pirates.scene.targets import piece_id

FORT_ICON = "M5 21V5h3v3h2.5V5h3v3H16V5h3v16zm5 0v-4a2 2 0 0 1 4 0v4"
FLAG_ICON = "M5 22V3m0 1h15l-4 5 4 5H5"
ANCHOR_ICON = (
    "M10 5a2 2 0 1 0 4 0 2 2 0 1 0-4 0m2 2v14M8 10h8M4 14c0 4 4 7 8 7s8-3 8-7M3 16l1-2 2 1m15 1-1-2-2 1"
)
RISING_ICON = "m6 12 6-6 6 6M6 19l6-6 6 6"
FORT_KINDS = ("attack", "fort-beaten", "fort-holds")
TRACK_KINDS = ("explore", "follow", "go-back", "leave-treasure", "find-treasure")
# What lies on a pirate's own boards has one id for all seats, so these events point at the pirate's summary.
BOARD_KINDS = ("upgrade", "jordan-upgrade", "stow", "bury", "activate", "play-quest")
STALLS = {"quest": "quests", "blind-quest": "quests", "refresh": "quests", "figurehead": "figureheads"}
DEEDS = {
    "fort-beaten": (9, N_("beats a fort")),
    "fort-holds": (9, N_("fails to take a fort")),
    "build": (7, N_("builds on a Residence")),
    "figurehead": (6, N_("takes a figurehead")),
    "raid": (5, N_("raids")),
    "jordan-raid": (5, N_("raids")),
    "explore": (5, N_("explores")),
    "black-market": (4, N_("places a black market")),
    "activate": (4, N_("activates a scroll")),
    "play-quest": (4, N_("plays a quest")),
    "quest": (3, N_("gets a quest")),
    "blind-quest": (3, N_("gets a quest")),
    "bury": (3, N_("buries treasure")),
    "upgrade": (2, N_("upgrades the ship")),
    "jordan-upgrade": (2, N_("upgrades the ship")),
}
"""What a summary says of an event, and its weight."""


class PiratesNarrator(Narrator):
    def __init__(
        self, tell: Callable[[Event], str], opening: PiratesState, names: Sequence[str], faces: Faces
    ) -> None:
        super().__init__(tell)
        self.names, self.faces, self.translator = names, faces, faces.translator
        self.content, self.track = opening.content, opening.track
        view = opening.view(None)
        self.fort_sites: dict[str, str] = view["forts"]
        self.first_cards: dict[str, str] = {name: place["card"] for name, place in view["places"].items()}
        """By place. Only Locations are sure to be still there."""

    def opens_passage(self, event: Event, passage: Sequence[Event]) -> bool:
        return event.kind in ("turn", "round-ends") or _is_scoring(event) != _is_scoring(passage[0])

    def mover(self, passage: Sequence[Event]) -> int | None:
        return passage[0].seat if passage[0].kind == "turn" else None

    def summary(self, passage: Sequence[Event]) -> str:
        _, first = self.translator, passage[0]
        if first.kind == "turn":
            # The card that was bought says where the ship went.
            bought = {event.facts["card"] for event in passage if event.kind == "buy"}
            told = [event for event in passage if event.kind != "sail" or event.facts["card"] not in bought]
            deeds = [deed for event in told if (deed := self._deed(event))]
            return sum_up(_, self.names[first.seat], deeds)
        if first.kind == "round-ends":
            return self.tell(first)
        return _("The final scoring.") if _is_scoring(first) else _("The pirates get ready.")

    def line(self, event: Event, before: Sequence[Event]) -> Line:
        _, facts = self.translator, event.facts
        text = jordan_sentence(_, event, before, self.names) if event.seat == self.content.jordan else ""
        text = text or self.tell(event)
        if event.kind in FORT_KINDS:
            return self._at_fort(text, facts["fort"])
        if event.kind in TRACK_KINDS:
            return self._on_track(text, facts["to" if "to" in facts else "space"])
        if event.kind == "round-ends" and facts["round"] < self.content.numbers.rounds:
            return Line(text, _("All ships return to the start."), (piece_id("place", "start"),))
        if event.kind == "sail":
            return Line(text, places=(piece_id("place", facts["to"]),))
        if event.kind == "trigger":
            return self._on_chart(text, facts["place"])
        return Line(text, places=_places(event, before))

    def moment(self, event: Event, passage: Sequence[Event]) -> Moment | None:
        _, facts, rounds = self.translator, event.facts, self.content.numbers.rounds
        match event.kind:
            case "fort-beaten":
                return Moment(_("The fort falls"), self.tell(event), FLAG_ICON, event.seat)
            case "fort-holds":
                text = _(
                    "%(who)s’s attack on “%(name)s” fails, and that ends the turn.",
                    who=self.names[event.seat],
                    name=self.faces.name("fort", facts["fort"]),
                )
                return Moment(_("The fort holds out"), text, FORT_ICON)
            case "round-ends" if facts["round"] < rounds:
                title = _("Round %(num)d of %(rounds)d is over", num=facts["round"], rounds=rounds)
                return Moment(title, _("Income is paid, and all ships return to the start."), ANCHOR_ICON)
            case "sail" if facts["to"] == "maracaibo" and passage[0].facts.get("round") == rounds:
                text = _("The game ends after %(name)s’s turn.", name=self.names[-1])
                return Moment(self.tell(event).removesuffix("."), text, ANCHOR_ICON, event.seat)
            case "jordan-level":
                return Moment(_("Jordan grows stronger"), self.tell(event), RISING_ICON, event.seat)
        return None

    def _deed(self, event: Event) -> tuple[int, str] | None:
        _, facts = self.translator, event.facts
        match event.kind:
            case "sail" if facts["to"] == "gulf":
                return 10, _("sails into the Gulf")
            case "sail" if facts["to"] == "maracaibo":
                return 10, _("reaches Maracaibo")
            case "sail" if facts["card"]:
                return 10, _("sails to “%(name)s”", name=self.faces.name("card", facts["card"]))
            case "sail":
                return 10, _("sails onto the open sea")
            case "buy":
                name = self.faces.name("card", facts["card"])
                return 8, _("buys “%(name)s”", name=name) if facts["paid"] else _(
                    "takes “%(name)s”", name=name
                )
            case "doubloons" if event.source == "cash":
                return 1, _("takes %(cash)s", cash=nouns.doubloons(_, facts["amount"]))
            case kind if kind in DEEDS:
                return DEEDS[kind][0], _(DEEDS[kind][1])
        return None

    def _at_fort(self, text: str, fort: str) -> Line:
        site = self.fort_sites[fort]
        if site.startswith("track "):
            return self._on_track(text, int(site.removeprefix("track ")))
        return self._on_chart(text, site)

    def _on_chart(self, text: str, place: str) -> Line:
        """A line about a harbour or a Location."""
        _, harbour = self.translator, terms.HARBOURS.get(place)
        name = _(harbour) if harbour else self.faces.name("card", self.first_cards[place])
        return Line(text, _("At “%(name)s”.", name=name), (piece_id("place", place),))

    def _on_track(self, text: str, space: int) -> Line:
        _ = self.translator
        where = _("Space %(number)d.", number=self.track.progress[space]) if space else _("At the camp.")
        return Line(text, where, (piece_id("space", space),))


def _is_scoring(event: Event) -> bool:
    return event.final or event.kind == "show-quest"


def _places(event: Event, before: Sequence[Event]) -> tuple[str, ...]:
    facts = event.facts
    if event.kind in BOARD_KINDS:
        return (piece_id("player", event.seat),)
    if event.kind in STALLS and before and before[0].kind == "turn":
        return (piece_id("stall", STALLS[event.kind]),)
    if "place" in facts:
        return (piece_id("place", facts["place"]),)
    if island := facts["colour"] if event.kind == "treasure" else facts.get("island"):
        return (piece_id("island", island),)
    if event.kind in ("toll", "buy-rum") or event.source in ("location", "gulf", "maracaibo", "cash"):
        return tuple(piece_id("place", each.facts["to"]) for each in before if each.kind == "sail")[-1:]
    return ()
