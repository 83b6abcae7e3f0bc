"""Keep a virtual environment with the package, built from this checkout, up to date.

    python3 tools/environment.py FOLDER [EXTRA]

It does nothing while the sources are as they were at the last install.
"""

import hashlib
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = ("pyproject.toml", "setup.py", "constraints.txt")


def fingerprint() -> str:
    sources = sorted(path for path in (ROOT / "src" / "spieltisch").rglob("*") if path.is_file())
    # Installing a compiler, or moving the checkout, calls for a new build too.
    digest = hashlib.sha256(f"{ROOT} {sys.version} {shutil.which('cc')}".encode())
    for path in [*(ROOT / name for name in SETTINGS), *sources]:
        if "__pycache__" not in path.parts:
            digest.update(str(path).encode() + path.read_bytes())
    return digest.hexdigest()


def run(failure: str, *command: object) -> None:
    if subprocess.run([str(word) for word in command], cwd=ROOT, stdout=sys.stderr, check=False).returncode:
        print(f"spieltisch: {failure}", file=sys.stderr)
        sys.exit(2)


def prepare(folder: Path, extra: str) -> None:
    stamp, wanted = folder / "installed", fingerprint()
    python = folder / "bin" / "python"
    if python.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Building Spieltisch. This takes a few minutes, and happens only after a change.", file=sys.stderr)
    stamp.unlink(missing_ok=True)
    if not (python.exists() and (folder / "bin" / "pip").exists()):
        no_venv = f"Cannot make an environment in {folder}. On Debian or Ubuntu, install python3-venv."
        run(no_venv, sys.executable, "-m", "venv", "--clear", folder)
    pip = (python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    failed = "The install failed; the cause is above. It needs a connection to the package index."
    run(failed, *pip, "--constraint", "constraints.txt", f".[{extra}]" if extra else ".")
    stamp.write_text(wanted)


if __name__ == "__main__":
    # Leaving by an exception ends the running pip too, which would otherwise install behind a later run.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        prepare(ROOT / sys.argv[1], "".join(sys.argv[2:3]))
    except KeyboardInterrupt:
        sys.exit(130)
