"""One game, as all of its sockets in this process share it."""

import asyncio
import contextvars
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from games.consumers import lulls, turns
from games.consumers.database import beside_other_games, in_database
from games.consumers.listener import Listener
from games.models import Game, Message
from games.presenters.screen import Screen
from games.queries.chat import Audience, audience, latest_messages
from games.queries.presence import Company, company_at, this_worker
from games.queries.table import Table, current_version, load_table, reload_table
from games.services import absence, notices, presence
from games.services.refusals import Stale

rooms: dict[int, "Room"] = {}
_doors: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def _open(game_id: int) -> tuple[Table, list[Message], Audience]:
    table = load_table(game_id)
    with suppress(Stale):
        table = absence.restart_clock_after_outage(table)
    return table, *(_talk(table.game) if table.game.chat_version else ([], Audience(table.game.is_public)))


def _talk(game: Game) -> tuple[list[Message], Audience]:
    """The audience last, so that nobody is shown what was said after they were put out."""
    return latest_messages(game.pk), audience(game)


def _as_shown(chat: list[Message]) -> list[tuple[int, str]]:
    return [(message.pk, message.author.username if message.author else "") for message in chat]


class Room:
    """Holds the newest snapshot, and runs the turn loop while anyone is in. It owns nothing: the database does."""

    def __init__(self, table: Table, chat: list[Message], listeners: Audience | None = None) -> None:
        self._present = Company()
        self._is_ready = False
        self.screen = Screen(table, self._present)
        self.chat = chat
        self.audience = listeners or Audience(table.game.is_public)
        self.tabs: Counter[int] = Counter()  # By player.
        self._chat_version = table.game.chat_version
        self._watchers: set[asyncio.Event] = set()
        self.moved_on = asyncio.Event()
        # Held across a write, so that its notice finds the new snapshot already here and reads nothing.
        self._busy = asyncio.Lock()
        self.listener = Listener(self._hear)  # One for all of the game's sockets here.
        self._loop = asyncio.create_task(turns.keep_taking(self), context=contextvars.Context())

    @staticmethod
    async def find(game_id: int) -> "Room":
        """The game's room. Call `enter` before awaiting anything else, or it may close."""
        if game_id not in rooms:
            # A table's players arrive together, and one load does for them all.
            async with _doors.setdefault(game_id, asyncio.Lock()):
                if game_id not in rooms:
                    rooms[game_id] = Room(*await in_database(_open, game_id))
        return rooms[game_id]

    async def enter(self, changed: asyncio.Event, player_id: int | None) -> None:
        """The room sets `changed` whenever there is something new to show."""
        self._watchers.add(changed)
        is_first_tab = player_id not in self.tabs  # Now, since another may come while this one waits.
        if player_id:
            self.tabs[player_id] += 1
        # Listen first and read last, so that no change falls between the two.
        await self.listener.follow({notices.game_group(self.game_id)})
        await self.check()
        if player_id:
            if is_first_tab:
                with suppress(Stale):
                    await self.change(lambda table: absence.welcome_back(table, player_id))
            await in_database(presence.record, self.game_id, player_id, is_here=True)
            self.show(present=self._present.joined_by(player_id))
        async with self._busy:
            if not self._is_ready:
                await self._move_on(self.table)  # The round so far may be slow to lay out, too.
                await self.catch_up_presence()
                self._is_ready = True

    async def leave(self, changed: asyncio.Event, player_id: int | None) -> None:
        self._watchers.remove(changed)
        is_last = not self._watchers
        if is_last:
            self._loop.cancel()
            del self._loop  # Its traceback will point back here, and a cycle would wait for the collector.
            del rooms[self.game_id]
        self.tabs -= Counter([player_id] if player_id else [])
        try:
            if player_id and player_id not in self.tabs:
                await in_database(presence.record, self.game_id, player_id, is_here=False)
                if self._watchers:
                    await self.catch_up_presence()  # They may still be here through another worker.
        finally:
            if is_last:
                await self.listener.close()

    @property
    def table(self) -> Table:
        return self.screen.table

    @property
    def game_id(self) -> int:
        return self.table.game.pk

    async def change(self, service: Callable[[Table], Table]) -> None:
        """Run a service on the newest snapshot, in one hop, and show its result."""
        async with self._busy:
            await self._move_on(await beside_other_games(service, self.table))

    async def catch_up(self, version: int) -> None:
        if version > self.table.game.version:
            async with self._busy:
                if version > self.table.game.version:
                    await self._move_on(await beside_other_games(reload_table, self.table))

    async def _move_on(self, table: Table) -> None:
        if table.position:
            await lulls.in_slices(self.screen.board.get_ready(table.position.board, table.position.rules))
        self.show(table)

    async def check(self) -> None:
        await self.catch_up(await in_database(current_version, self.game_id))

    async def catch_up_chat(self, chat_version: int) -> None:
        if chat_version > self._chat_version:
            async with self._busy:
                if chat_version > self._chat_version:
                    chat, self.audience = await beside_other_games(_talk, self.table.game)
                    if _as_shown(chat) != _as_shown(self.chat):  # A new watcher alone has nobody render it again.
                        self.chat = chat
                    self._chat_version = chat_version
                    self._wake(*self._watchers)

    async def catch_up_presence(self) -> None:
        self.show(present=await in_database(company_at, self.game_id))

    def show(self, table: Table | None = None, present: Company | None = None) -> None:
        if table and table.game.version > self.table.game.version:
            self._wake(self.moved_on)
        else:
            table = self.table
        self._present = present or self._present
        if not self.screen.shows(table, self._present):
            self.screen = Screen(table, self._present, self.screen)
            self._wake(*self._watchers)

    @staticmethod
    def _wake(*events: asyncio.Event) -> None:
        for event in events:
            event.set()

    async def _hear(self, notice: dict[str, Any]) -> None:
        if notice["type"] == "game.changed":
            await self.catch_up(notice["version"])
        elif notice["type"] == "chat.changed":
            await self.catch_up_chat(notice["version"])
        elif notice.get("worker") != this_worker.id:  # `enter` and `leave` have shown this worker's own.
            await self.catch_up_presence()
