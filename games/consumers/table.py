"""The socket behind a table page."""

from typing import Any

from django.utils.translation import gettext as _

from games.bots import LEVELS, coach, pool
from games.consumers.cache import in_cache
from games.consumers.database import in_database
from games.consumers.live import LiveConsumer
from games.consumers.lulls import lull
from games.consumers.room import Room
from games.forms.actions import from_message
from games.models import Message
from games.models.games import BotLevel
from games.presenters import hand
from games.presenters.chat import render_chat
from games.presenters.lines import lines_of
from games.presenters.screen import Screen
from games.presenters.viewer import load_viewer
from games.queries.table import Table, find_game
from games.services import actions, addresses, guards
from games.services.refusals import Refusal, Stale


class TableConsumer(LiveConsumer):
    room: Room
    shown_screen: Screen | None = None
    shown_aside: object = None
    shown_chat: list[Message] | None = None

    async def enter(self) -> bool:
        game_id = await in_database(find_game, self.scope["url_route"]["kwargs"]["code"])
        if not await in_cache(guards.count_guess, self.request, is_right=game_id is not None):
            await in_database(guards.require_own_table, game_id, self.player_id)
        if game_id is None:
            return False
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
            await self.out.tell_html(
                "page", *screen.parts(self.viewer), version=game.version, position=game.position_version
            )
            if self.shown_aside != (screen.chapter, self.viewer):
                self.shown_aside = screen.chapter, self.viewer
                await self.out.tell_html("aside", screen.aside(self.viewer))
        if self.shown_chat is not self.room.chat:
            self.shown_chat = self.room.chat
            await self.out.tell_html(
                "chat", lines_of(render_chat(self.room.chat, self.room.table.game.code, self.viewer))
            )

    def pulse(self) -> dict[str, Any]:
        return {"version": self.room.table.game.version}

    async def refresh(self) -> None:
        await super().refresh()
        viewer = await in_database(load_viewer, self.player, self.viewer.site_url)
        if viewer != self.viewer:
            self.viewer, self.shown_screen, self.shown_chat = viewer, None, None
            self.changed.set()

    async def hear(self, text: str | None) -> None:
        name = ""
        try:
            action = from_message(text)
            name = action.name if action.name in actions.ACTIONS else ""
            if name != "move":
                await lull()
            # The login is checked each time, since a socket outlives a sign-out.
            await self.room.change(lambda table: actions.perform(table, self.login.confirm(), action))
            if name == "hint":
                await self._hint(self.room.table)
        except Refusal as refusal:
            await self.out.tell("refused", action=name, reason=str(refusal))
            await self.login_changed({})
            await self.room.check()
            self.shown_screen = None
            self.changed.set()
        else:
            if name in ("move", "ready"):
                self.allowance.refund()  # The game itself limits these.
            elif name in ("message", "phrase", "setting"):  # These raise no version, so no new page answers them.
                await self.out.tell("done", action=name)

    async def _hint(self, table: Table) -> None:
        seat = table.seat_of(self.viewer.player_id)
        if seat is None or seat != table.to_move:
            raise Stale
        view = table.view_of(seat)
        try:
            move = await pool.ask(LEVELS[BotLevel.HARD].choose, view, table.seed)
        except pool.Busy:
            raise Refusal(_("The coach is busy. Please ask again in a moment.")) from None
        reason = hand.hint(coach.reason_for(view, move), [seat.name for seat in table.seats])
        await self.out.tell("hint", position=table.game.position_version, move=str(move), reason=reason)
