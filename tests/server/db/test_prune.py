from spieltisch.server.db.prune import DAY
from spieltisch.server.db.sqlite.engine import DATABASE
from tests.server.support.client import TableClient, app_client
from tests.server.support.databases import sql
from tests.support.commands import assert_refused, run


def stored_ids(data):
    return {table_id for (table_id,) in sql(data, "SELECT id FROM tables")}


def test_prune_lists_first_and_removes_only_old_tables_when_told(tmp_path):
    with app_client(tmp_path) as client:
        abandoned = TableClient(client, "pirates")
        finished, recent = (TableClient(client, "havalandi") for _ in range(2))
        # The command's process does not know this game.
        unreadable = TableClient(client, "relay")
        finished.play_out()
        seen, everything = recent.see(0), stored_ids(tmp_path)
        sql(tmp_path, "UPDATE tables SET changed = changed - iif(id = ?, 89, 91) * ?", recent.id, DAY)

        listing = run("prune", "--data", tmp_path).stdout
        assert [table_id for table_id in everything if table_id in listing] == [abandoned.id]
        assert "Keeping 2 finished or unreadable tables" in listing
        assert "Would remove 1 table unchanged for 90 days. Add --remove" in listing
        assert_refused(run("prune", "--remove", "--data", tmp_path), "Stop it first")
    assert stored_ids(tmp_path) == everything

    (failures := tmp_path / "agent-failures").mkdir()
    for table in (abandoned, recent):
        (failures / f"{table.id}-1.json").touch()
    size = (tmp_path / DATABASE).stat().st_size
    assert "Removed 1 table" in run("prune", "--remove", "--data", tmp_path).stdout
    assert stored_ids(tmp_path) == {finished.id, recent.id, unreadable.id}
    assert (tmp_path / DATABASE).stat().st_size < size
    assert [path.name for path in failures.iterdir()] == [f"{recent.id}-1.json"]

    assert "Removed 2 tables" in run("prune", "--remove", "--finished", "--data", tmp_path).stdout
    for part in ("seats", "moves"):
        assert sql(tmp_path, f"SELECT DISTINCT table_id FROM {part}") == [(recent.id,)]
    assert sql(tmp_path, "SELECT count(*) FROM packs") == [(1,)]
    with app_client(tmp_path) as recent.client:
        assert recent.see(0) == seen


def test_prune_refuses_a_folder_without_a_sound_database(tmp_path):
    assert_refused(run("prune", "--remove", "--data", tmp_path / "nowhere"), "There is no database")
    assert list(tmp_path.iterdir()) == []
    (tmp_path / DATABASE).write_bytes(b"a letter" * 200)
    assert_refused(run("prune", "--data", tmp_path), "Cannot read the database")
