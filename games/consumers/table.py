"""The socket behind a table page."""

from typing import Any

from games.consumers import live
from games.consumers.database import in_database
from games.consumers.room import Room
from games.forms.actions import from_message
from games.presenters.screen import Viewer
from games.queries.table import find_game
from games.services import actions, addresses, notices
from games.services.refusals import Refusal


class TableConsumer(live.LiveConsumer):
    room: Room
    shown: int | None = None

    async def enter(self) -> bool:
        game_id = await in_database(find_game, self.scope["url_route"]["kwargs"]["code"])
        if game_id is None:
            return False
        self.viewer = Viewer(self.player.pk if self.player else None, addresses.for_invites(self.request))
        # Listen first and read second, so that no change falls between the two.
        await self.follow({notices.game_group(game_id)})
        self.room = await Room.enter(game_id, self.changed)
        return True

    async def depart(self) -> None:
        if hasattr(self, "room"):
            self.room.leave(self.changed)

    async def show(self) -> None:
        version = self.room.table.game.version
        if version != self.shown:
            self.shown = version
            await self.tell("page", version=version, html=self.room.screen.render(self.viewer))

    async def check(self) -> dict[str, Any]:
        await self.room.check(unless_within=live.HEARTBEAT_SECONDS / 2)
        return {"version": self.room.table.game.version}

    async def game_changed(self, notice: dict[str, Any]) -> None:
        await self.room.catch_up(notice["version"])

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            action = from_message(text_data)
            # The login is read again each time, since a socket outlives a sign-out.
            await self.room.change(lambda table: actions.perform(table, self.signed_in(), action))
        except Refusal as refusal:
            await self.tell("refused", reason=str(refusal))
            await self.login_changed({})
            await self.room.check()
            self.shown = None
            self.changed.set()
