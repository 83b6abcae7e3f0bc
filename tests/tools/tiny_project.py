"""A checkout with the real build scripts around a package of a few lines."""

import functools
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]

SCRIPTS = (
    "play",
    "setup.py",
    "tools/build_cache.py",
    "tools/environment.py",
    "tools/play.py",
    "tools/python",
)
FILES = {
    "pyproject.toml": """
[build-system]
requires = ["setuptools", "mypy", "librt"]
build-backend = "setuptools.build_meta"

[project]
name = "tiny"
version = "1"

[tool.setuptools]
include-package-data = false

[tool.setuptools.packages.find]
where = ["src"]

[tool.setuptools.package-data]
"*" = ["*.css"]

[tool.spieltisch]
compiled = ["rules/*.py"]
""",
    "constraints.txt": "",
    "src/spieltisch/__init__.py": "",
    "src/spieltisch/limits.py": '"""Limits."""\nfrom typing import Final\nMOST: Final = 3\n',
    "src/spieltisch/pages/__init__.py": "",
    "src/spieltisch/pages/home.py": "TITLE = 'Home'\n",
    "src/spieltisch/pages/style.css": "p { color: red }\n",
    "src/spieltisch/rules/__init__.py": "",
    "src/spieltisch/rules/scoring.py": (
        "from spieltisch.limits import MOST\ndef score() -> int:\n    return 2 * MOST\n"
    ),
}


def write(root, name, text):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(text)


def replace(root, name, old, new):
    text = (root / name).read_text()
    assert old in text
    write(root, name, text.replace(old, new))


def checkout(root):
    for name, text in FILES.items():
        write(root, name, text)
    (root / "tools").mkdir()
    for name in SCRIPTS:
        shutil.copy(ROOT / name, root / name)
    return root


# It notes each call but the question for its version, and turns optimisation off to save time.
COMPILER = """#!/bin/sh
folder=$(dirname "$0")
if [ "$1" != --version ]; then
    touch "$folder/compiler-ran"
    while [ -e "$folder/compiler-waits" ]; do sleep 0.1; done
    [ ! -e "$folder/compiler-fails" ] || exit 1
fi
exec {cc} "$@" -O0
"""
REPORT = "from spieltisch.rules import scoring; print(scoring.score(), scoring.__file__.endswith('.so'))"


@functools.cache
def installed_paths(name):
    """What a package and its requirements have in site-packages. With all the others, pip is slow."""
    package = distribution(name)
    tops = {file.parts[0] for file in package.files} - {"..", "__pycache__"}
    needs = [
        each
        for each in map(Requirement, package.requires or ())
        if not each.marker or each.marker.evaluate({"extra": ""})
    ]
    return {package.locate_file(top) for top in tops}.union(*(installed_paths(each.name) for each in needs))


class Project:
    """A tiny checkout with an environment that borrows pip and mypy from the one that runs the tests."""

    def __init__(self, folder, name, environment="env"):
        self.folder, self.root = folder, checkout(folder / name)
        self.python = self.root / environment / "bin/python"
        venv.create(self.root / environment, symlinks=True)
        self.packages = Path(sysconfig.get_path("purelib", "venv", {"base": self.root / environment}))
        (borrowed := self.root / environment / "borrowed").mkdir()
        for path in installed_paths("pip") | installed_paths("setuptools") | installed_paths("mypy"):
            (borrowed / path.name).symlink_to(path)
        write(self.packages, "borrowed.pth", str(borrowed))
        write(folder, "cc", COMPILER.format(cc=sysconfig.get_config_var("CC")))
        (folder / "cc").chmod(0o755)

    def variables(self):
        return os.environ | {
            "CC": str(self.folder / "cc"),
            "PIP_NO_INDEX": "1",
            "PYTHONPATH": "",
            "SPIELTISCH_BUILD_CACHE": str(self.folder / "cache"),
            "SPIELTISCH_COMPILE": "",
        }

    def run(self, *command, status=0, **variables):
        env = self.variables() | variables
        done = subprocess.run(command, cwd=self.root, env=env, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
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
