"""Keeping up with the person behind a socket: their login, their notes from moderators, and their calls to a table."""

import asyncio
import random
import time
from contextlib import suppress
from typing import Any

from django.db import DatabaseError
from django.urls import reverse
from django.utils import timezone

from games.common import rate_limits, zones
from games.live import tasks
from games.live.broadcasts import Listener
from games.live.consumers import RELOAD, LiveConsumer
from games.live.threads import background, in_cache
from games.models import Player
from games.players.logins import Login, player_group
from games.players.notifications import EVERYONE, render_notifications

BEATS_BETWEEN_LOGIN_CHECKS = 12


class PlayerConsumer(LiveConsumer):
    """Every page's consumer is one of these."""

    player: Player | None = None  # None for a visitor.
    _told_call = _place = ""
    _has_early_news = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.listener = Listener(self.dispatch)

    @property
    def player_id(self) -> int | None:
        return self.player.pk if self.player else None

    async def open_page(self) -> bool:
        """As `enter`, once `player` is known."""
        raise NotImplementedError

    async def close_page(self) -> None:
        """Undo `open_page`, which may not have got far."""

    async def refresh(self) -> None:
        """Read again whatever is shown to this player alone."""
        await self._greet()

    async def enter(self) -> bool:
        self.login = Login(self.request)
        self.player = await background.run(self.login.read)
        timezone.activate(zones.of(self.request, self.player))  # For this socket's task alone.
        self._place = await in_cache(rate_limits.take_socket, self.request, self.player_id)
        await self.listener.follow({EVERYONE, player_group(self.player.pk)} if self.player else {EVERYONE})
        return await self.open_page()

    async def connect(self) -> None:
        await super().connect()
        if self.out.is_open:
            self.while_open(self._keep_checking)

    async def beat(self, **fields: int) -> None:
        await super().beat(**fields)
        await self.listener.retry()

    async def leave(self) -> None:
        try:
            with suppress(DatabaseError):  # A background task mends presence later.
                await self.close_page()
            await super().leave()
        finally:
            await self.listener.close()
            if self._place:
                await in_cache(rate_limits.give_back_socket, self._place)

    async def login_changed(self, broadcast: dict[str, Any]) -> None:
        if not self.is_accepted:  # Anything sent now would be lost, yet count as shown.
            self._has_early_news = True
        elif self.player:
            player = await background.run(self.login.confirm)
            if player is None or player != self.player:
                await self.hang_up(RELOAD)
            # `confirm` gives the same object until something is written, and nothing is when a sanction runs out.
            elif broadcast or player is not self.player or player.restrictions:
                self.player = player
                await self.refresh()

    async def banner_changed(self, broadcast: dict[str, Any]) -> None:
        if self.is_accepted:  # Otherwise its first greeting is still to come.
            await self._greet()

    async def _greet(self) -> None:
        """Tell them whatever is waiting for them."""
        notes = await background.run(render_notifications, self.request, self.player, self.login.let_in_by)
        await self.out.tell_if_new("letter", notes, on_page="")  # The type is in the published protocol.
        if self.player and self.player.called_to != self._told_call:
            self._told_call = self.player.called_to
            await self.out.tell("go", path=self._told_call and reverse("table", args=[self._told_call]))

    async def _keep_checking(self) -> None:
        """Makes good a lost broadcast, and catches what sends none, such as a session or a sanction that runs out."""
        if self._has_early_news:
            await self.login_changed({"type": "login.changed"})
        await self._greet()
        between_checks = BEATS_BETWEEN_LOGIN_CHECKS * tasks.HEARTBEAT_SECONDS
        # Spread out, or sockets that reconnected together would all check together.
        await _sleep_with_others(random.uniform(tasks.HEARTBEAT_SECONDS, between_checks))
        while True:
            await self.listener.retry()
            await in_cache(rate_limits.renew_socket, self._place)
            await self.login_changed({})
            await _sleep_with_others(between_checks)


async def _sleep_with_others(seconds: float) -> None:
    """Ends a little early, on a tick that all sockets share: waking an idle server costs more than a check does."""
    await asyncio.sleep(seconds - (time.monotonic() + seconds) % (tasks.HEARTBEAT_SECONDS / 2))
