"""Signs set as SVG: in a line of text, or broken into the rows that fill a box best."""

import itertools
from collections.abc import Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup, escape

from spieltisch.games.pirates.scene.cards.glyphs import Group, Sign

Timing = Literal["", "now", "lasting", "income", "end"]

ICON = 24
ROW = 28
GAP = 3
EM = 19
"""Icon units to the em, which makes an icon a little taller than the text beside it."""
MARK = 13
NARROW = {"arrow": 12, "then": 9}
LETTERS = {"/": 9, ":": 6, "(": 6, ")": 6, "…": 19}
LETTER = 11
DARK = ("points", "explore-dial")
MOST_CELLS = 16
"""No box could show more of them legibly, and the search for rows grows with their cube."""
PLATED = ("lasting", "income", "end")


class Run(NamedTuple):
    """The signs of one ability, with when it applies."""

    timing: Timing
    groups: Sequence[Group]


class _Cell(NamedTuple):
    run: int
    timing: Timing
    signs: Group
    width: int


def inline(group: Group, label: str = "") -> Markup:
    width = sum(map(_width, group))
    role = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    size = f'width="{width / EM:.2f}em" height="{ICON / EM:.2f}em"'
    return Markup(f'<svg class="pf-i" viewBox="0 0 {width} {ICON}" {size} {role}>{_signs(group, 0, 0)}</svg>')


def flowing(runs: Sequence[Run]) -> Markup:
    """Signs that wrap like words."""
    html = ""
    for timing, groups in runs:
        marked = [(Sign(f"mark-{timing}"),), *groups] if timing else groups
        html += f'<span class="pf-run{timing and f" pf-{timing}"}">{"".join(map(inline, marked))}</span>'
    return Markup(html)


def fitted(runs: Sequence[Run], width: int, height: int, largest: float = 1) -> Markup:
    """For a box of about this size in pixels, in which an icon unit takes at most `largest` of one."""
    cells = _cells(runs)
    if not cells:
        return Markup()
    if len(cells) > MOST_CELLS:
        cells[MOST_CELLS:] = [_Cell(len(runs), "", (Sign(text="…"),), ICON)]
    limits = sorted(
        {_span(cells[start:end]) for start, end in itertools.combinations(range(len(cells) + 1), 2)}
    )

    def scale(rows: list[list[_Cell]]) -> float:
        return min(width / max(map(_span, rows)), height / (ROW * len(rows)), largest)

    def merit(rows: list[list[_Cell]]) -> float:
        """An ability reads best on one row, so each break within one must gain some size."""
        breaks = sum(above[-1].run == below[0].run for above, below in itertools.pairwise(rows))
        return scale(rows) * 0.9**breaks

    rows = max((_wrapped(cells, limit) for limit in reversed(limits)), key=merit)
    across = max(max(map(_span, rows)), round(width / largest))
    drawn = "".join(_row(row, (across - _span(row)) // 2, at * ROW) for at, row in enumerate(rows))
    return Markup(
        f'<svg class="pf-fit" viewBox="0 0 {across} {ROW * len(rows)}" aria-hidden="true">{drawn}</svg>'
    )


def _cells(runs: Sequence[Run]) -> list[_Cell]:
    cells = []
    for number, (timing, groups) in enumerate(runs):
        for at, group in enumerate(groups):
            signs = (Sign(f"mark-{timing}"), *group) if timing in PLATED and at == 0 else group
            # A number at the end of a group must not seem to count the icon that follows.
            apart = at + 1 < len(groups) and not group[-1].icon and group[-1].text[-1].isdigit()
            cells.append(_Cell(number, timing, signs, sum(map(_width, signs)) + GAP * (3 if apart else 1)))
    return cells


def _span(cells: Sequence[_Cell]) -> int:
    return sum(cell.width for cell in cells)


def _wrapped(cells: list[_Cell], limit: int) -> list[list[_Cell]]:
    """An ability starts on a used row only if all of it fits there."""
    rows: list[list[_Cell]] = [[]]
    for _, run in itertools.groupby(cells, lambda cell: cell.run):
        own = list(run)
        for at, cell in enumerate(own):
            if rows[-1] and _span(rows[-1]) + (cell.width if at else _span(own)) > limit:
                rows.append([])
            rows[-1].append(cell)
    return rows


def _row(cells: list[_Cell], x: int, y: int) -> str:
    svg = ""
    for _, run in itertools.groupby(cells, lambda cell: cell.run):
        own = list(run)
        if own[0].timing in PLATED:
            box = f'x="{x + 0.5}" y="{y + 0.5}" width="{_span(own) - 1}" height="{ROW - 1}"'
            svg += f'<rect class="pf-{own[0].timing}" {box} rx="5"/>'
        for cell in own:
            svg += _signs(cell.signs, x + GAP / 2, y + (ROW - ICON) // 2)
            x += cell.width
    return svg


def _width(sign: Sign) -> int:
    if sign.icon:
        return MARK if sign.icon.startswith("mark-") else NARROW.get(sign.icon, ICON)
    return sum(LETTERS.get(letter, LETTER) for letter in sign.text) + 1


def _signs(group: Group, x: float, y: int) -> str:
    svg = ""
    for sign in group:
        middle, text = x + _width(sign) / 2, escape(sign.text)
        if sign.icon:
            place = (f' x="{x:g}"' if x else "") + (f' y="{y}"' if y else "")
            svg += f'<use href="#pf-{escape(sign.icon)}"{place}/>'
        if sign.icon and sign.text:
            size = min(len(sign.text), 3)
            ink = " pf-white" if sign.icon in DARK else ""
            svg += f'<text class="pf-on{size}{ink}" x="{middle:g}" y="{y + 19 - size}">{text}</text>'
        elif sign.text:
            svg += f'<text x="{middle:g}" y="{y + 19}">{text}</text>'
        x += _width(sign)
    return svg
