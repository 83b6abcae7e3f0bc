"""The set-up of the table, one draw at a time (M1 to M3, M20, C1)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.vecs import plus, replaced, without
from spieltisch.games.pirates.pack.codes import (
    FAR_HALVES,
    GAP,
    IN_BOX,
    NEAR_HALVES,
    NONE,
    RUM_BARREL,
    Kind,
    track_site,
)
from spieltisch.games.pirates.pack.content import Content
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.rounds import first_gap, lay_card
from spieltisch.games.pirates.rules.step_fields import is_far_half, picks_residence, seat_of, site_of, tile_of
from spieltisch.games.pirates.rules.steps import (
    Rule,
    Step,
    fort_step,
    half_step,
    pick_step,
    seat_step,
    side_step,
    tile_step,
    turn_step,
)

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def set_up_steps(content: Content) -> list[int]:
    """The steps from an empty table to the first turn, in order."""
    numbers, players = content.numbers, range(int(content.players))
    locations = sum(card.kind == Kind.LOCATION and card.tier == 1 for card in content.cards)
    steps: list[int] = [half_step(far=False), half_step(far=True)] if content.commanders else []
    steps += [pick_step(residence=True)] * numbers.residences_dealt
    steps += [pick_step(residence=False)] * (content.chart.places - locations - numbers.residences_dealt)
    steps.append(Step.DEAL)
    steps += [tile_step(tile=RUM_BARREL)] * (numbers.rum_markets if content.commanders else 0)
    steps += [tile_step(tile=colour) for colour in list(content.value_tiles)]
    steps.append(Step.FORTS)
    steps += [side_step(tile) for tile in sorted({market.tile for market in content.markets} - {NONE})]
    steps += [Step.SHOW_FIGUREHEAD] * (content.players + numbers.extra_figureheads)
    for seat in range(int(content.seats)):
        steps.append(seat_step(seat))
        steps += [Step.DRAW_QUEST] * (1 if seat == content.jordan else numbers.quests_drawn)
    steps += for_each_seat(players, [Step.KEEP_QUEST])
    steps.append(Step.FILL_QUESTS)
    if content.commanders:
        steps += for_each_seat(players, [Step.BOARD, Step.BOARD]) + for_each_seat(players, [Step.COMMAND])
        steps.append(Step.SHOW_BOARDS)
        steps += for_each_seat(players, [Step.ENLIST])
    return [*steps, turn_step(seat=0)]


def for_each_seat(seats: range, steps: list[int]) -> list[int]:
    """The steps that let each seat in turn go through `steps`."""
    return [step for seat in seats for step in [int(seat_step(seat)), *steps]]


@final
class Seat(Rule):
    """The following steps of the set-up are for this seat."""

    def run(self, state: PiratesState, step: i64) -> None:
        state.begin(seat_of(step))


@final
class Half(Rule):
    """Chance picks the side of the near or the far half of the track, unless an option leaves only one."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if state.content.commanders:
            for half in FAR_HALVES if is_far_half(step) else NEAR_HALVES:
                if half in state.content.halves:
                    state.offer(choices, Move.HALF, state.content.moves.names["halves"].index(half))

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        half = state.content.moves.names["halves"][which]
        # The near half is laid first. Until the far one is, the track ends with its side A.
        halves = [state.track.halves[0], half] if is_far_half(step) else [half, FAR_HALVES[0]]
        for track in state.content.tracks:
            if track.halves == halves:
                state.track = track


@final
class Pick(Rule):
    """Chance adds a Residence or a tier I Improvement to the cards that will be dealt."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        content = state.content
        first_move, is_picked = content.moves.first[Move.PICK], vec[bool]([False] * len(content.cards))
        for card in state.picked:
            is_picked[card] = True
        for card in content.residences if picks_residence(step) else content.first_improvements:
            choices.add_if(not is_picked[card], first_move + card)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.picked = plus(state.picked, which)


@final
class Deal(Rule):
    """Chance deals the picked cards onto the places of the chart."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if GAP in state.cards:
            state.offer_each(choices, Move.DEAL, state.picked)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.picked = without(state.picked, which)
        lay_card(state, first_gap(state), which)
        state.push(step)


@final
class Tile(Rule):
    """Chance puts a value tile or a rum market on a Location."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for place in range(len(state.cards)):
            if state.tiles[place] == NONE and state.kind_at(place) == Kind.LOCATION:
                state.offer(choices, Move.TILE, place)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.tiles = replaced(state.tiles, which, tile_of(step))


@final
class Forts(Rule):
    """Push a step for each site that starts with a fort: the Locations, the fort spaces and the Gulf."""

    def run(self, state: PiratesState, step: i64) -> None:
        content = state.content
        for _ in range(content.numbers.gulf_forts[content.players - 1]):
            state.push(fort_step(site=content.chart.gulf))
        for space in state.track.forts:
            state.push(fort_step(site=track_site(space)))
        for place in range(len(state.cards) - 1, -1, -1):
            if state.kind_at(place) == Kind.LOCATION:
                state.push(fort_step(site=place))


@final
class PlaceFort(Rule):
    """Chance picks the fort for a site."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        choices.add_matching(state.fort_sites, IN_BOX, state.content.moves.first[Move.FORT])

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.fort_sites = replaced(state.fort_sites, which, site_of(step))


@final
class Side(Rule):
    """Chance picks the side of a black market tile, the same for every player."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for market in range(len(state.content.markets)):
            if state.content.markets[market].tile == tile_of(step) and market not in state.sides:
                state.offer(choices, Move.SIDE, market)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.sides = plus(state.sides, which)
