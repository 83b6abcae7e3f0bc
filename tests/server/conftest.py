import pytest

from spieltisch.core import registry
from tests.server.support import relay
from tests.server.support.client import app_client
from tests.server.support.databases import using


@pytest.fixture(autouse=True)
def _register_relay(monkeypatch):
    """Register Relay only during these tests, so that the conformance suite does not pick it up."""
    monkeypatch.setitem(registry._registered, relay.BOX.name, relay.BOX)


@pytest.fixture(scope="module", autouse=True)
def database(request):
    """SQLite, unless the module has the mark `on_both_databases`."""
    kind = getattr(request, "param", "sqlite")
    with using(request.getfixturevalue("postgres") if kind == "postgres" else None):
        yield kind


@pytest.fixture(scope="module")
def client(tmp_path_factory, database):
    with app_client(tmp_path_factory.mktemp("data")) as client:
        yield client
