"""Helpers for printing a position as text."""

import json
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

WIDTH = 100
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"


def plain_lines(view: Mapping[str, Any]) -> list[str]:
    """Print any game's view as lines, key by key."""
    return [
        line
        for key, value in view.items()
        if value is not None
        for line in listing(key.replace("_", " "), [json.dumps(value, ensure_ascii=False)])
    ]


def listing(label: str, items: Iterable[object], indent: int = 0) -> list[str]:
    """Format `label: item, item` as wrapped lines. Without items there are no lines."""
    texts = [str(item) for item in items]
    lead = f"{' ' * indent}{label}: "
    line = lead + ", ".join(texts)
    if len(line) <= WIDTH:
        return [line] if any(texts) else []
    whole = (text.replace(" ", NO_BREAK_SPACE) if len(text) < WIDTH // 2 else text for text in texts)
    wrapped = textwrap.wrap(
        lead + ", ".join(whole), WIDTH, subsequent_indent=" " * (indent + 4), break_on_hyphens=False
    )
    return [each.replace(NO_BREAK_SPACE, " ") for each in wrapped]


def counted(counts: Mapping[str, int]) -> list[str]:
    """Format each count that is not zero as `name count`."""
    return [f"{name} {count}" for name, count in counts.items() if count]


def hex_rows(names: Sequence[str], axial: Sequence[tuple[int, int]], cells: Sequence[str]) -> list[str]:
    """A board of pointy-topped hexes, listed row by row. Each row starts with the name of its first hex."""
    half = max(2, max(map(len, cells)) // 2 + 1)
    left = min(2 * q + r for q, r in axial)
    rows: dict[int, str] = {}
    for name, (q, r), cell in zip(names, axial, cells, strict=True):
        rows[r] = (rows.get(r) or name).ljust(4 + half * (2 * q + r - left)) + cell
    return list(rows.values())
