"""How `serve` has uvicorn speak WebSocket."""

import asyncio
from typing import cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

_BACKED_UP_SECONDS = 12.0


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
