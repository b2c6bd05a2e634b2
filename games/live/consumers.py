"""One socket's life, from its handshake to its close: what it is sent, and the limits on what it may send."""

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
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from games.common import outages, rate_limits
from games.common.refusals import TooMany
from games.common.site import is_former_address
from games.live import tasks
from games.live.feeds import Hub
from games.live.html import patch

_TIMER_SLACK = 0.002  # Timers are rounded to the millisecond, and may fire that much early.
logger = logging.getLogger(__name__)
TRY_AGAIN, RELOAD, TOO_MANY = 1013, 4401, 4429


class Sender:
    """The sending side of one socket."""

    # What a send raises once the browser has gone. uvicorn raises the second if it was a ping that found that out.
    GONE = (OSError, RuntimeError)

    def __init__(self, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        self.is_open = True
        self._send = send
        self._sent: dict[str, Sequence[str]] = {}
        self._sent_at = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None

    async def tell(self, kind: str, **fields: Any) -> None:
        await self._write(json.dumps({"type": kind, **fields}))

    async def tell_html(self, kind: str, *parts: str, **numbers: int) -> None:
        """A socket loses and reorders nothing, so each part goes as a patch of the last one sent."""
        sent, self._sent[kind] = self._sent.get(kind) or [""] * len(parts), parts
        fields = "".join([f'"{name}":{number:d},' for name, number in numbers.items()])
        await self._write(f'{{"type":"{kind}",{fields}"parts":[{",".join(map(patch, sent, parts))}]}}')

    async def tell_if_new(self, kind: str, html: str, *, on_page: str | None = None) -> None:
        """`on_page` is what the page is known to have begun with."""
        if self._sent.get(kind, (on_page,)) != (html,):
            await self.tell_html(kind, html)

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
    host = request.headers.get("Host", "").lower()
    return bool(host) and request.headers.get("Origin", "").lower() in (f"http://{host}", f"https://{host}")


def _is_outdated(request: ASGIRequest) -> bool:
    """Whether its page was loaded before a restore, an upgrade or a change of address."""
    return request.GET.get("edition", settings.EDITION) != settings.EDITION or is_former_address(request)


class LiveConsumer(AsyncWebsocketConsumer):
    """Only the newest state is ever sent, from a task of this socket's own, so a slow reader holds up nobody else.

    Most pages have one live part, and need only set `hub` in `enter`.
    """

    hub: Hub[Any, Any] | None = None

    async def enter(self) -> bool:
        """Get ready to show the page, or return False to refuse the socket. May raise TooMany."""
        raise NotImplementedError

    async def show(self) -> None:
        """Called when `changed` is set. It runs on the event loop, so it must not query or render."""
        html = self.hub and self.hub.feed.latest(self.changed)
        if html == "":  # This person may no longer see it. The page reloads, and says why.
            await self.hang_up(RELOAD)
        elif html:
            await self.out.tell_if_new("page", html)

    async def hear(self, text: str | None) -> None:
        """Act on a message from the browser."""

    async def beat(self, **fields: int) -> None:
        await self.out.tell("beat", **fields)

    async def leave(self) -> None:
        """Undo `enter`, which may not have got far."""
        if self.hub:
            await self.hub.leave(self.changed)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.out = scope, send, Sender(send)
        self.request, self.limit, self.changed = request_of(scope), rate_limits.TokenBucket(), asyncio.Event()
        self.is_accepted = False
        self._tasks: list[asyncio.Task[None]] = []
        try:
            # Not Channels' own loop, which makes a task of each message and refuses sockets while the layer is down.
            with translation.override(translation.get_language_from_request(self.request)), suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            # Here and not in disconnect(), which an exception in any handler would skip.
            self._stop()
            await self.leave()

    async def dispatch(self, message: dict[str, Any]) -> None:
        try:
            # Channels would first visit a thread, to close connections that are not ours.
            await getattr(self, get_handler_name(message))(message)
        except DatabaseError as error:
            await self._fail(error)

    async def connect(self) -> None:
        is_ours = is_same_origin(self.request)
        if is_ours and _is_outdated(self.request):
            await self.accept()
            await self.hang_up(RELOAD)
            return
        try:
            is_in = is_ours and await self.enter()
        except TooMany as refusal:
            await self._turn_away(TOO_MANY, "refused", action="", reason=str(refusal))
            return
        if is_in:
            await self.accept()
            self.while_open(self._keep_showing)
        else:
            await self.hang_up()

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer  # With no visit to a thread, as in `dispatch`.

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        self.is_accepted = True
        await super().accept(*args, **kwargs)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.out.is_open:
            return
        if self.limit.spend():
            await self.hear(text_data)
        elif self.limit.is_ignored:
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

    async def hang_up(self, code: int | None = None) -> None:
        if self.out.is_open:
            self.out.shut()
            with suppress(*Sender.GONE):
                await self.close(code)
            self._stop()

    async def _keep_showing(self) -> None:
        while True:
            await self.show()
            if self.out.is_silent_for(tasks.HEARTBEAT_SECONDS):  # Any message shows that the link is alive.
                await self.beat()
            self.out.wake_when_silent(tasks.HEARTBEAT_SECONDS, self.changed)
            await self.changed.wait()
            self.changed.clear()

    async def _turn_away(self, code: int, kind: str, **fields: str) -> None:
        """Close with a last message, since a refused handshake could not say why."""
        if self.out.is_open and not self.is_accepted:
            await self.accept()
        await self.out.tell(kind, **fields)
        await self.hang_up(code)

    async def _fail(self, error: Exception) -> None:
        """The browser reconnects, and sends its message again if the page shows that it had no effect."""
        outages.log_failure(logger, error, "A socket was closed")
        await self._turn_away(TRY_AGAIN, "trouble", reason=outages.explain(error))

    def _stop(self) -> None:
        self.out.shut()
        while self._tasks:
            self._tasks.pop().cancel()


class Nowhere(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
