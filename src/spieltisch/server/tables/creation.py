"""Turn a request for a new table into its game, its seats and their tokens."""

from collections.abc import Mapping
from typing import Any

from spieltisch.core.errors import did_you_mean, quoted
from spieltisch.core.game import Game
from spieltisch.core.registry import box_named
from spieltisch.core.seat_names import stored_placeholder
from spieltisch.server.errors import MalformedRequest
from spieltisch.server.roster import Roster
from spieltisch.server.tables.changes import SYSTEM_RANDOM
from spieltisch.server.tables.lessons import ActiveLesson
from spieltisch.server.tables.schemas import SeatWanted, TableWanted
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tokens import hashed, new_token

LESSON_OPPONENT = "easy"


def with_bots(wanted: TableWanted, roster: Roster) -> TableWanted:
    """The request with each bot's name spelt as this server stores it."""
    game = box_named(wanted.game).name
    seats = [
        seat if seat.bot is None else seat.model_copy(update={"bot": roster.resolve(seat.bot, game)})
        for seat in wanted.seats
    ]
    return wanted.model_copy(update={"seats": seats})


def with_lesson(wanted: TableWanted) -> tuple[TableWanted, ActiveLesson | None]:
    """The request with its lesson's options and seats filled in."""
    if wanted.lesson is None:
        return wanted, None
    box, name = box_named(wanted.game), wanted.lesson.strip().lower()
    lessons = box.coach().lessons
    if name not in lessons:
        advice = did_you_mean(name, lessons) if lessons else "It has none."
        raise MalformedRequest(f"{box.title} has no lesson {quoted(wanted.lesson)}. {advice}")
    lesson = lessons[name]
    people = [seat for seat in wanted.seats if not seat.bot] or [SeatWanted(name=stored_placeholder(0))]
    if len(people) > 1 or any(seat.bot not in (None, LESSON_OPPONENT) for seat in wanted.seats):
        raise MalformedRequest(
            f"A lesson is for one person against `{LESSON_OPPONENT}`. Give only your own seat."
        )
    seats = [SeatWanted(bot=LESSON_OPPONENT)] * box.load(lesson.options).players
    seats[lesson.seat] = people[0]
    return wanted.model_copy(update={"options": lesson.options, "seats": seats}), ActiveLesson(name, lesson)


def game_for(wanted: TableWanted, pack: Mapping[str, Any] | None = None) -> Game:
    box = box_named(wanted.game)
    keys = {key.strip().lower() for key in wanted.options}
    seats = len(wanted.seats)
    game = box.load(wanted.options if "players" in keys else {**wanted.options, "players": seats}, pack)
    if game.players != seats:
        raise MalformedRequest(
            f"`players` is {game.players}, but the number of seats is {seats}. "
            "Give one seat for each player, or leave `players` out."
        )
    return game if wanted.rules is None else game.with_rules(wanted.rules)


def seats_with_tokens(
    wanted: TableWanted, known: Mapping[str, str] | None = None
) -> list[tuple[Seat, str | None]]:
    """Each seat with its token, in the order of play. One screen has one token, which may be `known`."""
    by_screen = dict(known or {})
    seats: list[tuple[Seat, str | None]] = []
    for each in wanted.seats:
        if each.bot:
            seats.append((Seat(bot=each.bot, colour=each.colour), None))
        else:
            token = new_token() if each.screen is None else by_screen.setdefault(each.screen, new_token())
            seats.append((Seat(name=each.name, token_hash=hashed(token), colour=each.colour), token))
    if wanted.shuffle:
        SYSTEM_RANDOM.shuffle(seats)
    return seats
