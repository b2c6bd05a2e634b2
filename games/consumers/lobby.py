"""The socket behind the home page."""

from typing import Any

from django.utils import translation

from games.consumers._hub import Hub, HubConsumer
from games.models import Player
from games.presenters._live_lobby import HomePage, LiveLobby
from games.presenters.lines import Lines
from games.services import notices

GATHER_SECONDS = 0.25  # Notices that come this close together are shown as one.


class LobbyConsumer(HubConsumer):
    shown: Lines | None = None
    _shown_panels = Lines()
    _refreshed_for: Player | None = None

    async def enter(self) -> bool:
        self._refreshed_for = self.player
        page = HomePage(
            translation.get_language() or "en", self.player_id, bool(self.player and self.player.is_private_only)
        )
        self.hub = Hub.enter(notices.LOBBY, lambda: LiveLobby(GATHER_SECONDS), self.changed, page)
        return True

    async def show(self) -> None:
        if (home := self.hub.feed.latest(self.changed)) is None:
            return
        is_first = self.shown is None
        if home.lists is not self.shown:
            before, self.shown = self.shown, home.lists
            if home.lists != before:
                await self.out.tell_html("page", home.lists)
        if self.player and (is_first or home.panels != self._shown_panels):
            self._shown_panels = home.panels
            await self.out.tell_html("panels", home.panels)

    async def refresh(self) -> None:
        if self.player is not self._refreshed_for:  # `Login.confirm` gives the same object until something changes.
            self._refreshed_for = self.player
            await super().refresh()

    async def login_changed(self, notice: dict[str, Any]) -> None:
        await super().login_changed(notice)
        if notice and hasattr(self, "hub"):  # It may be an invitation. The periodic check comes with no notice.
            self.hub.feed.refresh()
