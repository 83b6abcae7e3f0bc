"""What a browser needs to install the site, and what a server that sends nothing does not load."""

import struct
import subprocess
import sys


def size_of(response):
    assert response.headers["content-type"] == "image/png"
    return "{}x{}".format(*struct.unpack(">II", response.content[16:24]))


def test_the_manifest_names_icons_that_exist(client):
    response = client.get("/manifest.webmanifest")
    assert response.headers["content-type"] == "application/manifest+json"
    manifest = response.json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    icons = [(size_of(client.get(icon["src"])), icon["sizes"], icon["purpose"]) for icon in manifest["icons"]]
    assert icons == [
        ("192x192",) * 2 + ("any",),
        ("512x512",) * 2 + ("any",),
        ("512x512",) * 2 + ("maskable",),
    ]
    assert size_of(client.get("/apple-touch-icon.png")) == "180x180"


def test_the_service_worker_is_never_stale_and_may_call_the_server(client):
    headers = client.get("/service-worker.js").headers
    assert headers["content-type"].startswith("text/javascript")
    assert headers["cache-control"] == "no-cache"
    assert "connect-src 'self'" in headers["content-security-policy"]


def test_the_libraries_for_sending_are_not_loaded_at_the_start(tmp_path):
    script = (
        "import pathlib, sys; from spieltisch.server.app import create_app; "
        "create_app(pathlib.Path(sys.argv[1])).state.database.close(); "
        "print({'apprise', 'pywebpush', 'requests', 'cryptography'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).strip() == "set()"
