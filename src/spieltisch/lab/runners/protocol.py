"""What every runner does: it plays numbered games in parallel, and yields their results in order."""

from collections.abc import Callable, Generator, Iterable
from typing import Protocol, TypeVar

from spieltisch.core.errors import Error

Result = TypeVar("Result")


class RunnerFailed(Error):
    """The processes or the cluster cannot do the work."""


class Runner(Protocol):
    def results(self, work: Callable[[int], Result], numbers: Iterable[int]) -> Generator[Result, None, None]:
        """Yield `work(number)` for each number, in order.

        `work` must pickle. Closing the iterator stops the run.
        """
