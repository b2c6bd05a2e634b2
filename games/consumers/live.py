"""What every live page's socket shares: from the handshake, through its checks, to the close."""

import asyncio
import io
import logging
import random
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import DatabaseError
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.consumers import allowance
from games.consumers.cache import in_cache
from games.consumers.database import in_database
from games.consumers.listener import Listener
from games.consumers.login import Login
from games.consumers.outlet import Outlet
from games.forms import zones
from games.models import Player
from games.presenters.letters import render_letter
from games.presenters.lines import lines_of
from games.services import guards, notices

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5.0
BEATS_BETWEEN_LOGIN_CHECKS = 12
TRY_AGAIN, SIGNED_OUT, TOO_MANY = 1013, 4401, 4429


class Nowhere(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


class LiveConsumer(AsyncWebsocketConsumer):
    """Keeps a page up to date. Subclasses say what to show; setting `self.changed` has it shown.

    Only the newest state is ever sent, from a task of this socket's own, so a slow reader holds up nobody else.
    """

    open_sockets: ClassVar[int] = 0  # In this process.

    player: Player | None = None
    _shown_letter = ""
    _place = ""
    _chores: Sequence[asyncio.Task[None]] = ()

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
        self.changed, self.listener = asyncio.Event(), Listener(self.dispatch)
        self.scope, self.base_send, self.out = scope, send, Outlet(send)
        LiveConsumer.open_sockets += 1
        try:
            # Not Channels' own loop, which makes a task of each message and refuses sockets while the layer is down.
            with translation.override(translation.get_language_from_request(self.request)), suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            # Here and not in disconnect(), which an exception in any handler would skip.
            LiveConsumer.open_sockets -= 1
            self._stop_chores()
            try:
                with suppress(DatabaseError):  # The caretaker mends presence later.
                    await self.depart()
            finally:
                await self.listener.close()
                if self._place:
                    await in_cache(guards.give_back_socket, self._place)

    async def dispatch(self, message: dict[str, Any]) -> None:
        try:
            # Channels would first visit a thread, to close connections that are not ours.
            await getattr(self, get_handler_name(message))(message)
        except DatabaseError as error:
            # The browser reconnects, and sends its move again if the table shows that it was not made.
            logger.warning("A socket was closed because the database did not answer: %r", error)
            await self.hang_up(TRY_AGAIN)

    async def connect(self) -> None:
        if not self._is_same_origin():
            await self.hang_up()
            return
        self.player = await in_database(self.login.read)
        timezone.activate(zones.of(self.request, self.player))  # For this socket's task alone.
        try:
            self._place = await in_cache(guards.take_socket, self.request, self.player_id)
            await self.follow(set())
            is_in = await self.enter()
        except guards.TooMany as refusal:
            await self.accept()  # A refused handshake could not say why.
            await self.out.tell("refused", action="", reason=str(refusal))
            await self.hang_up(TOO_MANY)
            return
        if is_in:
            await self.accept()
            self._chores = [
                asyncio.create_task(self._run(chore)) for chore in (self._keep_showing, self._keep_checking)
            ]
        else:
            await self.hang_up()

    def _is_same_origin(self) -> bool:
        try:
            host = self.request.get_host().lower()
        except DisallowedHost:
            return False
        return self.request.headers.get("Origin", "").lower() in (f"http://{host}", f"https://{host}")

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.out.is_open:
            return
        if self.allowance.spend():
            await self.hear(text_data)
        elif self.allowance.is_ignored:
            await self.hang_up(TOO_MANY)
        else:
            reason = _("Too many taps: %(rate)d a second is the limit. Please slow down.") % {
                "rate": allowance.A_SECOND
            }
            await self.out.tell("refused", action="", reason=reason)

    async def follow(self, groups: set[str]) -> None:
        """Listen to exactly these groups, and the player's own."""
        await self.listener.follow(groups | {notices.player_group(self.player.pk)} if self.player else groups)

    async def login_changed(self, notice: dict[str, Any]) -> None:
        if self.player:
            player = await in_database(self.login.confirm)
            if player == self.player:
                self.player = player  # The same person, with their settings as they now are.
                await self.refresh()
            else:
                await self.hang_up(SIGNED_OUT)

    async def refresh(self) -> None:
        """Read again whatever is shown to this player alone."""
        await self._show_letter()

    async def _show_letter(self) -> None:
        if self.player and (letter := await in_database(render_letter, self.player)) != self._shown_letter:
            self._shown_letter = letter
            await self.out.tell_html("letter", lines_of(letter))

    async def hang_up(self, code: int | None = None) -> None:
        if self.out.is_open:
            self.out.shut()
            with suppress(OSError):
                await self.close(code)
            self._stop_chores()

    def _stop_chores(self) -> None:
        self.out.shut()
        for chore in self._chores:
            chore.cancel()
        self._chores = ()  # Their tracebacks will point back here, and a cycle would wait for the collector.

    async def _run(self, chore: Callable[[], Awaitable[None]]) -> None:
        try:
            await chore()
        except Exception:
            logger.exception("A live page could not be updated, so its browser was asked to reconnect")
            await self.hang_up(TRY_AGAIN)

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
        """Makes good a lost notice, and catches what sends none, such as a session or a sanction that runs out."""
        await self._show_letter()
        between_checks = BEATS_BETWEEN_LOGIN_CHECKS * HEARTBEAT_SECONDS
        # Spread out, or sockets that reconnected together would all check together.
        await asyncio.sleep(random.uniform(HEARTBEAT_SECONDS, between_checks))
        while True:
            await self.listener.retry()
            await in_cache(guards.renew_socket, self._place)
            await self.login_changed({})
            await asyncio.sleep(between_checks)
