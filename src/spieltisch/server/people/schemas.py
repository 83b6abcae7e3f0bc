"""The API's models for people."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from spieltisch.server.http.names import Name
from spieltisch.server.http.schemas import RequestBody


@dataclass(frozen=True)
class Person:
    """A person, with the device from which the request comes."""

    id: str
    name: str
    settings: dict[str, Any]
    device_id: str
    seen: int


class PersonChange(RequestBody):
    name: Name | None = None
    settings: Annotated[dict[str, Any], Field(description="Each replaces its key, and null removes it.")] = (
        Field(default_factory=dict)
    )


class LinkGiven(RequestBody):
    key: Annotated[str, Field(max_length=200, description="The part of a personal link after the #.")]


class DeviceWanted(LinkGiven):
    bring: Annotated[
        StrictBool, Field(description="Whether this browser's tables, packs and uploads come along.")
    ] = False


class DeviceSeen(TypedDict):
    id: str
    label: str
    created: int
    seen: int
    this: bool


class PersonSeen(TypedDict):
    id: str
    name: str
    settings: dict[str, Any]
    devices: list[DeviceSeen]


class PersonalLink(TypedDict):
    key: str
    url: str
    until: int


class LinkSeen(TypedDict):
    id: str
    name: str
