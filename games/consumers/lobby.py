"""The socket behind the home page."""

import asyncio
import contextvars
from typing import Any

from django.utils import translation

from games.consumers import live
from games.consumers._feed import Feed
from games.consumers._workers import background
from games.consumers.listener import Listener
from games.models import Player
from games.presenters._live_lobby import HomePage, LiveLobby
from games.presenters.lines import Lines
from games.services import notices

GATHER_SECONDS = 0.25  # Notices that come this close together are shown as one.
_BEATS_BETWEEN_LOOKS = 3


class _Lobby:
    """What all the home pages in this process share, as a Room is for a table's."""

    open: "_Lobby | None" = None

    def __init__(self) -> None:
        self.feed: Feed[HomePage, Lines] = Feed(self._render, GATHER_SECONDS)
        self._sockets = 0
        self._live = LiveLobby()
        self._is_public_stale = True
        self._listener = Listener(self._hear)
        self._looking = asyncio.create_task(self._keep_looking(), context=contextvars.Context())

    @classmethod
    def enter(cls, changed: asyncio.Event, page: HomePage) -> "_Lobby":
        lobby = cls.open = cls.open or cls()
        lobby._sockets += 1
        lobby.feed.follow(changed, page)
        return lobby

    async def leave(self, changed: asyncio.Event) -> None:
        self.feed.unfollow(changed)
        self._sockets -= 1
        if not self._sockets:
            _Lobby.open = None
            self._looking.cancel()
            self.feed.close()
            await self._listener.close()

    def read_again(self) -> None:
        self._is_public_stale = True
        self.feed.refresh()

    async def _render(self, pages: set[HomePage]) -> dict[HomePage, Lines]:
        if not pages:
            return {}
        is_stale, self._is_public_stale = self._is_public_stale, False
        try:
            rendered = await background.run(self._live.render, pages, rereads_public=is_stale)
        except Exception:
            self._is_public_stale = True
            raise
        if self._sockets:
            await self._listener.follow({notices.LOBBY, *map(notices.game_group, self._live.games)})
        return rendered

    async def _hear(self, notice: dict[str, Any]) -> None:
        if notice["type"] == "lobby.changed":
            self.read_again()
        elif notice["type"] == "game.changed":
            self.feed.refresh()

    async def _keep_looking(self) -> None:
        """Makes good a lost notice, and catches what sends none, such as a table that everyone has closed."""
        while True:
            await asyncio.sleep(_BEATS_BETWEEN_LOOKS * live.HEARTBEAT_SECONDS)
            self.read_again()


class LobbyConsumer(live.LiveConsumer):
    shown: Lines | None = None
    _refreshed_for: Player | None = None

    async def enter(self) -> bool:
        self._refreshed_for = self.player
        page = HomePage(
            translation.get_language() or "en", self.player_id, bool(self.player and self.player.is_private_only)
        )
        self._lobby = _Lobby.enter(self.changed, page)
        return True

    async def depart(self) -> None:
        if hasattr(self, "_lobby"):
            await self._lobby.leave(self.changed)

    async def show(self) -> None:
        lines = self._lobby.feed.latest(self.changed)
        if lines is not None and lines is not self.shown:
            before, self.shown = self.shown, lines
            if lines != before:
                await self.out.tell_html("page", lines)

    async def refresh(self) -> None:
        if self.player is not self._refreshed_for:  # `Login.confirm` gives the same object until something changes.
            self._refreshed_for = self.player
            await super().refresh()

    async def login_changed(self, notice: dict[str, Any]) -> None:
        await super().login_changed(notice)
        if notice and hasattr(self, "_lobby"):  # It may be an invitation. The periodic check comes with no notice.
            self._lobby.feed.refresh()

    async def lobby_changed(self, notice: dict[str, Any]) -> None:
        """Deprecated, with the three below: one listener hears these for every home page."""
        self._lobby.read_again()

    game_changed = chat_changed = presence_changed = lobby_changed
