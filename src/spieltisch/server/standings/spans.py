"""A span of whole days, in the server's time zone, so that everyone in a club sees the same figures."""

from datetime import date, datetime, time
from typing import NamedTuple

from spieltisch.core.errors import quoted
from spieltisch.server.errors import BadRequest
from spieltisch.server.standings import messages

END_OF_TIME = 2**62
# Not every system can tell the local time of other years.
YEARS = range(1971, 3000)


class Span(NamedTuple):
    """Both days belong to it. None leaves that end open."""

    first: date | None = None
    last: date | None = None

    @property
    def since(self) -> int:
        """Its first second."""
        return _seconds(self.first, time.min) if self.first else 0

    @property
    def until(self) -> int:
        """The first second after it."""
        return _seconds(self.last, time(23, 59, 59, fold=1)) + 1 if self.last else END_OF_TIME


def span_between(first: str, last: str) -> Span:
    """The span of two ISO dates, either of which may be empty. Raises `BadRequest`."""
    span = Span(_date(first), _date(last))
    if span.first and span.last and span.first > span.last:
        raise BadRequest(messages.REVERSED_SPAN(first=str(span.first), last=str(span.last)))
    return span


def _date(text: str) -> date | None:
    try:
        return date.fromisoformat(text.strip()) if text.strip() else None
    except ValueError:
        raise BadRequest(messages.BAD_DATE(date=quoted(text))) from None


def _seconds(day: date, at: time) -> int:
    if day.year in YEARS:
        return int(datetime.combine(day, at).timestamp())
    return 0 if day.year < YEARS.start else END_OF_TIME
