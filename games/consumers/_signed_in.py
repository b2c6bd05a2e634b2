"""Keeping up with the person behind a socket: their login, their letters, and their place under the limit."""

from typing import Any

from django.urls import reverse
from django.utils import timezone

from games.consumers._connection import SIGNED_OUT, Connection
from games.consumers._workers import background
from games.consumers.cache import in_cache
from games.consumers.listener import Listener
from games.consumers.login import Login
from games.forms import zones
from games.models import Player
from games.presenters.letters import render_letter
from games.presenters.lines import lines_of
from games.services import guards, notices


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
        self._place = await in_cache(guards.take_socket, self.request, self.player_id)
        await self.follow(set())

    async def clean_up(self) -> None:
        await self.listener.close()
        if self._place:
            await in_cache(guards.give_back_socket, self._place)

    async def follow(self, groups: set[str]) -> None:
        """Listen to exactly these groups, and the player's own."""
        await self.listener.follow(groups | {notices.player_group(self.player.pk)} if self.player else groups)

    async def greet(self) -> None:
        """Tell a newly accepted socket what is waiting for this player."""
        if self._has_early_notice:
            await self.login_changed({})
        await self.show_letter()
        await self.tell_call()

    async def check_up(self) -> None:
        """Makes good a lost notice, and catches what sends none, such as a session or a sanction that runs out."""
        await self.listener.retry()
        await in_cache(guards.renew_socket, self._place)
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
