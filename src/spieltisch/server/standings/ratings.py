"""OpenSkill ratings on Elo's scale, which is that of the bots' measured ratings."""

import functools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from spieltisch.bots import LEVELS
from spieltisch.core.registry import box_named
from spieltisch.server.standings.outcomes import Outcome

FIRST_RATING, FIRST_UNCERTAINTY = 1200.0, 350.0
DRIFT = 10.0
"""The uncertainty that each game adds, so that a rating can follow a player who improves."""
# With this beta, a lead of 400 between two certain ratings means odds of ten to one.
_MODEL = BradleyTerryFull(beta=400 / math.log(10) / math.sqrt(2), tau=DRIFT)


class Totals(NamedTuple):
    """A person's figures in one game, over all their results so far."""

    games: int = 0
    wins: int = 0
    points: int = 0
    rating: float = FIRST_RATING
    uncertainty: float = FIRST_UNCERTAINTY


@functools.cache
def level_ratings(game: str) -> Mapping[str, int]:
    """The fixed rating of each level of the bots that has one, the highest first."""
    box = box_named(game)
    measured = box.measurements(box.ratings_file).get("ratings", {})
    levels = sorted(measured.keys() & set(LEVELS), key=lambda level: (-measured[level], level))
    return {level: round(measured[level]) for level in levels}


def totals_after(game: str, outcomes: Sequence[Outcome], before: Mapping[str, Totals]) -> dict[str, Totals]:
    """The new totals of each person in a result. Newcomers are missing from `before`."""
    levels = level_ratings(game)
    earlier = [
        Totals(rating=levels[seat.level], uncertainty=0)
        if seat.level and seat.level in levels
        else before.get(seat.person_id or "", Totals())
        for seat in outcomes
    ]
    teams = [[_MODEL.rating(float(old.rating), float(old.uncertainty))] for old in earlier]
    rated = _MODEL.rate(teams, ranks=[float(seat.place) for seat in outcomes])
    return {
        seat.person_id: Totals(old.games + 1, old.wins + seat.won, old.points + seat.score, new.mu, new.sigma)
        for seat, old, (new,) in zip(outcomes, earlier, rated, strict=True)
        if seat.person_id
    }
