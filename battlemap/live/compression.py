"""The WebSocket's standard compression, done once for a message however many sockets get it.

Uvicorn's own keeps a compressor for each socket, and so compresses a push once for each viewer.
"""

from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from battlemap.util.sized_cache import SizedCache, cached_in

SMALLEST = 512
"""Shorter messages, such as heartbeats and drags, are sent as they are."""


@cached_in(SizedCache(mebibytes=2), lambda frame, message, _: len(frame) + len(message))
def deflated_frame(message: str, window_bits: int) -> bytes:
    # A whole view can be megabytes, and the event loop waits for this.
    settings = {"level": 6 if len(message) < 100_000 else 1}
    extension = PerMessageDeflate(True, True, window_bits, window_bits, settings)
    return Frame(Opcode.TEXT, message.encode()).serialize(mask=False, extensions=[extension])


class CompressingProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # No message refers to an earlier one, so its bytes are the same on every socket.
        self.conn.available_extensions = [
            ServerPerMessageDeflateFactory(
                server_no_context_takeover=True, client_no_context_takeover=True
            )
        ]

    async def send(self, message: Any) -> None:
        await self.writable.wait()
        is_open = self.conn.state is State.OPEN and not (self.disconnected or self.close_sent)
        if is_open and (text := message.get("text")) is not None:
            self.transport.write(self._frame_of(text))
        else:
            await super().send(message)

    def _frame_of(self, text: str) -> bytes:
        agreed = self.conn.extensions[0] if self.conn.extensions else None
        if isinstance(agreed, PerMessageDeflate) and len(text) >= SMALLEST:
            return deflated_frame(text, agreed.local_max_window_bits)
        return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
