"""Bring the tables in `docs/observations.md` up to date.

python tools/observation_docs.py
"""

import math
from pathlib import Path

import spieltisch
from spieltisch.games.pirates.pack.codes import COUNTER_NAMES, SOURCE_NAMES
from spieltisch.games.pirates.rules.rulebook import RULES

PAGE = Path(__file__).parent.parent / "docs" / "observations.md"
# Beside the players, the options that change the size.
VARIANTS = {
    "havalandi": [{}],
    "topoum": [{}],
    "pirates": [{"commanders": True}, {"commanders": False}],
}


def generated():
    """The text that the page should have."""
    page = PAGE.read_text("utf-8")
    for name in VARIANTS:
        before, mark, rest = page.partition(f"<!-- {name}: written by tools/observation_docs.py -->\n")
        game = spieltisch.load(name)
        tables = [*sizes(game.box), *layout(game), *(axes(game) if name == "pirates" else ())]
        page = before + mark + "\n".join(tables) + f"\n\n{rest[rest.index('<!-- end -->') :]}"
    return page


def table(heads, rows):
    return ["", *(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))]


def sizes(box):
    rows = []
    for options in VARIANTS[box.name]:
        games = (spieltisch.load(box.name, players=players, **options) for players in box.players)
        label = ", ".join(f"`{key}={value!r}`" for key, value in options.items()) or "any options"
        rows.append([label, *(f"{box.observer(game).size:,}" for game in games)])
    return table(["Size with", *(f"{count} player{'s' * (count > 1)}" for count in box.players)], rows)


def layout(game):
    rows = [
        [
            f"`{field.name}`",
            str(field.offset),
            " × ".join(map(str, field.shape)),
            bounds(field),
            field.meaning,
        ]
        for field in game.box.observer(game).fields
    ]
    return table(["Field", "Offset", "Shape", "Range", "Meaning"], rows)


def bounds(field):
    if math.isinf(field.high):
        return "any" if math.isinf(field.low) else f"≥ {field.low:g}"
    return f"{field.low:g}–{field.high:g}"


def pirates_names(game):
    """What the indexes along each axis stand for."""
    names = game.content.moves.names
    return {
        **{key: names[key] for key in ("places", "cards", "quests", "figureheads", "boards", "forts")},
        "black markets": names["markets"],
        "track spaces": names["spaces"],
        "hideout spaces": names["hideout"],
        "burial spaces": names["burial"],
        "raid options": names["options"],
        "Jordan's cards": names["jordan_cards"],
        "effects": names["effects"],
        "assets": [asset.key for asset in game.content.assets],
        "counters": list(COUNTER_NAMES),
        "steps": [rule.name for rule in RULES[: game.content.revision.step_kinds]],
        "sources": list(SOURCE_NAMES),
    }


def axes(game):
    rows = []
    for axis, names in pirates_names(game).items():
        # These are the same for every pack.
        whole = axis in ("counters", "steps", "sources")
        shown = names if whole else [*names[:2], "…", names[-1]]
        rows.append(
            [axis, str(len(names)), ", ".join(name if name == "…" else f"`{name}`" for name in shown)]
        )
    return table(["Axis", "Length", "Order"], rows)


if __name__ == "__main__":
    PAGE.write_text(generated(), "utf-8", newline="\n")
