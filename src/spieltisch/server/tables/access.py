"""The keys with which a request or a socket acts at a table: its token, or all that its person holds."""

from typing import Literal

from starlette.requests import HTTPConnection

from spieltisch.core.seat_names import is_placeholder
from spieltisch.server.errors import Forbidden
from spieltisch.server.people.api import people_service
from spieltisch.server.people.cookie import ME
from spieltisch.server.people.schemas import Person
from spieltisch.server.tables import messages, seating
from spieltisch.server.tables.holdings import Holding
from spieltisch.server.tables.service import TableService
from spieltisch.server.tables.table import Table
from spieltisch.server.tokens import Keys, hashed, keys_of

Outcome = Literal["yours", "ask", "borrowed"]


def table_service(request: HTTPConnection) -> TableService:
    service: TableService = request.app.state.tables
    return service


async def keys_for(request: HTTPConnection, table: Table, token: str | None) -> Keys:
    if token != ME:
        return keys_of(token)
    person = await people_service(request).find(request)
    return await table_service(request).holdings.keys(person.id, table.id) if person else keys_of(None)


async def claim(request: HTTPConnection, person: Person, table: Table, token: str, sure: bool) -> Outcome:
    """Let a person hold a token. A player or the host gets another seat only if `sure`, and the log says so.

    Someone who has a seat keeps it, and can only borrow the other one through its token.
    """
    tables, offered = table_service(request), keys_of(token)
    seats, is_host = table.seats_held(offered), table.is_host(offered)
    if not (seats or is_host):
        raise Forbidden(messages.UNKNOWN_TOKEN())
    own = await tables.holdings.keys(person.id, table.id)
    if seats and own and not offered <= own:
        if not sure:
            return "ask"
        await seating.note_opening(table, offered)
        if table.seats_held(own):
            return "borrowed"
    await tables.holdings.add(table.id, Holding(person.id, hashed(token), is_host))
    if seats and not person.name and not is_placeholder(name := table.seats[seats[0]].name or ""):
        await people_service(request).change(person, name, {})
    tables.news.tell(person.id)
    return "yours"
