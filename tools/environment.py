"""Keep a virtual environment with the package, built from this checkout, up to date.

    python3 tools/environment.py FOLDER [EXTRA]

It does nothing while the sources are as they were at the last install, and needs the package index only
when the requirements have changed. Compiled binaries are kept in build/cache, or in the folder that
SPIELTISCH_BUILD_CACHE names.
"""

import os
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

from build_cache import CACHE_VARIABLE, digest, platform_facts

ROOT = Path(__file__).resolve().parent.parent
BUILD_FILES = ("pyproject.toml", "setup.py", "tools/build_cache.py")
PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")


def requirements_key(extra: str) -> str:
    """Changes when other packages have to be installed."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    return digest([extra, settings["build-system"], settings["project"]], ROOT, [ROOT / "constraints.txt"])


def package_key(interpreted: bool = False) -> str:
    """Changes when the package itself has to be installed again."""
    paths = (ROOT / "src" / "spieltisch").rglob("*")
    sources = [path for path in paths if path.is_file() and "__pycache__" not in path.parts]
    facts = [str(ROOT), platform_facts(), os.environ.get("SPIELTISCH_COMPILE"), interpreted]
    return digest(facts, ROOT, [*(ROOT / name for name in BUILD_FILES), *sources])


def build_variables() -> dict[str, str]:
    """The environment variables for pip."""
    cache = Path(os.environ.get(CACHE_VARIABLE) or ROOT / "build" / "cache").resolve()
    # With src on the path, pip would take the checkout for the installed package and uninstall nothing.
    return os.environ | {CACHE_VARIABLE: str(cache), "PYTHONPATH": ""}


def run(variables: dict[str, str], failure: str, *command: object) -> None:
    words = [str(word) for word in command]
    if subprocess.run(words, cwd=ROOT, env=variables, stdout=sys.stderr, check=False).returncode:
        print(f"spieltisch: {failure}", file=sys.stderr)
        sys.exit(2)


def is_usable(python: Path) -> bool:
    """Whether an environment's interpreter is of the running version, and has pip."""
    check = [str(python), "-c", f"import pip, sys; sys.exit(sys.version != {sys.version!r})"]
    return python.exists() and subprocess.run(check, capture_output=True, check=False).returncode == 0


def holds(stamp: Path, key: str) -> bool:
    return stamp.exists() and stamp.read_text() == key


def prepare(folder: Path, extra: str, interpreted: bool = False) -> None:
    """With `interpreted` nothing is compiled ahead of time: neither the engines nor any bytecode."""
    variables = build_variables()
    if interpreted:
        variables |= {"SPIELTISCH_COMPILE": "0", "SPIELTISCH_REQUIRE_COMPILED": "0"}
    python = folder / "bin" / "python"
    if not is_usable(python):
        no_venv = f"Cannot make an environment in {folder}. On Debian or Ubuntu, install python3-venv."
        run(variables, no_venv, sys.executable, "-m", "venv", "--clear", folder)

    requirements_stamp, requirements = folder / "requirements", requirements_key(extra)
    package_stamp, package = folder / "installed", package_key(interpreted)
    has_requirements = holds(requirements_stamp, requirements)
    if has_requirements and holds(package_stamp, package):
        return
    wait = "" if interpreted else " If the engines must be compiled, it takes a few minutes."
    print(f"Installing Spieltisch.{wait}", file=sys.stderr)
    package_stamp.unlink(missing_ok=True)
    pip = (python, *PIP_INSTALL, *(["--no-compile"] if interpreted else []))
    # An isolated build would download mypy and setuptools each time, so they live in the environment.
    build = (*pip, "--no-build-isolation")
    if has_requirements:
        run(variables, "The install failed; the cause is above.", *build, "--no-deps", "--no-compile", ".")
    else:
        requirements_stamp.unlink(missing_ok=True)
        failed = "The install failed; the cause is above. It needs a connection to the package index."
        build_tools = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]["requires"]
        run(variables, failed, *pip, "--constraint", "constraints.txt", *build_tools)
        run(variables, failed, *build, "--constraint", "constraints.txt", f".[{extra}]" if extra else ".")
        requirements_stamp.write_text(requirements)
    # After an edit during the install, it is not known which version of the file was installed.
    if package == package_key(interpreted):
        package_stamp.write_text(package)


if __name__ == "__main__":
    # Leaving by an exception ends the running pip too, which would otherwise install behind a later run.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        prepare(ROOT / sys.argv[1], "".join(sys.argv[2:3]))
    except KeyboardInterrupt:
        sys.exit(130)
