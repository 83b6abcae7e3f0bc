"""Compile the rules and the search with mypyc. Everything else is in pyproject.toml.

Without a C compiler, in an editable install or with SPIELTISCH_COMPILE=0 the package runs interpreted.
With SPIELTISCH_REQUIRE_COMPILED=1 a build that cannot compile fails instead.
If SPIELTISCH_BUILD_CACHE names a folder, binaries are kept there and used again: see tools/build_cache.py.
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

sys.path.append(str(Path("tools").resolve()))
import build_cache

# A leftover build folder would let a failed compile install old binaries.
FRESH = Path(tempfile.mkdtemp(prefix="spieltisch-build-"))
atexit.register(shutil.rmtree, FRESH, ignore_errors=True)

Build = tuple[list[Extension], type[build_ext]]


def fall_back(cause: object) -> None:
    """Say why the package will run interpreted, or end the build if it must be compiled."""
    if os.environ.get("SPIELTISCH_REQUIRE_COMPILED", "0") not in ("", "0"):
        sys.exit(f"spieltisch: cannot compile the engines: {cause}")
    print(f"spieltisch: not compiled, so it will run interpreted: {cause}", file=sys.stderr)


class AllOrNothing(build_ext):
    """The small extension modules only load one shared library, and are useless without it."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            fall_back(error)
            for binary in self.get_outputs():
                Path(binary).unlink(missing_ok=True)


def compiled_modules() -> list[Path]:
    patterns = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["spieltisch"]["compiled"]
    found = {path for pattern in patterns for path in Path("src/spieltisch").glob(pattern)}
    return sorted(path for path in found if path.name != "__init__.py")


def generate_c(modules: list[Path]) -> list[Extension]:
    from mypyc.build import mypycify

    extensions = mypycify(
        [
            "--config-file=",
            "--follow-imports=silent",
            "--ignore-missing-imports",
            # The C must not depend on which other packages are installed.
            "--no-site-packages",
            f"--cache-dir={FRESH / 'mypy'}",
            *map(str, modules),
        ],
        group_name="spieltisch.engine",
        target_dir=str(FRESH / "c"),
        debug_level="0",
    )
    for extension in extensions:
        # A newer compiler's warning is no reason to fall back to the interpreter.
        extension.extra_compile_args = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
        if "gcc" in (sysconfig.get_config_var("CC") or ""):
            # Bounds checks make even tiny methods look too large for GCC to inline.
            extension.extra_compile_args.append("--param=max-inline-insns-auto=50")
    return extensions


def copying_build(binaries: Path) -> Build:
    """A build that copies a folder of finished binaries into the wheel."""

    class Copy(build_ext):
        def run(self) -> None:
            shutil.copytree(binaries, self.build_lib, dirs_exist_ok=True)

    # Setuptools runs the command, and tags the wheel for this platform, only if there is an extension.
    return [Extension("spieltisch.engine__mypyc", [])], Copy


def cached_build(cache: build_cache.BuildCache, modules: list[Path]) -> Build:
    """A build that takes its binaries from the cache, or else compiles them and stores them there."""
    if build_cache.compiler_version() is None:
        fall_back("there is no C compiler")
        return [], build_ext
    root = Path.cwd()
    source_key = build_cache.source_key(root, [root / module for module in modules])
    if binaries := cache.find_by_source(source_key):
        return copying_build(binaries)
    extensions = generate_c(modules)
    # A module that was saved while mypyc ran must not be taken for the one that the key was made from.
    if source_key != build_cache.source_key(root, [root / module for module in modules]):
        sys.exit("spieltisch: a module changed during the build. Start again.")
    flags = [(each.name, each.extra_compile_args, each.extra_link_args) for each in extensions]
    code_key = build_cache.code_key(FRESH / "c", flags)
    if binaries := cache.find_by_code(code_key, source_key):
        return copying_build(binaries)

    class CompileAndStore(AllOrNothing):
        def run(self) -> None:
            super().run()
            outputs = [Path(binary) for binary in self.get_outputs()]
            if all(binary.exists() for binary in outputs):
                cache.add(code_key, source_key, Path(self.build_lib), outputs)

    return extensions, CompileAndStore


def chosen_build() -> Build:
    building = {"bdist_wheel", "build", "build_ext", "install"} & set(sys.argv)
    if not building:
        return [], build_ext
    if os.environ.get("SPIELTISCH_COMPILE") == "0":
        fall_back("SPIELTISCH_COMPILE is 0")
        return [], build_ext
    # The cache cannot ask Microsoft's compiler for its version.
    if (folder := os.environ.get(build_cache.CACHE_VARIABLE)) and os.name == "posix":
        return cached_build(build_cache.BuildCache(Path(folder)), compiled_modules())
    return generate_c(compiled_modules()), AllOrNothing


ext_modules, command = chosen_build()
setup(
    ext_modules=ext_modules,
    cmdclass={"build_ext": command},
    options={"build": {"build_base": str(FRESH / "build")}},
)
