"""Every public name of every release still imports, with its members and parameters."""

import ast
import functools
import importlib
import inspect
from itertools import groupby
from pathlib import Path

import pytest

from tools.pin_names import SOURCE, defined

LINES = {
    line
    for release in (Path(__file__).parent / "names").glob("*.txt")
    for line in release.read_text("utf-8").splitlines()
}
MODULES = {
    module: [line.partition(":")[2] for line in lines]
    for module, lines in groupby(sorted(LINES), key=lambda line: line.partition(":")[0])
}

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@functools.cache
def definitions(module):
    """By name, the parameters of what a module's source defines. A compiled function does not tell them."""
    path = SOURCE.parent.joinpath(*module.split("."))
    source = (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_text("utf-8")
    lines = (line.removesuffix(")").partition("(") for line in defined(ast.parse(source).body))
    return {name: listed.split(", ") if listed else [] for name, _, listed in lines}


def parameters_of_member(cls, member):
    """None if the class lacks it."""
    for base in cls.__mro__:
        if base.__module__.startswith("spieltisch"):
            found = definitions(base.__module__).get(f"{base.__name__}.{member}")
            if found is not None:
                return found
    return None


def assert_takes_old_calls(name, old, new):
    def split(parameters):
        at = parameters.index("*") if "*" in parameters else len(parameters)
        return [each.rstrip("=") for each in parameters[:at]], {each.rstrip("=") for each in parameters}

    (old_positional, old_names), (new_positional, new_names) = split(old), split(new)
    assert old_names <= new_names, name
    for before, now in zip(old_positional, new_positional[: len(old_positional)], strict=True):
        # A renamed parameter keeps its place, and its old name becomes a keyword.
        assert now == before or (now not in old_names and before not in new_positional), name
    required = [each for each in new if each != "*" and not each.endswith("=")]
    assert set(required) <= set(old), name


@pytest.mark.parametrize("module", MODULES)
def test_a_released_module_has_all_its_names(module):
    imported = importlib.import_module(module)
    for line in MODULES[module]:
        path, bracket, listed = line.removesuffix(")").partition("(")
        name, _, member = path.partition(".")
        value = getattr(imported, name)
        if member:
            parameters = parameters_of_member(value, member)
            assert parameters is not None, path
        elif bracket:
            function = inspect.unwrap(value)
            parameters = definitions(function.__module__)[function.__name__]
        if bracket:
            assert_takes_old_calls(path, listed.split(", ") if listed else [], parameters)
