"""A push service and a chat's webhook on loopback, and a browser's side of a subscription."""

import base64
import contextlib
import json
import os
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANG = "hang"


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    def signed_claims(self, server_key):
        """The claims of RFC 8292. It fails unless they are signed with the server's key."""
        token, key = self.headers["authorization"].removeprefix("vapid t=").split(",k=")
        assert key == server_key
        signed, _, signature = token.rpartition(".")
        halves = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
        public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
        public.verify(utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
        return json.loads(decoded(signed.split(".")[1]))


class MockService(ThreadingHTTPServer):
    """It gives the `answers` in turn, and then 201. Each is a status, a status with headers, or `HANG`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"127.0.0.1:{self.server_port}"
        self.origin = f"http://{self.address}"
        self.received, self.answers = [], deque()
        self.released = threading.Event()

    def reset(self):
        self.released.set()
        self.received, self.answers = [], deque()
        self.released = threading.Event()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, released = self.server, self.server.released
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        answer = service.answers.popleft() if service.answers else 201
        service.received.append(Received(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        if answer == HANG:
            released.wait()
            return
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        self.send_response(status)
        for name, value in {**headers, "Content-Length": "0"}.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.do_POST()

    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def mock_service():
    with MockService() as service:
        threading.Thread(target=service.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield service
        finally:
            service.released.set()
            service.shutdown()


class Subscriber:
    """A subscription at a mock service, with the keys that only the browser has."""

    def __init__(self, service):
        self._service, self._path = service, f"/push/{os.urandom(8).hex()}"
        self._private, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.endpoint = service.origin + self._path
        self.keys = {"p256dh": encoded(point), "auth": encoded(self._auth)}

    def as_json(self):
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": self.keys}

    @property
    def requests(self):
        return [each for each in self._service.received if each.path == self._path]

    @property
    def notices(self):
        return [
            json.loads(http_ece.decrypt(each.body, private_key=self._private, auth_secret=self._auth))
            for each in self.requests
        ]
