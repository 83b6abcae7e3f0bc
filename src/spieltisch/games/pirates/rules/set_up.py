"""The set-up of the table, one draw at a time (M1 to M3, M20, C1)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.vecs import plus, replaced, without
from spieltisch.games.pirates.pack.codes import GAP, IN_BOX, NONE, ON_TRACK, RUM_BARREL, Kind
from spieltisch.games.pirates.pack.content import Content
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.rounds import first_gap, lay_card
from spieltisch.games.pirates.rules.steps import Rule, Step, first_of, step_of

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def set_up_steps(content: Content) -> list[int]:
    """The steps from an empty table to the first turn, in order."""
    numbers, players = content.numbers, range(int(content.players))
    locations = sum(card.kind == Kind.LOCATION and card.tier == 1 for card in content.cards)
    steps: list[int] = [step_of(Step.HALF, half) for half in range(2 if content.commanders else 0)]
    steps += [step_of(Step.PICK, 1)] * numbers.residences_dealt
    steps += [step_of(Step.PICK, 0)] * (content.chart.places - locations - numbers.residences_dealt)
    steps.append(step_of(Step.DEAL))
    steps += [step_of(Step.TILE, RUM_BARREL)] * (numbers.rum_markets if content.commanders else 0)
    steps += [step_of(Step.TILE, colour) for colour in list(content.value_tiles)]
    steps.append(step_of(Step.FORTS))
    steps += [
        step_of(Step.SIDE, tile) for tile in sorted({market.tile for market in content.markets} - {NONE})
    ]
    steps += [step_of(Step.SHOW_FIGUREHEAD)] * (content.players + numbers.extra_figureheads)
    for seat in range(int(content.seats)):
        steps.append(step_of(Step.SEAT, seat))
        steps += [step_of(Step.DRAW_QUEST)] * (1 if seat == content.jordan else numbers.quests_drawn)
    steps += by_each(players, [Step.KEEP_QUEST])
    steps.append(step_of(Step.FILL_QUESTS))
    if content.commanders:
        steps += by_each(players, [Step.BOARD, Step.BOARD]) + by_each(players, [Step.COMMAND])
        steps.append(step_of(Step.SHOW_BOARDS))
        steps += by_each(players, [Step.ENLIST])
    return [*steps, step_of(Step.TURN, 0)]


def by_each(seats: range, kinds: list[int]) -> list[int]:
    return [step for seat in seats for step in [int(step_of(Step.SEAT, seat)), *kinds]]


@final
class Seat(Rule):
    def run(self, state: PiratesState, step: i64) -> None:
        state.begin(first_of(step))


@final
class Half(Rule):
    """The side of the near or the far half of the explorer track."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if state.content.commanders:
            for side in range(i64(2)):
                state.offer(choices, Move.HALF, 2 * first_of(step) + side)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        near = state.track.halves[0] == "near-b" if first_of(step) else which == 1
        state.track = state.content.tracks[(2 if near else 0) + (1 if which == 3 else 0)]


@final
class Pick(Rule):
    """A Residence or a tier I Improvement joins the cards to be dealt."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        at: i64 = 0
        for card in state.content.cards:
            wanted = (
                card.kind == Kind.RESIDENCE if first_of(step) else card.kind <= Kind.SHIP and card.tier == 1
            )
            if wanted and at not in state.picked:
                state.offer(choices, Move.PICK, at)
            at += 1

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.picked = plus(state.picked, which)


@final
class Deal(Rule):
    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if GAP in state.cards:
            for card in state.picked:
                state.offer(choices, Move.DEAL, card)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.picked = without(state.picked, which)
        lay_card(state, first_gap(state), which)
        state.push(step)


@final
class Tile(Rule):
    """A value tile or a rum market goes to a Location."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for place in range(len(state.cards)):
            if state.tiles[place] == NONE and state.kind_at(place) == Kind.LOCATION:
                state.offer(choices, Move.TILE, place)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.tiles = replaced(state.tiles, which, first_of(step))


@final
class Forts(Rule):
    def run(self, state: PiratesState, step: i64) -> None:
        content = state.content
        for _ in range(content.numbers.gulf_forts[content.players - 1]):
            state.push(step_of(Step.FORT, content.chart.gulf))
        for space in state.track.forts:
            state.push(step_of(Step.FORT, ON_TRACK + space))
        for place in range(len(state.cards) - 1, -1, -1):
            if state.kind_at(place) == Kind.LOCATION:
                state.push(step_of(Step.FORT, place))


@final
class PlaceFort(Rule):
    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for fort in range(len(state.fort_sites)):
            if state.fort_sites[fort] == IN_BOX:
                state.offer(choices, Move.FORT, fort)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.fort_sites = replaced(state.fort_sites, which, first_of(step))


@final
class Side(Rule):
    """The side of a black market tile, the same for everyone."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for market in range(len(state.content.markets)):
            if state.content.markets[market].tile == first_of(step) and market not in state.sides:
                state.offer(choices, Move.SIDE, market)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.sides = plus(state.sides, which)
