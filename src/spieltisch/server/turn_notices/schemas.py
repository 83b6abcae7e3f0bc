"""The API's models for turn notices, and what is sent."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field
from typing_extensions import TypedDict

from spieltisch.server.http.schemas import RequestBody

Outcome = Literal["sent", "waiting", "failed", "gone"]


class PushKeys(RequestBody):
    p256dh: Annotated[str, Field(max_length=100)]
    auth: Annotated[str, Field(max_length=100)]


class PushWanted(RequestBody):
    """What a browser's `PushSubscription.toJSON()` gives, and a language."""

    endpoint: Annotated[str, Field(max_length=2048)]
    keys: PushKeys
    expires: Annotated[float | None, Field(alias="expirationTime", description="It is ignored.")] = None
    language: Annotated[
        Literal["en", "de"] | None,
        Field(description="Null keeps the device's language, or else takes the request's."),
    ] = None


class PushSeen(TypedDict):
    key: str
    endpoint: str | None


class TrialSeen(TypedDict):
    outcome: Outcome


class Subscription(NamedTuple):
    """Where and how a device wants its notices."""

    device_id: str
    endpoint: str
    p256dh: str
    auth: str
    language: str
    origin: str


class PushNotice(TypedDict):
    """What the service worker gets. A notice replaces an earlier one with its `tag`."""

    title: str
    body: str
    path: str
    tag: str
    language: str
