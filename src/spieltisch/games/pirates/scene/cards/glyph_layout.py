"""Lays glyphs out as SVG: in a line of text, or broken into the rows that fill a box best."""

import itertools
import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup, escape

from spieltisch.games.pirates.scene.cards.glossary import rule_id
from spieltisch.games.pirates.scene.cards.glyphs import Glyph, GlyphGroup

Timing = Literal["", "now", "lasting", "income", "end"]

ICON_SIZE = 24
ROW_HEIGHT = 28
GAP = 3
UNITS_PER_EM = 19
"""SVG units to one em of text. This makes an icon a little taller than the text beside it."""
MARK_WIDTH = 13
NARROW_ICON_WIDTHS = {"arrow": 12, "then": 9}
LETTER_WIDTHS = {"/": 9, ":": 6, "(": 6, ")": 6, "…": 19}
USUAL_LETTER_WIDTH = 11
DARK_ICONS = ("points", "explore-dial")
MOST_CELLS = 16
"""Further groups are cut off: they would be illegible, and finding the best rows takes cubic time."""
LEGIBLE_SCALE = 11 / 17
"""The least pixels to an SVG unit at which digits, which are 17 units high, are drawn at 11 pixels."""
WIDTH_STEP = 4
WIDEST = 96
MOST_ROWS = 4
"""faces-signs.css has a rule for each step of width up to `WIDEST`, and for each number of rows."""
MOST_BRIEF_ICONS = 3
TIMINGS_WITH_BACKGROUND = ("lasting", "income", "end")


class AbilityGlyphs(NamedTuple):
    """The glyphs of one ability, and when the ability applies."""

    timing: Timing
    groups: Sequence[GlyphGroup]


class _Cell(NamedTuple):
    """A group of glyphs with its width. `ability` is the index of the ability that it belongs to."""

    ability: int
    timing: Timing
    glyphs: GlyphGroup
    width: int


def inline_svg(group: GlyphGroup, label: str = "") -> Markup:
    """One group as an SVG that is sized to stand in a line of text."""
    width = sum(map(_width, group))
    role = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    size = f'width="{width / UNITS_PER_EM:.2f}em" height="{ICON_SIZE / UNITS_PER_EM:.2f}em"'
    icons = [glyph.icon for glyph in group if glyph.icon]
    rule, drawn = _rule(icons[0]) if icons else "", _group_svg(group, 0, 0, with_rules=len(icons) > 1)
    return Markup(f'<svg class="pf-i" viewBox="0 0 {width} {ICON_SIZE}" {size} {role}{rule}>{drawn}</svg>')


def wrapping_html(abilities: Sequence[AbilityGlyphs]) -> Markup:
    """The abilities as inline SVGs, which the browser wraps like words."""
    html = ""
    for timing, groups in abilities:
        marked = [(Glyph(f"mark-{timing}"),), *groups] if timing else groups
        html += f'<span class="pf-run{timing and f" pf-{timing}"}">{"".join(map(inline_svg, marked))}</span>'
    return Markup(html)


