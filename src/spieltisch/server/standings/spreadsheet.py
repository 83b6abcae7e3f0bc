"""Standings as CSV that a spreadsheet opens as it is, and in which no name becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable

from babel.numbers import get_decimal_symbol

from spieltisch.core.i18n import translator
from spieltisch.server.standings.schemas import Standing

# Without it, Excel does not read the file as UTF-8.
BYTE_ORDER_MARK = "\ufeff"
# A spreadsheet that expects the other separator starts a new cell in the middle of a name.
_FORMULA_AFTER_SEPARATOR = re.compile(r"""(?<=[,;])(?=[\s"]*[-+=@])""")


def as_csv(rows: Iterable[Standing], language: str) -> str:
    """Where a language has a decimal comma, its spreadsheets expect semicolons between the cells."""
    _ = translator(__package__, language)
    decimal_mark = get_decimal_symbol(language)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_mark == "," else ",")
    writer.writerow(
        [_("Rank"), _("Name"), _("Rating"), _("Uncertainty"), _("Games played"), _("Wins"), _("Mean score")]
    )
    for row in rows:
        name = _as_text(row["name"] or _("Unnamed player"))
        mean = f"{row['mean_score']:.2f}".replace(".", decimal_mark)
        writer.writerow(
            [row["rank"], name, row["rating"], row["uncertainty"], row["games"], row["wins"], mean]
        )
    return BYTE_ORDER_MARK + text.getvalue()


def _as_text(name: str) -> str:
    """With an apostrophe before what would be read as a formula or a number."""
    name = _FORMULA_AFTER_SEPARATOR.sub("'", name)
    return name if name[0].isalpha() else f"'{name}"
