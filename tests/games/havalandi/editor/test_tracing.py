"""The board editor's geometry and suggestions, which need no browser and are tested in Node."""

import subprocess
from pathlib import Path


def test_photos_are_fitted_and_their_hexes_suggested():
    script = Path(__file__).with_name("tracing.test.js")
    run = subprocess.run(["node", script], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
