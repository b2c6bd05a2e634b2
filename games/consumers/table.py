"""The socket behind a table page."""

from typing import Any

from games.consumers.cache import in_cache
from games.consumers.database import in_database
from games.consumers.live import LiveConsumer
from games.consumers.lulls import lull
from games.consumers.room import Room
from games.forms.actions import from_message
from games.models import Message, Player
from games.presenters._hints import hint_for
from games.presenters.chat import render_chat, render_watchers
from games.presenters.lines import lines_of
from games.presenters.screen import Screen
from games.presenters.viewer import load_viewer
from games.queries.table import Table, find_game
from games.services import _watchers, actions, addresses, coaching, guards
from games.services.refusals import Refusal


class TableConsumer(LiveConsumer):
    room: Room
    shown_screen: Screen | None = None
    shown_aside: object = None
    shown_chat: list[Message] | None = None
    _was_chat_closed = False
    _shown_audience: object = None
    _shown_seating: object = None
    _shown_watchers: str | None = None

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
        await self._show_chat()

    async def _show_chat(self) -> None:
        table, said, audience = self.room.table, self.room.chat, self.room.audience
        seating = len(table.seats), table.acting_host_id if audience.watchers else None
        if self.shown_chat is said and self._shown_audience is audience and self._shown_seating == seating:
            return
        self._shown_audience, self._shown_seating = audience, seating
        # Here and not on entering, since a player who gives up their seat may stay and read on.
        if _watchers.is_unlisted(table, audience, self.player):
            audience = await in_database(_watchers.let_in, table, self.player)
        is_closed = not audience.includes(self.player_id)
        if self.shown_chat is not said or is_closed != self._was_chat_closed:
            self.shown_chat, self._was_chat_closed = said, is_closed
            await self.out.tell_html(
                "chat", lines_of(render_chat(said, table.game.code, self.viewer, is_closed=is_closed))
            )
        if (watchers := render_watchers(table, audience, self.viewer)) != self._shown_watchers:
            self._shown_watchers = watchers
            await self.out.tell_html("watchers", lines_of(watchers))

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
            if name == "hint" and self.player:
                await self._hint(self.room.table, self.player, action)
            else:
                # The login is checked each time, since a socket outlives a sign-out.
                await self.room.change(lambda table: actions.perform(table, self.login.confirm(), action))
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

    async def _hint(self, table: Table, player: Player, action: actions.Action) -> None:
        """The action comes last, since it marks the game and there may turn out to be no hint."""
        move, reason = await hint_for(table, coaching.view_for_hint(table, player))
        await self.room.change(lambda _newest: actions.perform(table, self.login.confirm(), action))
        await self.out.tell("hint", position=table.game.position_version, move=str(move), reason=reason)
