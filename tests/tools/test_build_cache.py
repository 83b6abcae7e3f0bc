"""The keys and the folder of the build cache."""

import os
import sys

import pytest

from tests.tools.tiny_project import checkout, replace, write
from tools import build_cache
from tools.build_cache import BUILDS_KEPT, BuildCache, code_key, source_key

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the cache is not used on Windows")

SCORING = "src/spieltisch/rules/scoring.py"


@pytest.fixture
def root(tmp_path):
    return checkout(tmp_path / "checkout")


def key(root, *more):
    return source_key(root, [root / name for name in (SCORING, *more)])


@pytest.mark.parametrize(
    ("name", "matters"),
    [
        (SCORING, True),
        ("src/spieltisch/limits.py", True),
        ("src/spieltisch/limits.pyi", True),
        ("setup.py", True),
        ("src/spieltisch/pages/home.py", False),
        ("src/spieltisch/pages/style.css", False),
        ("src/spieltisch/new.py", False),
        ("pyproject.toml", False),
    ],
)
def test_only_what_the_compiled_modules_can_see_changes_the_source_key(root, name, matters):
    before = key(root)
    write(root, name, "changed = 1\n")
    assert (key(root) != before) is matters


@pytest.mark.parametrize(
    "statement",
    [
        "from spieltisch.pages.home import TITLE",
        "from spieltisch.pages import home",
        "import spieltisch.pages.home as home",
        "from .pages.home import *",
        "from .pages import home",
        "if TYPE_CHECKING:\n    from spieltisch.pages.home import TITLE",
        "def title():\n    from spieltisch.pages.home import TITLE",
    ],
)
def test_the_imports_of_an_imported_module_count(root, statement):
    write(root, "src/spieltisch/limits.py", statement)
    before = key(root)
    replace(root, "src/spieltisch/pages/home.py", "Home", "Start")
    assert key(root) != before


@pytest.mark.parametrize(
    ("statement", "package", "matters"),
    [
        ("from spieltisch.pages import SIZE", "SIZE = 1", True),
        ("import spieltisch.pages.home", "SIZE = 1", True),
        ("from spieltisch.pages import home", "home = 1", True),
        ("from spieltisch.pages import home", "SIZE = 1", False),
    ],
)
def test_a_package_counts_if_a_name_can_come_from_it(root, statement, package, matters):
    write(root, SCORING, statement)
    write(root, "src/spieltisch/pages/__init__.py", package)
    before = key(root)
    replace(root, "src/spieltisch/pages/__init__.py", "1", "2")
    assert (key(root) != before) is matters


def test_compiling_a_module_that_was_only_imported_changes_the_source_key(root):
    assert key(root) != key(root, "src/spieltisch/limits.py")


def test_two_checkouts_have_the_same_source_key(root, tmp_path):
    assert key(root) == key(checkout(tmp_path / "other"))


@pytest.mark.parametrize("change", ["python", "compiler", "flags", "mypy", "librt"])
def test_another_toolchain_changes_both_keys(root, monkeypatch, change):
    before = key(root), code_key(root, [])
    version = build_cache.metadata.version
    if change == "python":
        monkeypatch.setattr(sys, "version", "3.99.0")
    elif change == "compiler":
        monkeypatch.setattr(build_cache, "compiler_version", lambda: "cc 99")
    elif change == "flags":
        monkeypatch.setenv("CFLAGS", "-DANOTHER")
    else:
        monkeypatch.setattr(
            build_cache.metadata, "version", lambda name: "99" if name == change else version(name)
        )
    assert key(root) != before[0]
    assert code_key(root, []) != before[1]


def test_the_code_key_covers_c_files_headers_and_flags(tmp_path):
    keys = {code_key(tmp_path, ["-O2"]), code_key(tmp_path, ["-O3"])}
    for name in ("native.c", "deep/native.h"):
        write(tmp_path, name, "int x;")
        keys.add(code_key(tmp_path, ["-O3"]))
    assert len(keys) == 4


def store(cache, tmp_path, number, source):
    write(tmp_path, "lib/rules/scoring.so", f"build {number}")
    cache.add(f"{number:064x}", source, tmp_path / "lib", [tmp_path / "lib/rules/scoring.so"])


def test_a_build_can_be_stored_twice(tmp_path):
    cache = BuildCache(tmp_path / "cache")
    assert cache.find_by_source("first") is None
    for source in ("first", "second"):
        store(cache, tmp_path, 7, source)
    assert cache.find_by_source("first") == cache.find_by_source("second")
    assert (cache.find_by_source("first") / "rules/scoring.so").read_text() == "build 7"


def test_a_full_cache_drops_the_build_used_least_recently_and_nothing_else(tmp_path):
    cache = BuildCache(tmp_path / "cache")
    write(cache.folder, "my.build/notes", "not the cache's")
    os.utime(cache.folder / "my.build", (0, 0))
    for number in range(BUILDS_KEPT):
        store(cache, tmp_path, number, f"source{number}")
        os.utime(cache.folder / f"{number:064x}.build", (number, number))
    cache.find_by_source("source0")
    store(cache, tmp_path, BUILDS_KEPT, f"source{BUILDS_KEPT}")
    assert [number for number in range(BUILDS_KEPT + 1) if not cache.find_by_source(f"source{number}")] == [1]
    assert (cache.folder / "my.build/notes").exists()
