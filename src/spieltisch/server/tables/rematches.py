"""The table that follows a finished one, and the match that such tables make when the seats rotate."""

from dataclasses import replace

from spieltisch.bots import LEVELS
from spieltisch.core.state import OVER
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.real_table.changes import first_change
from spieltisch.server.tables.schemas import MatchSeen
from spieltisch.server.tables.seats import DELETED_PERSON, Seat, forfeits
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.turns import STAND_IN


def match_at(table: Table) -> MatchSeen | None:
    """A match is one game from each seat. The most points in all win it, and a forfeit brings none."""
    earlier, players = table.options.earlier_scores, len(table.seats)
    if earlier is None:
        return None
    scores = [*map(list, earlier), *([_match_scores(table)] if table.state.actor == OVER else [])]
    totals = [sum(row[seat] for row in scores) for seat in range(players)]
    winners = [seat for seat, total in enumerate(totals) if total == max(totals) and len(scores) == players]
    return {
        "number": len(earlier) + 1,
        "games": players,
        "scores": scores,
        "totals": totals,
        "winners": winners,
    }


def rematch_opening(table: Table, rotate: bool) -> TableChange:
    """With `rotate`, the second seat begins, all keep their colours, and people are back from their bots."""
    seats, earlier = [_seated_again(seat) for seat in table.seats], None
    if rotate and len(seats) > 1:
        colours = [*table.colours, *[None] * len(seats)]
        seats = [replace(seat, colour=colour) for seat, colour in zip(seats, colours, strict=False)]
        seats = [*seats[1:], seats[0]]
        played = [*(table.options.earlier_scores or ()), _match_scores(table)]
        earlier = tuple((*row[1:], row[0]) for row in played) if len(played) < len(seats) else ()
    if rotate:
        seats = [seat.as_it_began() for seat in seats]
    # A user's agent may have been trained on this revision's moves and observations.
    has_agent = any(seat.bot and seat.bot not in LEVELS for seat in seats)
    game = table.game if has_agent else table.game.with_rules(table.game.box.revision)
    options = replace(table.options, origin="new", follows=table.id, earlier_scores=earlier)
    opening = first_change(game.start(), seats, table.hold, options, hints=table.hints)
    for number, seat in enumerate(seats):
        if seat.bot and seat.token_hash:
            opening.add_notice(number, seat.bot)
    opening.make_automatic_moves()
    return opening


def _seated_again(seat: Seat) -> Seat:
    if seat.token_hash == DELETED_PERSON:
        return Seat(bot=STAND_IN, colour=seat.colour)
    return replace(seat, departure=None)


def _match_scores(table: Table) -> list[int]:
    gone = forfeits(table.seats)
    return [0 if seat in gone else table.state.scores[seat] for seat in range(len(table.seats))]
