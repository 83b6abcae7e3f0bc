"""Divide a list into pages."""

import math


def paged(rows: int, wanted: int, size: int) -> tuple[int, int, slice]:
    """The page to show, the number of pages, and that page's part of the rows."""
    pages = max(1, math.ceil(rows / size))
    page = min(wanted, pages - 1)
    return page, pages, slice(page * size, (page + 1) * size)
