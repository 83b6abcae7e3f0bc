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
from spieltisch.games.havalandi.pack.content import PAVILION, joined
from spieltisch.games.havalandi.pack.schema import CARDS, Card
from spieltisch.games.havalandi.rules import phases
from spieltisch.games.havalandi.rules.moves import BALLOON_NAMES, SPECIALS
from spieltisch.games.havalandi.rules.state import OPEN_CARDS, HavalandiState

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
    cards: list[Card]
    scores: list[Count]
    left: list[Count]
    balloons: Annotated[list[Balloon], Field(max_length=100)]
    neutral: Annotated[list[str], Field(max_length=210)]
    just_placed: str | None
    lifted: Annotated[list[str], Field(max_length=23)]


def read_position(state: HavalandiState, data: object) -> HavalandiState:
    """Fill in `state`, a start position. A seat may have fewer balloons than a full game gives it."""
    position = checked(Position, data, BadPosition, "The position")
    seats = len(state.left)
    require(len(position.scores) == len(position.left) == seats, f"scores and left need {seats} entries")
    require(position.turn < seats, f"there is no seat {position.turn} to take the turn")
    require(position.airship < state.board.spaces, f"there is no space {position.airship} for the airship")
    require(len(set(position.cards)) == len(position.cards) <= OPEN_CARDS, "two different end cards lie open")
    require(
        (position.phase == "cards") == (len(position.cards) < OPEN_CARDS),
        "the game starts once two end cards lie open",
    )
    _lay_balloons(state, position)
    for seat in range(seats):
        state.points[seat] = position.scores[seat]
    state.cards = vec[i64]([CARDS.index(card) for card in position.cards])
    state.phase = phases.PHASE_NAMES.index(position.phase)
    state.turn, state.airship, state.die = position.turn, position.airship, position.die or 0
    state.actor = {"cards": CHANCE, "roll": CHANCE, "over": OVER}.get(position.phase, position.turn)
    _resume_turn(state, position)
    return state


def _site(state: HavalandiState, name: str) -> int:
    names = state.board.names
    require(
        name in names and state.board.terrain[names.index(name)] != PAVILION, f"{quoted(name)} is no site"
    )
    return names.index(name)


def _lay_balloons(state: HavalandiState, position: Position) -> None:
    flagged = {site for site in state.board.sites if state.holders[site]}
    neutral = {_site(state, name) for name in position.neutral}
    require(neutral <= flagged, "neutral balloons lie only on flags, in a two-player game")
    for site in flagged - neutral:
        state.holders[site] = state.grounded[site] = 0
    owned = Counter((balloon.seat, balloon.kind) for balloon in position.balloons)
    for balloon in sorted(position.balloons, key=lambda balloon: balloon.kind == "share"):
        site, seat = _site(state, balloon.site), balloon.seat
        require(seat < len(state.left), f"there is no seat {seat} to own a balloon")
        held = int(state.holders[site])
        if balloon.kind == "share":
            require(
                held.bit_count() == 1 and held != 1 << seat, f"the Share on {balloon.site} needs one rival"
            )
        else:
            require(not held, f"{balloon.site} holds two balloons and no Share")
        state.holders[site] |= 1 << seat
        state.grounded[site] |= 0 if balloon.launched else 1 << seat
        if balloon.kind != "ordinary":
            require(owned[seat, balloon.kind] == 1, f"seat {seat} has only one {balloon.kind} balloon")
            state.special_sites[seat * SPECIALS + BALLOON_NAMES.index(balloon.kind)] = site
    for seat, left in enumerate(position.left):
        full = state.left[seat]
        require(owned[seat, "ordinary"] + left <= full, f"seat {seat} has more than {full} balloons")
        state.left[seat] = left


def _resume_turn(state: HavalandiState, position: Position) -> None:
    mine = 1 << state.turn
    if state.phase not in (phases.PLACED, phases.LIFTING):
        require(position.just_placed is None and not position.lifted, "no balloon was just placed")
        if state.phase == phases.ENDED:
            require(not any(state.left), "the game ends only when all balloons are placed")
        else:
            require(state.left[state.turn], f"seat {state.turn} has no balloon left for a turn")
        return
    require(position.just_placed, "just_placed must name the balloon of this turn")
    state.just_placed = _site(state, position.just_placed or "")
    require(state.grounded[state.just_placed] & mine, "just_placed must be a grounded balloon of the actor")
    state.launchable = state.can_launch()
    if state.phase == phases.PLACED:
        require(not position.lifted, "nothing is lifted before the phase 'lift'")
        return
    lifted = [_site(state, name) for name in position.lifted]
    marks = vec[i64]([state.grounded[at] if at in lifted else 0 for at in range(state.board.hexes)])
    fleet = joined(state.board.touching, marks, mine, state.just_placed)
    require(
        state.launchable and lifted[:1] == [state.just_placed] and sorted(lifted) == sorted(fleet),
        "the lifted balloons must be grounded, joined, and part of a fleet with the one just placed",
    )
    state.lifted = vec[i64](lifted)
