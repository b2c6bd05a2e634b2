"""How `serve` has uvicorn speak HTTP and WebSocket. By itself, it waits for ever for a request of any size."""

import asyncio
from http import HTTPStatus
from importlib.util import find_spec
from typing import Any, cast

import h11
from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

MAX_HEAD_BYTES = 32 * 1024
REQUEST_SECONDS = 10.0
_SMALLEST_PIECE = 256
_BACKED_UP_SECONDS = 12.0


class _Limited(asyncio.Protocol):
    """Goes before one of uvicorn's protocols, whose parser must report each piece of body and each request's end."""

    config: Config
    _deadline: asyncio.TimerHandle | None = None
    _head_bytes = 0  # All that is not body, since a chunked body can end in more headers.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._link = transport
        # Browsers and proxies open spare connections, and keep them as they would one that has been used.
        self._unused = asyncio.get_running_loop().call_later(self.config.timeout_keep_alive, transport.close)

    def data_received(self, data: bytes) -> None:
        self._unused.cancel()
        self._start_clock()
        while data and self._link.get_protocol() is self and not self._link.is_closing():
            room = max(MAX_HEAD_BYTES - self._head_bytes, _SMALLEST_PIECE)
            piece, data = data[:room], data[room:]
            self._head_bytes += len(piece)
            super().data_received(piece)
            if self._head_bytes >= MAX_HEAD_BYTES:
                reason = f"A request's address and headers can be at most {MAX_HEAD_BYTES // 1024} KiB."
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, reason)

    def note_body(self, body: bytes | bytearray) -> None:
        self._head_bytes -= len(body)

    def note_end(self) -> None:
        self._stop_clock()
        self._head_bytes = 0

    def connection_lost(self, exc: Exception | None) -> None:
        self._unused.cancel()
        self._stop_clock()
        super().connection_lost(exc)

    def _start_clock(self) -> None:
        if self._deadline is None:
            self._deadline = asyncio.get_running_loop().call_later(REQUEST_SECONDS, self._time_out)

    def _stop_clock(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None

    def _time_out(self) -> None:
        self._refuse(HTTPStatus.REQUEST_TIMEOUT, f"A request must arrive within {REQUEST_SECONDS:g} seconds.")

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        if not self._link.is_closing():
            head = f"content-type: text/plain\r\ncontent-length: {len(reason)}\r\nconnection: close"
            self._link.write(f"HTTP/1.1 {status.value} {status.phrase}\r\n{head}\r\n\r\n{reason}".encode())
            self._link.close()


class _ReportingParser(h11.Connection):
    def __init__(self, protocol: _Limited) -> None:
        super().__init__(h11.SERVER, 2 * MAX_HEAD_BYTES)  # Its own limit refuses without saying why.
        self.protocol = protocol

    def next_event(self) -> Any:
        event = super().next_event()
        if isinstance(event, h11.Data):
            self.protocol.note_body(event.data)
        elif isinstance(event, h11.EndOfMessage):
            self.protocol.note_end()
        return event


class PurePythonProtocol(_Limited, H11Protocol):
    """Slower, but 32-bit ARM has no wheel of httptools."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conn = _ReportingParser(self)

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self.note_end()
        super().handle_websocket_upgrade(event)


RequestProtocol: type[asyncio.Protocol] = PurePythonProtocol
if find_spec("httptools"):
    from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

    class _FastProtocol(_Limited, HttpToolsProtocol):
        def on_body(self, body: bytes) -> None:
            self.note_body(body)
            super().on_body(body)

        def on_message_complete(self) -> None:
            self.note_end()
            super().on_message_complete()

    RequestProtocol = _FastProtocol


class SocketProtocol(WebSocketsSansIOProtocol):
    """Drops a socket that takes nothing more. A ping time-out only closes it, which waits for it to take the rest."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._link = cast(asyncio.Transport, transport)
        self._link.set_write_buffer_limits(high=0)  # So that any backlog pauses writing.

    def pause_writing(self) -> None:
        super().pause_writing()
        self._deadline = asyncio.get_running_loop().call_later(_BACKED_UP_SECONDS, self._link.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._deadline:
            self._deadline.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._deadline:
            self._deadline.cancel()
