import pytest

from spieltisch.core import registry
from tests.server.support import relay
from tests.server.support.client import hosted


@pytest.fixture(autouse=True)
def _relay_on_the_shelf(monkeypatch):
    """Only for these tests: Relay is no game for the conformance suite."""
    monkeypatch.setitem(registry._registered, relay.BOX.name, relay.BOX)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with hosted(tmp_path_factory.mktemp("data")) as client:
        yield client
