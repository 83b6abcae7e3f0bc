"""Installs of a tiny project with the real pip, mypyc and C compiler."""

import os
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.tools.tiny_project import checkout, replace, write
from tools.build_cache import compiler_version

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or compiler_version() is None, reason="needs a Unix C compiler"
)

# It notes each call but the question for its version, and turns optimisation off to save time.
COMPILER = """#!/bin/sh
folder=$(dirname "$0")
if [ "$1" != --version ]; then
    touch "$folder/compiler-ran"
    [ ! -e "$folder/compiler-fails" ] || exit 1
fi
exec {cc} "$@" -O0
"""
REPORT = "from spieltisch.rules import scoring; print(scoring.score(), scoring.__file__.endswith('.so'))"


class Project:
    """A tiny checkout with an environment that borrows pip and mypy from the one that runs the tests."""

    def __init__(self, folder, name):
        self.folder, self.root = folder, checkout(folder / name)
        self.python = self.root / "env/bin/python"
        venv.create(self.root / "env", symlinks=True)
        self.packages = Path(sysconfig.get_path("purelib", "venv", {"base": self.root / "env"}))
        write(self.packages, "borrowed.pth", "\n".join(site.getsitepackages()))
        write(folder, "cc", COMPILER.format(cc=sysconfig.get_config_var("CC")))
        (folder / "cc").chmod(0o755)

    def run(self, *command, **variables):
        defaults = {
            "CC": str(self.folder / "cc"),
            "PIP_NO_INDEX": "1",
            "PYTHONPATH": "",
            "SPIELTISCH_BUILD_CACHE": str(self.folder / "cache"),
            "SPIELTISCH_COMPILE": "",
        }
        env = os.environ | defaults | variables
        done = subprocess.run(command, cwd=self.root, env=env, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done

    def install(self, **variables):
        """Brings the environment up to date, and says whether the C compiler ran."""
        (self.folder / "compiler-ran").unlink(missing_ok=True)
        self.run(sys.executable, "tools/environment.py", "env", **variables)
        return (self.folder / "compiler-ran").exists()

    def installed(self):
        """The score that the installed package gives, and whether it is compiled."""
        score, compiled = self.run(self.python, "-c", REPORT).stdout.split()
        return int(score), compiled == "True"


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
