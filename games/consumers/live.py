"""What every live page's socket shares: the origin check, the login, the limits and the heartbeat."""

import asyncio
import io
import json
import logging
import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import DatabaseError
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.consumers import allowance
from games.consumers.database import in_database
from games.consumers.listener import Listener
from games.consumers.login import Login
from games.consumers.patches import patch
from games.forms import zones
from games.models import Player
from games.presenters.letters import render_letter
from games.services import guards, notices

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5.0
BEATS_BETWEEN_LOGIN_CHECKS = 12  # Catches what sends no notice, such as a session that runs out.
TRY_AGAIN, SIGNED_OUT, TOO_MANY = 1013, 4401, 4429


class Nowhere(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


class LiveConsumer(AsyncWebsocketConsumer):
    """Keeps a page up to date. Subclasses say what to show; setting `self.changed` has it shown.

    Only the newest state is ever sent, from a task of this socket's own, so a slow reader holds up nobody else.
    """

    channel_layer_alias = ""  # Channels would refuse the socket while the layer is down. `listener` does not.
    player: Player | None = None
    _shown_letter = ""
    _place = ""
    _is_open = False
    _showing: asyncio.Task[None] | None = None
    _next_beat: asyncio.TimerHandle | None = None

    @property
    def player_id(self) -> int | None:
        return self.player.pk if self.player else None

    async def enter(self) -> bool:
        """Get ready to show the page, or return False to refuse the socket."""
        raise NotImplementedError

    async def show(self) -> None:
        """Send the page if it differs from what was last sent."""
        raise NotImplementedError

    async def hear(self, text: str | None) -> None:
        """Act on a message from the browser."""

    def pulse(self) -> dict[str, Any]:
        """What the heartbeat carries."""
        return {}

    async def depart(self) -> None:
        """Undo `enter`, which may not have got far."""

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        scheme = "https" if scope.get("scheme") == "wss" else "http"
        self.request = ASGIRequest({**scope, "method": "GET", "scheme": scheme}, io.BytesIO())
        self.login, self.allowance = Login(self.request), allowance.Allowance()
        self._sent: dict[str, Sequence[str]] = {}
        self.changed, self.listener = asyncio.Event(), Listener(self.dispatch)
        try:
            with translation.override(translation.get_language_from_request(self.request)):
                await super().__call__(scope, receive, send)
        finally:
            # Here and not in disconnect(), which an exception in any handler would skip.
            self._stop_showing()
            with suppress(DatabaseError):  # The caretaker mends presence later.
                await self.depart()
            await self.listener.close()
            if self._place:
                await asyncio.to_thread(guards.give_back_socket, self._place)

    async def dispatch(self, message: dict[str, Any]) -> None:
        try:
            # Channels would first visit the database thread, to close the connection that `in_database` keeps.
            await getattr(self, get_handler_name(message))(message)
        except DatabaseError as error:
            # The browser reconnects, and sends its move again if the table shows that it was not made.
            logger.warning("A socket was closed because the database did not answer: %r", error)
            await self.hang_up(TRY_AGAIN)

    async def connect(self) -> None:
        self._is_open = True
        if not self._is_same_origin():
            await self.hang_up()
            return
        self.player = await in_database(self.login.read)
        timezone.activate(zones.of(self.request, self.player))  # For this socket's task alone.
        try:
            self._place = await asyncio.to_thread(guards.take_socket, self.request, self.player_id)
            await self.follow(set())
            is_in = await self.enter()
        except guards.TooMany as refusal:
            await self.accept()  # A refused handshake could not say why.
            await self.tell("refused", action="", reason=str(refusal))
            await self.hang_up(TOO_MANY)
            return
        if is_in:
            await self.accept()
            self._showing = asyncio.create_task(self._keep_showing())
        else:
            await self.hang_up()

    def _is_same_origin(self) -> bool:
        try:
            host = self.request.get_host().lower()
        except DisallowedHost:
            return False
        return self.request.headers.get("Origin", "").lower() in (f"http://{host}", f"https://{host}")

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._is_open:
            return
        if self.allowance.spend():
            await self.hear(text_data)
        elif self.allowance.is_ignored:
            await self.hang_up(TOO_MANY)
        else:
            reason = _("Too many taps: %(rate)d a second is the limit. Please slow down.") % {
                "rate": allowance.A_SECOND
            }
            await self.tell("refused", action="", reason=reason)

    async def follow(self, groups: set[str]) -> None:
        """Listen to exactly these groups, and the player's own."""
        await self.listener.follow(groups | {notices.player_group(self.player.pk)} if self.player else groups)

    async def login_changed(self, notice: dict[str, Any]) -> None:
        if self.player:
            player = await in_database(self.login.read)
            if player == self.player:
                self.player = player  # The same person, with their settings as they now are.
                await self._show_letter()
            else:
                await self.hang_up(SIGNED_OUT)

    async def _show_letter(self) -> None:
        if self.player and (letter := await in_database(render_letter, self.player)) != self._shown_letter:
            self._shown_letter = letter
            await self.tell_html("letter", letter)

    async def hang_up(self, code: int | None = None) -> None:
        if self._is_open:
            self._is_open = False
            with suppress(OSError):
                await self.close(code)
            self._stop_showing()

    async def tell(self, kind: str, **fields: Any) -> None:
        if self._is_open:
            with suppress(OSError):  # The browser has gone, and the disconnect is on its way.
                await self.send(json.dumps({"type": kind, **fields}))

    async def tell_html(self, kind: str, *parts: str, **fields: Any) -> None:
        """A socket loses and reorders nothing, so each part goes as a patch of the last one sent."""
        sent, self._sent[kind] = self._sent.get(kind, [""] * len(parts)), parts
        await self.tell(kind, **fields, parts=list(map(patch, sent, parts)))

    async def _check_up(self) -> None:
        await asyncio.to_thread(guards.renew_socket, self._place)
        # A sanction may have run out, which sends no notice.
        if self.player and (await in_database(self.login.confirm) is not self.player or self.player.restrictions):
            await self.login_changed({})

    def _stop_showing(self) -> None:
        for running in (self._showing, self._next_beat):
            if running:
                running.cancel()

    def _beat(self) -> None:
        self._next_beat = None
        self.changed.set()

    async def _keep_showing(self) -> None:
        beats, offset = 0, random.randrange(BEATS_BETWEEN_LOGIN_CHECKS)
        try:
            await self.show()
            await self._show_letter()
            while True:
                if self._next_beat is None:
                    self._next_beat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)
                await self.changed.wait()
                self.changed.clear()
                await self.show()
                if self._next_beat is None:
                    beats += 1
                    await self.tell("beat", **self.pulse())
                    await self.listener.retry()
                    # Spread over the minute, or sockets that reconnected together would all check together.
                    if (beats + offset) % BEATS_BETWEEN_LOGIN_CHECKS == 0:
                        await self._check_up()
        except Exception:
            logger.exception("A live page could not be updated, so its browser was asked to reconnect")
            await self.hang_up(TRY_AGAIN)
