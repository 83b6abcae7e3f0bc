"""Hints for tables: one search for a version, in the bots' processes, which hints never fill."""

import asyncio
import dataclasses
import logging
import random
import weakref
from collections.abc import Sequence
from dataclasses import dataclass, field

from spieltisch.core.state import State
from spieltisch.lab.analysis.hints import Hint
from spieltisch.server.errors import HintFailed
from spieltisch.server.limits import Capacity
from spieltisch.server.tables.bots import WORKERS, Bots
from spieltisch.server.tables.changes import DICE
from spieltisch.server.tables.table import Table

SEARCHES_AT_ONCE = max(1, WORKERS // 2)
MOST_WAITING = 16

log = logging.getLogger(__name__)


@dataclass
class _Advice:
    version: int
    state: State
    """The actor's resample, which the hints were found in."""
    hints: list[Hint]
    wordings: dict[tuple[str, ...], list[Hint]] = field(default_factory=dict)


class Hinter:
    def __init__(self, bots: Bots) -> None:
        self._bots = bots
        self._room = asyncio.Semaphore(SEARCHES_AT_ONCE)
        self._capacity = Capacity(
            MOST_WAITING, "Too many tables wait for a hint. Try again in a few seconds.", 3
        )
        self._searches: dict[str, asyncio.Task[None]] = {}
        self._advice: weakref.WeakKeyDictionary[Table, _Advice] = weakref.WeakKeyDictionary()

    async def hints(self, table: Table, token: str | None, version: int, names: Sequence[str]) -> list[Hint]:
        """In English. Whether the token may have them is asked again after each wait."""
        while True:
            hints = await self.found(table, names, "en")
            table.admit_to_hints(token, version)
            if hints is not None:
                return hints
            if table.id not in self._searches:
                self._capacity.check(len(self._searches))
                self._searches[table.id] = asyncio.create_task(self._search(table, version))
            await asyncio.shield(self._searches[table.id])

    async def found(self, table: Table, names: Sequence[str], language: str) -> list[Hint] | None:
        """The actor's hints for this version, if they have been asked for. It starts no search."""
        advice = self._advice.get(table)
        if advice is None or advice.version != table.version:
            return None
        wording = (language, *names)
        if wording not in advice.wordings:
            advice.wordings[wording] = await asyncio.to_thread(_worded, advice, names, language)
        return advice.wordings[wording] if advice.version == table.version else None

    async def close(self) -> None:
        searches = list(self._searches.values())
        for search in searches:
            search.cancel()
        await asyncio.gather(*searches, return_exceptions=True)

    async def _search(self, table: Table, version: int) -> None:
        try:
            async with self._room:
                if table.version == version:
                    state = table.state.resample(table.state.actor, random.Random(DICE.getrandbits(64)))
                    self._advice[table] = _Advice(version, state, await self._bots.hint(state))
        except Exception as failure:
            log.warning("The hint at table %s failed: %s", table.id, failure)
            raise HintFailed("No hint was found this time. The server's log says why. Try again.") from None
        finally:
            del self._searches[table.id]


def _worded(advice: _Advice, names: Sequence[str], language: str) -> list[Hint]:
    coach = advice.state.game.box.coach()
    told = (coach.explain(advice.state.clone(), hint.moves, names, language) for hint in advice.hints)
    return [
        dataclasses.replace(hint, reason=each.reason, steps=each.steps, marks=each.marks)
        for hint, each in zip(advice.hints, told, strict=True)
    ]
