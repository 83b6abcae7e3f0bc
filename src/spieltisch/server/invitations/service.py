"""Offer seats, let guests take and leave them, and start the table."""

import sqlalchemy as sa

from spieltisch.core.game import Game
from spieltisch.core.registry import box_named
from spieltisch.core.schema import checked
from spieltisch.core.seat_names import stored_placeholder
from spieltisch.server.db.database import Database
from spieltisch.server.db.news import LISTED
from spieltisch.server.errors import BadRequest, Conflict, Forbidden, MalformedRequest, NotFound
from spieltisch.server.http.names import LONGEST_NAME
from spieltisch.server.invitations import messages
from spieltisch.server.invitations.repository import InvitationRepository, delete_if_unchanged
from spieltisch.server.invitations.schemas import InvitationWanted, InvitedSeat, StoredInvitation
from spieltisch.server.limits import Limits
from spieltisch.server.tables.creation import seats_with_tokens
from spieltisch.server.tables.holdings import Holding
from spieltisch.server.tables.schemas import TableWanted
from spieltisch.server.tables.seats import Colour, Seat, colours_of
from spieltisch.server.tables.service import TableService
from spieltisch.server.tables.table import Table
from spieltisch.server.tokens import hashed, new_id, new_token

SeatsWithTokens = list[tuple[Seat, str | None]]


def colours_at(invitation: StoredInvitation) -> list[Colour | None]:
    return [*colours_of([seat.colour for seat in invitation.seats]), *[None] * len(invitation.seats)]


def table_request(invitation: StoredInvitation, open_seat: InvitedSeat | None) -> TableWanted:
    """The request for the table, with `open_seat` in each seat that is open, or without those."""
    seats = [
        # All seats of one person share a token. The dash keeps a screen's name from being a person's id.
        {
            "name": seat.name,
            "bot": seat.bot,
            "screen": seat.person_id or (seat.screen and f"-{seat.screen}"[:LONGEST_NAME]),
            "colour": colour,
        }
        for offered, colour in zip(invitation.seats, colours_at(invitation), strict=False)
        if (seat := open_seat if offered.is_open else offered)
    ]
    return checked(TableWanted, invitation.request | {"seats": seats}, MalformedRequest, "The request")


def draft_of(wanted: InvitationWanted, host_id: str) -> tuple[StoredInvitation, TableWanted]:
    """A new invitation, and a request with all its seats taken, by which it can be checked."""
    colours = [*colours_of([seat.colour for seat in wanted.seats]), *[None] * len(wanted.seats)]
    seats = [
        InvitedSeat(
            seat.name,
            seat.bot,
            seat.screen,
            colour if seat.name else seat.colour,
            host_id if seat.mine else None,
        )
        for seat, colour in zip(wanted.seats, colours, strict=False)
    ]
    request = wanted.model_dump(exclude={"seats"})
    request["game"] = box_named(wanted.game).name
    draft = StoredInvitation(new_id(), host_id, request, seats)
    return draft, table_request(draft, InvitedSeat(stored_placeholder(0)))


class InvitationService:
    def __init__(self, database: Database, limits: Limits, tables: TableService) -> None:
        self._repository = InvitationRepository(database, limits)
        self._tables = tables

    async def get(self, invitation_id: str) -> StoredInvitation:
        return await self._repository.get(invitation_id)

    async def hosted(self, invitation_id: str, person_id: str) -> StoredInvitation:
        invitation = await self.get(invitation_id)
        if invitation.host_id != person_id:
            raise Forbidden(messages.ONLY_HOST())
        return invitation

    async def add(self, invitation: StoredInvitation) -> None:
        await self._repository.add(invitation)
        self._tell(invitation, invitation.host_id)

    async def join(
        self, invitation_id: str, person_id: str, name: str, colour: Colour | None
    ) -> StoredInvitation:
        """Take the first open seat. Someone who has a seat changes its name and colour."""

        def edit(invitation: StoredInvitation) -> None:
            seats = invitation.seats
            own = [at for at, seat in enumerate(seats) if seat.person_id == person_id]
            number = next(iter(own + [at for at, seat in enumerate(seats) if seat.is_open]), None)
            if number is None:
                raise Conflict(messages.FULL())
            if colour and any(seat.colour == colour for at, seat in enumerate(seats) if at != number):
                raise Conflict(messages.COLOUR_TAKEN())
            seats[number] = InvitedSeat(name, None, None, colour or colours_at(invitation)[number], person_id)

        if not name:
            raise BadRequest(messages.NO_NAME())
        return self._tell(await self._repository.change_seats(invitation_id, edit), person_id)

    async def free_seat(self, invitation_id: str, person_id: str, number: int) -> StoredInvitation:
        """For the seat's person, or the host."""

        def edit(invitation: StoredInvitation) -> None:
            if not 0 <= number < len(invitation.seats) or invitation.seats[number].person_id is None:
                raise NotFound(messages.NOT_A_GUEST())
            if person_id not in (invitation.host_id, invitation.seats[number].person_id):
                raise Forbidden(messages.ONLY_HOST())
            invitation.seats[number] = InvitedSeat()

        return self._tell(await self._repository.change_seats(invitation_id, edit))

    async def cancel(self, invitation: StoredInvitation) -> None:
        await self._repository.delete(invitation.id)
        self._tell(invitation)

    async def start(
        self, invitation: StoredInvitation, wanted: TableWanted, game: Game
    ) -> tuple[Table, SeatsWithTokens, str]:
        """Returns the table, its seats with the tokens that no person holds, and the host's token."""
        tokens = {seat.person_id: new_token() for seat in invitation.seats if seat.person_id}
        seats, host_token = seats_with_tokens(wanted, tokens), new_token()

        def take_over(connection: sa.Connection) -> list[Holding]:
            delete_if_unchanged(connection, invitation)
            held = [Holding(person_id, hashed(token)) for person_id, token in tokens.items()]
            return [*held, Holding(invitation.host_id, hashed(host_token), host=True)]

        table = await self._tables.new_table(
            game,
            [seat for seat, _ in seats],
            wanted.hold,
            hashed(host_token),
            hints=wanted.hints,
            options=wanted.table_options,
            table_id=invitation.id,
            first=take_over,
        )
        return (
            table,
            [(seat, None if token in tokens.values() else token) for seat, token in seats],
            host_token,
        )

    def _tell(self, invitation: StoredInvitation, *people: str) -> StoredInvitation:
        self._tables.news.tell(invitation.id, *people, *([LISTED] if invitation.request["listed"] else []))
        return invitation
