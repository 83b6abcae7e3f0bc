"""What the owner types into the search field, as conditions in SQL."""

import re
from typing import Any

import sqlalchemy as sa

# The start of an id, by itself or within a link.
ID = re.compile(r"[0-9a-f]{8,24}")


class Search:
    def __init__(self, text: str) -> None:
        text = " ".join(text.split())
        # PostgreSQL takes no NUL, and no name holds one.
        self.text = text.replace("\0", "\1")
        self.id = found[0] if (found := ID.search(text)) else None

    def in_text(self, column: sa.ColumnElement[Any]) -> sa.ColumnElement[bool]:
        """The column contains the text. `%` and `_` stand for themselves."""
        # SQLite ignores the case of ASCII letters only.
        text = self.text
        spellings = {text} if text.isascii() else {text, text.lower(), text.upper(), text.title()}
        return sa.or_(*(column.icontains(each, autoescape=True) for each in sorted(spellings)))

    def in_id(self, column: sa.ColumnElement[Any]) -> sa.ColumnElement[bool]:
        return column.startswith(self.id) if self.id else sa.false()

    def finds(self, texts: list[str], ids: list[str]) -> bool:
        """Both conditions, for what has been read already."""
        by_id = self.id is not None and any(each.startswith(self.id) for each in ids)
        return by_id or any(self.text.casefold() in each.casefold() for each in texts)
