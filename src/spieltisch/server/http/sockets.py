"""Limit what a client sends on a WebSocket.

This extends Uvicorn's protocol, since the application never sees pings, pongs or the parts of a message.
"""

from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from spieltisch.server.limits import Limits

CLOSE_CODE = 4429
# Frames are counted after each piece of this size, so that a flood is not parsed to its end.
PIECE_BYTES = 1024
# A client that does not read its close frame in this time is cut off.
CLOSING_SECONDS = 2.0


class LimitedSocketProtocol(WebSocketsSansIOProtocol):
    """Closes a socket whose client sends more than `socket_frames` within `socket_seconds`.

    The count starts anew only when nothing waits to be sent, so answers cannot pile up unread.
    """

    def __init__(self, *arguments: Any, limits: Limits, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._limits = limits
        self._frames_counted = 0
        self._counting_until = 0.0

    def data_received(self, data: bytes) -> None:
        now = self.loop.time()
        if now >= self._counting_until and not self.transport.get_write_buffer_size():
            self._frames_counted, self._counting_until = 0, now + self._limits.socket_seconds
        for start in range(0, len(data), PIECE_BYTES):
            if self.transport.is_closing():
                return
            super().data_received(data[start : start + PIECE_BYTES])

    def handle_events(self) -> None:
        if self.handshake_initiated:
            self._frames_counted += len(self.conn.events)
        if self._frames_counted <= self._limits.socket_frames:
            super().handle_events()
        elif self.conn.close_sent or not self.handshake_complete:
            self.transport.abort()
        else:
            most, seconds = self._limits.socket_frames, self._limits.socket_seconds
            reason = f"Send at most {most} messages and pings in {seconds:g} seconds, and read the answers."
            self.conn.fail(CLOSE_CODE, reason)
            # This sends the close frame, tells the application, and closes once all is sent.
            self.handle_parser_exception()
            self.loop.call_later(CLOSING_SECONDS, self.transport.abort)
