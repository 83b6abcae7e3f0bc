"""All that differs between the revisions of the rules."""

from dataclasses import dataclass
from typing import Final, final


@final
@dataclass(frozen=True)
class Revision:
    # V12: after a Neighbour, a fleet needs only one of the two new balloons. Otherwise it needs the
    # Neighbour. This brings the move `leave neighbour`, and `placed_first` in positions and observations.
    fleet_may_leave_neighbour: bool


REVISIONS: Final = {
    1: Revision(fleet_may_leave_neighbour=False),
    2: Revision(fleet_may_leave_neighbour=True),
}
