"""One real server takes over from another, as in ./play."""

import contextlib
import http.client
import json
import os
import socket
import subprocess
import sys

import httpx
import pytest

from spieltisch.server.launcher import CHANNEL_VARIABLE, LISTENER_VARIABLE
from tests.support.server_process import START_SECONDS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="./play is for Unix")

# It prints a line where the server would open the browser.
SERVE = """
import webbrowser
from spieltisch.cli import main
webbrowser.open = lambda url: print("browser", flush=True)
main()
"""


@contextlib.contextmanager
def serving(data, variable, descriptor):
    command = [sys.executable, "-c", SERVE, "--port", "0", "--data", data]
    variables = os.environ | {variable: str(descriptor)}
    with subprocess.Popen(
        command, env=variables, pass_fds=[descriptor], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server
        finally:
            server.terminate()


def test_a_move_sent_between_two_servers_is_made_and_the_browser_opens_once(tmp_path):
    ours, theirs = socket.socketpair()
    ours.settimeout(START_SECONDS)
    with ours, theirs, serving(tmp_path, CHANNEL_VARIABLE, theirs.fileno()) as first:
        listener = socket.socket(fileno=socket.recv_fds(ours, 1, 1)[1][0])
        port = listener.getsockname()[1]
        announcement = first.stdout.readline()
        assert first.stdout.readline() == "browser\n"
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=START_SECONDS) as client:
            wish = {"game": "havalandi", "seats": [{"name": name, "screen": "here"} for name in "AB"]}
            created = client.post("/api/tables", json=wish).json()
            path = f"/api/tables/{created['id']}"
            headers = {"Authorization": f"Bearer {created['seats'][0]['token']}"}
            before = client.get(path, headers=headers).json()

    with listener, contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, START_SECONDS)) as caller:
        move = json.dumps({"version": before["version"], "move": before["moves"][0]})
        caller.request("POST", f"{path}/moves", move, headers | {"Content-Type": "application/json"})
        with serving(tmp_path, LISTENER_VARIABLE, listener.fileno()) as second:
            answer = caller.getresponse()
            assert answer.status == 200
            assert json.load(answer)["version"] > before["version"]
            second.terminate()
            assert second.stdout.read() == announcement
