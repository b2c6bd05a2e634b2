"""The sending side of one socket."""

import asyncio
import io
import json
import logging
import math
import time
from collections.abc import Awaitable, Callable, Sequence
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

from games.common import outages, rate_limits
from games.live.lines import Lines, patch

_TIMER_SLACK = 0.002  # Timers are rounded to the millisecond, and may fire that much early.
logger = logging.getLogger(__name__)
TRY_AGAIN, SIGNED_OUT, TOO_MANY = 1013, 4401, 4429
HEARTBEAT_SECONDS = 5.0
BEATS_BETWEEN_LOGIN_CHECKS = 12


class Outlet:
    # What a send raises once the browser has gone. uvicorn raises the second if it was a ping that found that out.
    GONE = (OSError, RuntimeError)

    def __init__(self, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        self.is_open = True
        self._send = send
        self._sent: dict[str, Sequence[Lines]] = {}
        self._sent_at = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None

    async def tell(self, kind: str, **fields: Any) -> None:
        await self._write(json.dumps({"type": kind, **fields}))

    async def tell_html(self, kind: str, *parts: Lines, **numbers: int) -> None:
        """A socket loses and reorders nothing, so each part goes as a patch of the last one sent."""
        sent, self._sent[kind] = self._sent.get(kind) or [Lines()] * len(parts), parts
        fields = "".join([f'"{name}":{number:d},' for name, number in numbers.items()])
        await self._write(f'{{"type":"{kind}",{fields}"parts":[{",".join(map(patch, sent, parts))}]}}')

    def is_silent_for(self, seconds: float) -> bool:
        return time.monotonic() - self._sent_at >= seconds - _TIMER_SLACK

    def wake_when_silent(self, seconds: float, waking: asyncio.Event) -> None:
        """Set `waking` once nothing has been sent for this long."""
        if self._timer is None:
            self._watch(seconds, waking)

    def shut(self) -> None:
        self.is_open = False
        if self._timer:
            self._timer.cancel()

    def _watch(self, seconds: float, waking: asyncio.Event) -> None:
        # The timer looks again when it fires, which is cheaper than moving it at every message.
        if self.is_silent_for(seconds):
            self._timer = None
            waking.set()
        else:
            # Rounded up, so that one wake-up of an idle server does for many sockets.
            step = seconds / 20
            left = math.ceil((self._sent_at + seconds) / step) * step - time.monotonic()
            self._timer = asyncio.get_running_loop().call_later(left, self._watch, seconds, waking)

    async def _write(self, text: str) -> None:
        self._sent_at = time.monotonic()
        if self.is_open:
            with suppress(*self.GONE):  # The disconnect is on its way.
                await self._send({"type": "websocket.send", "text": text})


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
        self.request, self.allowance = request_of(scope), rate_limits.TokenBucket()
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
            await self.out.tell("refused", action="", reason=reason % {"rate": rate_limits.MESSAGES_A_SECOND})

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
        outages.log_failure(logger, error, "A socket was closed")
        await self.turn_away(TRY_AGAIN, "trouble", reason=outages.explain(error))

    def _stop(self) -> None:
        self.out.shut()
        while self._tasks:
            self._tasks.pop().cancel()


class Nowhere(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


async def _sleep_with_others(seconds: float) -> None:
    """Ends a little early, on a tick that all sockets share: waking an idle server costs more than a check does."""
    await asyncio.sleep(seconds - (time.monotonic() + seconds) % (HEARTBEAT_SECONDS / 2))
