"""Search for hints in the bots' worker processes, and store each table's latest ones.

Where there are several processes, hints use at most half of them, so that bots can still move.
"""

import asyncio
import dataclasses
import json
import logging
import random
import weakref
from collections.abc import Sequence
from dataclasses import dataclass, field

from spieltisch.core.automatic_moves import as_a_table_plays
from spieltisch.core.coaching import Explanation
from spieltisch.core.game import Game
from spieltisch.core.state import State
from spieltisch.lab.analysis.explanations import explain_apart
from spieltisch.lab.analysis.hints import Hint
from spieltisch.server.errors import DatabaseFailed
from spieltisch.server.limits import Capacity
from spieltisch.server.tables import messages
from spieltisch.server.tables.bots import WORKERS, Bots
from spieltisch.server.tables.changes import SYSTEM_RANDOM
from spieltisch.server.tables.errors import HintFailed
from spieltisch.server.tables.repository import TableRepository
from spieltisch.server.tables.table import Table
from spieltisch.server.tasks import cancel_all
from spieltisch.server.tokens import Keys

SEARCHES_AT_ONCE = max(1, WORKERS // 2)
MOST_WAITING = 16

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ExplainedHint:
    moves: list[str]
    chance: float
    explanation: Explanation


@dataclass
class FoundHints:
    """The hints for one version of a table. They outlive it, so that a player can follow one."""

    version: int
    moves_before: tuple[str, ...]
    start: State
    """The table's own state, with all its secrets."""
    searched: State
    """The state that was searched, in which all that the player cannot see was resampled."""
    hints: list[Hint]
    _explained: dict[tuple[str, ...], list[ExplainedHint]] = field(default_factory=dict)

    def explained(self, names: Sequence[str], language: str) -> list[ExplainedHint]:
        key = (language, *names)
        if key not in self._explained:
            explanations = explain_apart(self.searched, [hint.moves for hint in self.hints], names, language)
            self._explained[key] = [
                ExplainedHint(hint.moves, hint.chance, explanation)
                for hint, explanation in zip(self.hints, explanations, strict=True)
            ]
        return self._explained[key]


class HintService:
    def __init__(self, bots: Bots, repository: TableRepository) -> None:
        self._repository = repository
        self._bots = bots
        self._search_slots = asyncio.Semaphore(SEARCHES_AT_ONCE)
        self._capacity = Capacity(MOST_WAITING, messages.MANY_HINTS(), 3)
        self._searches: dict[str, asyncio.Task[None]] = {}
        self._latest: weakref.WeakKeyDictionary[Table, FoundHints] = weakref.WeakKeyDictionary()

    async def hints(
        self, table: Table, keys: Keys, version: int, names: Sequence[str]
    ) -> list[ExplainedHint]:
        """Search for hints, or reuse those that were found, in English.

        The token is checked again after each wait.
        """
        while True:
            found = await self.found_at(table, version, names, "en")
            table.check_may_ask_hints(keys, version)
            if found is not None:
                return found.explained(names, "en")
            if table.id not in self._searches:
                self._capacity.check(len(self._searches))
                self._searches[table.id] = asyncio.create_task(self._search(table, version))
            await asyncio.shield(self._searches[table.id])
            await table.refresh()

    async def found_at(
        self, table: Table, version: int, names: Sequence[str], language: str
    ) -> FoundHints | None:
        """The table's latest hints if they are for `version`, with their words ready. It starts no search."""
        found = self._latest.get(table)
        if found is None or found.version != version:
            stored = await self._repository.hints(table.id, version) if 0 < version <= table.version else None
            if stored is None:
                return None
            found = self._latest[table] = await asyncio.to_thread(_from_json, table.game, version, stored)
        await asyncio.to_thread(found.explained, names, language)
        return found

    async def close(self) -> None:
        await cancel_all(self._searches.values())

    async def _search(self, table: Table, version: int) -> None:
        try:
            async with self._search_slots:
                if table.version == version:
                    moves, seed = list(table.moves), SYSTEM_RANDOM.getrandbits(64)
                    searched = _searched(table.state, seed)
                    hints = await self._bots.hint(searched)
                    if table.options.auto_moves:
                        hints = _with_automatic_moves(searched, hints)
                    turns = [(hint.moves, hint.chance) for hint in hints]
                    await self._repository.add_hints(table.id, version, json.dumps([moves, seed, turns]))
        except DatabaseFailed:
            raise
        except Exception as failure:
            log.warning("The hint at table %s failed: %s", table.id, failure)
            raise HintFailed(messages.HINT_FAILED()) from None
        finally:
            del self._searches[table.id]


def _searched(state: State, seed: int) -> State:
    return state.resample(state.actor, random.Random(seed))


def _from_json(game: Game, version: int, stored: str) -> FoundHints:
    moves, seed, turns = json.loads(stored)
    start = game.start()
    for move in moves:
        start.play(move)
    hints = [Hint(turn, chance, reason="") for turn, chance in turns]
    return FoundHints(version, tuple(moves), start, _searched(start, seed), hints)


def _with_automatic_moves(state: State, hints: Sequence[Hint]) -> list[Hint]:
    """The hints as the table will play them. Of those that then agree, the first stays."""
    played: dict[tuple[str, ...], Hint] = {}
    for hint in hints:
        moves = as_a_table_plays(state, hint.moves)
        played.setdefault(tuple(moves), dataclasses.replace(hint, moves=moves))
    return list(played.values())
