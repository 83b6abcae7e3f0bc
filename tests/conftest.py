from pathlib import Path

import pytest
from hypothesis import settings

import spieltisch
from tests.whisper import BOX

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

spieltisch.register(BOX)

ELSEWHERE = {"adapters", "browser", "lab", "pages", "server", "package"}


def pytest_collection_modifyitems(items):
    """Tests of rules and search run in both builds; those of servers, pages and scenes in one."""
    for item in items:
        path = item.path.relative_to(Path(__file__).parent)
        if path.parts[0] not in ELSEWHERE and "scene" not in path.name:
            item.add_marker(pytest.mark.engine)
