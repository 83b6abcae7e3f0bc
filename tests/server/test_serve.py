import os
import socket

import pytest

import spieltisch
from spieltisch.server.db.sqlite.engine import DATABASE
from spieltisch.server.serve import serve
from tests.server.support.client import TableClient, app_client
from tests.server.support.databases import sql


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def refused(root, data, host="127.0.0.1", port=0):
    """Check that the server refuses to start and changes nothing below `root`, and return its message."""
    before = contents(root)
    with pytest.raises(spieltisch.Error) as failure:
        serve(host, port, data, browser=False)
    assert contents(root) == before
    return str(failure.value)


@pytest.fixture
def used(tmp_path):
    with app_client(tmp_path) as client:
        TableClient(client)
    return tmp_path


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        message = refused(tmp_path, tmp_path / "data", port=port)
    assert f"Port {port} is already in use" in message
    assert "--port" in message


def test_a_port_that_does_not_exist(tmp_path):
    assert "no port 70000" in refused(tmp_path, tmp_path / "data", port=70_000)


def test_a_host_that_is_no_name(tmp_path):
    assert "--host 127.0.0.1" in refused(tmp_path, tmp_path / "data", host="two..dots")


@pytest.mark.parametrize("below", ["", "deeper"])
def test_a_data_folder_that_is_a_file(tmp_path, below):
    (tmp_path / "file").write_text("mine")
    message = refused(tmp_path, tmp_path / "file" / below)
    assert str(tmp_path / "file") in message
    assert "--data" in message


@pytest.mark.parametrize("protected", ["", DATABASE])
def test_a_write_protected_folder_or_database(used, protected):
    (used / protected).chmod(0o500)
    try:
        if os.access(used / protected, os.W_OK):
            pytest.skip("This user can write anywhere.")
        assert "Cannot write to the data folder" in refused(used, used)
    finally:
        (used / protected).chmod(0o700)


def test_a_second_server_on_one_folder(tmp_path):
    with app_client(tmp_path) as client:
        table = TableClient(client)
        with pytest.raises(spieltisch.Error, match="Another Spieltisch server"):
            serve("127.0.0.1", 0, tmp_path, browser=False)
        assert table.play(0, "step")["version"] == 2


@pytest.mark.parametrize(
    "damaged",
    [lambda raw: b"a letter" * 200, lambda raw: raw[:9000], lambda raw: raw[:-4096] + b"\xff" * 4096],
    ids=["no database", "cut off", "overwritten"],
)
def test_a_damaged_database(used, damaged):
    (used / DATABASE).write_bytes(damaged((used / DATABASE).read_bytes()))
    message = refused(used, used)
    assert "is damaged" in message
    assert "backup" in message


@pytest.mark.parametrize("lost", ["alembic_version", "moves"])
def test_a_database_that_lacks_a_table(used, lost):
    sql(used, f"DROP TABLE {lost}")
    assert "is damaged" in refused(used, used)


def test_a_database_from_a_newer_release(used):
    sql(used, "UPDATE alembic_version SET version_num = '999'")
    assert "Update Spieltisch" in refused(used, used)


def test_several_workers_need_postgres(tmp_path):
    with pytest.raises(spieltisch.Error, match=r"--workers 2 needs PostgreSQL.*spieltisch copy"):
        serve("127.0.0.1", 0, tmp_path, browser=False, workers=2)
    assert contents(tmp_path) == {}


def test_a_metrics_port_that_is_no_number_or_is_taken(tmp_path):
    with pytest.raises(spieltisch.Error, match="--metrics takes a port"):
        serve("127.0.0.1", 0, tmp_path, browser=False, metrics="yes")
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(spieltisch.Error, match="in use"):
        serve("127.0.0.1", 0, tmp_path, browser=False, metrics=str(other.getsockname()[1]))
