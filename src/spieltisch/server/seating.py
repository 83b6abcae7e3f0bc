"""From a request for a table to its game, its seats and their tokens."""

from spieltisch.core.game import Game
from spieltisch.core.shelf import box_named
from spieltisch.server.bodies import TableWanted
from spieltisch.server.drafts import DICE
from spieltisch.server.errors import BadRequest
from spieltisch.server.seats import Seat, hashed, new_token


def game_for(wanted: TableWanted) -> Game:
    box = box_named(wanted.game)
    keys = {key.strip().lower() for key in wanted.options}
    if "pack" in keys:
        raise BadRequest("`pack` cannot be chosen here: tables play with the built-in pack. Leave it out.")
    seats = len(wanted.seats)
    game = box.load(wanted.options if "players" in keys else {**wanted.options, "players": seats})
    if game.players != seats:
        raise BadRequest(
            f"`players` is {game.players}, but the number of seats is {seats}. "
            "Give one seat for each player, or leave `players` out."
        )
    return game


def seated(wanted: TableWanted) -> list[tuple[Seat, str | None]]:
    """Each seat with its token, in the order of play. People at one screen share a token."""
    by_screen: dict[str, str] = {}
    seats: list[tuple[Seat, str | None]] = []
    for each in wanted.seats:
        if each.bot:
            seats.append((Seat(bot=each.bot), None))
        else:
            token = new_token() if each.screen is None else by_screen.setdefault(each.screen, new_token())
            seats.append((Seat(name=each.name, token_hash=hashed(token)), token))
    if wanted.shuffle:
        DICE.shuffle(seats)
    return seats
