"""Wake those who watch something, in this process and in the others."""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

from spieltisch.server.db.database import RECONNECTED, Database

TOPIC = "news"
LISTED = "listed"
"""The subject of the tables that are listed for everyone. All other subjects are ids."""


class News:
    """Says only that a subject has changed: a person, a table or an invitation. Watchers then read it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._watchers: defaultdict[str, set[Callable[[], None]]] = defaultdict(set)
        database.subscribe(TOPIC, self.tell_here)
        database.subscribe(RECONNECTED, lambda: self.tell_here(*self._watchers))

    def tell(self, *subjects: str) -> None:
        self.tell_here(*subjects)
        self._database.notify(TOPIC, *subjects)

    def tell_here(self, *subjects: str) -> None:
        for wake in {wake for subject in subjects for wake in self._watchers.get(subject, ())}:
            wake()

    @contextlib.contextmanager
    def watching(self, subjects: Collection[str], wake: Callable[[], None]) -> Iterator[None]:
        for subject in subjects:
            self._watchers[subject].add(wake)
        try:
            yield
        finally:
            for subject in set(subjects):
                self._watchers[subject].discard(wake)
                if not self._watchers[subject]:
                    del self._watchers[subject]
