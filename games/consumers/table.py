"""The socket behind a table page."""

from typing import Any

from games.consumers.database import in_database
from games.consumers.live import LiveConsumer
from games.consumers.room import Room
from games.forms.actions import from_message
from games.models import Message
from games.presenters.chat import render_chat
from games.presenters.screen import Screen
from games.presenters.viewer import load_viewer
from games.queries.table import find_game
from games.services import actions, addresses, notices
from games.services.refusals import Refusal


class TableConsumer(LiveConsumer):
    room: Room
    shown_screen: Screen | None = None
    shown_chat: list[Message] | None = None

    async def enter(self) -> bool:
        game_id = await in_database(find_game, self.scope["url_route"]["kwargs"]["code"])
        if game_id is None:
            return False
        # Listen first and read second, so that no change falls between the two.
        await self.follow({notices.game_group(game_id)})
        self.viewer = await in_database(load_viewer, self.player, addresses.for_invites(self.request))
        self.room = await Room.find(game_id)
        await self.room.enter(self.changed, self.viewer.player_id)
        return True

    async def depart(self) -> None:
        if hasattr(self, "room"):
            await self.room.leave(self.changed, self.viewer.player_id)

    async def show(self) -> None:
        if self.shown_screen is not self.room.screen:
            screen = self.shown_screen = self.room.screen
            game = screen.table.game
            await self.tell(
                "page", version=game.version, position=game.position_version, html=screen.render(self.viewer)
            )
        if self.shown_chat is not self.room.chat:
            self.shown_chat = self.room.chat
            await self.tell("chat", html=render_chat(self.room.chat, self.room.table.game.code, self.viewer))

    def pulse(self) -> dict[str, Any]:
        return {"version": self.room.table.game.version}

    async def game_changed(self, notice: dict[str, Any]) -> None:
        await self.room.catch_up(notice["version"])

    async def chat_changed(self, notice: dict[str, Any]) -> None:
        await self.room.catch_up_chat(notice["version"])

    async def presence_changed(self, notice: dict[str, Any]) -> None:
        await self.room.catch_up_presence(notice["id"])

    async def login_changed(self, notice: dict[str, Any]) -> None:
        await super().login_changed(notice)
        viewer = await in_database(load_viewer, self.player, self.viewer.site_url)
        if viewer != self.viewer:
            self.viewer, self.shown_screen, self.shown_chat = viewer, None, None
            self.changed.set()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        name = ""
        try:
            action = from_message(text_data)
            name = action.name if action.name in actions.ACTIONS else ""
            # The login is read again each time, since a socket outlives a sign-out.
            await self.room.change(lambda table: actions.perform(table, self.signed_in(), action))
        except Refusal as refusal:
            await self.tell("refused", action=name, reason=str(refusal))
            await self.login_changed({})
            await self.room.check()
            self.shown_screen = None
            self.changed.set()
        else:
            if name in ("message", "phrase"):
                await self.tell("said")
