"""Move a server's clock on, as if it had been running all the while."""

import contextlib
import time
from pathlib import Path

from spieltisch.server import clock
from spieltisch.server.tables import uptime

HOUR, DAY = 3600, 24 * 3600
CLOCK_FILE = "clock-ahead"


class MovableClock:
    """For an app in this process, which then also looks for deadlines far more often."""

    def __init__(self, monkeypatch):
        self._ahead = 0
        monkeypatch.setattr(clock, "now", lambda: int(time.time()) + self._ahead)
        monkeypatch.setattr(uptime, "BEAT_SECONDS", 0.02)

    def advance(self, seconds):
        self._ahead += seconds


def advance_clock(data: Path, seconds: int) -> None:
    """For a server that `running_server` has started on this data folder."""
    (data / f"{CLOCK_FILE}.new").write_text(str(_ahead(data) + seconds))
    (data / f"{CLOCK_FILE}.new").replace(data / CLOCK_FILE)


def follow_clock_file(data: Path) -> None:
    clock.now = lambda: int(time.time()) + _ahead(data)
    uptime.BEAT_SECONDS = 0.5


def _ahead(data: Path) -> int:
    with contextlib.suppress(OSError):
        return int((data / CLOCK_FILE).read_text())
    return 0
