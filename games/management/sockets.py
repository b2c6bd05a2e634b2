"""How `serve` has uvicorn speak WebSocket."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class SocketProtocol(WebSocketsSansIOProtocol):
    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser and its connection point at each other, and would wait hours for a full collection of cycles.
        self.conn.parser.close()
