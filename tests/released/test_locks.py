"""Today's server and self-play keep out of a folder that an earlier release has locked with `flock`."""

import pytest

import spieltisch
from spieltisch.lab.selfplay.shards import open_shards
from spieltisch.server.serve import serve

fcntl = pytest.importorskip("fcntl")


def lock_as_released(file):
    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def test_a_server_refuses_the_folder_of_an_older_server(tmp_path):
    with (tmp_path / "spieltisch.lock").open("ab") as file:
        lock_as_released(file)
        with pytest.raises(spieltisch.Error, match="Another Spieltisch server"):
            serve("127.0.0.1", 0, tmp_path, browser=False)


def test_old_and_new_self_play_exclude_each_other(tmp_path):
    with (tmp_path / "_lock").open("ab") as file:
        with open_shards(tmp_path, {}, None, 1), pytest.raises(BlockingIOError):
            lock_as_released(file)
        lock_as_released(file)
        with pytest.raises(spieltisch.Error, match="Another self-play"), open_shards(tmp_path, {}, None, 1):
            pass
