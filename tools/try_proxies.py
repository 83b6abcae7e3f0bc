"""Try the nginx and Caddy examples of deploy/ in front of real servers, on loopback and with TLS.

    .check/bin/python -m tools.try_proxies [nginx] [nginx-several] [caddy]

It needs the programs openssl, nginx and caddy, and PostgreSQL for the two servers of nginx-several.
An example is changed only in its name, its addresses and its certificate. The proxies run from a temporary
folder, and Caddy has no admin endpoint and fetches nothing.
"""

import argparse
import contextlib
import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.support.patches import PatchReader
from tests.support.postgres import running_postgres
from tests.support.server_process import running_command

DEPLOY = Path(__file__).resolve().parent.parent / "deploy"
PATIENCE_SECONDS = 30
# Uvicorn's default for closing an idle connection. A POST that meets the closing gets a 502 from Caddy.
IDLE_SECONDS = 5
IDLE_CLIENTS = 30
IDLE_ROUNDS = 7
LARGEST_RECORD = 4 * 1024 * 1024

NGINX_MAIN = """
daemon off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include site.conf;
}
"""
CADDY_MAIN = """{
	admin off
	auto_https off
	ocsp_stapling off
	default_bind 127.0.0.1
}
"""


class Failed(Exception):
    """A check did not get what it expected."""


def expect(what: str, got: object, wanted: object) -> None:
    if got != wanted:
        raise Failed(f"{what} is {got!r}, not {wanted!r}")


@dataclass(frozen=True)
class Site:
    """A proxy's folder and port, and the port of each server behind it, by its address in the example."""

    folder: Path
    port: int
    servers: dict[str, int]

    @property
    def origin(self) -> str:
        return f"https://localhost:{self.port}"

    def tls(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def client(self) -> httpx.Client:
        """A client that sends `Origin`, as the pages do."""
        headers = {"Origin": self.origin}
        return httpx.Client(
            base_url=self.origin,
            headers=headers,
            verify=self.tls(),
            timeout=PATIENCE_SECONDS,
            trust_env=False,
        )


def example(name: str, site: Site, changes: dict[str, str]) -> str:
    text = (DEPLOY / name).read_text("utf-8")
    addresses = {address: f"127.0.0.1:{port}" for address, port in site.servers.items()}
    for old, new in (addresses | changes).items():
        if old not in text:
            sys.exit(f"deploy/{name} does not hold {old!r}, which this script has to replace.")
        text = text.replace(old, new)
    return text


def configure_nginx(file: str, site: Site) -> list[str]:
    """Write the configuration, and return the program's arguments."""
    changes = {
        "listen 443": f"listen 127.0.0.1:{site.port}",
        "/etc/letsencrypt/live/games.example.org": str(site.folder),
        "games.example.org": "localhost",
    }
    (site.folder / "site.conf").write_text(example(file, site, changes))
    (site.folder / "nginx.conf").write_text(NGINX_MAIN)
    # Started by root, its workers run as another user.
    site.folder.chmod(0o711)
    return ["-p", str(site.folder), "-c", "nginx.conf", "-e", "stderr"]


def configure_caddy(file: str, site: Site) -> list[str]:
    """Write the configuration, and return the program's arguments."""
    changes = {"games.example.org {": f"{site.origin} {{\n\ttls fullchain.pem privkey.pem"}
    (site.folder / "Caddyfile").write_text(CADDY_MAIN + example(file, site, changes))
    return ["run", "--config", "Caddyfile"]


@dataclass(frozen=True)
class Proxy:
    program: str
    file: str
    configure: Callable[[str, Site], list[str]]
    servers: tuple[str, ...] = ("127.0.0.1:8765",)
    """Their addresses in the file."""


PROXIES = {
    "nginx": Proxy("nginx", "nginx.conf", configure_nginx),
    "nginx-several": Proxy(
        "nginx", "nginx-several.conf", configure_nginx, ("10.0.0.11:8765", "10.0.0.12:8765")
    ),
    "caddy": Proxy("caddy", "Caddyfile", configure_caddy),
}


def program(name: str) -> str:
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or sys.exit(f"{name} is not installed. Debian's package has the same name.")


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def running_proxy(name: str, site: Site) -> Iterator[None]:
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -days 1 -keyout privkey.pem -out fullchain.pem "
        "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    )
    subprocess.run(
        [program("openssl"), *certificate.split()], cwd=site.folder, capture_output=True, check=True
    )
    chosen = PROXIES[name]
    command = [program(chosen.program), *chosen.configure(chosen.file, site)]
    variables = os.environ | dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(site.folder))
    log = site.folder / "log"
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=site.folder, env=variables, stdout=output, stderr=output) as proxy,
    ):
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not is_listening(site.port):
                if proxy.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"{name} did not start:\n{log.read_text()}")
                time.sleep(0.1)
            yield
        finally:
            proxy.terminate()


@contextlib.contextmanager
def running_site(name: str) -> Iterator[Site]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ["--no-browser", "--port", "0", "--public-url", f"https://localhost:{port}"]
    addresses = PROXIES[name].servers
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        flags += ["--data", f"{folder}/data"]
        if len(addresses) > 1:
            flags += ["--database", stack.enter_context(running_postgres()).new_database()]
        servers = {address: stack.enter_context(running_command(*flags)).port for address in addresses}
        site = Site(Path(folder), port, servers)
        with running_proxy(name, site):
            yield site


def new_table(client: httpx.Client) -> tuple[str, dict[str, Any]]:
    """The path of a table for two at one screen, and its first seat."""
    seats = [{"name": name, "screen": "here"} for name in ("Ann", "Ben")]
    created = client.post("/api/tables", json={"game": "havalandi", "seats": seats}).raise_for_status().json()
    return f"/api/tables/{created['id']}", created["seats"][0]


