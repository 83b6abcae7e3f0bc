"""Bodies that arrive slowly hold only their own address's share."""

import asyncio

from starlette.responses import Response

from spieltisch.server.http.links import Links
from spieltisch.server.http.middleware import GuardMiddleware
from spieltisch.server.limits import Limits


def statuses(limits, *uploads):
    """Start uploads of `(address, bytes, whether they stall)`. The status is None for those that still wait.

    They are sent twice, with the stalled ones dropped in between, to show that each gives back what it held.
    """
    middleware = GuardMiddleware(Response(), Links(), limits)

    async def start(address, size, stalls):
        pieces, sent, settled = asyncio.Queue(), [], asyncio.Event()
        pieces.put_nowait({"type": "http.request", "body": b" " * size, "more_body": stalls})

        async def receive():
            if pieces.empty():
                settled.set()
            return await pieces.get()

        async def send(message):
            sent.append(message.get("status"))
            settled.set()

        scope = {
            "type": "http",
            "method": "POST",
            "path": "/api/packs",
            "headers": [],
            "client": (address, 1),
        }
        task = asyncio.create_task(middleware(scope, receive, send))
        await settled.wait()
        return sent[0] if sent else None, task

    async def start_all():
        started = [await start(*upload) for upload in uploads]
        return [status for status, _ in started]

    first = asyncio.run(start_all())
    assert asyncio.run(start_all()) == first
    return first


def test_slow_uploads_take_no_place_of_those_that_are_checked():
    slow = [("ann", 10, True)] * Limits().uploads_at_once
    assert statuses(Limits(), *slow, ("ben", 10, False), ("ann", 10, False))[-3:] == [None, 200, 200]


def test_one_address_has_only_so_many_slow_bodies():
    slow = [("ann", 10, True)] * 3
    assert statuses(Limits(requests=3, arriving_bodies=2), *slow, ("ben", 10, False)) == [
        None,
        None,
        429,
        200,
    ]


def test_slow_bodies_share_their_memory_and_whole_ones_always_pass():
    slow = [("ann", 50, True), ("ann", 1, True), ("ben", 50, True), ("cy", 1, True)]
    assert statuses(Limits(arriving_bytes=100), *slow, ("cy", 500, False)) == [None, 429, None, 429, 200]
