"""Web Push: keys, and one encrypted and signed request to a push service.

The libraries are imported where they are used, so that a server that sends nothing does not load them.
"""

import base64
import json
import re
import time

from spieltisch.server.http.links import origin_of
from spieltisch.server.turn_notices.outbox import Answer
from spieltisch.server.turn_notices.push_services import origin_of_endpoint
from spieltisch.server.turn_notices.schemas import PushNotice, Subscription

TIMEOUT_SECONDS = 10.0
SIGNATURE_SECONDS = 3600
POINT_BYTES, AUTH_BYTES, PRIVATE_BYTES = 65, 16, 32
GONE = (404, 410)
BUSY = (408, 429, *range(500, 600))
# Push services want a contact. A site without a name of its own has none to give.
NO_CONTACT = "mailto:spieltisch@example.org"


def new_private_key() -> str:
    from cryptography.hazmat.primitives.asymmetric import ec

    secret = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
    return _encoded(secret.to_bytes(PRIVATE_BYTES))


def public_key_of(private_key: str) -> str:
    """What a browser takes as `applicationServerKey`."""
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.derive_private_key(int.from_bytes(_decoded(private_key)), ec.SECP256R1()).public_key()
    return _encoded(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def are_valid_keys(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point = _decoded(p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return len(point) == POINT_BYTES and len(_decoded(auth)) == AUTH_BYTES
    except ValueError:
        return False


def post(subscription: Subscription, notice: PushNotice, until: float, private_key: str) -> Answer:
    """It blocks. The service keeps the notice for a device that is offline until this `time.monotonic()`."""
    import requests
    from py_vapid import Vapid02
    from pywebpush import WebPusher

    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": keys})
    body = pusher.encode(json.dumps(notice, ensure_ascii=False).encode(errors="replace"))["body"]
    claims = {
        "aud": str(origin_of_endpoint(subscription.endpoint)),
        "sub": _contact(subscription.origin),
        "exp": int(time.time()) + SIGNATURE_SECONDS,
    }
    headers = Vapid02.from_raw(private_key.encode()).sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(0, round(until - time.monotonic()))),
        "Topic": notice["tag"],
        "Urgency": "high",
    }
    # The library's own request would follow redirects, and read an answer of any length.
    try:
        with requests.Session() as session:
            session.get_redirect_target = lambda response: None
            # Or a .netrc of the server's user could replace the signature with a password.
            session.auth = lambda request: request
            with session.post(
                subscription.endpoint, body, headers=headers, timeout=TIMEOUT_SECONDS, stream=True
            ) as response:
                return _answer(response.status_code, response.headers.get("Retry-After", ""))
    except (requests.ConnectionError, requests.Timeout) as failure:
        return Answer("failed", f"no answer came ({type(failure).__name__})", retry_after=0)


def _answer(status: int, retry_after: str) -> Answer:
    if 200 <= status < 300:
        return Answer("sent")
    if status in GONE:
        return Answer("gone")
    pause = int(retry_after) if re.fullmatch(r"[0-9]{1,9}", retry_after) else 0
    return Answer("failed", f"it answered {status}", pause if status in BUSY else None)


def _contact(site: str) -> str:
    origin = origin_of(site)
    named = origin and origin.scheme == "https" and re.fullmatch(r"([\w-]+\.)+[a-z][\w-]*", origin.name)
    return f"https://{origin.name}" if origin and named else NO_CONTACT


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    bare = text.rstrip("=")
    return base64.b64decode(bare + "=" * (-len(bare) % 4), b"-_", validate=True)
