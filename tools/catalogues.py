"""Bring each `locale/de.po` up to date: a game's with its texts, and `spieltisch/locale` with all others.

    python tools/catalogues.py [FOLDER...]

New texts get an empty translation, which a test refuses. Texts that are gone are dropped.
The entries are sorted, so that moving code changes no catalogue.
"""

import sys
from pathlib import Path

from babel.messages import Catalog, extract, pofile

SOURCE = Path(__file__).parent.parent / "src"
METHODS = [("**.py", "python"), ("**.html", "jinja2"), ("**.svg", "jinja2")]
KEYWORDS = {**extract.DEFAULT_KEYWORDS, "NP_": ((1, "c"), 2)}
JINJA = {
    "trimmed": "true",
    "newstyle_gettext": "true",
    "silent": "false",
    "extensions": "spieltisch.core.templating.CachedTag",
}


def packages() -> list[Path]:
    return sorted(folder.parent for folder in SOURCE.rglob("locale"))


def has_no_catalogue(folder: str) -> bool:
    return not (Path(folder) / "locale").is_dir()


def extracted(package: Path) -> Catalog:
    catalogue = Catalog(locale="de", project="Spieltisch", fuzzy=False, header_comment="")
    options = {"**.html": JINJA, "**.svg": JINJA}
    found = extract.extract_from_dir(
        package,
        METHODS,
        options,
        keywords=KEYWORDS,
        directory_filter=has_no_catalogue,
    )
    for _, _, message, _, context in found:
        catalogue.add(message, context=context)
    return catalogue


def translated(package: Path) -> Catalog:
    path = package / "locale" / "de.po"
    if not path.exists():
        return Catalog(locale="de")
    with path.open("rb") as file:
        return pofile.read_po(file)


def update(package: Path) -> None:
    catalogue, old = extracted(package), translated(package)
    missing = 0
    for message in catalogue:
        if message.id:
            known = old.get(message.id, message.context)
            message.string = known.string if known else message.string
            missing += not (all(message.string or [""]) if message.pluralizable else message.string)
    with (package / "locale" / "de.po").open("wb") as file:
        file.write(b'msgid ""\nmsgstr ""\n"Language: de\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n')
        file.write(b'"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n')
        pofile.write_po(file, catalogue, width=110, no_location=True, omit_header=True, sort_output=True)
    print(f"{package.name}: {len(catalogue)} texts, {missing} to translate")


if __name__ == "__main__":
    for package in [Path(folder) for folder in sys.argv[1:]] or packages():
        update(package)
