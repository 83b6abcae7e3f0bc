"""What ./play runs: serve at once, compile meanwhile, and then change to the compiled engines.

The environment .play always holds the interpreted package. The compiled one goes into a folder of its own
below .play/compiled, which is put first on the path, so no file changes under a running server.
src/spieltisch/server/launcher.py is the server's side of the change.
"""

import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

from build_cache import compiler_version
from environment import PIP_INSTALL, ROOT, build_variables, package_key, prepare

ENVIRONMENT = ROOT / ".play"
PYTHON = str(ENVIRONMENT / "bin" / "python")
BUILDS = ENVIRONMENT / "compiled"
LOG = ENVIRONMENT / "compile.log"
SERVE = [PYTHON, "-P", "-m", "spieltisch", "serve", *sys.argv[1:]]
# It shows that a build loads, and writes the bytecode that its server needs for a quick start.
TRIAL = "import spieltisch.cli, spieltisch.server.serve; assert spieltisch.COMPILED"
POLL_SECONDS = 0.2
CAUSE_LINES = 6


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def using(build: Path) -> dict[str, str]:
    """The environment variables with which Python imports the package from the folder `build`."""
    path = os.pathsep.join(filter(None, [str(build), os.environ.get("PYTHONPATH")]))
    return os.environ | {"PYTHONPATH": path}


def become_server(variables: dict[str, str]) -> NoReturn:
    os.execve(PYTHON, SERVE, variables)


class InterpretedServer:
    """The server as a child process. A signal that would end this process stops the server instead."""

    def __init__(self) -> None:
        self.stop_wanted = False
        self._channel, theirs = socket.socketpair()
        with theirs:
            variables = os.environ | {
                "SPIELTISCH_LAUNCHER_FD": str(theirs.fileno()),
                "SPIELTISCH_COMPILING": "1",
            }
            self.process = subprocess.Popen(SERVE, env=variables, pass_fds=[theirs.fileno()])
        stops = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
        self._signals = [number for number in stops if signal.getsignal(number) != signal.SIG_IGN]
        for number in self._signals:
            signal.signal(number, self._on_signal)

    def _on_signal(self, number: int, frame: object) -> None:
        self.stop_wanted = True
        # Ctrl-C has reached the server too, and a second SIGINT would cut its clean stop short.
        self.process.terminate()

    def listener(self) -> int | None:
        """Wait until it serves, and return the descriptor of its listening socket. None if it ends first."""
        descriptors = socket.recv_fds(self._channel, 1, 1)[1]
        return descriptors[0] if descriptors else None

    def is_serving(self) -> bool:
        return not self.stop_wanted and self.process.poll() is None

    def stop(self) -> None:
        """Stop it cleanly. After that, signals end this process again."""
        self.process.terminate()
        self.process.wait()
        for number in self._signals:
            signal.signal(number, signal.SIG_DFL)

    def exit_status(self) -> int:
        """Wait for its end, and return the status that a shell would report, or 0 after a wanted stop."""
        status = self.process.wait()
        if self.stop_wanted and status < 0:
            return 0
        return status if status >= 0 else 128 - status


def run_beside(server: InterpretedServer, command: list[str], variables: dict[str, str]) -> bool:
    """Run a command at the lowest priority while the server serves, and say whether it succeeded."""
    with LOG.open("ab") as log:
        job = subprocess.Popen(
            ["nice", "-n", "19", *command],
            cwd=ROOT,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            process_group=0,
        )
    while server.is_serving():
        with contextlib.suppress(subprocess.TimeoutExpired):
            return job.wait(POLL_SECONDS) == 0
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(job.pid, signal.SIGKILL)
    job.wait()
    return False


def failure_cause() -> str:
    """The errors in the log, without pip's own remarks on them, or else its last lines."""
    lines = [line.strip() for line in LOG.read_text(errors="replace").splitlines() if line.strip()]
    errors = [line for line in lines if re.search(r"^spieltisch: |\S: (fatal )?error: |^\w+Error\b", line)]
    shown = errors[:CAUSE_LINES] or lines[-CAUSE_LINES:]
    # A compiler's command line is long, and its exit status comes last.
    short = [line if len(line) <= 240 else f"{line[:160]} ... {line[-60:]}" for line in shown]
    return "\n".join(f"  {line}" for line in [*short, f"The whole output is in {LOG}"])


def compile_into(build: Path, server: InterpretedServer) -> str | None:
    """Install the compiled package as the folder `build`. Returns the cause if that fails."""
    BUILDS.mkdir(exist_ok=True)
    LOG.write_bytes(b"")
    with tempfile.TemporaryDirectory(dir=BUILDS, ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, "package")
        flags = ["--no-build-isolation", "--no-deps", "--no-compile", "--target", str(draft)]
        # A build that is killed leaves its temporary files behind.
        variables = build_variables() | {"SPIELTISCH_REQUIRE_COMPILED": "1", "TMPDIR": scratch}
        if not (
            run_beside(server, [PYTHON, *PIP_INSTALL, *flags, "."], variables)
            and run_beside(server, [PYTHON, "-P", "-c", TRIAL], using(draft))
        ):
            return failure_cause()
        if package_key() != build.name:
            return "  The sources changed meanwhile. The next ./play compiles them."
        # Another ./play may have been quicker.
        if not build.exists():
            draft.rename(build)
    return None


def serve_while_compiling(build: Path) -> int:
    server = InterpretedServer()
    listener = server.listener()
    if listener is None:
        return server.exit_status()
    say(
        "You can play now. The engines are being compiled, which takes a few minutes the first time.\n"
        "Until then the bots are weaker."
    )
    try:
        cause = compile_into(build, server)
    except OSError as failure:
        cause = f"  {failure}"
    if cause is None and server.is_serving():
        say("The engines are compiled. The server changes to them now, and all games go on.")
        server.stop()
        if not server.stop_wanted:
            os.set_inheritable(listener, True)
            become_server(using(build) | {"SPIELTISCH_LISTENER_FD": str(listener)})
    os.close(listener)
    if server.is_serving():
        say(f"The engines could not be compiled, so the server goes on with weaker bots:\n{cause}")
    return server.exit_status()


def main() -> int:
    # The install leaves the bytecode to the first import. Without it, each worker would start slowly.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    prepare(ENVIRONMENT, "", interpreted=True)
    build = BUILDS / package_key()
    if build.exists():
        become_server(using(build))
    for old in BUILDS.glob("[0-9a-f]" * 64):
        shutil.rmtree(old, ignore_errors=True)
    if os.environ.get("SPIELTISCH_COMPILE") == "0" or compiler_version() is None:
        become_server(dict(os.environ))
    return serve_while_compiling(build)


if __name__ == "__main__":
    # Leaving by an exception ends the running pip too, which would otherwise install behind a later run.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
