"""Check the data of `state.dump()` and build the position."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field

from spieltisch.core.errors import BadPosition, quoted
from spieltisch.core.game import Game
from spieltisch.core.positions import index_of, require
from spieltisch.core.schema import Schema, checked
from spieltisch.core.util.bits import bits_of, without_bits
from spieltisch.core.util.vecs import ints, plus, replaced
from spieltisch.games.pirates.pack import codes
from spieltisch.games.pirates.pack.codes import (
    COLOUR_NAMES,
    COUNTER_NAMES,
    NONE,
    TALLIED_COUNTERS,
    Source,
    is_card,
)
from spieltisch.games.pirates.pack.content import Content
from spieltisch.games.pirates.pack.vocabulary import Colour, Counter
from spieltisch.games.pirates.position.views import names_of
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.quests import KNOWN, PLAYED, move_quest
from spieltisch.games.pirates.rules.rulebook import RULES, rule_of
from spieltisch.games.pirates.rules.state import PiratesState, empty_table
from spieltisch.games.pirates.rules.step_fields import Shift, kind_of, seat_of, to_order_of, with_field
from spieltisch.games.pirates.rules.steps import Step
from spieltisch.games.pirates.rules.treasure import left_treasure

Count = Annotated[int, Field(ge=0, le=10**6)]
# Doubloons, rum and points can multiply themselves in a user's pack. A hundred times this still fits an i64.
LARGEST_AMOUNT = 10**15
LargeAmount = Annotated[int, Field(ge=0, le=LARGEST_AMOUNT)]
LARGEST_TALLY = 10_000
Small = Annotated[int, Field(ge=0, le=10_000)]
STEP_NAMES = [rule.name for rule in RULES]
TURN_BOUNDS = {Step.END_TURN, Step.TURN}
JORDANS_STEPS = {
    Step.EFFECT,
    Step.TOLL,
    Step.JORDAN_SAILS,
    Step.JORDAN_ACTS,
    Step.JORDAN_UPGRADES,
    *TURN_BOUNDS,
}


class Place(Schema):
    card: str | None
    open_sea: bool = False
    tile: str | None = None
    market: str | None = None
    market_owner: Count | None = None


class LeftTreasure(Schema):
    space: Count
    colour: Colour


class HeldQuest(Schema):
    quest: str
    draw: Small = 0
    played: bool = False


class PirateData(Schema):
    doubloons: LargeAmount
    ship: str
    explorer: Count
    second_explorer: Count | None
    trail: list[Count]
    tally: dict[Counter, LargeAmount]
    assets: list[str]
    covers: dict[str, Colour]
    buried: list[str]
    boards: Annotated[list[str], Field(max_length=2)]
    quests: list[HeldQuest]
    returned: str | None
    has_sailed: bool
    has_bought_figurehead: bool


class JordanData(Schema):
    level: Count
    card: str | None
    seen: list[str]
    pile: list[str]


class Position(Schema):
    game: Literal["pirates"]
    round: Count
    turn: Count
    scores: list[Annotated[int, Field(ge=-LARGEST_AMOUNT, le=LARGEST_AMOUNT)]]
    track: list[str]
    places: dict[str, Place]
    islands: Annotated[dict[Colour, Count], Field(min_length=3)]
    pile: list[str]
    picked: list[str]
    sides: list[str]
    forts: dict[str, str]
    left_on_track: list[LeftTreasure]
    figurehead_market: list[str]
    figureheads_drawn: list[str]
    quest_market: list[str]
    quests_aside: list[str]
    quests_returned: dict[str, Small]
    draws: Small
    boards_shown: bool
    bidders: list[Count]
    jordan: JordanData
    moves_made: Count
    spent: list[str]
    paid_once: list[Count]
    paid_twice: list[Count]
    dice: Annotated[list[Small], Field(min_length=3, max_length=3)]
    rerolls: Small
    shortfall: Small
    rammed: bool
    pending: Annotated[list[dict[str, Any]], Field(max_length=100_000)]
    pirates: list[PirateData]


def read_position(game: Game, content: Content, data: object) -> PiratesState:
    """The state that a dump describes.

    Pieces that the data does not name are in the box. Pending steps that offer no move are carried out.
    """
    reader = Reader(empty_table(game, content), checked(Position, data, BadPosition, "The position"))
    return reader.read()


class Reader:
    """Fills an empty state from a dump, and raises `BadPosition` for what the rules could not go on from."""

    def __init__(self, state: PiratesState, position: Position) -> None:
        self.state = state
        self.position = position
        self.content = state.content

    def index(self, kind: str, name: object) -> int:
        """The index of a name in the list of names called `kind`."""
        return index_of(name, names_of(self.state, kind), kind or "numbers")

    def index_or_none(self, kind: str, name: object) -> int:
        return NONE if name is None else self.index(kind, name)

    def indexes(self, kind: str, names: Iterable[object]) -> list[int]:
        """The index of each name. None may be given twice."""
        found = [self.index(kind, name) for name in names]
        require(len(found) == len(set(found)), f"one of the {kind} is listed twice")
        return found

    def read(self) -> PiratesState:
        state, position, content = self.state, self.position, self.content
        seats = content.seats
        require(
            len(position.scores) == len(position.pirates) == seats, f"scores and pirates need {seats} entries"
        )
        require(1 <= position.round <= content.numbers.rounds, f"there is no round {position.round}")
        tracks = [track for track in content.tracks if track.halves == position.track]
        require(tracks, f"there is no track {quoted(position.track)}")
        state.track, state.round = tracks[0], position.round
        state.me = state.pirates[self.index("seat_numbers", position.turn)]
        self.read_map()
        self.read_quests()
        for pirate, data in zip(state.pirates, position.pirates, strict=True):
            state.points[pirate.seat] = position.scores[pirate.seat]
            self.read_pirate(pirate, data)
        self.read_figureheads()
        self.read_turn()
        self.check_pieces()
        self.read_pending()
        state.settle()
        return state

    def read_map(self) -> None:
        state, position, content = self.state, self.position, self.content
        places = content.chart.names[: content.chart.places]
        require(sorted(position.places) == sorted(places), "it needs each place of the chart once")
        rows = [position.places[name] for name in places]
        state.cards = ints(
            codes.OPEN_SEA if row.open_sea else self.index_or_none("cards", row.card) for row in rows
        )
        state.stops = bits_of(
            at for at, card in enumerate(state.cards) if is_card(card) and content.cards[card].stops
        )
        state.tiles = ints(self.index_or_none("tiles", row.tile) for row in rows)
        state.markets = ints(self.index_or_none("markets", row.market) for row in rows)
        state.market_owners = ints(
            self.index("seat_numbers", row.market_owner) if row.market else NONE for row in rows
        )
        for colour, cubes in position.islands.items():
            state.islands[COLOUR_NAMES.index(colour)] = cubes
        state.pile, state.picked = (
            ints(self.indexes("cards", position.pile)),
            ints(self.indexes("cards", position.picked)),
        )
        state.sides = ints(self.indexes("markets", position.sides))
        require(all(content.markets[side].tile != NONE for side in state.sides), "a side belongs to no tile")
        for fort, site in position.forts.items():
            require(site != "anywhere", "a fort needs a place")
            where = codes.BEATEN if site == "beaten" else self.index("sites", site)
            state.fort_sites = replaced(state.fort_sites, self.index("forts", fort), where)
        state.left_on_track = ints(
            left_treasure(self.index("track", left.space), COLOUR_NAMES.index(left.colour))
            for left in position.left_on_track
        )

    def read_quests(self) -> None:
        state, position = self.state, self.position
        held = [(seat, quest) for seat, pirate in enumerate(position.pirates) for quest in pirate.quests]
        self.indexes(
            "quests", [*position.quest_market, *position.quests_aside, *(quest.quest for _, quest in held)]
        )
        state.quest_market = ints(self.indexes("quests", position.quest_market))
        for holder, names in (
            (codes.IN_MARKET, position.quest_market),
            (codes.SET_ASIDE, position.quests_aside),
        ):
            for name in names:
                move_quest(state, self.index("quests", name), holder, KNOWN)
        for seat, quest in held:
            move_quest(state, self.index("quests", quest.quest), seat, PLAYED if quest.played else quest.draw)
        draws = [quest.draw for _, quest in held if quest.draw]
        require(len(set(draws)) == len(draws), "two quests come from one draw")
        state.draws = max([position.draws, *draws])
        for name, draw in position.quests_returned.items():
            state.quests_returned = replaced(state.quests_returned, self.index("quests", name), draw)

    def read_pirate(self, pirate: Pirate, data: PirateData) -> None:
        content = self.content
        pirate.doubloons, pirate.ship = data.doubloons, self.index("places", data.ship)
        pirate.front, pirate.back = [*self.indexes("boards", data.boards), NONE, NONE][:2]
        assets = self.indexes("assets", data.assets)
        for asset in assets:
            if pirate.seat == content.jordan and content.assets[asset].source != Source.RESIDENCE:
                pirate.assets = plus(pirate.assets, asset)
            else:
                pirate.own(content.assets[asset])
        pirate.slots = bits_of(at for at, slot in enumerate(content.slots) if slot.asset in assets)
        if pirate.back != NONE:
            front, back = (list(content.boards[board].scrolls) for board in (pirate.front, pirate.back))
            scrolls = front[: codes.FRONT_SCROLLS] + back[codes.FRONT_SCROLLS :]
            pirate.scrolls = bits_of(at for at, scroll in enumerate(scrolls) if scroll in assets)
        pirate.explorer = self.index("track", data.explorer)
        pirate.second_explorer = self.index_or_none("track", data.second_explorer)
        progress = self.state.track.progress
        require(
            progress[max(pirate.second_explorer, 0)] <= progress[pirate.explorer],
            "the neutral explorer is never ahead of its owner's",
        )
        require(pirate.seat != content.jordan or not pirate.doubloons, "Jordan has no doubloons")
        pirate.trail = bits_of([codes.START_SPACE, pirate.explorer, *self.indexes("track", data.trail)])
        for counter, many in data.tally.items():
            require(counter in TALLIED_COUNTERS.values(), f"{counter} is worked out, and is not in the tally")
            require(many <= LARGEST_TALLY or counter == "rum", f"nobody can have {many} of {counter}")
            pirate.tally[COUNTER_NAMES.index(counter)] = many
        for spot, colour in data.covers.items():
            pirate.covers = replaced(pirate.covers, self.index("hideout", spot), COLOUR_NAMES.index(colour))
        pirate.buried = bits_of(self.indexes("burial", data.buried))
        owners = zip(self.state.markets, self.state.market_owners, strict=True)
        pirate.tiles = bits_of(
            {content.markets[market].tile for market, seat in owners if seat == pirate.seat} - {NONE}
        )
        pirate.returned = self.index_or_none("quests", data.returned)
        pirate.has_sailed, pirate.has_bought_figurehead = data.has_sailed, data.has_bought_figurehead
        require(
            all(pirate.loose(at) >= 0 for at in range(codes.COLOURS)), "more treasure is laid out than owned"
        )
        require(pirate.spare_cubes() >= 0, "each cannon replaces an upgrade cube")

    def read_figureheads(self) -> None:
        state, position = self.state, self.position
        state.figurehead_market = bits_of(self.indexes("figureheads", position.figurehead_market))
        state.figureheads_drawn = bits_of(self.indexes("figureheads", position.figureheads_drawn))
        owned = {asset for pirate in state.pirates for asset in pirate.assets}
        taken = bits_of(at for at, asset in enumerate(self.content.figureheads) if asset in owned)
        state.figurehead_box = without_bits(
            state.figurehead_box, state.figurehead_market | state.figureheads_drawn | taken
        )

    def read_turn(self) -> None:
        state, position, content = self.state, self.position, self.content
        state.boards_shown = position.boards_shown
        state.bidders = bits_of(self.indexes("seat_numbers", position.bidders))
        require(
            1 <= position.jordan.level <= len(content.levels), f"Jordan has no level {position.jordan.level}"
        )
        state.jordan_level = position.jordan.level - 1
        state.jordan_card = self.index_or_none("jordan_cards", position.jordan.card)
        state.jordan_seen = bits_of(self.indexes("jordan_cards", position.jordan.seen))
        state.jordan_pile = bits_of(self.indexes("jordan_cards", position.jordan.pile)) & state.jordan_seen
        state.moves_made = position.moves_made
        state.spent = bits_of(self.indexes("options", position.spent))
        if content.revision.space_pays_twice_a_turn:
            state.paid_once = bits_of(self.indexes("track", position.paid_once))
            state.paid_twice = bits_of(self.indexes("track", position.paid_twice))
        state.dice = ints(position.dice)
        state.rerolls, state.shortfall, state.rammed = position.rerolls, position.shortfall, position.rammed

    def check_pieces(self) -> None:
        whole = self.state.game.start().pieces()
        for kind, many in self.state.pieces().items():
            require(
                many == whole[kind] or (kind == "tier II" and many < whole[kind]), f"the {kind} do not add up"
            )

    def read_step(self, data: dict[str, Any]) -> int:
        """The reverse of `views.step_data`."""
        names = STEP_NAMES[: self.content.revision.step_kinds]
        require(data.get("step") in names, f"there is no step {quoted(data.get('step'))}")
        step = names.index(data["step"])
        for field in rule_of(step).fields:
            step = with_field(step, field.shift, self.index(field.names, data.get(field.label)))
        require(kind_of(step) != Step.VISITED or "source" not in data, "a visited step has no source")
        source = data.get("source", codes.SOURCE_NAMES[Source.IMPROVEMENT])
        require(source in codes.SOURCE_NAMES, f"there is no source {quoted(source)}")
        return with_field(step, Shift.SOURCE, codes.SOURCE_NAMES.index(source))

    def read_pending(self) -> None:
        state = self.state
        for data in reversed(self.position.pending):
            state.push(self.read_step(data))
        kinds = [kind_of(step) for step in state.pending]
        for at, step in enumerate(state.pending):
            if kind_of(step) == Step.ORDER:
                ordered = kinds[max(0, at - to_order_of(step)) : at]
                fits = 1 < len(ordered) == to_order_of(step) and set(ordered) <= {Step.EFFECT, Step.VISIT}
                require(fits, "an order step needs its effects below it")
        require(
            not kinds or kinds[0] in TURN_BOUNDS,
            "the last pending step must end or start a turn",
        )
        require(TURN_BOUNDS.isdisjoint(kinds[1:]), "only the last pending step can end or start a turn")
        seat = state.me.seat
        for step in reversed(list(state.pending)):
            kind = kind_of(step)
            if kind == Step.SEAT:
                seat = seat_of(step)
            elif seat == self.content.jordan:
                require(RULES[kind].chance or kind in JORDANS_STEPS, "Jordan makes no decisions")
