import threading

import pytest
import sqlalchemy as sa

from spieltisch.server.db.schema import packs
from spieltisch.server.db.sqlite.engine import migrated_engine
from spieltisch.server.db.sqlite.writer import Writer
from tests.server.support.client import WAIT_SECONDS
from tests.server.support.databases import sql


def test_a_job_that_fails_takes_no_other_of_its_commit_with_it(tmp_path):
    engine, gathered = migrated_engine(tmp_path), threading.Event()
    writer = Writer(engine)

    def add(*digests):
        rows = [{"digest": digest, "content": ""} for digest in digests]
        return writer.submit(lambda connection: connection.execute(packs.insert(), rows).rowcount)

    writer.submit(lambda _: gathered.wait(WAIT_SECONDS))
    first, failing, last = add("a"), add("b", "b"), add("c")
    gathered.set()
    assert first.result(WAIT_SECONDS) == last.result(WAIT_SECONDS) == 1
    with pytest.raises(sa.exc.IntegrityError):
        failing.result(WAIT_SECONDS)
    assert sql(tmp_path, "SELECT digest FROM packs ORDER BY digest") == [("a",), ("c",)]
    writer.close()
    engine.dispose()
