"""The errors with which a request about a pack is refused."""

from spieltisch.server.errors import Refusal


class NoSuchPack(Refusal):
    status = 404
