"""Keeping a live page up to date."""

import asyncio
import random
import time
from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError

from games.consumers._connection import SIGNED_OUT as SIGNED_OUT
from games.consumers._connection import TOO_MANY as TOO_MANY
from games.consumers._connection import TRY_AGAIN as TRY_AGAIN
from games.consumers._connection import is_same_origin
from games.consumers._signed_in import SignedInConnection
from games.services import guards

HEARTBEAT_SECONDS = 5.0
BEATS_BETWEEN_LOGIN_CHECKS = 12


class Nowhere(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


class LiveConsumer(SignedInConnection):
    """Subclasses say what to show; setting `self.changed` has it shown.

    Only the newest state is ever sent, from a task of this socket's own, so a slow reader holds up nobody else.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.changed = asyncio.Event()

    async def enter(self) -> bool:
        """Get ready to show the page, or return False to refuse the socket."""
        raise NotImplementedError

    async def show(self) -> None:
        """Send what differs from what was last sent. It runs on the event loop, so it must not query or render."""
        raise NotImplementedError

    def pulse(self) -> dict[str, Any]:
        """What the heartbeat carries."""
        return {}

    async def depart(self) -> None:
        """Undo `enter`, which may not have got far."""

    async def connect(self) -> None:
        if not is_same_origin(self.request):
            await self.hang_up()
            return
        try:
            await self.sign_in()
            is_in = await self.enter()
        except guards.TooMany as refusal:
            await self.turn_away(TOO_MANY, "refused", action="", reason=str(refusal))
            return
        if is_in:
            await self.accept()
            self.while_open(self._keep_showing)
            self.while_open(self._keep_checking)
        else:
            await self.hang_up()

    async def clean_up(self) -> None:
        try:
            with suppress(DatabaseError):  # The caretaker mends presence later.
                await self.depart()
        finally:
            await super().clean_up()

    async def _keep_showing(self) -> None:
        while True:
            await self.show()
            if self.out.is_silent_for(HEARTBEAT_SECONDS):  # Any message shows that the link is alive.
                await self.out.tell("beat", **self.pulse())
                await self.listener.retry()
            self.out.wake_when_silent(HEARTBEAT_SECONDS, self.changed)
            await self.changed.wait()
            self.changed.clear()

    async def _keep_checking(self) -> None:
        await self.greet()
        between_checks = BEATS_BETWEEN_LOGIN_CHECKS * HEARTBEAT_SECONDS
        # Spread out, or sockets that reconnected together would all check together.
        await _sleep_with_others(random.uniform(HEARTBEAT_SECONDS, between_checks))
        while True:
            await self.check_up()
            await _sleep_with_others(between_checks)


async def _sleep_with_others(seconds: float) -> None:
    """Ends a little early, on a tick that all sockets share: waking an idle server costs more than a check does."""
    await asyncio.sleep(seconds - (time.monotonic() + seconds) % (HEARTBEAT_SECONDS / 2))
