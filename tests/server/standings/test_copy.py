import pytest

from spieltisch.server.db.postgres.copy import copy_folder
from spieltisch.server.db.postgres.engine import Address
from tests.server.standings.test_api import play, rows
from tests.server.support.client import app_client
from tests.server.support.databases import url_of, using
from tests.server.support.people import Device


@pytest.mark.postgres
def test_standings_go_on_in_a_copy_on_postgresql(tmp_path, postgres):
    with app_client(tmp_path) as client:
        ann = Device(client, "Ann")
        play(client, [ann, None], [1])
    with using(postgres):
        copy_folder(tmp_path, Address(url_of(tmp_path)))
        with app_client(tmp_path) as ann.client:
            play(ann.client, [ann, None], [2])
            assert rows(ann.client) == {"Ann": (2, 2, 1.5)}
