"""A folder of compiled binaries, so that setup.py runs mypyc and the C compiler only when it has to.

Binaries are stored under the code key, a hash of the C that mypyc generated and of the toolchain. Generating
the C takes a while too, so a second hash, the source key, points to the code key. It covers all that the C
can depend on: the compiled modules, and the modules that they import, directly or not.
"""

import ast
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

CACHE_VARIABLE = "SPIELTISCH_BUILD_CACHE"
FLAG_VARIABLES = (
    "CC",
    "CFLAGS",
    "CPPFLAGS",
    "LDFLAGS",
    "LDSHARED",
    "ARCHFLAGS",
    "MACOSX_DEPLOYMENT_TARGET",
    "MYPYPATH",
)
BUILDS_KEPT = 12


def digest(facts: object, root: Path, files: Iterable[Path]) -> str:
    """Hash `repr(facts)`, and the contents of files with their paths below `root`."""
    hashes = [(str(path.relative_to(root)), hashlib.sha256(path.read_bytes()).digest()) for path in files]
    return hashlib.sha256(repr((facts, sorted(hashes))).encode()).hexdigest()


def compiler_version() -> str | None:
    """What the C compiler answers to --version, or None if there is no compiler."""
    command = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))
    try:
        answer = subprocess.run(
            [*command, "--version"], env=os.environ | {"LC_ALL": "C"}, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return None
    return answer.stdout.decode(errors="replace")


def platform_facts() -> list[object]:
    """The interpreter, the C compiler and its flags."""
    return [
        sys.version,
        sysconfig.get_config_var("EXT_SUFFIX"),
        compiler_version(),
        [(sysconfig.get_config_var(name), os.environ.get(name)) for name in FLAG_VARIABLES],
    ]


def toolchain_facts() -> list[object]:
    """The platform, and the packages that generate the C and that the binaries call."""
    return [*platform_facts(), *(metadata.version(name) for name in ("mypy", "librt", "mypy_extensions"))]


def module_files(path: Path) -> list[Path]:
    """The source and stub files of the module or package at `path`, which has no suffix."""
    candidates = (stem.with_suffix(end) for stem in (path, path / "__init__") for end in (".py", ".pyi"))
    return [file for file in candidates if file.is_file()]


def may_define(package: Path, name: str) -> bool:
    """Whether a package's __init__ might give `name` another meaning than its submodule of that name."""
    for file in module_files(package):
        for node in ast.walk(ast.parse(file.read_bytes(), file)):
            if {name, "*"} & {getattr(node, field, None) for field in ("id", "name", "asname")}:
                return True
    return False


def imported_modules(source_root: Path, file: Path) -> Iterator[Path]:
    """The modules from which a file can take a name, as paths without a suffix."""
    for node in ast.walk(ast.parse(file.read_bytes(), file)):
        if isinstance(node, ast.Import):
            # `import a.b` binds `a` as well.
            for parts in (alias.name.split(".") for alias in node.names):
                yield from (source_root.joinpath(*parts[: last + 1]) for last in range(len(parts)))
        elif isinstance(node, ast.ImportFrom):
            start = file.parents[node.level - 1] if node.level else source_root
            module = start.joinpath(*(node.module or "").split("."))
            for alias in node.names:
                yield module / alias.name
                if not module_files(module / alias.name) or may_define(module, alias.name):
                    yield module


def with_imports(source_root: Path, files: Iterable[Path]) -> set[Path]:
    """The files, and all files below `source_root` that they import, directly or not."""
    found = set(files)
    unread = list(found)
    while unread:
        modules = set(imported_modules(source_root, unread.pop()))
        new = {file for module in modules for file in module_files(module)} - found
        found |= new
        unread += new
    return found


def source_key(root: Path, compiled: list[Path]) -> str:
    """The key of the compiled modules, given as absolute paths, of the checkout at `root`."""
    names = sorted(str(path.relative_to(root)) for path in compiled)
    files = [root / "setup.py", *with_imports(root / "src", compiled)]
    return digest([toolchain_facts(), names], root, files)


def code_key(generated: Path, flags: object) -> str:
    """The key of the C files in the folder `generated`, to be compiled with `flags`."""
    return digest([toolchain_facts(), flags], generated, generated.rglob("*.[ch]"))


class BuildCache:
    """Holds a folder CODE_KEY.build for each build, with an empty file in its `sources` for each source key.

    A build appears by a rename and its binaries never change, so several processes can share the cache.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_by_source(self, source: str) -> Path | None:
        """The folder of binaries that were built for a source key, if there is one."""
        marker = next(self.folder.glob(f"*.build/sources/{source}"), None)
        return self.find_by_code(marker.parent.parent.stem, source) if marker else None

    def find_by_code(self, code: str, source: str) -> Path | None:
        """The folder of binaries for a code key, if there is one. The source key then finds it too."""
        build = self.folder / f"{code}.build"
        if not build.is_dir():
            return None
        os.utime(build)
        (build / "sources" / source).touch()
        return build / "binaries"

    def add(self, code: str, source: str, root: Path, binaries: Iterable[Path]) -> None:
        """Store binaries with their paths below `root`, and drop the builds that were used least recently."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            build = Path(scratch, "build")
            (build / "sources").mkdir(parents=True)
            for binary in binaries:
                copy = build / "binaries" / binary.relative_to(root)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(binary, copy)
            try:
                build.rename(self.folder / f"{code}.build")
            except OSError:
                # Another process may have stored the same build meanwhile.
                if not (self.folder / f"{code}.build").is_dir():
                    raise
        self.find_by_code(code, source)
        builds = sorted(self.folder.glob("[0-9a-f]" * 64 + ".build"), key=os.path.getmtime)
        for old in builds[:-BUILDS_KEPT]:
            with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                # It leaves by a rename too, so that an interrupted delete leaves no half of a build.
                old.rename(Path(scratch, "build"))
