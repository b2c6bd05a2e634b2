"""What every live page's socket shares: the origin check, the login, and the heartbeat."""

import asyncio
import io
import json
import logging
import time
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.utils import timezone, translation

from games.consumers.database import in_database
from games.forms import zones
from games.models import Player
from games.models.players import Restriction
from games.presenters.letters import render_letter
from games.services import notices

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5.0
BEATS_BETWEEN_LOGIN_CHECKS = 12  # Catches what sends no notice, such as a session that runs out.
SIGNED_OUT = 4401
TRY_AGAIN = 1013


class Nowhere(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


class LiveConsumer(AsyncWebsocketConsumer):
    """Keeps a page up to date. Subclasses say what to show; setting `self.changed` has it shown.

    Only the newest state is ever sent, from a task of this socket's own, so a slow reader holds up nobody else.
    """

    player: Player | None = None
    _shown_letter = ""

    async def enter(self) -> bool:
        """Get ready to show the page, or return False to refuse the socket."""
        raise NotImplementedError

    async def show(self) -> None:
        """Send the page if it differs from what was last sent."""
        raise NotImplementedError

    def pulse(self) -> dict[str, Any]:
        """What the heartbeat carries."""
        return {}

    async def depart(self) -> None:
        """Undo `enter`, which may not have got far."""

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        scheme = "https" if scope.get("scheme") == "wss" else "http"
        self.request = ASGIRequest({**scope, "method": "GET", "scheme": scheme}, io.BytesIO())
        self.changed = asyncio.Event()
        self.followed: set[str] = set()
        self._showing: asyncio.Task[None] | None = None
        try:
            with translation.override(translation.get_language_from_request(self.request)):
                await super().__call__(scope, receive, send)
        finally:
            # Here and not in disconnect(), which an exception in any handler would skip.
            if self._showing:
                self._showing.cancel()
            await self.depart()
            with suppress(Exception):  # A layer that is down has forgotten this socket anyway.
                await self.follow(set())

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the database thread, to close the connection that `in_database` keeps.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if not self._is_same_origin():
            await self.close()
            return
        self.player = await in_database(self.signed_in)
        timezone.activate(zones.of(self.request, self.player))  # For this socket's task alone.
        if not await self.enter():
            await self.close()
            return
        await self.accept()
        self._showing = asyncio.create_task(self._keep_showing())

    def _is_same_origin(self) -> bool:
        try:
            host = self.request.get_host().lower()
        except DisallowedHost:
            return False
        return self.request.headers.get("Origin", "").lower() in (f"http://{host}", f"https://{host}")

    def signed_in(self) -> Player | None:
        """Who this socket's cookie stands for at this moment. Call it on the database thread."""
        self.request.session = SessionStore(self.request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        player = auth.get_user(self.request)
        return player if isinstance(player, Player) and not player.restriction(Restriction.SUSPEND) else None

    async def follow(self, groups: set[str]) -> None:
        """Listen to exactly these groups, and with any at all to the player's own."""
        if groups and self.player:
            groups = groups | {notices.player_group(self.player.pk)}
        for group in groups - self.followed:
            await self.channel_layer.group_add(group, self.channel_name)
            self.followed.add(group)
        for group in self.followed - groups:
            await self.channel_layer.group_discard(group, self.channel_name)
            self.followed.discard(group)

    async def login_changed(self, notice: dict[str, Any]) -> None:
        if self.player:
            player = await in_database(self.signed_in)
            if player == self.player:
                self.player = player  # The same person, with their settings as they now are.
                await self._show_letter()
            else:
                await self.hang_up(SIGNED_OUT)

    async def _show_letter(self) -> None:
        if self.player and (letter := await in_database(render_letter, self.player)) != self._shown_letter:
            self._shown_letter = letter
            await self.tell("letter", html=letter)

    async def hang_up(self, code: int) -> None:
        if self._showing:
            showing, self._showing = self._showing, None
            await self.close(code)
            showing.cancel()

    async def tell(self, kind: str, **fields: Any) -> None:
        if self._showing:
            with suppress(OSError):  # The browser has gone, and the disconnect is on its way.
                await self.send(json.dumps({"type": kind, **fields}, ensure_ascii=False))

    async def _keep_showing(self) -> None:
        beats, next_beat = 0, time.monotonic() + HEARTBEAT_SECONDS
        try:
            await self._show_letter()
            while True:
                self.changed.clear()
                await self.show()
                with suppress(TimeoutError):
                    async with asyncio.timeout(next_beat - time.monotonic()):
                        await self.changed.wait()
                if time.monotonic() >= next_beat:
                    beats, next_beat = beats + 1, time.monotonic() + HEARTBEAT_SECONDS
                    if beats % BEATS_BETWEEN_LOGIN_CHECKS == 0:
                        await self.login_changed({})
                    await self.tell("beat", **self.pulse())
        except Exception:
            logger.exception("A live page could not be updated, so its browser was asked to reconnect")
            await self.hang_up(TRY_AGAIN)
