"""The WebSocket's standard compression, done once for a message however many sockets get it.

Uvicorn's own keeps a compressor for each socket, and so compresses a push once for each viewer.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Frame, Opcode
from websockets.typing import ExtensionParameter

from battlemap.util.sized_cache import SizedCache, cached_in

SMALLEST = 512
"""Shorter messages, such as heartbeats and drags, are sent as they are."""


@cached_in(SizedCache(mebibytes=2), lambda data, message, *_: len(data) + len(message))
def deflated(message: bytes, window_bits: int = 15) -> bytes:
    # A whole view can be megabytes, and the event loop waits for this.
    settings = {"level": 6 if len(message) < 100_000 else 1}
    extension = PerMessageDeflate(True, True, window_bits, window_bits, settings)
    return bytes(extension.encode(Frame(Opcode.TEXT, message)).data)


class _SharedDeflate(PerMessageDeflate):
    def encode(self, frame: Frame) -> Frame:
        if frame.opcode is not Opcode.TEXT or not frame.fin or len(frame.data) < SMALLEST:
            return frame
        data = deflated(bytes(frame.data), self.local_max_window_bits)
        return replace(frame, data=data, rsv1=True)


class _SharedDeflateFactory(ServerPerMessageDeflateFactory):
    def __init__(self) -> None:
        # No message refers to an earlier one, so its bytes are the same on every socket.
        super().__init__(server_no_context_takeover=True, client_no_context_takeover=True)

    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        windows = agreed.remote_max_window_bits, agreed.local_max_window_bits
        return answer, _SharedDeflate(True, True, *windows)


class CompressingProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conn.available_extensions = [_SharedDeflateFactory()]
