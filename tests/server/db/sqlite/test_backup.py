import subprocess
import sys

import pytest

import spieltisch
from spieltisch.server.db.sqlite.backup import back_up
from spieltisch.server.db.sqlite.engine import DATABASE
from tests.server.support.client import TableClient, app_client


def test_a_backup_of_a_running_server_restores_its_tables(tmp_path):
    data, restored = tmp_path / "data", tmp_path / "restored"
    restored.mkdir()
    main = "from spieltisch.cli import main; main()"
    with app_client(data) as client:
        table = TableClient(client)
        saved = table.play(0, "step")
        command = [sys.executable, "-c", main, "backup", restored / DATABASE, "--data", data]
        assert "Saved 1 table to" in subprocess.check_output(command, text=True)
        table.play(0, "step")
    assert [path.name for path in restored.iterdir()] == [DATABASE]
    with app_client(restored) as table.client:
        assert table.see(0) == saved


def test_a_backup_overwrites_only_when_told_and_never_the_database(tmp_path):
    data, file = tmp_path / "data", tmp_path / "copy"
    with pytest.raises(spieltisch.Error, match="no database"):
        back_up(data, file)
    with app_client(data) as client:
        TableClient(client)
    file.write_text("mine")
    with pytest.raises(spieltisch.Error, match="--overwrite"):
        back_up(data, file)
    assert file.read_text() == "mine"
    for target, words in [
        (data / DATABASE, "own files"),
        (data / f"{DATABASE}-wal", "own files"),
        (data, "is a folder"),
        (tmp_path / "nowhere" / "copy", "Cannot write"),
    ]:
        with pytest.raises(spieltisch.Error, match=words):
            back_up(data, target, overwrite=True)
    assert back_up(data, file, overwrite=True) == 1
    (data / DATABASE).write_bytes(b"a letter" * 200)
    good = file.read_bytes()
    with pytest.raises(spieltisch.Error, match="Cannot copy"):
        back_up(data, file, overwrite=True)
    assert file.read_bytes() == good
