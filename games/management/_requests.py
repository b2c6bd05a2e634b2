"""How `serve` has uvicorn speak HTTP: by itself, it waits for ever for a request of any size."""

import asyncio
from http import HTTPStatus

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 32 * 1024
REQUEST_SECONDS = 10.0
_SMALLEST_PIECE = 256


class RequestProtocol(HttpToolsProtocol):
    """The `on_` methods are what the httptools parser calls."""

    _deadline: asyncio.TimerHandle | None = None
    _head_bytes = 0  # All that is not body, since a chunked body can end in more headers.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._link = transport
        self._start_clock()

    def data_received(self, data: bytes) -> None:
        self._start_clock()
        while data and self._link.get_protocol() is self and not self._link.is_closing():
            room = max(MAX_HEAD_BYTES - self._head_bytes, _SMALLEST_PIECE)
            piece, data = data[:room], data[room:]
            self._head_bytes += len(piece)
            super().data_received(piece)
            if self._head_bytes >= MAX_HEAD_BYTES:
                reason = f"A request's address and headers can be at most {MAX_HEAD_BYTES // 1024} KiB."
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, reason)

    def on_body(self, body: bytes) -> None:
        self._head_bytes -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._stop_clock()
        self._head_bytes = 0
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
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
        if self._head_bytes:
            self._refuse(HTTPStatus.REQUEST_TIMEOUT, f"A request must arrive within {REQUEST_SECONDS:g} seconds.")
        self._link.close()  # A browser opens spare connections, and would take an answer for that of its next request.

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        if not self._link.is_closing():
            head = f"content-type: text/plain\r\ncontent-length: {len(reason)}\r\nconnection: close"
            self._link.write(f"HTTP/1.1 {status.value} {status.phrase}\r\n{head}\r\n\r\n{reason}".encode())
            self._link.close()
