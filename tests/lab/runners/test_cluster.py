"""Games on a Dask cluster. Each test starts its own scheduler and workers, on loopback."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time

import distributed
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from spieltisch import BadOption, load
from spieltisch.cli import app
from spieltisch.cli.flags import make_runner
from spieltisch.lab.arena import Level, Match
from spieltisch.lab.runners.processes import ProcessRunner
from spieltisch.lab.runners.protocol import RunnerFailed
from tests.support.commands import assert_refused, run

AGENTS = """
import os, pathlib, spieltisch

def fatal(seed):
    '''The first worker to make it dies.'''
    if "WORKER" in os.environ:
        try:
            pathlib.Path(__file__).with_name("died").touch(exist_ok=False)
            os._exit(1)
        except FileExistsError:
            pass
    return spieltisch.bot("easy", seed)

def guided(seed, batch):
    from spieltisch.bots.network import NetworkBot
    return NetworkBot(lambda seen, masks: (None, [0.5] * len(seen)), seed, iterations=2, batch=batch)

def clumsy(seed):
    return lambda state: -1 if seed % 50 == 0 else state.actions()[0]
"""
OTHER_PYTHON = """
import distributed.versions
distributed.versions.get_system_info = lambda: {"python": "3.9.1.final.0"}
"""
# Unlike `python -m dask`, the `dask` command does not import from the current folder.
DASK_COMMAND = {"PYTHONSAFEPATH": "1"}
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        (folder / "clustered.py").write_text(AGENTS)
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        self.client = stack.enter_context(
            distributed.Client(
                scheduler_file=str(folder / "scheduler.json"), timeout=60, set_as_default=False
            )
        )
        self.address = self.client.scheduler.address

    def start(self, *arguments, **environment):
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *LOOPBACK],
            cwd=self.folder,
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)} | DASK_COMMAND | environment,
            stderr=subprocess.DEVNULL,
        )
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)
        return process

    def add_workers(self, count, *more):
        wanted = len(self.client.nthreads()) + count
        workers = [
            self.start("worker", self.address, "--nthreads", "1", "--no-nanny", *more, WORKER="1")
            for _ in range(count)
        ]
        self.client.wait_for_workers(wanted, timeout=60)
        return workers


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with contextlib.ExitStack() as stack:
        yield Cluster(tmp_path, stack)


def test_all_three_commands_give_the_results_of_one_process_though_a_worker_dies(cluster, tmp_path):
    workers = cluster.add_workers(2)
    results = []
    for name, where in (("alone", ["--jobs", 1]), ("shared", ["--scheduler", cluster.address])):
        common = ["--games", 6, "--iterations", 1, *where]
        arena = run("arena", "havalandi", "--bots", "hard,clustered:fatal", "--json", *common)
        assert json.loads(arena.stdout)["games"] == 6
        run("balance", "topoum", "--out", f"{name}.html", *common)
        run("selfplay", "havalandi", "--out", name, *common)
        results.append((arena.stdout, (tmp_path / f"{name}.html").read_text("utf-8"), pq.read_table(name)))
        bots, records = "random,medium:iterations=2,clustered:guided:batch=2", tmp_path / f"{name}-records"
        command = ["arena", "havalandi", "--round-robin", "--bots", bots, "--records", str(records)]
        rated = CliRunner().invoke(app, [*command, "--games", "1", *map(str, where)])
        assert (rated.exit_code, len(list(records.iterdir()))) == (0, 3)
        results[-1] += (rated.stdout, {path.name: path.read_bytes() for path in records.iterdir()})
        command = ["balance", "topoum", "--against", "rules=1", "--bot", "random", "--json"]
        paired = CliRunner().invoke(app, [*command, "--out", "paired.html", *map(str, common)])
        assert (paired.exit_code, json.loads(paired.stdout)["against"]["games"]) == (0, 6)
        results[-1] += (paired.stdout, (tmp_path / "paired.html").read_text("utf-8"))
    assert results[0] == results[1]
    assert sorted(worker.poll() is None for worker in workers) == [False, True]

    # By then, games travel in batches.
    command = ["arena", "havalandi", "--bots", "random,clustered:clumsy", "--games", 999, "--json"]
    alone, shared = run(*command, "--jobs", 1), run(*command, "--scheduler", cluster.address)
    assert (shared.returncode, shared.stdout) == (2, alone.stdout)
    assert json.loads(shared.stdout)["games"] > 20
    assert "The agent clustered:clumsy chose an illegal move: -1" in shared.stderr
    assert "Traceback" not in shared.stderr
    first, second = (path.read_text() for path in tmp_path.glob("agent-failed-*.json"))
    assert first == second

    # The workers have no package with this game.
    match = Match(load("whisper"), [Level("random")] * 2)
    with pytest.raises(RunnerFailed, match="has no module tests"):
        list(match.outcomes(2, make_runner(None, cluster.address, 2)))


def test_another_release_another_python_and_a_lost_scheduler_are_named(cluster, tmp_path):
    (tmp_path / "older.py").write_text("import spieltisch\nspieltisch.__version__ = '0.0.1'\n")
    (older,) = cluster.add_workers(1, "--preload", "older.py")
    command = ["arena", "havalandi", "--bots", "easy,easy", "--scheduler", cluster.address]
    assert_refused(run(*command), "has release 0.0.1")
    cluster.client.run(exec, OTHER_PYTHON, {})
    assert_refused(run(*command), "has Python 3.9, and this command has Python 3.")

    older.kill()
    while cluster.client.nthreads():
        time.sleep(0.05)
    with subprocess.Popen(
        [sys.executable, "-m", "spieltisch", *command], stderr=subprocess.PIPE, text=True
    ) as waiting:
        # An interpreted build prints a notice first.
        assert any("no worker yet" in line for line in waiting.stderr)
        cluster.client.close()
        cluster.scheduler.kill()
        said = waiting.stderr.read()
    assert waiting.returncode == 2
    assert "was lost" in said
    assert "Traceback" not in said


def test_an_unreachable_scheduler_is_named():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert_refused(
            run("arena", "havalandi", "--scheduler", address), f"Cannot reach the scheduler at '{address}'"
        )
        assert_refused(run("arena", "havalandi", "--scheduler", address, "--jobs", 2), "not both")
    with pytest.raises(BadOption, match="--scheduler is empty"):
        make_runner(None, " ", 1)


def test_the_games_before_a_runner_fails_are_kept(monkeypatch, tmp_path):
    def three(runner, work, numbers):
        yield from map(work, range(3))
        raise RunnerFailed("The connection was lost.")

    monkeypatch.setattr(ProcessRunner, "results", three)
    for command in (["arena", "--bots", "easy,easy"], ["balance", "--out", str(tmp_path / "r.html")]):
        result = CliRunner().invoke(app, [*command, "havalandi", "--games", "9", "--json"])
        assert (result.exit_code, json.loads(result.stdout)["games"]) == (2, 3)
        assert "The connection was lost." in result.stderr
        assert "stopped after 3 of 9 games" in result.stderr
    assert (tmp_path / "r.html").is_file()


@pytest.mark.parametrize(
    ("library", "command", "extra"),
    [
        ("distributed", ["arena", "havalandi", "--scheduler", "127.0.0.1:1"], "cluster"),
        ("pyarrow", ["selfplay", "havalandi", "--out", "data"], "research"),
    ],
)
def test_a_missing_extra_gets_the_install_command(tmp_path, library, command, extra):
    script = f"import sys; sys.modules[{library!r}] = None; from spieltisch.cli import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", script, *command], capture_output=True, text=True, cwd=tmp_path
    )
    assert_refused(result, f'pip install ".[{extra}]"')
