"""The socket behind a table page."""

from django.db import DatabaseError

from games.common import outages, rate_limits
from games.common.outages import is_disk_full, this_worker
from games.common.refusals import Refusal
from games.common.site import address_for_invites
from games.live.consumers import RELOAD
from games.live.threads import background, in_cache, ordered_writes
from games.models import Game, Player
from games.players.consumers import PlayerConsumer
from games.tables import actions
from games.tables.actions import from_message
from games.tables.chat.messages import let_in
from games.tables.play.hints import hint_for, view_for_hint
from games.tables.render.chat import ChatPane
from games.tables.render.screen import Screen, TablePage
from games.tables.render.viewer import Viewer, load_viewer
from games.tables.room import Room, rooms
from games.tables.snapshot import Table, find_game, require_own_table


class TableConsumer(PlayerConsumer):
    room: Room
    _screen: Screen | None = None
    _chat: ChatPane | None = None
    _was_disk_full = False

    async def open_page(self) -> bool:
        game_id = await background.run(find_game, self.scope["url_route"]["kwargs"]["code"], self.player_id)
        if not await in_cache(rate_limits.count_guess, self.request, is_right=game_id is not None):
            await background.run(require_own_table, game_id, self.player_id)
        if game_id is None:
            return False
        self.viewer = await background.run(self._load_viewer, game_id)
        self.room = await Room.find(game_id)
        await self.room.enter(self.changed, self.viewer)
        return True

    def _load_viewer(self, game_id: int) -> Viewer:
        game = room.table.game if (room := rooms.get(game_id)) else Game.objects.get(pk=game_id)
        return load_viewer(self.player, address_for_invites(self.request), game)

    async def close_page(self) -> None:
        if hasattr(self, "room"):
            await self.room.leave(self.changed, self.viewer.player_id)

    async def show(self) -> None:
        if self.room.table.deal and not self.room.table.seat_of(self.player_id):  # The try has passed to an heir.
            await self.hang_up(RELOAD)
        elif page := self.room.pages.latest(self.changed):
            await self._show_page(page)
            if (chat := self.room.chats.latest(self.changed)) and chat is not self._chat:
                await self._show_chat(chat)
            if self._was_disk_full != this_worker.is_disk_full:
                self._was_disk_full = this_worker.is_disk_full
                await self.out.tell("trouble", reason=outages.disk_is_full() if self._was_disk_full else "")

    async def _show_page(self, page: TablePage) -> None:
        if self._screen is not page.screen:
            self._screen, game = page.screen, page.screen.table.game
            await self.out.tell_html("page", *page.parts, version=game.version, position=game.position_version)
        await self.out.tell_if_new("aside", page.aside)

    async def _show_chat(self, chat: ChatPane) -> None:
        # Here and not on entering, since a player who gives up their seat may stay and read on.
        if chat.is_unlisted:
            audience = await ordered_writes.run(let_in, self.room.table, self.player)
            if not audience.includes(self.player_id):
                return
        self._chat = chat
        await self.out.tell_if_new("chat", chat.messages)
        await self.out.tell_if_new("watchers", chat.watchers)

    async def beat(self, **fields: int) -> None:
        await super().beat(version=self.room.table.game.version)

    async def refresh(self) -> None:
        await super().refresh()
        viewer = await background.run(self._load_viewer, self.room.game_id)
        if viewer != self.viewer:
            self.viewer = viewer
            self._show_afresh()

    def _show_afresh(self) -> None:
        if self.out.is_open:
            self._screen = None
            self.room.show_to(self.changed, self.viewer)

    async def hear(self, text: str | None) -> None:
        name, before = "", self.room.table.game.version
        try:
            action = from_message(text)
            name = action.name if action.name in actions.ACTIONS else ""
            if name == "hint" and self.player:
                await self._hint(self.room.table, self.player, action)
            else:
                await self._perform(action)
        except Refusal as refusal:
            await self.out.tell("refused", action=name, reason=str(refusal))
            await self.login_changed({})
            await self.room.check()
            self._show_afresh()
        else:
            if name in ("move", "ready"):
                self.limit.refund()  # The game itself limits these.
            elif name in ("message", "phrase", "setting") or (name != "hint" and not self._is_newer(before, action)):
                await self.out.tell("done", action=name)  # No version was raised, so no new page answers it.

    def _is_newer(self, before: int, action: actions.Action) -> bool:
        """Whether the table has a version that the sender has yet to see."""
        return str(self.room.table.game.version) not in (str(before), action.version)

    async def _perform(self, action: actions.Action) -> None:
        try:
            # The login is checked each time, since a socket outlives a sign-out.
            await self.room.change(
                lambda table: actions.perform(table, self.login.confirm(), action), is_move=action.name == "move"
            )
        except DatabaseError as error:
            outages.note_failure(error)
            if is_disk_full(error):  # Closing would only have the browser send it again and again.
                raise Refusal(outages.disk_is_full()) from error
            raise

    async def _hint(self, table: Table, player: Player, action: actions.Action) -> None:
        """The action comes last, since it marks the game and there may turn out to be no hint."""
        move, reason = await hint_for(table, view_for_hint(table, player))
        await self._perform(action)
        await self.out.tell("hint", position=table.game.position_version, move=str(move), reason=reason)
