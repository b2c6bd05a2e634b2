"""The socket behind a home page."""

from typing import Any

from games.home.presenters import HomePage, LiveLobby
from games.live.consumers import RELOAD
from games.live.feeds import Hub
from games.models import Restriction
from games.models.players import InForce
from games.players.consumers import PlayerConsumer
from games.tables.changes import LOBBY

GATHER_SECONDS = 0.25  # Broadcasts that come this close together are shown as one.


class LobbyConsumer(PlayerConsumer):
    async def open_page(self) -> bool:
        self._ban = self._ban_now()
        self.hub = Hub.enter(LOBBY, lambda: LiveLobby(GATHER_SECONDS), self.changed, HomePage.of(self.player))
        return True

    async def show(self) -> None:
        if home := self.hub and self.hub.feed.latest(self.changed):
            await self.out.tell_if_new("page", home.lists)
            if self.player:
                await self.out.tell_if_new("panels", home.panels)

    def _ban_now(self) -> InForce | None:
        return self.player.restriction(Restriction.BAN) if self.player else None

    async def refresh(self) -> None:
        if self._ban_now() == self._ban:
            await super().refresh()
        else:  # It decides what the whole page offers.
            await self.hang_up(RELOAD)

    async def login_changed(self, broadcast: dict[str, Any]) -> None:
        await super().login_changed(broadcast)
        if broadcast and self.hub:  # It may be an invitation. The periodic check comes with no broadcast.
            self.hub.feed.refresh()
