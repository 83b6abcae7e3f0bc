"""The rows of the sheet that explains the workbook and the notation."""

from collections.abc import Iterator
from typing import NamedTuple

from spieltisch.core.i18n import Translator, translator
from spieltisch.core.workbooks.layout import KEY, PACKAGE, POSITION, Layout


class Line(NamedTuple):
    cells: tuple[str, ...]
    is_heading: bool = False


def guide(layout: Layout, language: str) -> Iterator[Line]:
    _ = translator(PACKAGE, language)
    yield Line((_("How to fill in this workbook"),), True)
    yield from (Line((text,)) for text in _instructions(layout, _))
    usual = [
        (kind.title.said_in(language), kind.columns[value].said_in(language), value.write(each, language, {}))
        for kind in layout.kinds
        for value, each in kind.usual.items()
        if KEY in kind.columns
    ]
    if usual:
        yield Line(())
        yield Line((_("Sheet"), _("Column"), _("If it is empty in a new row")), True)
        yield from map(Line, usual)
    entries = layout.notation.words(language) if layout.notation else []
    for kind, title in (
        ("effect", _("Effect")),
        ("modifier", _("Added to an effect")),
        ("keyword", _("Keyword")),
    ):
        if words := [entry for entry in entries if entry.kind == kind]:
            yield Line(())
            yield Line((title, _("Meaning"), _("Example"), _("Also written as")), True)
            yield from (Line((each.word, each.meaning, each.example, ", ".join(each.also))) for each in words)


def _instructions(layout: Layout, _: Translator) -> Iterator[str]:
    yield _("Each row is one component. Change it, delete it, or add a row of your own.")
    yield _("In a new row, leave the key empty. What you add or change is marked as yours.")
    if any(POSITION in kind.columns for kind in layout.kinds):
        yield _("Numbered rows count in the order of their numbers. One without follows the row above.")
    if layout.notation:
        yield _("A name is one text, or the English and the German one with a slash between.")
        yield _("Write effects in the words below, in English or German, with commas between them.")
    yield _("You may add titles above the headings, and columns and sheets for your notes.")
    yield _("Save the workbook as .xlsx or .ods, and upload it in the workshop.")
