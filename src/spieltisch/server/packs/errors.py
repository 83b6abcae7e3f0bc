"""Why a call about a pack is refused."""

from spieltisch.server.errors import Refusal


class NoSuchPack(Refusal):
    status = 404
