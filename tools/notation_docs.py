"""Write the tables of words in docs/notation.md.

python tools/notation_docs.py
"""

from pathlib import Path

from spieltisch.core.notation import notation_of
from spieltisch.core.registry import box_named

PAGE = Path(__file__).parent.parent / "docs" / "notation.md"
GAMES = ("pirates", "topoum")
HEADINGS = {"field": "Fields", "effect": "Effects", "modifier": "Modifiers", "keyword": "Keywords"}


def generated():
    """The text that the page should have."""
    page = PAGE.read_text("utf-8")
    for game in GAMES:
        before, mark, rest = page.partition(f"<!-- {game}: written by tools/notation_docs.py -->\n")
        page = before + mark + "\n".join(tables(game)) + "\n\n" + rest[rest.index("<!-- end -->") :]
    return page


def tables(game):
    notation = notation_of(box_named(game))
    english, german = notation.words("en"), notation.words("de")
    for kind, heading in HEADINGS.items():
        yield from ("", f"### {heading}", "", "| English | German | Meaning | Example |", "|---|---|---|---|")
        for one, other in zip(english, german, strict=True):
            if one.kind == kind:
                example = f"`{one.example}`" if one.example else ""
                yield f"| {spellings(one)} | {spellings(other)} | {one.meaning} | {example} |"


def spellings(entry):
    return ", ".join(f"`{each}`" for each in (entry.word, *entry.also))


if __name__ == "__main__":
    PAGE.write_text(generated(), "utf-8", newline="\n")
