"""What a turn does, as the few facts that weigh most: first what it brings, and then what it costs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

from spieltisch.core.events import Event
from spieltisch.core.i18n import N_, Translator
from spieltisch.games.topoum.coach.commands import as_sentence
from spieltisch.games.topoum.coach.founding import founding_clauses
from spieltisch.games.topoum.pack.codes import NONE, Phase
from spieltisch.games.topoum.pack.schema import CATEGORIES
from spieltisch.games.topoum.rules import scoring
from spieltisch.games.topoum.rules.cards import card_type
from spieltisch.games.topoum.rules.sight import line_points, moles_of
from spieltisch.games.topoum.rules.state import TopoumState
from spieltisch.games.topoum.scene.cards import Faces
from spieltisch.games.topoum.scene.previews import Preview

MOST_GAINS, MOST_FACTS = 3, 4
# Weights are in points, roughly. They only choose and order the facts.
MOLE, PRISONER, NO_LINE, BASE, SLIGHT = 4.5, 5.5, 2.2, 1.2, 0.1
# A rival's line has yet to be scored, and a majority can still be lost.
RIVAL_LINE_SHARE, FINAL_COUNT_SHARE = 0.8, 0.6
# A price is small beside the rest, but whoever pays it wants to know.
PRICE_FACTOR = 2.0

OUTSIDE_A_TURN = ("base", "release", "ransom")
TAKES_THE_LEAD = N_("takes the lead in %(categories)s cards")
DRAWS_LEVEL = N_("draws level in %(categories)s cards")
EFFECT_CLAUSES = {
    "push": N_("pushes a mole away with %(card)s"),
    "retreat": N_("drives moles back with %(card)s"),
    "swap": N_("changes places with %(card)s"),
    "move": N_("moves on with %(card)s"),
    "periscope": N_("looks over other moles with %(card)s"),
    "destroy": N_("clears away a tile with %(card)s"),
    "ice": N_("has the farmer freeze a tile"),
}


class Fact(NamedTuple):
    weight: float
    """Below 0 for a drawback."""
    clause: str


@dataclass(frozen=True)
class TurnSummary:
    """Sums up the moves that lead from `root` to `last`."""

    translator: Translator
    faces: Faces
    names: Sequence[str]
    root: Preview
    last: Preview

    def reason(self) -> str:
        _ = self.translator
        if self.root.state.phase == Phase.FOUND:
            return as_sentence(_.all_of(list(founding_clauses(_, self.last))))
        parts = (
            self._line_facts,
            self._rival_facts,
            self._card_facts,
            self._mole_facts,
            self._tile_facts,
            self._final_count_facts,
        )
        facts = sorted(dict.fromkeys(fact for part in parts for fact in part()), key=lambda f: -abs(f.weight))
        gains = [fact for fact in facts if fact.weight > 0]
        # Slight gains are mentioned only if there are no others.
        gains = ([fact for fact in gains if fact.weight > SLIGHT] or gains)[:MOST_GAINS]
        drawbacks = [fact for fact in facts if fact.weight < 0][: MOST_FACTS - len(gains)]
        told = [_.all_of([fact.clause for fact in each]) for each in (gains, drawbacks) if each]
        return " ".join(map(as_sentence, told or [_("leaves the field as it is")]))

    def _events(self, *kinds: str) -> list[Event]:
        return [event for event in self.last.events if event.kind in kinds]

    def _points(self, points: int) -> str:
        return self.translator.ngettext("%(num)d point", "%(num)d points", points)

    def _line_facts(self) -> Iterator[Fact]:
        _, last, earlier = self.translator, self.last, self.root.line_points
        count, worth, points = len(last.lines), last.line_points, self._points(last.line_points)
        ended = not last.state.is_mid_turn(last.seat) and last.moves[-1].split()[0] not in OUTSIDE_A_TURN
        if count and ended:
            yield Fact(
                worth + MOLE,
                _.ngettext(
                    "scores a sight line of %(points)s",
                    "scores %(num)d sight lines of %(points)s in all",
                    count,
                    points=points,
                ),
            )
        elif count:
            yield Fact(
                worth + MOLE,
                _.ngettext(
                    "has a sight line of %(points)s so far",
                    "has %(num)d sight lines of %(points)s so far",
                    count,
                    points=points,
                ),
            )
        elif ended and not self._events("report", "pass"):
            yield Fact(-NO_LINE, _("scores no sight line"))
        if worth < earlier:
            points = self._points(earlier - worth)
            yield Fact(worth - earlier, _("gives up %(points)s of this turn’s lines", points=points))

    def _rival_facts(self) -> Iterator[Fact]:
        """How the turn changes the rivals' sight lines, which they could score by moving either mole."""
        _, start, seat = self.translator, self.root.state, self.root.seat
        for rival, name in enumerate(self.names):
            if rival == seat or (start.peace and rival < seat):
                continue
            before, after = _standing_lines(start, rival), _standing_lines(self.last.state, rival)
            old, new = sum(before.values()), sum(after.values())
            weight, points = RIVAL_LINE_SHARE * (old - new), self._points(abs(old - new))
            if new < old and after.items() <= before.items():
                yield Fact(
                    weight,
                    _.ngettext(
                        "breaks %(name)s’s sight line of %(points)s",
                        "breaks %(num)d of %(name)s’s sight lines, worth %(points)s",
                        len(before) - len(after),
                        name=name,
                        points=points,
                    ),
                )
            elif new < old:
                yield Fact(weight, _("takes %(points)s off %(name)s’s sight lines", name=name, points=points))
            elif new > old:
                yield Fact(weight, _("adds %(points)s to %(name)s’s sight lines", name=name, points=points))

    def _events_with_cards(self) -> Iterator[tuple[str, Event]]:
        """Each event, with the name of the card that was last played."""
        state = self.root.state
        card = "" if state.card == NONE else self.faces.name(card_type(state, state.card).key)
        for event in self.last.events:
            if event.kind in ("play", "take", "copy"):
                card = self.faces.name(event.facts["card"])
            yield card, event

    def _card_facts(self) -> Iterator[Fact]:
        _ = self.translator
        scored: Counter[str] = Counter()
        drained: Counter[tuple[str, int]] = Counter()
        for card, event in self._events_with_cards():
            if event.kind in ("score", "report"):
                scored[card] += event.points
            elif event.kind == "drain":
                drained[card, event.seat] -= event.points
            elif event.kind in EFFECT_CLAUSES:
                yield Fact(BASE - SLIGHT, _(EFFECT_CLAUSES[event.kind], card=card))
            elif event.kind == "visitor" and event.facts["mole"] == "white":
                yield Fact(BASE, _("places the medic with %(card)s", card=card))
            elif event.kind == "play":
                yield Fact(SLIGHT, _("plays %(card)s from the hand", card=card))
        for card, points in (+scored).items():
            yield Fact(
                points + BASE, _("earns %(points)s with %(card)s", points=self._points(points), card=card)
            )
        for (card, rival), points in (+drained).items():
            values = {"name": self.names[rival], "points": self._points(points), "card": card}
            yield Fact(points + BASE, _("costs %(name)s %(points)s with %(card)s", **values))
        yield from self._price_facts()

    def _price_facts(self) -> Iterator[Fact]:
        _, taken = self.translator, self._events("take")
        price = sum(event.points for event in taken)
        cards = [self.faces.name(event.facts["card"]) for event in taken]
        what = cards[0] if len(cards) == 1 else _("%(count)d cards", count=len(cards))
        points = self._points(abs(price))
        if price < 0:
            yield Fact(PRICE_FACTOR * price, _("pays %(points)s for %(cards)s", points=points, cards=what))
        elif price:
            yield Fact(price, _("gains %(points)s by taking %(cards)s", points=points, cards=what))
        elif taken:
            yield Fact(SLIGHT, _("takes %(cards)s from the row at no cost", cards=what))
        if self._events("pass"):
            yield Fact(-MOLE, _("has no mole that can enter or move"))
        elif self._events("discard"):
            yield Fact(-BASE, _("plays no card"))

    def _mole_facts(self) -> Iterator[Fact]:
        _, seat = self.translator, self.root.seat
        if entered := len(self._events("enter")):
            yield Fact(MOLE * entered, _.ngettext("brings in a mole", "brings in %(num)d moles", entered))
        if steps := len(self._events("step")):
            yield Fact(SLIGHT / 2, _.ngettext("moves a mole", "moves %(num)d moles", steps))
        hits = Counter((event.kind, event.facts["mole"]) for event in self._events("remove", "capture"))
        for (kind, owner), count in hits.items():
            if isinstance(owner, str):
                yield Fact(BASE, _("removes the reporter") if owner == "brown" else _("removes the medic"))
            elif owner == seat:
                yield Fact(-MOLE * count, _.ngettext("loses a mole", "loses %(num)d moles", count))
            elif kind == "capture":
                yield Fact(
                    PRISONER * count,
                    _.ngettext(
                        "captures one of %(name)s’s moles",
                        "captures %(num)d of %(name)s’s moles",
                        count,
                        name=self.names[owner],
                    ),
                )
            else:
                yield Fact(
                    MOLE * count,
                    _.ngettext(
                        "removes one of %(name)s’s moles",
                        "removes %(num)d of %(name)s’s moles",
                        count,
                        name=self.names[owner],
                    ),
                )
        if freed := self._events("ransom"):
            price = -sum(event.points for event in freed)
            moles = _.ngettext("a prisoner", "%(num)d prisoners", len(freed))
            clause = (
                _("buys back %(moles)s for %(points)s", moles=moles, points=self._points(price))
                if price
                else _("gets %(moles)s back for free", moles=moles)
            )
            yield Fact(MOLE * len(freed), clause)

    def _tile_facts(self) -> Iterator[Fact]:
        _, laid = self.translator, self._events("lay")
        if height := max((event.facts["height"] for event in laid if event.facts["height"] > 1), default=0):
            yield Fact(2 * BASE, _("raises a tower to %(height)d levels", height=height))
        if neutral := sum(event.facts["neutral"] for event in laid):
            yield Fact(BASE, _.ngettext("lays a neutral tile", "lays %(num)d neutral tiles", neutral))
        for seat, name in enumerate(self.names):
            gain = scoring.base_count(self.last.state, seat) - scoring.base_count(self.root.state, seat)
            if seat == self.root.seat:
                gain -= self._entry_bases()
            weight = BASE * abs(int(gain))
            if gain > 0 and seat != self.root.seat:
                clause = _.ngettext("gives %(name)s a base", "gives %(name)s %(num)d bases", gain, name=name)
                yield Fact(-weight, clause)
            elif gain > 0:
                yield Fact(weight, _.ngettext("adds a base", "adds %(num)d bases", gain))
            elif gain and seat == self.root.seat:
                yield Fact(-weight, _.ngettext("gives up a base", "gives up %(num)d bases", -gain))
            elif gain:
                yield Fact(
                    weight,
                    _.ngettext("costs %(name)s a base", "costs %(name)s %(num)d bases", -gain, name=name),
                )

    def _entry_bases(self) -> int:
        """How many bases were laid for entering moles. They are not worth mentioning."""
        pairs = pairwise(self.last.events)
        return sum(
            (one.kind, other.kind) == ("lay", "enter") and f"enter {one.facts['at']}" in self.last.moves
            for one, other in pairs
        )

    def _final_count_facts(self) -> Iterator[Fact]:
        """The majorities and sets that the turn gains. Majorities weigh in full once Peace is drawn."""
        _, before, after, seat = self.translator, self.root.state, self.last.state, self.root.seat
        share = 1 if before.peace else FINAL_COUNT_SHARE
        led: dict[str, int] = {}
        level: dict[str, int] = {}
        for at, category in enumerate(CATEGORIES):
            if gain := scoring.majority_points(after, seat, at) - scoring.majority_points(before, seat, at):
                leads = scoring.played_in(after, seat, at) > scoring.most_by_a_rival(after, seat, at)
                (led if leads else level)[self.faces.category_name(category)] = gain
        for gains, clause in (led, TAKES_THE_LEAD), (level, DRAWS_LEVEL):
            if gains:
                yield Fact(share * sum(gains.values()), _(clause, categories=_.all_of(list(gains))))
        if sets := scoring.complete_sets(after, seat) - scoring.complete_sets(before, seat):
            worth = int(sets * after.content.set_points)
            yield Fact(
                worth,
                _.ngettext(
                    "completes a set of cards worth %(points)s",
                    "completes %(num)d sets of cards worth %(points)s",
                    sets,
                    points=self._points(worth),
                ),
            )


def _standing_lines(state: TopoumState, seat: int) -> dict[tuple[int, int], int]:
    pairs = combinations(list(moles_of(state, seat)), 2)
    lines = {(one, other): line_points(state, seat, one, other, False) for one, other in pairs}
    return {ends: points for ends, points in lines.items() if points > 0}
