"""Keeping up with the person behind a socket: their login, their letters, and their place under the limit."""

import asyncio
import random
from contextlib import suppress
from typing import Any

from django.db import DatabaseError
from django.urls import reverse
from django.utils import timezone

from games.common import rate_limits, zones
from games.common.refusals import TooMany
from games.live import consumers
from games.live.broadcasts import Listener
from games.live.consumers import (
    BEATS_BETWEEN_LOGIN_CHECKS,
    HEARTBEAT_SECONDS,
    SIGNED_OUT,
    TOO_MANY,
    Connection,
    _sleep_with_others,
    is_same_origin,
)
from games.live.feeds import Hub
from games.live.lines import Lines, lines_of
from games.live.threads import background, in_cache
from games.models import Player
from games.players.logins import Login, player_group
from games.players.services import render_letter


class SignedInConnection(Connection):
    player: Player | None = None  # None for a visitor.
    _shown_letter = _told_call = ""
    _place = ""
    _has_early_notice = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.listener = Listener(self.dispatch)

    @property
    def player_id(self) -> int | None:
        return self.player.pk if self.player else None

    async def sign_in(self) -> None:
        """Raises guards.TooMany."""
        self.login = Login(self.request)
        self.player = await background.run(self.login.read)
        timezone.activate(zones.of(self.request, self.player))  # For this socket's task alone.
        self._place = await in_cache(rate_limits.take_socket, self.request, self.player_id)
        await self.follow(set())

    async def clean_up(self) -> None:
        await self.listener.close()
        if self._place:
            await in_cache(rate_limits.give_back_socket, self._place)

    async def follow(self, groups: set[str]) -> None:
        """Listen to exactly these groups, and the player's own."""
        await self.listener.follow(groups | {player_group(self.player.pk)} if self.player else groups)

    async def greet(self) -> None:
        """Tell a newly accepted socket what is waiting for this player."""
        if self._has_early_notice:
            await self.login_changed({})
        await self.show_letter()
        await self.tell_call()

    async def check_up(self) -> None:
        """Makes good a lost notice, and catches what sends none, such as a session or a sanction that runs out."""
        await self.listener.retry()
        await in_cache(rate_limits.renew_socket, self._place)
        await self.login_changed({})

    async def login_changed(self, notice: dict[str, Any]) -> None:
        if not self._is_accepted:  # Anything sent now would be lost, yet count as shown.
            self._has_early_notice = True
        elif self.player:
            player = await background.run(self.login.confirm)
            if player == self.player:
                self.player = player  # The same person, with their settings as they now are.
                await self.refresh()
            else:
                await self.hang_up(SIGNED_OUT)

    async def refresh(self) -> None:
        """Read again whatever is shown to this player alone."""
        await self.show_letter()
        await self.tell_call()

    async def tell_call(self) -> None:
        if self.player and self.player.called_to != self._told_call:
            self._told_call = self.player.called_to
            await self.out.tell("go", path=self._told_call and reverse("table", args=[self._told_call]))

    async def show_letter(self) -> None:
        if self.player and (letter := await background.run(render_letter, self.player)) != self._shown_letter:
            self._shown_letter = letter
            await self.out.tell_html("letter", lines_of(letter))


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
        except TooMany as refusal:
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


class HubConsumer(LiveConsumer):
    """Its `enter` sets `hub`."""

    hub: Hub[Any, Any]

    async def depart(self) -> None:
        if hasattr(self, "hub"):
            await self.hub.leave(self.changed)


class PageConsumer(HubConsumer):
    """For a page with one live part. No lines at all means that this person may no longer see it."""

    _shown: Lines | None = None

    async def show(self) -> None:
        lines = self.hub.feed.latest(self.changed)
        if lines == Lines():
            await self.hang_up(consumers.SIGNED_OUT)  # The page reloads, and says why.
        elif lines and lines != self._shown:
            self._shown = lines
            await self.out.tell_html("page", lines)
