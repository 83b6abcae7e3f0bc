"""Bring the JSON Schemas in `docs/schemas/` and the tables of keys in `docs/packs.md` up to date.

python tools/pack_docs.py
"""

import json
import re
from pathlib import Path

from spieltisch.core.packs.json_schema import file_json_schema, pack_json_schema
from spieltisch.core.registry import box_named
from spieltisch.games.pirates.scene.cards.nouns import EACH
from spieltisch.games.topoum.pack.vocabulary import TAKES

DOCS = Path(__file__).parent.parent / "docs"
GAMES = ("havalandi", "pirates", "topoum")

HEADING = ("game", "format", "name", "extends", "remove")
# Described once, for all the tables that have them.
SHARED = ("source", "name", "picture")
ABILITIES = ("now", "lasting", "income", "end")


def generated():
    """The text that each file should have."""
    files = {}
    page = (DOCS / "packs.md").read_text("utf-8")
    for game in GAMES:
        box = box_named(game)
        files[DOCS / "schemas" / f"{game}.json"] = json.dumps(file_json_schema(box), indent=1) + "\n"
        before, mark, rest = page.partition(f"<!-- {game}: written by tools/pack_docs.py -->\n")
        tables = "\n".join(Reference(pack_json_schema(box)).lines())
        page = f"{before}{mark}{tables}\n\n{rest[rest.index('<!-- end -->') :]}"
    return files | {DOCS / "packs.md": page}


def table(heads, rows):
    return [
        "",
        f"| {' | '.join(heads)} |",
        "|---" * len(heads) + "|",
        *(f"| {' | '.join(row)} |" for row in rows),
    ]


def code(words):
    return ", ".join(f"`{word if isinstance(word, str) else json.dumps(word)}`" for word in words)


def span(least, most):
    if most is None:
        return f"{least} or more" if least else "any number"
    return f"{least}" if least == most else f"{least} to {most}" if least else f"up to {most}"


def title(name):
    return re.sub(r"(?<!^)([A-Z])", lambda capital: " " + capital[1].lower(), name)


class Reference:
    """One game's tables, each after the one that first names it."""

    def __init__(self, schema):
        self.schema, self.named = schema, []

    def lines(self):
        yield from self.keys(self.schema, HEADING)
        abilities_shown = False
        for name in self.named:
            part = self.schema["$defs"][name]
            keys = part["properties"]
            shared = [key for key in SHARED if key in keys]
            able = all(key in keys for key in ABILITIES)
            also = f" Also {code(shared)}{' and the abilities' * able}." if shared else ""
            yield f"\n**{title(name)}.**{also}"
            yield from self.keys(part, shared + list(ABILITIES) * able)
            if able and not abilities_shown:
                abilities_shown = True
                yield "\n**The abilities.**"
                yield from self.keys({"properties": {key: keys[key] for key in ABILITIES}}, ())
        if abilities_shown:
            yield "\n**The counters.**"
            yield from table(("Counter", "Counts"), ((code([word]), text) for word, text in EACH.items()))

    def keys(self, part, left_out):
        keys = {key: each for key, each in part["properties"].items() if key not in left_out}
        required = part.get("required", ())
        rows = [
            (f"`{key}`{' *' * (key in required)}", self.value(each) + self.default(each), each["description"])
            for key, each in keys.items()
        ]
        yield from table(("Key", "Value", "Meaning"), rows)
        for key, each in keys.items():
            if "enumDescriptions" in each:
                words = list(zip(each["enum"], each["enumDescriptions"], strict=True))
                if key == "do":
                    rows = [(code([word]), text, code(TAKES[word])) for word, text in words]
                    yield from table(("`do`", "Meaning", "`what`, the default first"), rows)
                else:
                    yield from table((code([key]), "Meaning"), ((code([word]), text) for word, text in words))

    def default(self, schema):
        default = schema.get("default", False)
        return "" if default is False or default == [] else f"; by default {code([default])}"

    def value(self, schema):
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            self.named += [name] * (name not in self.named)
            return f"*{title(name)}*"
        if "enumDescriptions" in schema:
            return "see below"
        if words := schema.get("enum") or ("const" in schema and [schema["const"]]):
            return "a counter" if set(words) == set(EACH) else code(words)
        match schema["type"]:
            case "integer":
                return f"{schema['minimum']} to {schema['maximum']}"
            case "array":
                item = self.value(schema.get("items") or schema["prefixItems"][0])
                return f"list ({span(schema.get('minItems'), schema.get('maxItems'))}) of {item}"
            case "object":
                names = schema["propertyNames"].get("enum")
                count = f"each of {code(names)}" if names else f"each of up to {schema['maxProperties']} keys"
                return f"{self.value(schema['additionalProperties'])} for {count}"
        return "`true`, `false`" if schema["type"] == "boolean" else "text"


if __name__ == "__main__":
    for path, text in generated().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
