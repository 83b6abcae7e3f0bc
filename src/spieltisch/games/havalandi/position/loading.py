"""Check the data of `state.dump()` and build the position."""

from collections import Counter
from typing import Annotated, Literal

from librt.vecs import vec
from mypy_extensions import i64
from pydantic import Field

from spieltisch.core.errors import BadPosition, quoted
from spieltisch.core.positions import require
from spieltisch.core.schema import Schema, checked
from spieltisch.core.state import CHANCE, OVER
from spieltisch.core.util.hex_sets import (
    holds,
    members,
    only,
    set_of,
)
from spieltisch.games.havalandi.pack.codes import CARD_CODES, PAVILION
from spieltisch.games.havalandi.pack.content import joined_within
from spieltisch.games.havalandi.pack.schema import CardName
from spieltisch.games.havalandi.rules import phases
from spieltisch.games.havalandi.rules.end_cards import OPEN_CARDS
from spieltisch.games.havalandi.rules.fleets import can_launch, is_fleet, liftable_fleet
from spieltisch.games.havalandi.rules.moves import BALLOON_CODES, NEIGHBOUR, ORDINARY
from spieltisch.games.havalandi.rules.setup import balloons_each
from spieltisch.games.havalandi.rules.sites import shareable_sites
from spieltisch.games.havalandi.rules.state import HavalandiState

Count = Annotated[int, Field(ge=0, le=100_000)]


class Balloon(Schema):
    site: str
    seat: Count
    kind: Literal["wind", "share", "neighbour", "ordinary"] = "ordinary"
    launched: bool = False


class Position(Schema):
    game: Literal["havalandi"]
    phase: Literal["cards", "roll", "place", "placed", "lift", "over"]
    turn: Count
    airship: Count
    die: Annotated[int, Field(ge=1, le=6)] | None
    cards: list[CardName]
    scores: list[Count]
    left: list[Count]
    balloons: Annotated[list[Balloon], Field(max_length=100)]
    neutral: Annotated[list[str], Field(max_length=210)]
    just_placed: str | None
    lifted: Annotated[list[str], Field(max_length=23)]
    placed_first: str | None = None


def read_position(state: HavalandiState, data: object) -> HavalandiState:
    """Fill in `state`, a start position. A seat may have fewer balloons than a full game gives it."""
    position = checked(Position, data, BadPosition, "The position")
    seats = state.players
    require(len(position.scores) == len(position.left) == seats, f"scores and left need {seats} entries")
    require(position.turn < seats, f"there is no seat {position.turn} to take the turn")
    require(position.airship < state.board.spaces, f"there is no space {position.airship} for the airship")
    require(len(set(position.cards)) == len(position.cards) <= OPEN_CARDS, "two different end cards lie open")
    require(
        (position.phase == "cards") == (len(position.cards) < OPEN_CARDS),
        "the game starts once two end cards lie open",
    )
    _load_balloons(state, position)
    for seat in range(seats):
        state.points[seat] = position.scores[seat]
    state.cards = vec[i64]([CARD_CODES[card] for card in position.cards])
    state.phase = phases.PHASE_CODES[position.phase]
    state.turn, state.airship, state.die = position.turn, position.airship, position.die or 0
    state.actor = {"cards": CHANCE, "roll": CHANCE, "over": OVER}.get(position.phase, position.turn)
    _load_turn(state, position)
    return state


def _site(state: HavalandiState, name: str) -> int:
    names = state.board.names
    require(
        name in names and state.board.terrain[names.index(name)] != PAVILION, f"{quoted(name)} is no site"
    )
    return names.index(name)


def _load_balloons(state: HavalandiState, position: Position) -> None:
    flagged = set(members(state.neutral))
    neutral = {_site(state, name) for name in position.neutral}
    require(neutral <= flagged, "neutral balloons lie only on flags, in a two-player game")
    state.lay_out_neutral(set_of(neutral))
    owned = Counter((balloon.seat, balloon.kind) for balloon in position.balloons)
    for balloon in sorted(position.balloons, key=lambda balloon: balloon.kind == "share"):
        site, seat = _site(state, balloon.site), balloon.seat
        require(seat < state.players, f"there is no seat {seat} to own a balloon")
        if balloon.kind == "share":
            require(holds(shareable_sites(state, seat), site), f"the Share on {balloon.site} needs one rival")
        else:
            require(state.is_free(site), f"{balloon.site} holds two balloons and no Share")
        if balloon.kind != "ordinary":
            require(owned[seat, balloon.kind] == 1, f"seat {seat} has only one {balloon.kind} balloon")
        state.put_balloon(seat, BALLOON_CODES[balloon.kind], site)
        if balloon.launched:
            state.send_up(seat, only(site))
    full = balloons_each(state.players)
    for seat, left in enumerate(position.left):
        require(owned[seat, "ordinary"] + left <= full, f"seat {seat} has more than {full} balloons")
        state.balloons_left[seat] = left


def _load_turn(state: HavalandiState, position: Position) -> None:
    if state.phase not in (phases.PLACED, phases.LIFTING):
        require(
            position.just_placed is None and position.placed_first is None and not position.lifted,
            "no balloon was just placed",
        )
        if state.phase == phases.ENDED:
            require(not any(state.balloons_left), "the game ends only when all balloons are placed")
        else:
            require(state.balloons_left[state.turn], f"seat {state.turn} has no balloon left for a turn")
        return
    require(position.just_placed, "just_placed must name the balloon of this turn")
    state.just_placed = _site(state, position.just_placed or "")
    require(
        holds(state.grounded(state.turn), state.just_placed),
        "just_placed must be a grounded balloon of the actor",
    )
    if position.placed_first is not None:
        _load_placed_first(state, _site(state, position.placed_first))
    state.launchable = can_launch(state)
    if state.phase == phases.PLACED:
        require(not position.lifted, "nothing is lifted before the phase 'lift'")
        return
    lifted = [_site(state, name) for name in position.lifted]
    liftable = liftable_fleet(state)
    fleet = joined_within(
        state.board.touching, set(lifted).intersection(members(liftable)), state.just_placed
    )
    require(
        is_fleet(state.board, liftable)
        and lifted[:1] == [state.just_placed]
        and sorted(lifted) == sorted(fleet),
        "the lifted balloons must be grounded, joined, and part of a fleet with the one just placed",
    )
    state.lifted = vec[i64](lifted)


def _load_placed_first(state: HavalandiState, site: int) -> None:
    require(state.rules.fleet_may_leave_neighbour, "this revision of the rules has no placed_first")
    seat, neighbour = state.turn, state.special_site(state.turn, NEIGHBOUR)
    require(
        neighbour in state.board.touching[site]
        and all(holds(state.grounded(seat), each) for each in (site, neighbour))
        and state.balloon_on(seat, site) == ORDINARY,
        "placed_first must be a grounded ordinary balloon of the actor, beside their grounded Neighbour",
    )
    require(
        state.just_placed == neighbour or (state.just_placed == site and state.phase == phases.LIFTING),
        "just_placed must be the Neighbour, or placed_first once the Neighbour is left behind",
    )
    state.placed_first = site
