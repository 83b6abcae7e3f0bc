"""Notices with two server processes on one database."""

import pytest

from spieltisch.server.turn_notices.repository import TurnNoticeRepository
from spieltisch.server.turn_notices.schedule import GRACE_LOOKS
from tests.server.support.databases import on_postgres
from tests.server.turn_notices.site import running_site

pytestmark = on_postgres


@pytest.fixture(scope="module")
def other(shared_site, data, clock, club):
    with running_site(data, clock, club) as site:
        yield site


def test_of_two_processes_that_find_a_notice_due_only_one_sends_it(site, other, push):
    _, ann = site.subscribed(site.table(), 0, push)
    site.clock.advance(10)
    state, call = other.client.app.state, other.client.portal.call
    repository = TurnNoticeRepository(state.database)
    (turn,) = call(repository.due, state.tables.uptime.now())
    other.look(GRACE_LOOKS)
    site.after(0)
    other.after(0)
    assert not call(repository.claim, turn, None)
    assert len(ann.requests) == 1


def test_the_process_that_sees_the_player_stops_the_other(site, other, push):
    table = site.table()
    _, ann = site.subscribed(table, 0, push)
    with table.live(0) as socket:
        socket.receive_json()
        site.clock.advance(10)
        other.look(GRACE_LOOKS)
        site.look(1)
        other.after(0)
    assert not ann.requests
