"""Divide a list into pages."""

import math

ROWS_A_PAGE = 25


def paged(rows: int, wanted: int) -> tuple[int, int, slice]:
    """The page to show, the number of pages, and that page's part of the rows."""
    pages = max(1, math.ceil(rows / ROWS_A_PAGE))
    page = min(wanted, pages - 1)
    return page, pages, slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE)
