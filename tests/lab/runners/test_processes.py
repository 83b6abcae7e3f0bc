"""The size of the pool of processes."""

import pytest

from spieltisch.lab.runners.processes import pool_size


@pytest.mark.parametrize(
    ("jobs", "platform", "size"), [(8, "win32", 8), (61, "win32", 61), (62, "win32", 61), (128, "linux", 128)]
)
def test_only_windows_limits_a_pool(jobs, platform, size):
    assert pool_size(jobs, platform) == size
