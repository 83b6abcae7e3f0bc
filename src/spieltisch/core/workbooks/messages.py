"""The translatable texts for the mistakes in a workbook."""

from spieltisch.core.i18n import message_templates

_ = message_templates(__package__)

# The file.
NO_WORKBOOK = _(
    "%(name)s cannot be read as a workbook. Open it in a spreadsheet, and save it as .xlsx or .ods."
)
OLD_OR_LOCKED = _(
    "%(name)s is an old .xls file, or has a password. Save it as .xlsx or .ods, without a password."
)
CSV = _(
    "%(name)s is a CSV file, which holds only one sheet. Save the whole workbook as .xlsx or .ods instead."
)
UNPACKS_LARGE = _("%(name)s unpacks to more than the limit of %(limit)d MB. Is it the right file?")
MANY_CELLS = _(
    "The sheets of %(name)s span more than the limit of %(limit)d cells. Delete what the pack does not need."
)
FAR_CELL = _("This cell lies beyond the limit of %(rows)d rows and %(columns)d columns. Delete it.")
LONG_VALUE = _("%(path)s is too long for a cell, which holds %(limit)d characters. Keep this pack as TOML.")

# Sheets and columns.
AT_CELL = _("Sheet “%(sheet)s”, cell %(cell)s: %(text)s")
NO_SHEET = _("The sheet “%(sheet)s” is missing. Copy it from a workbook that you download from the workshop.")
SHEET_TWICE = _("The sheets “%(one)s” and “%(other)s” are for the same thing. Keep one of them.")
NO_HEADINGS = _("The row of headings is missing: %(headings)s.")
NO_COLUMN = _("The column “%(heading)s” is missing. Add it, or mend its heading.")
GIVEN_TWICE = _("%(text)s stands in cell %(cell)s already.")

# Cells.
DATE = _(
    "The spreadsheet has turned this into a date or a time (%(value)s). "
    "Format the cell as text, and type it again."
)
FORMULA_ERROR = _("A formula has failed here (%(value)s). Format the cell as text, and type it again.")
EMPTY = _("“%(heading)s” is empty, and needs a value.")
NO_POSITION = _("%(text)s is no whole number.")
UNKNOWN_SETTING = _("%(text)s is no setting of this game.")
UNKNOWN_HOLDER = _("There is no %(text)s for this row to belong to.")
FILLED_IN = _("“%(heading)s” is empty in a new row, and counts as %(value)s.")
