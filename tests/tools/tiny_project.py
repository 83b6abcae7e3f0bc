"""A checkout with the real build scripts around a package of a few lines."""

import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]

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
    for name in ("setup.py", "tools/build_cache.py", "tools/environment.py"):
        shutil.copy(ROOT / name, root / name)
    return root
