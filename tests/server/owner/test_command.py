import pytest

from spieltisch.server.db.migrations import migrate
from spieltisch.server.db.sqlite.engine import DATABASE, engine_for
from spieltisch.server.owner.errors import NoOwnerLink
from spieltisch.server.owner.key import new_owner_key
from tests.server.support.client import app_client
from tests.server.support.databases import on_postgres, url_of
from tests.support.commands import assert_refused, run


def test_the_command_prints_a_link_while_the_server_runs(tmp_path):
    with app_client(tmp_path) as client:
        assert client.get("/api/owner/people", headers={"Authorization": "Bearer x"}).status_code == 403
        printed = run("owner", "--data", tmp_path, "--public-url", "https://games.example.org/").stdout
        address, key = printed.strip().split("#")
        assert address == "https://games.example.org/owner"
        assert_refused(run("owner", "--data", tmp_path, "--public-url", "games"), "is no origin")
        assert client.get("/api/owner/people", headers={"Authorization": f"Bearer {key}"}).status_code == 200


def test_a_missing_older_or_damaged_database_is_named(tmp_path):
    with pytest.raises(NoOwnerLink, match="There is no database in"):
        new_owner_key(tmp_path, None)
    assert not list(tmp_path.iterdir())

    engine = engine_for(tmp_path)
    with engine.begin() as connection:
        migrate(connection, "+5")
    engine.dispose()
    with pytest.raises(NoOwnerLink, match="older release"):
        new_owner_key(tmp_path, None)

    (tmp_path / DATABASE).write_text("This is a shopping list, and no database. " * 10)
    with pytest.raises(NoOwnerLink, match="not a database"):
        new_owner_key(tmp_path, None)


@on_postgres
def test_an_empty_postgres_database_is_named(tmp_path):
    with pytest.raises(NoOwnerLink, match="is empty"):
        new_owner_key(tmp_path, url_of(tmp_path))
