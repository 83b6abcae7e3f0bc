"""Dice and draws that are the same in each run, for a server in a process of its own."""

import random
import threading

from spieltisch.server.tables import changes


class _ThreadsRandom(threading.local):
    """A generator for each thread, as one table may be dealt while another rolls."""

    def __init__(self):
        self._generator = random.Random()

    def __getattr__(self, name):
        return getattr(self._generator, name)


def roll_by_position() -> None:
    """Make chance's moves depend only on how many moves their table has, whatever other tables do."""
    changes.SYSTEM_RANDOM = generator = _ThreadsRandom()
    make_automatic_moves = changes.TableChange.make_automatic_moves

    def reseeded(change: changes.TableChange, may_hold: bool = True) -> None:
        generator.seed(change.kept_moves + len(change.moves))
        make_automatic_moves(change, may_hold)

    changes.TableChange.make_automatic_moves = reseeded
