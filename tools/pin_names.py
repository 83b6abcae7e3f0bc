"""Write the public names of the installed build to `tests/released/names/RELEASE.txt`.

    python tools/pin_names.py RELEASE

Run it with a build of the release. A line is `module:name` or `module:Class.member`, and for a function
also its parameters.
"""

import ast
import importlib
import sys
from collections.abc import Iterator
from pathlib import Path

import spieltisch

FOLDER = Path(__file__).parent.parent / "tests" / "released" / "names"
SOURCE = Path(spieltisch.__file__).parent
WHOLE_PACKAGES = ("core", "bots", "lab", "adapters")
WHOLE_MODULES = ("server/serve.py", "server/limits.py", "server/errors.py")
SINGLE_NAMES = {"server/app.py": "create_app", "cli/__init__.py": "main"}


def parameters(function: ast.FunctionDef | ast.AsyncFunctionDef) -> str:
    """The parameters' names, with `*` before the keyword-only ones and `=` after the optional ones."""
    args = function.args
    positional = [*args.posonlyargs, *args.args]
    required = len(positional) - len(args.defaults)
    names = [arg.arg + "=" * (at >= required) for at, arg in enumerate(positional)]
    if args.kwonlyargs:
        defaults = zip(args.kwonlyargs, args.kw_defaults, strict=True)
        names += ["*", *(arg.arg + "=" * (default is not None) for arg, default in defaults)]
    return f"({', '.join(name for name in names if name not in ('self', 'cls'))})"


def defined(body: list[ast.stmt]) -> Iterator[str]:
    """What a module or class defines, or exports by `import name as name`. It reads the source, since
    compiled functions have no signature."""
    for node in body:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                is_property = any("property" in ast.unparse(each) for each in node.decorator_list)
                yield node.name + ("" if is_property else parameters(node))
                if node.name == "__init__":
                    yield from attributes(node)
            case ast.ClassDef():
                yield node.name
                yield from (f"{node.name}.{member}" for member in defined(node.body))
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                yield from (name.id for name in ast.walk(target) if isinstance(name, ast.Name))
            case ast.ImportFrom():
                yield from (alias.name for alias in node.names if alias.asname == alias.name)


def attributes(constructor: ast.AST) -> Iterator[str]:
    for node in ast.walk(constructor):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store()):
                yield node.attr


def is_public(line: str) -> bool:
    parts = line.partition("(")[0].split(".")
    return all(part in ("__init__", "__call__") or not part.startswith("_") for part in parts)


def names_in(path: Path) -> list[str]:
    module = ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")
    names = [*defined(ast.parse(path.read_text("utf-8")).body)]
    names += getattr(importlib.import_module(module), "__all__", [])
    return [f"{module}:{name}" for name in dict.fromkeys(names) if is_public(name)]


def public_names() -> Iterator[str]:
    modules = [path for package in WHOLE_PACKAGES for path in sorted((SOURCE / package).rglob("*.py"))]
    for path in [SOURCE / "__init__.py", *modules, *(SOURCE / name for name in WHOLE_MODULES)]:
        yield from names_in(path)
    for file, name in SINGLE_NAMES.items():
        yield from (line for line in names_in(SOURCE / file) if f":{name}(" in line)
    for game in spieltisch.game_names():
        box = importlib.import_module(f"spieltisch.games.{game}").BOX
        yield from (f"{box.__module__}:{name}" for name in ("BOX", type(box).__name__))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{sys.argv[1]}.txt").open("x", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in public_names())
