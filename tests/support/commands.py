"""Run the command line, or Python code."""

import contextlib
import io
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

from spieltisch.cli import main

SOURCE = Path(__file__).parents[2] / "src"


def run(*arguments):
    """Run `spieltisch` with these arguments, in a process of its own."""
    command = [sys.executable, "-m", "spieltisch", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)


def run_here(*arguments):
    """As `run`, in this process, which has imported the libraries already."""
    command, out, err, status = ["spieltisch", *map(str, arguments)], io.StringIO(), io.StringIO(), 0
    with mock.patch("sys.argv", command), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main()
        except SystemExit as ending:
            status = ending.code
    return subprocess.CompletedProcess(command, status, out.getvalue(), err.getvalue())


def assert_refused(result, words):
    """The command ended with exit status 2, and a message that has these words."""
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr
    assert "Traceback" not in result.stderr


def run_python(code, **environment):
    """Run the code with these extra environment variables. It must succeed."""
    run = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stderr
    return run
