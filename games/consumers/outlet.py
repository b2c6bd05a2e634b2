"""The sending side of one socket."""

import asyncio
import json
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

from games.consumers.patches import patch
from games.presenters.lines import Lines

_TIMER_SLACK = 0.002  # Timers are rounded to the millisecond, and may fire that much early.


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
