"""Download a pack as a workbook, and upload one."""

import tomllib

import pytest

from tests.server.support.client import app_client, refusal
from tests.server.support.packs import UploadedPack, post_pack
from tests.support.workbooks import cell_at, opened, read, saved


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with app_client(tmp_path_factory.mktemp("data")) as client:
        yield client


def test_a_workbook_is_downloaded_changed_and_uploaded(client):
    assert "/workshop/havalandi/builtin.xlsx?lang=en" in client.get("/workshop").text
    book = opened(client.get("/workshop/havalandi/builtin.xlsx").content)
    bonus = cell_at(book["Boards"], "A", "Pavilion bonus")
    bonus.value = 101
    (mistake,) = post_pack(client, saved(book), "Ours.xlsx").json()["mistakes"]
    assert mistake["message"].startswith("Sheet “Boards”, cell B2: ")
    bonus.value = 9
    pack = UploadedPack(client, saved(book), "Ours.xlsx")
    assert (pack.created["name"], pack.created["file_name"]) == ("Ours", "Ours.toml")
    assert (pack.created["origins"]["owner"], pack.created["stand_ins"]) == (1, 1)
    stored = tomllib.loads(client.get(f"{pack.path}/file").text)
    assert stored["boards"]["A"]["pavilion_bonus"] == 9
    download = client.get(f"{pack.path}/workbook?lang=de")
    assert download.headers["content-type"].endswith("spreadsheetml.sheet")
    assert download.headers["content-disposition"].endswith("Ours.xlsx")
    assert read(download.content).data == stored
    refusal(client.get(f"{pack.path}/workbook?version=2"), 404)


def test_a_csv_gets_the_way_out(client):
    assert "as .xlsx or .ods" in post_pack(client, b"Key,Name\na,b\n", "box.csv").json()["detail"]