def fitted_signs(
    abilities: Sequence[AbilityGlyphs], width: int, height: int, *, with_rules: bool = False
) -> Markup:
    """The abilities as an element that fills its parent, in the rows that suit a box of about this size.

    Its classes say how much room its numbers need to be read. With less, the style sheet shows only the
    first few icons. `width` and `height` are in pixels. With `with_rules`, each icon leads to its entry.
    """
    cells = _cells(abilities)
    if not cells:
        return Markup()
    if len(cells) > MOST_CELLS:
        cells[MOST_CELLS:] = [_Cell(len(abilities), "", (Glyph(text="…"),), ICON_SIZE)]
    limits = sorted(
        {_total_width(cells[start:end]) for start, end in itertools.combinations(range(len(cells) + 1), 2)}
    )

    def scale(rows: list[list[_Cell]]) -> float:
        return min(width / max(map(_total_width, rows)), height / (ROW_HEIGHT * len(rows)), 1)

    def score(rows: list[list[_Cell]]) -> float:
        """The scale, less a tenth for each ability that is broken across rows."""
        breaks = sum(above[-1].ability == below[0].ability for above, below in itertools.pairwise(rows))
        return scale(rows) * 0.9**breaks

    rows = max((_wrap(cells, limit) for limit in reversed(limits)), key=score)
    across = max(map(_total_width, rows))
    drawn = "".join(
        _row_svg(row, (across - _total_width(row)) // 2, index * ROW_HEIGHT, with_rules)
        for index, row in enumerate(rows)
    )
    box = f"0 0 {across} {ROW_HEIGHT * len(rows)}"
    html, needs = f'<svg class="pf-fit" viewBox="{box}">{drawn}</svg>', ""
    if any(glyph.text for cell in cells for glyph in cell.glyphs):
        least_width = math.ceil(across * LEGIBLE_SCALE / WIDTH_STEP) * WIDTH_STEP
        needs = f" pf-w{min(least_width, WIDEST)} pf-h{min(len(rows), MOST_ROWS)}"
        html += f'<span class="pf-brief">{_brief_html(cells)}</span>'
    html = f'<span class="pf-rows-{len(rows)}{needs}">{html}</span>'
    return Markup(f'<span class="pf-signs" aria-hidden="true">{html}</span>')


def _brief_html(cells: list[_Cell]) -> str:
    icons = dict.fromkeys(glyph.icon for cell in cells for glyph in cell.glyphs if glyph.icon)
    things = [icon for icon in icons if _width(Glyph(icon)) == ICON_SIZE]
    return "".join(
        f'<svg viewBox="0 0 {ICON_SIZE} {ICON_SIZE}">{_group_svg((Glyph(icon),), 0, 0)}</svg>'
        for icon in things[:MOST_BRIEF_ICONS]
    )


def _cells(abilities: Sequence[AbilityGlyphs]) -> list[_Cell]:
    cells = []
    for number, (timing, groups) in enumerate(abilities):
        for index, group in enumerate(groups):
            glyphs = (
                (Glyph(f"mark-{timing}"), *group)
                if timing in TIMINGS_WITH_BACKGROUND and index == 0
                else group
            )
            # A number at the end of a group must not seem to count the icon that follows.
            apart = index + 1 < len(groups) and not group[-1].icon and group[-1].text[-1].isdigit()
            cells.append(_Cell(number, timing, glyphs, sum(map(_width, glyphs)) + GAP * (3 if apart else 1)))
    return cells


def _total_width(cells: Sequence[_Cell]) -> int:
    return sum(cell.width for cell in cells)


def _wrap(cells: list[_Cell], limit: int) -> list[list[_Cell]]:
    """Break the cells into rows of at most `limit`. An ability starts a new row unless all of it fits."""
    rows: list[list[_Cell]] = [[]]
    for _, ability in itertools.groupby(cells, lambda cell: cell.ability):
        own = list(ability)
        for index, cell in enumerate(own):
            if rows[-1] and _total_width(rows[-1]) + (cell.width if index else _total_width(own)) > limit:
                rows.append([])
            rows[-1].append(cell)
    return rows


def _row_svg(cells: list[_Cell], x: int, y: int, with_rules: bool) -> str:
    svg = ""
    for _, ability in itertools.groupby(cells, lambda cell: cell.ability):
        own = list(ability)
        if own[0].timing in TIMINGS_WITH_BACKGROUND:
            box = f'x="{x + 0.5}" y="{y + 0.5}" width="{_total_width(own) - 1}" height="{ROW_HEIGHT - 1}"'
            svg += f'<rect class="pf-{own[0].timing}" {box} rx="5"/>'
        for cell in own:
            svg += _group_svg(
                cell.glyphs, x + GAP / 2, y + (ROW_HEIGHT - ICON_SIZE) // 2, with_rules=with_rules
            )
            x += cell.width
    return svg


def _width(glyph: Glyph) -> int:
    if glyph.icon:
        return MARK_WIDTH if glyph.icon.startswith("mark-") else NARROW_ICON_WIDTHS.get(glyph.icon, ICON_SIZE)
    return sum(LETTER_WIDTHS.get(letter, USUAL_LETTER_WIDTH) for letter in glyph.text) + 1


def _rule(icon: str) -> str:
    """The attribute that leads from an icon to its entry in the rules."""
    return f' data-rule="{escape(rule_id("icon", icon.removesuffix("-dial")))}"'


def _group_svg(group: GlyphGroup, x: float, y: int, *, with_rules: bool = False) -> str:
    svg = ""
    for glyph in group:
        middle, text = x + _width(glyph) / 2, escape(glyph.text)
        if glyph.icon:
            place = (f' x="{x:g}"' if x else "") + (f' y="{y}"' if y else "")
            svg += f'<use href="#pf-{escape(glyph.icon)}"{place}{_rule(glyph.icon) if with_rules else ""}/>'
        if glyph.icon and glyph.text:
            size = min(len(glyph.text), 3)
            baseline = y + (16 if size == 3 else 18)
            ink = " pf-white" if glyph.icon in DARK_ICONS else ""
            svg += f'<text class="pf-on{size}{ink}" x="{middle:g}" y="{baseline}">{text}</text>'
        elif glyph.text:
            svg += f'<text x="{middle:g}" y="{y + 19}">{text}</text>'
        x += _width(glyph)
    return svg
