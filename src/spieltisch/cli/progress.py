"""Progress and early ends for commands that play many games."""

import contextlib
import json
import os
import sys
import tempfile
from collections.abc import Callable, Generator
from pathlib import Path
from typing import TypeVar

import typer
from rich.console import Console
from rich.progress import track

from spieltisch.cli.flags import BAD_INPUT, INTERRUPTED
from spieltisch.cli.plurals import counted_noun
from spieltisch.lab.agents import AgentFailed
from spieltisch.lab.runners.protocol import RunnerFailed

Result = TypeVar("Result")


def run_with_progress(
    results: Generator[Result, None, None], total: int, keep: Callable[[Result], object]
) -> int:
    """Pass each result to `keep`, with a progress bar on standard error.

    Ctrl-C or a failure ends the run early. Returns the exit status to use if games are missing.
    """
    kept = False
    try:
        with contextlib.suppress(KeyboardInterrupt), contextlib.closing(results):
            for result in track(results, "Playing", total, console=Console(stderr=True), transient=True):
                keep(result)
                kept = True
    except (RunnerFailed, AgentFailed) as failure:
        message = str(failure)
        if isinstance(failure, AgentFailed):
            print(failure.trace, end="", file=sys.stderr)
            message += f"\n{_save_record(failure.record)}"
        print(f"spieltisch: {message}", file=sys.stderr)
        if not kept:
            raise typer.Exit(BAD_INPUT) from None
        return BAD_INPUT
    return INTERRUPTED


def _save_record(record: object) -> str:
    """Save a record under a new name in the current or the temporary folder. Return a sentence on where."""
    for folder in (Path.cwd(), None):
        with contextlib.suppress(OSError):
            handle, path = tempfile.mkstemp(".json", "agent-failed-", folder)
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                json.dump(record, file, indent=1)
            return f"The record of the game up to there is in {path}"
    return f"The record of the game up to there is: {json.dumps(record)}"


def exit_if_incomplete(done: int, games: int, status: int) -> None:
    if done < games:
        print(f"spieltisch: stopped after {done} of {counted_noun(games, 'game')}.", file=sys.stderr)
        raise typer.Exit(status)
