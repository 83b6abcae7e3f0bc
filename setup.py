"""Compile the rules and the search with mypyc. Everything else is in pyproject.toml.

Without a C compiler, in an editable install or with SPIELTISCH_COMPILE=0 the package runs interpreted.
"""

import atexit
import os
import shutil
import sys
import sysconfig
import tempfile
import tomllib
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# A leftover build folder would let a failed compile install old binaries.
FRESH = Path(tempfile.mkdtemp(prefix="spieltisch-build-"))
atexit.register(shutil.rmtree, FRESH, ignore_errors=True)


class AllOrNothing(build_ext):
    """The small extension modules only load one shared library, and are useless without it."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            print(f"spieltisch: not compiled, so it will run interpreted: {error}", file=sys.stderr)
            for binary in self.get_outputs():
                Path(binary).unlink(missing_ok=True)


def extensions() -> list[Extension]:
    building = {"bdist_wheel", "build", "build_ext", "install"} & set(sys.argv)
    if not building or os.environ.get("SPIELTISCH_COMPILE") == "0":
        return []
    from mypyc.build import mypycify

    patterns = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["spieltisch"]["compiled"]
    found = (path for pattern in patterns for path in Path("src/spieltisch").glob(pattern))
    modules = mypycify(
        [
            "--config-file=",
            "--follow-imports=silent",
            "--ignore-missing-imports",
            f"--cache-dir={FRESH / 'mypy'}",
            *sorted(str(path) for path in found if path.name != "__init__.py"),
        ],
        group_name="spieltisch.engine",
        target_dir=str(FRESH / "c"),
        debug_level="0",
    )
    for module in modules:
        # A newer compiler's warning is no reason to fall back to the interpreter.
        module.extra_compile_args = [flag for flag in module.extra_compile_args if flag != "-Werror"]
        if "gcc" in (sysconfig.get_config_var("CC") or ""):
            # Bounds checks make even tiny methods look too large for GCC to inline.
            module.extra_compile_args.append("--param=max-inline-insns-auto=50")
    return modules


setup(
    ext_modules=extensions(),
    cmdclass={"build_ext": AllOrNothing},
    options={"build": {"build_base": str(FRESH / "build")}},
)
