"""Installs of a tiny project with the real pip, mypyc and C compiler."""

import re
import sys

import pytest

from tests.tools.tiny_project import Project, replace
from tools.build_cache import compiler_version

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or compiler_version() is None, reason="needs a Unix C compiler"
)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path, "first")


def test_the_compiler_runs_only_when_the_c_changes(project, tmp_path):
    root, package = project.root, project.packages / "spieltisch"
    assert project.install()
    assert project.installed() == (6, True)
    assert project.run(sys.executable, "tools/environment.py", "env").stderr == ""

    replace(root, "src/spieltisch/pages/style.css", "red", "blue")
    replace(root, "src/spieltisch/limits.py", "Limits.", "The limits\nof the game.")
    replace(root, "pyproject.toml", "[tool.spieltisch]", "[tool.ruff]\nline-length = 80\n[tool.spieltisch]")
    (root / "src/spieltisch/pages/home.py").unlink()
    assert not project.install(PYTHONPATH=str(root / "src"))
    assert "blue" in (package / "pages/style.css").read_text()
    assert not list(package.rglob("home*"))
    assert project.installed() == (6, True)

    # mypyc writes the value of a Final constant into the C of each module that uses it.
    replace(root, "src/spieltisch/limits.py", "3", "4")
    assert project.install()
    assert project.installed() == (8, True)

    other = Project(tmp_path, "second")
    assert not other.install()
    assert other.installed() == (6, True)

    # Without a compiler, no binary of the last install stays behind.
    replace(root, "src/spieltisch/limits.py", "4", "5")
    project.install(CC="no-such-compiler")
    assert project.installed() == (10, False)
    assert not list(package.rglob("*.so"))


def test_a_failed_compile_installs_the_interpreted_build_and_is_not_cached(project, tmp_path):
    (tmp_path / "compiler-fails").touch()
    assert project.install()
    assert project.installed() == (6, False)
    assert not list(tmp_path.glob("cache/*"))


def test_a_plain_install_without_a_compiler_runs_interpreted(project):
    pip = (project.python, "-m", "pip", "install", "--no-build-isolation", ".")
    project.run(*pip, CC="no-such-compiler", SPIELTISCH_BUILD_CACHE="")
    assert project.installed() == (6, False)


def test_an_editable_install_compiles_nothing(project, tmp_path):
    project.run(project.python, "-m", "pip", "install", "--no-build-isolation", "--editable", ".")
    assert not (tmp_path / "compiler-ran").exists()
    replace(project.root, "src/spieltisch/limits.py", "3", "4")
    assert project.installed() == (8, False)


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"SPIELTISCH_BUILD_CACHE": ""}, "exit (code|status) 1"),
        ({"CC": "no-such-compiler"}, "there is no C compiler"),
        ({"SPIELTISCH_COMPILE": "0"}, "SPIELTISCH_COMPILE is 0"),
    ],
)
def test_a_wheel_that_must_be_compiled_is_not_built_interpreted(project, tmp_path, variables, cause):
    (tmp_path / "compiler-fails").touch()
    pip = (project.python, "-m", "pip", "wheel", "--no-build-isolation", ".")
    output = project.run(*pip, status=1, SPIELTISCH_REQUIRE_COMPILED="1", **variables).stderr
    assert re.search(f"spieltisch: cannot compile the engines: .*{cause}", output)
    assert not list(project.root.glob("*.whl"))
