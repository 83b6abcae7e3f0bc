"""`spieltisch copy` and `spieltisch prune` with PostgreSQL."""

import lzma

import pytest

import spieltisch
from spieltisch.server.db.postgres import copy
from spieltisch.server.db.postgres.engine import Address
from spieltisch.server.db.sqlite.engine import DATABASE
from spieltisch.server.folder import lock_folder
from tests.released.test_database import FOLDERS, assert_same_answers, pinned_answers, play_out
from tests.server.support.client import TableClient, app_client
from tests.server.support.databases import on_postgres, sql, url_of
from tests.support.commands import assert_refused, run

pytestmark = on_postgres
RELEASE = FOLDERS["69cc872"]


@pytest.fixture
def released(tmp_path):
    folder = tmp_path / "released"
    folder.mkdir()
    (folder / DATABASE).write_bytes(lzma.decompress((RELEASE / f"{DATABASE}.xz").read_bytes()))
    return folder


def test_every_link_of_a_release_works_in_the_copy_and_the_folder_stays(tmp_path, released):
    before, pinned = (released / DATABASE).read_bytes(), pinned_answers(RELEASE)
    arguments = ("copy", "--data", released, "--database", url_of(tmp_path))
    assert f": {len(pinned['tables'])} tables, 1 record, 1 pack, 2 reviews. Checked" in run(*arguments).stdout
    assert (released / DATABASE).read_bytes() == before
    assert_refused(run(*arguments), "is not empty")
    with app_client(tmp_path) as client:
        for part in (*pinned["tables"].values(), pinned["pack"], pinned["upload"]):
            assert_same_answers(client, part["answers"])
        table = pinned["tables"]["havalandi"]
        play_out(client, f"/api/tables/{table['id']}", table["tokens"])
        # Its number must follow those of the reviews that were copied.
        assert client.post(f"/api/tables/{table['id']}/review").json()["status"] == "running"


def test_a_copy_that_differs_is_not_kept(tmp_path, released, monkeypatch):
    def lose_a_move(source, target, table):
        count = copy_rows(source, target, table)
        target.exec_driver_sql("DELETE FROM moves WHERE number = 7")
        return count

    copy_rows = copy._copy_rows
    monkeypatch.setattr(copy, "_copy_rows", lose_a_move)
    with pytest.raises(spieltisch.Error, match="`moves` differs"):
        copy.copy_folder(released, Address(url_of(tmp_path)))
    assert sql(tmp_path, "SELECT * FROM pg_tables WHERE schemaname = 'public'") == []


def test_a_folder_that_is_missing_or_in_use_is_refused(tmp_path, released):
    address = Address(url_of(tmp_path))
    with pytest.raises(spieltisch.Error, match="There is no database"):
        copy.copy_folder(tmp_path / "nowhere", address)
    with lock_folder(released), pytest.raises(spieltisch.Error, match="Stop it first"):
        copy.copy_folder(released, address)


def test_prune_removes_old_tables_while_a_server_runs(tmp_path):
    with app_client(tmp_path) as client:
        old, recent = TableClient(client, "havalandi"), TableClient(client, "havalandi")
        sql(tmp_path, "UPDATE tables SET changed = 0 WHERE id = ?", old.id)
        pruned = run("prune", "--remove", "--data", tmp_path, "--database", url_of(tmp_path))
        assert "Removed 1 table" in pruned.stdout
        assert [client.get(table.path).status_code for table in (old, recent)] == [404, 200]
