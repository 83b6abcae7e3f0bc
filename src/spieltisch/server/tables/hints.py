"""Search for hints in the bots' worker processes, and cache them for a table's current version.

Where there are several processes, hints use at most half of them, so that bots can still move.
"""

import asyncio
import dataclasses
import logging
import random
import weakref
from collections.abc import Sequence
from dataclasses import dataclass, field

from spieltisch.core.automatic_moves import as_a_table_plays
from spieltisch.core.state import State
from spieltisch.lab.analysis.hints import Hint
from spieltisch.server.limits import Capacity
from spieltisch.server.tables import messages
from spieltisch.server.tables.bots import WORKERS, Bots
from spieltisch.server.tables.changes import SYSTEM_RANDOM
from spieltisch.server.tables.errors import HintFailed
from spieltisch.server.tables.table import Table

SEARCHES_AT_ONCE = max(1, WORKERS // 2)
MOST_WAITING = 16

log = logging.getLogger(__name__)


@dataclass
class _CachedHints:
    version: int
    state: State
    """The state that was searched, in which all that the player cannot see was resampled."""
    hints: list[Hint]
    explained: dict[tuple[str, ...], list[Hint]] = field(default_factory=dict)


class HintService:
    def __init__(self, bots: Bots) -> None:
        self._bots = bots
        self._search_slots = asyncio.Semaphore(SEARCHES_AT_ONCE)
        self._capacity = Capacity(MOST_WAITING, messages.MANY_HINTS(), 3)
        self._searches: dict[str, asyncio.Task[None]] = {}
        self._cache: weakref.WeakKeyDictionary[Table, _CachedHints] = weakref.WeakKeyDictionary()

    async def hints(self, table: Table, token: str | None, version: int, names: Sequence[str]) -> list[Hint]:
        """Search for hints, or reuse the cached ones, in English.

        The token is checked again after each wait.
        """
        while True:
            hints = await self.cached_hints(table, names, "en")
            table.check_may_ask_hints(token, version)
            if hints is not None:
                return hints
            if table.id not in self._searches:
                self._capacity.check(len(self._searches))
                self._searches[table.id] = asyncio.create_task(self._search(table, version))
            await asyncio.shield(self._searches[table.id])

    async def cached_hints(self, table: Table, names: Sequence[str], language: str) -> list[Hint] | None:
        """The hints that were already found for the table's current version, or None. It starts no search."""
        cached = self._cache.get(table)
        if cached is None or cached.version != table.version:
            return None
        key = (language, *names)
        if key not in cached.explained:
            cached.explained[key] = await asyncio.to_thread(_explain, cached, names, language)
        return cached.explained[key] if cached.version == table.version else None

    async def close(self) -> None:
        searches = list(self._searches.values())
        for search in searches:
            search.cancel()
        await asyncio.gather(*searches, return_exceptions=True)

    async def _search(self, table: Table, version: int) -> None:
        try:
            async with self._search_slots:
                if table.version == version:
                    state = table.state.resample(
                        table.state.actor, random.Random(SYSTEM_RANDOM.getrandbits(64))
                    )
                    hints = await self._bots.hint(state)
                    if table.options.auto_moves:
                        hints = _with_automatic_moves(state, hints)
                    self._cache[table] = _CachedHints(version, state, hints)
        except Exception as failure:
            log.warning("The hint at table %s failed: %s", table.id, failure)
            raise HintFailed(messages.HINT_FAILED()) from None
        finally:
            del self._searches[table.id]


def _with_automatic_moves(state: State, hints: Sequence[Hint]) -> list[Hint]:
    """The hints as the table will play them. Of those that then agree, the first stays."""
    played: dict[tuple[str, ...], Hint] = {}
    for hint in hints:
        moves = as_a_table_plays(state, hint.moves)
        played.setdefault(tuple(moves), dataclasses.replace(hint, moves=moves))
    return list(played.values())


def _explain(cached: _CachedHints, names: Sequence[str], language: str) -> list[Hint]:
    coach = cached.state.game.box.coach()
    explanations = (coach.explain(cached.state.clone(), hint.moves, names, language) for hint in cached.hints)
    return [
        dataclasses.replace(hint, reason=each.reason, steps=each.steps, marks=each.marks)
        for hint, each in zip(cached.hints, explanations, strict=True)
    ]
