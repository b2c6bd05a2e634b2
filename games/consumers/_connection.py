"""One socket's life, from its handshake to its close, and the limits on what it may send."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from games.consumers import allowance
from games.consumers.outlet import Outlet
from games.services import _outages

logger = logging.getLogger(__name__)

TRY_AGAIN, SIGNED_OUT, TOO_MANY = 1013, 4401, 4429


def request_of(scope: dict[str, Any]) -> ASGIRequest:
    scheme = "https" if scope.get("scheme") in ("wss", "https") else "http"
    return ASGIRequest({**scope, "method": "GET", "scheme": scheme}, io.BytesIO())


def is_same_origin(request: ASGIRequest) -> bool:
    try:
        host = request.get_host().lower()
    except DisallowedHost:
        return False
    return request.headers.get("Origin", "").lower() in (f"http://{host}", f"https://{host}")


class Connection(AsyncWebsocketConsumer):
    async def hear(self, text: str | None) -> None:
        """Act on a message from the browser."""

    async def clean_up(self) -> None:
        """Undo `connect`, which may not have got far."""

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.out = scope, send, Outlet(send)
        self.request, self.allowance = request_of(scope), allowance.Allowance()
        self._is_accepted = False
        self._tasks: list[asyncio.Task[None]] = []
        try:
            # Not Channels' own loop, which makes a task of each message and refuses sockets while the layer is down.
            with translation.override(translation.get_language_from_request(self.request)), suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            # Here and not in disconnect(), which an exception in any handler would skip.
            self._stop()
            await self.clean_up()

    async def dispatch(self, message: dict[str, Any]) -> None:
        try:
            # Channels would first visit a thread, to close connections that are not ours.
            await getattr(self, get_handler_name(message))(message)
        except DatabaseError as error:
            await self._fail(error)

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        self._is_accepted = True
        await super().accept(*args, **kwargs)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.out.is_open:
            return
        if self.allowance.spend():
            await self.hear(text_data)
        elif self.allowance.is_ignored:
            await self.hang_up(TOO_MANY)
        else:
            reason = _("Too many taps: %(rate)d a second is the limit. Please slow down.")
            await self.out.tell("refused", action="", reason=reason % {"rate": allowance.A_SECOND})

    def while_open(self, work: Callable[[], Awaitable[None]]) -> None:
        async def guarded() -> None:
            try:
                await work()
            except Exception as error:
                await self._fail(error)

        self._tasks.append(asyncio.create_task(guarded()))

    async def turn_away(self, code: int, kind: str, **fields: str) -> None:
        """Close with a last message, since a refused handshake could not say why."""
        if self.out.is_open and not self._is_accepted:
            await self.accept()
        await self.out.tell(kind, **fields)
        await self.hang_up(code)

    async def hang_up(self, code: int | None = None) -> None:
        if self.out.is_open:
            self.out.shut()
            with suppress(*Outlet.GONE):
                await self.close(code)
            self._stop()

    async def _fail(self, error: Exception) -> None:
        """The browser reconnects, and sends its move again if the table shows that it was not made."""
        _outages.log_failure(logger, error, "A socket was closed")
        await self.turn_away(TRY_AGAIN, "trouble", reason=_outages.explain(error))

    def _stop(self) -> None:
        self.out.shut()
        while self._tasks:
            self._tasks.pop().cancel()
