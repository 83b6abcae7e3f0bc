import socket

import pytest

from spieltisch.server.club import Club
from spieltisch.server.tables import uptime
from spieltisch.server.turn_notices import outbox, service, web_push
from tests.server.support.client import FOR_EVER, WAIT_SECONDS
from tests.server.turn_notices.mock_service import mock_service
from tests.server.turn_notices.site import running_site
from tests.support.clock import MovableClock


@pytest.fixture(scope="module")
def clock():
    """It also keeps every request on loopback, and leaves all looking and timing out to the tests."""
    resolve = socket.getaddrinfo

    def only_loopback(host, *more, **named):
        assert host == "127.0.0.1", f"A test must not reach {host}."
        return resolve(host, *more, **named)

    with pytest.MonkeyPatch.context() as patch:
        movable = MovableClock(patch)
        patch.setattr(socket, "getaddrinfo", only_loopback)
        patch.setenv("no_proxy", "*")
        patch.setattr(uptime, "BEAT_SECONDS", FOR_EVER)
        patch.setattr(uptime, "LONGEST_GAP", FOR_EVER)
        patch.setattr(service, "LOOK_SECONDS", FOR_EVER)
        patch.setattr(service, "TRIAL_PATIENCE", WAIT_SECONDS)
        patch.setattr(web_push, "TIMEOUT_SECONDS", FOR_EVER)
        patch.setattr(outbox, "RETRY_SECONDS", (0, 0, 0))
        yield movable


@pytest.fixture(scope="module")
def mocks():
    with mock_service() as first, mock_service() as second, mock_service() as third:
        yield first, second, third


@pytest.fixture(autouse=True)
def _reset_mocks(mocks):
    for mock in mocks:
        mock.reset()


@pytest.fixture(scope="module")
def push(mocks):
    return mocks[0]


@pytest.fixture(scope="module")
def other_push(mocks):
    return mocks[1]


@pytest.fixture(scope="module")
def unlisted(mocks):
    """A service that is not allowed for push."""
    return mocks[2]


@pytest.fixture(scope="module")
def club(push, other_push):
    return Club(push_origins=(push.origin, other_push.origin))


@pytest.fixture(scope="module")
def data(tmp_path_factory, database):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def shared_site(data, clock, club):
    with running_site(data, clock, club) as site:
        yield site


@pytest.fixture
def site(shared_site, mocks):
    yield shared_site
    for mock in mocks:
        mock.reset()
    shared_site.clear()
