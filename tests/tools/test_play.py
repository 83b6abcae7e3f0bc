"""./play on the tiny project, with the real compiler and the server's real side of the change."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest

from tests.tools.tiny_project import ROOT, Project, write
from tools.build_cache import compiler_version

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or compiler_version() is None, reason="needs a Unix C compiler"
)

PATIENCE_SECONDS = 180
# It only notes the priority. At the lowest one, a build would hardly advance beside the other tests.
NICE = '#!/bin/sh\necho "$1 $2" > "$0-flags"\nshift 2\nexec "$@"\n'
LAUNCHER = "src/spieltisch/server/launcher.py"
PACKAGE = "from spieltisch.rules import scoring\nCOMPILED = scoring.__file__.endswith('.so')\n"
# It prints its port, and tells each caller which build it is.
SERVER = """
import select, signal, socket, sys
import spieltisch
from spieltisch.server import launcher

if "--wrong" in sys.argv:
    sys.exit(2)
stops = []
for number in (signal.SIGINT, signal.SIGTERM):
    signal.signal(number, lambda number, frame: stops.append(number))
listener = launcher.inherited_listener() or socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
launcher.share_listener([listener])
while not stops:
    if select.select([listener], [], [], 0.05)[0]:
        with listener.accept()[0] as caller:
            caller.sendall(b"compiled" if spieltisch.COMPILED else b"interpreted")
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    write(tmp_path, "bin/nice", NICE)
    (tmp_path / "bin/nice").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    project = Project(tmp_path, "checkout", ".play")
    write(project.root, "src/spieltisch/__init__.py", PACKAGE)
    write(project.root, "src/spieltisch/__main__.py", SERVER)
    write(project.root, LAUNCHER, (ROOT / LAUNCHER).read_text())
    for name in ("cli.py", "server/__init__.py", "server/serve.py"):
        write(project.root, f"src/spieltisch/{name}", "")
    return project


@contextlib.contextmanager
def playing(project):
    """Start ./play as a terminal does, in a process group of its own. Gives the process and its port."""
    with (
        (project.folder / "said").open("w") as said,
        subprocess.Popen(
            [project.root / "play"],
            env=project.variables() | {"PYTHON": sys.executable},
            stdout=subprocess.PIPE,
            stderr=said,
            process_group=0,
        ) as play,
    ):
        try:
            yield play, int(play.stdout.readline())
        finally:
            play.terminate()


def has_said(project, text):
    return text in (project.folder / "said").read_text()


def build_at(port):
    with socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as connection:
        return connection.recv(20).decode()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_it_serves_while_it_compiles_and_changes_without_refusing_a_caller(project, tmp_path):
    (tmp_path / "compiler-waits").touch()
    with playing(project) as (play, port):
        wait_until((tmp_path / "compiler-ran").exists)
        assert build_at(port) == "interpreted"
        assert has_said(project, "are being compiled")
        assert (tmp_path / "bin/nice-flags").read_text() == "-n 19\n"
        (tmp_path / "compiler-waits").unlink()
        wait_until(lambda: build_at(port) == "compiled")
        assert psutil.Process(play.pid).children() == []
    assert play.returncode == 0

    with playing(project) as (_, port):
        assert build_at(port) == "compiled"
    assert (tmp_path / "said").read_text() == ""


def test_ctrl_c_ends_the_server_and_the_compiler(project, tmp_path):
    (tmp_path / "compiler-waits").touch()
    with playing(project) as (play, _):
        wait_until((tmp_path / "compiler-ran").exists)
        started = psutil.Process(play.pid).children(recursive=True)
        os.killpg(play.pid, signal.SIGINT)
        assert play.wait(PATIENCE_SECONDS) == 0
    wait_until(lambda: all(map(has_ended, started)))
    assert not has_said(project, "could not")
    assert not list(project.root.glob(".play/compiled/*"))


def test_after_a_failed_compile_it_says_why_and_serves_until_it_is_killed(project, tmp_path):
    (tmp_path / "compiler-fails").touch()
    with playing(project) as (play, port):
        wait_until(lambda: has_said(project, "could not be compiled"))
        assert has_said(project, "spieltisch: cannot compile the engines: ")
        assert has_said(project, "compile.log")
        assert build_at(port) == "interpreted"
        (server,) = psutil.Process(play.pid).children()
        play.kill()
        wait_until(lambda: has_ended(server))


def test_a_server_that_refuses_to_start_ends_it_without_a_compile(project):
    done = project.run(project.root / "play", "--wrong", status=2, PYTHON=sys.executable)
    assert "compiled" not in done.stderr
