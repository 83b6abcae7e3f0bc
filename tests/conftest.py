import pytest
from hypothesis import settings

import spieltisch
from tests.support.whisper import BOX

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

spieltisch.register(BOX)


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import running_postgres

    with running_postgres() as server:
        yield server
