"""Old imports keep working, and say what replaces them."""

import importlib
import pickle
import subprocess
import sys

import pytest

import spieltisch
from spieltisch.bots.search import Search
from spieltisch.core.util.rng import Rng
from spieltisch.deprecated import MODULES, NAMES, RETIRED


def test_an_old_import_warns_at_the_callers_line_and_gives_the_same_object():
    with pytest.warns(DeprecationWarning, match=r"Use spieltisch\.core\.registry\.load\.") as caught:
        from spieltisch.core.shelf import load
    assert load is spieltisch.load
    assert {warning.filename for warning in caught} == {__file__}


@pytest.mark.parametrize(
    ("module", "name"),
    [(module, name) for table in (NAMES, RETIRED) for module in table for name in table[module]],
)
def test_each_renamed_or_retired_name_warns(module, name):
    with pytest.warns(DeprecationWarning, match=f"spieltisch.{module}.{name} is deprecated"):
        getattr(importlib.import_module(f"spieltisch.{module}"), name)


@pytest.mark.parametrize("module", sorted({*MODULES, *NAMES, *RETIRED}))
def test_an_unknown_name_is_still_an_error(module):
    assert not hasattr(importlib.import_module(f"spieltisch.{module}"), "no_such_name")


def test_a_moved_module_is_an_attribute_of_its_old_package_and_can_be_star_imported():
    code = (
        "import spieltisch; assert spieltisch.lab.hints.hint is spieltisch.hint\n"
        "from spieltisch.core.rng import *; Rng(1)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_the_retired_lock_holds_until_its_file_is_closed(tmp_path):
    with pytest.warns(DeprecationWarning, match=r"Use filelock\.lock_descriptor\."):
        from spieltisch.core.files import lock
    with (tmp_path / "lock").open("ab") as first, (tmp_path / "lock").open("ab") as second:
        assert (lock(first), lock(second)) == (True, False)
        first.close()
        assert lock(second)


def test_a_pickle_that_names_an_old_module_loads():
    with pytest.warns(DeprecationWarning, match="spieltisch.lab.hints.Hint"):
        assert pickle.loads(b"cspieltisch.lab.hints\nHint\n.") is spieltisch.Hint


def test_a_search_takes_its_noise_by_the_old_name_too():
    state = spieltisch.load("havalandi").start()
    while state.actor == spieltisch.CHANCE:
        state.apply(state.actions()[0])
    old, new, quiet = (
        Search(state, state.game.box.evaluation(), Rng(1), **given)
        for given in ({"haze": 3.0}, {"noise": 3.0}, {})
    )
    assert old.haze == old.noise == new.haze == 3.0
    assert old.root.value == new.root.value != quiet.root.value