def make_move(client: httpx.Client, path: str, token: str) -> int:
    """Make the first legal move, and return the table's new version."""
    headers = {"Authorization": f"Bearer {token}"}
    table = client.get(path, headers=headers).raise_for_status().json()
    move = {"version": table["version"], "move": table["moves"][0]}
    return int(client.post(f"{path}/moves", json=move, headers=headers).raise_for_status().json()["version"])


def check_page(site: Site, client: httpx.Client) -> None:
    """a seat's link opens its page"""
    _, seat = new_table(client)
    expect("the link's origin", seat["url"].partition("/tables/")[0], site.origin)
    page = client.get(seat["url"]).raise_for_status()
    expect("the page's type", page.headers["Content-Type"].partition(";")[0], "text/html")


def check_move(site: Site, client: httpx.Client) -> None:
    """a move is made, and the socket tells of it"""
    path, seat = new_table(client)
    url = f"wss://localhost:{site.port}{path}/live"
    with connect(url, ssl=site.tls(), additional_headers={"Origin": site.origin}, proxy=None) as live:
        live.send(json.dumps({"token": seat["token"]}))
        live.recv(PATIENCE_SECONDS)
        version = make_move(client, path, seat["token"])
        expect("the socket's version", json.loads(live.recv(PATIENCE_SECONDS))["version"], version)


def check_patches(site: Site, client: httpx.Client) -> None:
    """a page's socket brings patches that rebuild its drawing"""
    path, seat = new_table(client)
    url, reader = f"wss://localhost:{site.port}{path}/live", PatchReader()
    with connect(url, ssl=site.tls(), additional_headers={"Origin": site.origin}, proxy=None) as live:
        live.send(json.dumps({"token": seat["token"], "screen": {"lang": "en"}}))
        reader.read(live.recv(PATIENCE_SECONDS))
        make_move(client, path, seat["token"])
        patched = reader.read(live.recv(PATIENCE_SECONDS))
    headers = {"Authorization": f"Bearer {seat['token']}"}
    fetched = client.get(f"{path.removeprefix('/api')}/drawing?lang=en", headers=headers).raise_for_status()
    expect("whether the patched drawing is the fetched one", patched == fetched.json(), True)


def check_compression(site: Site, client: httpx.Client) -> None:
    """the start page and its styles and scripts arrive compressed"""
    paths = re.findall(r'(?:href|src)="(/[^"]+\.(?:css|js)(?:\?[^"]*)?)"', client.get("/").text)
    expect("whether the page names any file", bool(paths), True)
    for path in ["/", *paths]:
        answer = client.get(path, headers={"Accept-Encoding": "gzip"}).raise_for_status()
        if len(answer.content) > 2000:
            expect(f"the encoding of {path}", answer.headers.get("Content-Encoding"), "gzip")


def check_upload(site: Site, client: httpx.Client) -> None:
    """an upload of the largest size reaches the server"""
    answer = client.post(
        "/api/records", content=b"{}".ljust(LARGEST_RECORD), headers={"Content-Type": "application/json"}
    )
    expect("the status for an empty record", answer.status_code, 422)


def check_foreign_origin(site: Site, client: httpx.Client) -> None:
    """a request from another origin is refused"""
    answer = client.post("/api/tables", json={}, headers={"Origin": "https://localhost:1"})
    expect("the status", answer.status_code, 403)


def check_idle_connection(site: Site, client: httpx.Client) -> None:
    """the server keeps an idle connection open"""
    port = next(iter(site.servers.values()))
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, PATIENCE_SECONDS)) as direct:
        for pause in (0, IDLE_SECONDS + 1):
            time.sleep(pause)
            direct.request("GET", "/health")
            expect("the server's health", json.load(direct.getresponse())["status"], "ok")


def check_idle_posts(site: Site, client: httpx.Client) -> None:
    """every POST after five idle seconds is answered"""
    path, seat = new_table(client)
    headers = {"Authorization": f"Bearer {seat['token']}"}

    def statuses(number: int) -> Iterator[int]:
        with site.client() as own:
            for pause in [0, *[IDLE_SECONDS - number / 2000] * IDLE_ROUNDS]:
                time.sleep(pause)
                yield own.post(f"{path}/hold", json={"hold": False}, headers=headers).status_code

    with ThreadPoolExecutor(IDLE_CLIENTS) as pool:
        counts = sum(pool.map(Counter, map(statuses, range(IDLE_CLIENTS))), Counter[int]())
    expect("the count of each status", dict(counts), {200: IDLE_CLIENTS * (IDLE_ROUNDS + 1)})


CHECKS = (
    check_page,
    check_move,
    check_patches,
    check_compression,
    check_upload,
    check_foreign_origin,
    check_idle_connection,
    check_idle_posts,
)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "proxies", nargs="*", metavar="PROXY", help=f"of {', '.join(PROXIES)}; all unless given"
    )
    names = parser.parse_args().proxies or list(PROXIES)
    if unknown := set(names) - set(PROXIES):
        parser.error(f"there is no example for {', '.join(sorted(unknown))}")
    failures = 0
    for name in names:
        with running_site(name) as site, site.client() as client:
            for check in CHECKS:
                try:
                    check(site, client)
                    print(f"ok      {name}: {check.__doc__}", flush=True)
                except (Failed, OSError, httpx.HTTPError, WebSocketException) as failure:
                    failures += 1
                    print(f"FAILED  {name}: {check.__doc__}: {failure}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
