"""Random edits that suit a pack of any game. Each changes the pack's data in place."""

import copy
import functools
import operator

from pydantic import ValidationError

from spieltisch.core.packs.model import parts

# `inject` must never become a tag or an attribute.
HOSTILE = (
    "<inject>&amp;</inject>",
    '" inject="1',
    "' inject='1",
    "</svg></title></textarea><inject>",
    "%(name)s %d %s % {0} {{ 7 }} {% x %} \\1 <inject>",
    "W" * 80,
    "-",
    "\N{RIGHT-TO-LEFT OVERRIDE}ß🏴 é <inject>",
)
# Keys that look like moves, numbers, or the names of other things.
ODD_KEYS = ("0", "1", "skip", "gold", "start", "gulf", "anywhere", "none", "a1", "1a", "items", "k" * 40)
# Numbers that depend on others. Changed as often as the rest, they would have every mutant refused.
DEPENDENT_KEYS = ("tier", "section", "lines", "residences_dealt", "types")
HIGHEST = (200, 100, 60, 50, 20, 14, 12, 10, 8, 7, 6, 5, 4, 3, 2)
LOWEST = (-50, -20, 0, 1, 2, 4, 6)


class Mutant:
    """A copy of a pack's data, for the edits to change."""

    def __init__(self, data, pack, rng):
        self.data = copy.deepcopy(data)
        self.rng = rng
        self._models = [(path, type(part)) for path, part in parts(pack) if path]

    def tables(self):
        """Each table that the data still has, with its schema."""
        for path, model in self._models:
            try:
                table = functools.reduce(operator.getitem, path, self.data)
            except (LookupError, TypeError):
                continue
            if isinstance(table, dict):
                yield table, model

    def some(self, things):
        """A random sample of the things: a few, many or all."""
        things, share = list(things), self.rng.choice((0.03, 0.3, 1))
        return [thing for thing in things if self.rng.random() < share]

    def collections(self):
        """The tables of components by their keys."""
        holders = [self.data, *(table for table, _ in self.tables())]
        return [
            value
            for holder in holders
            for value in holder.values()
            if isinstance(value, dict) and value and all(_is_component(each) for each in value.values())
        ]


def _is_component(value):
    return isinstance(value, dict) and "source" in value


def is_valid(model, table):
    try:
        model.model_validate(table)
    except ValidationError:
        return False
    return True


def put_first_valid(table, model, key, values):
    for value in values:
        if is_valid(model, table | {key: value}):
            table[key] = value
            return


def extreme_numbers(mutant):
    rng, leaning = mutant.rng, mutant.rng.choice((0, 0.5, 1))
    for table, model in mutant.some(mutant.tables()):
        for key, value in list(table.items()) if "need" not in table else ():
            extremes = HIGHEST if rng.random() < leaning else LOWEST
            if key in DEPENDENT_KEYS and rng.random() < 0.995:
                continue
            if type(value) is int:
                put_first_valid(table, model, key, extremes)
            elif isinstance(value, list) and value and type(value[0]) is int:
                put_first_valid(table, model, key, ([each] * len(value) for each in extremes))


def resized_lists(mutant):
    for table, model in mutant.some(mutant.tables()):
        for key, value in list(table.items()):
            if (
                isinstance(value, list)
                and key not in ("columns", "lines", "types")
                and mutant.rng.random() < 0.5
            ):
                sizes = mutant.rng.choice(((0, 1), (20, 8, 5, 4, 3, 2)))
                put_first_valid(table, model, key, (copy.deepcopy((value * 20)[:size]) for size in sizes))


def flipped_flags(mutant):
    for table, model in mutant.some(mutant.tables()):
        for key, field in model.model_fields.items():
            if field.annotation is bool and mutant.rng.random() < 0.3:
                put_first_valid(table, model, key, [not table.get(key, False)])


def removed_components(mutant):
    collection = mutant.rng.choice(mutant.collections() or [{}])
    for key in mutant.some(collection):
        del collection[key]


def swapped_components(mutant):
    for collection in mutant.some(mutant.collections()):
        components = list(collection.values())
        mutant.rng.shuffle(components)
        collection.update(zip(list(collection), components, strict=True))


def duplicated_components(mutant):
    collection = mutant.rng.choice(mutant.collections() or [{}])
    for number in range(len(collection), mutant.rng.choice((10, 24, 60)) if collection else 0):
        original = mutant.rng.choice(list(collection))
        collection[f"copy-{number}"] = copy.deepcopy(collection[original])


def renamed_components(mutant):
    """Give components new keys, and update the references to them."""
    keys = [key for collection in mutant.collections() for key in collection if key.islower()]
    keys = [key for key in keys if not key.startswith(("base", "near-", "far-"))]
    names = dict(zip(mutant.rng.sample(keys, min(len(keys), len(ODD_KEYS))), ODD_KEYS, strict=False))
    for table, _ in mutant.tables():
        for key in {"needs", "place_market", "types"} & set(table):
            if isinstance(table[key], str):
                table[key] = names.get(table[key], table[key])
            elif isinstance(table[key], list):
                table[key] = [names.get(each, each) for each in table[key]]
    for collection in mutant.collections():
        for key in [key for key in collection if key in names]:
            collection[names[key]] = collection.pop(key)


def hostile_text(mutant):
    mutant.data["name"] = mutant.rng.choice(HOSTILE)
    for table, model in mutant.tables():
        if "source" in table:
            table["source"] = "owner"
        if "picture" in model.model_fields:
            table["name"] = {language: mutant.rng.choice(HOSTILE) for language in ("en", "de")}
            table["picture"] = mutant.rng.choice(HOSTILE)[:40]


def nonsense(mutant):
    table, _ = mutant.rng.choice(list(mutant.tables()) or [({}, None)])
    wrong = (-1, 10**30, 0.5, float("nan"), "", "<inject>", [], [[]], {}, {"x": 1}, True)
    table[mutant.rng.choice([*table, "unknown"])] = copy.deepcopy(mutant.rng.choice(wrong))


EDITS = (
    extreme_numbers,
    extreme_numbers,
    resized_lists,
    flipped_flags,
    removed_components,
    swapped_components,
    duplicated_components,
    renamed_components,
    hostile_text,
)
