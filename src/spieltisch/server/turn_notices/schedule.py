"""Decide when a turn gets a notice, and which process sends it."""

from typing import NamedTuple

from spieltisch.server.tables.service import TableService
from spieltisch.server.turn_notices.repository import DueTurn, TurnNoticeRepository
from spieltisch.server.turn_notices.schemas import Subscription

GRACE_LOOKS = 3
"""A due notice waits for this many further looks, so that a process that sees the player can drop it."""
SHORTEST_WARNING, LONGEST_WARNING = 30, 24 * 3600


class Wanted(NamedTuple):
    """A notice that is to be sent by the process that claims it."""

    turn: DueTurn
    recipients: list[Subscription]


def reminder_time(turn: DueTurn) -> int | None:
    """When a quarter of the limit is left, within bounds."""
    if turn.deadline is None:
        return None
    return turn.deadline - min(max((turn.deadline - turn.began) // 4, SHORTEST_WARNING), LONGEST_WARNING)


def next_notice(turn: DueTurn, now: int) -> int | None:
    """The time of the reminder, if that is still to come."""
    reminder = reminder_time(turn)
    return reminder if reminder is not None and reminder > now else None


class Schedule:
    def __init__(self, repository: TurnNoticeRepository, tables: TableService, has_channel: bool) -> None:
        self._repository = repository
        self._tables = tables
        self._has_channel = has_channel
        # Looks are counted, not seconds, so that pages also have time to reconnect after a restart.
        self._looks: dict[DueTurn, int] = {}

    async def look(self, now: int) -> list[Wanted]:
        """Drop the due notices that nobody needs, and return those whose grace is over."""
        due = await self._repository.due(now)
        needed = [turn for turn in due if self._is_needed(turn, now)]
        self._looks = {turn: self._looks.get(turn, -1) + 1 for turn in needed}
        ripe = await self._repository.recipients(
            [turn for turn in needed if self._looks[turn] >= GRACE_LOOKS]
        )
        wanted = [Wanted(turn, found) for turn, found in ripe.items() if found or self._has_channel]
        unheard = ripe.keys() - {each.turn for each in wanted}
        dropped = [turn for turn in due if turn not in self._looks or turn in unheard]
        await self._repository.skip({turn: next_notice(turn, now) for turn in dropped})
        return wanted

    def _is_needed(self, turn: DueTurn, now: int) -> bool:
        matters = turn.screens > 1 if turn.deadline is None else now < turn.deadline
        return matters and not self._tables.is_seen_here(turn.table_id, turn.seat)
