"""The socket behind the home page."""

import asyncio
from typing import Any

from games.consumers.database import in_database
from games.consumers.live import LiveConsumer
from games.presenters.lines import lines_of
from games.presenters.lobby import render_lobby
from games.services import notices

GATHER_SECONDS = 0.25  # Notices that come this close together are shown as one.


class LobbyConsumer(LiveConsumer):
    shown = ""

    async def enter(self) -> bool:
        await self.follow({notices.LOBBY})
        return True

    async def show(self) -> None:
        lobby = await in_database(render_lobby, self.player)
        await self.follow({notices.LOBBY, *map(notices.game_group, lobby.my_game_ids)})
        if lobby.html != self.shown:
            self.shown = lobby.html
            await self.out.tell_html("page", lines_of(lobby.html))
        await asyncio.sleep(GATHER_SECONDS)

    async def refresh(self) -> None:
        await super().refresh()
        self.changed.set()

    async def lobby_changed(self, notice: dict[str, Any]) -> None:
        self.changed.set()

    game_changed = lobby_changed

    async def chat_changed(self, notice: dict[str, Any]) -> None:
        """Heard in my games' groups, but nothing that this page shows."""

    presence_changed = chat_changed
