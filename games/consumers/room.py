"""One game's turn loop, shared by all of its sockets in this process."""

import asyncio
import contextvars
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.utils import timezone

from games.bots import pool
from games.consumers.database import in_database
from games.consumers.listener import Listener
from games.models import Message
from games.models.games import BotLevel
from games.presenters.screen import Screen
from games.queries.chat import latest_messages
from games.queries.presence import Company, company_at
from games.queries.table import Table, current_version, load_table
from games.services import absence, notices, pacing, play, presence
from games.services.refusals import Stale

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2.0

rooms: dict[int, "Room"] = {}


def _open(game_id: int) -> tuple[Table, Company, list[Message]]:
    table = load_table(game_id)
    with suppress(Stale):
        table = absence.restart_clock_after_outage(table)
    return table, company_at(game_id), latest_messages(game_id)


class Room:
    """Holds the newest snapshot, waits until it is due, and does what is due. It owns nothing: the database does."""

    def __init__(self, table: Table, present: Company, chat: list[Message]) -> None:
        self.screen = Screen(table, present)
        self.chat = chat
        self.tabs: Counter[int] = Counter()  # By player.
        self._present = present
        self._chat_version = table.game.chat_version
        self._watchers: set[asyncio.Event] = set()
        self._moved_on = asyncio.Event()
        # Held across a write, so that its notice finds the new snapshot already here and reads nothing.
        self._busy = asyncio.Lock()
        self.listener = Listener(self._hear)  # One for all of the game's sockets here.
        self._loop = asyncio.create_task(self._run(), context=contextvars.Context())

    @staticmethod
    async def find(game_id: int) -> "Room":
        """The game's room. Call `enter` before awaiting anything else, or it may close."""
        if game_id not in rooms:
            opened = await in_database(_open, game_id)
            if game_id not in rooms:
                rooms[game_id] = Room(*opened)
        return rooms[game_id]

    async def enter(self, changed: asyncio.Event, player_id: int | None) -> None:
        """The room sets `changed` whenever there is something new to show."""
        self._watchers.add(changed)
        if player_id:
            self.tabs[player_id] += 1
        # Listen first and read last, so that no change falls between the two.
        await self.listener.follow({notices.game_group(self.game_id)})
        await self.check()
        if player_id and self.tabs[player_id] == 1:
            with suppress(Stale):
                await self.change(lambda table: absence.welcome_back(table, player_id))
        if player_id:
            await in_database(presence.record, self.game_id, player_id, is_here=True)
        await self.catch_up_presence()

    async def leave(self, changed: asyncio.Event, player_id: int | None) -> None:
        self._watchers.remove(changed)
        if not self._watchers:
            self._loop.cancel()
            del rooms[self.game_id]
        self.tabs -= Counter([player_id] if player_id else [])
        try:
            if player_id and player_id not in self.tabs:
                await in_database(presence.record, self.game_id, player_id, is_here=False)
        finally:
            if not self._watchers:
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
            self.show(await in_database(service, self.table))

    async def catch_up(self, version: int) -> None:
        if version > self.table.game.version:
            async with self._busy:
                if version > self.table.game.version:
                    self.show(await in_database(load_table, self.game_id))

    async def check(self) -> None:
        await self.catch_up(await in_database(current_version, self.game_id))

    async def catch_up_chat(self, chat_version: int) -> None:
        async with self._busy:
            if chat_version > self._chat_version:
                self.chat = await in_database(latest_messages, self.game_id)
                self._chat_version = chat_version
                self._wake(*self._watchers)

    async def catch_up_presence(self) -> None:
        self.show(present=await in_database(company_at, self.game_id))

    def show(self, table: Table | None = None, present: Company | None = None) -> None:
        if table and table.game.version > self.table.game.version:
            self._wake(self._moved_on)
        else:
            table = self.table
        self._present = present or self._present
        screen = Screen(table, self._present, self.screen)
        if not screen.looks_like(self.screen):
            self.screen = screen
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
        else:
            await self.catch_up_presence()

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(0)  # A run of bots with no pauses would otherwise keep the event loop to itself.
            self._moved_on.clear()
            try:
                await self._take_turn(self.table)
            except Exception:
                logger.exception("The turn loop of game %s failed, and will try again", self.game_id)
                await asyncio.sleep(RETRY_SECONDS)

    async def _take_turn(self, seen: Table) -> None:
        """Do what is due at this version, unless the game moves on first."""
        due_at, seat, view = seen.game.due_at, seen.to_move, pacing.bot_to_move(seen)
        if due_at is None:
            await self._moved_on.wait()
            return
        # A bot thinks during its pause, so that a slow move does not show that it had a choice.
        bot_move = await pool.choose(seat.bot_level or BotLevel.EASY, view, seen.seed) if seat and view else None
        while not self._moved_on.is_set() and (wait := (due_at - timezone.now()).total_seconds()) > 0:
            # Never one long sleep: the clock may jump, as when the host's laptop wakes.
            with suppress(TimeoutError):
                async with asyncio.timeout(min(wait, 1)):
                    await self._moved_on.wait()
        if not self._moved_on.is_set():
            try:
                await self.change(lambda _newest: play.do_due(seen, bot_move))
            except Stale:
                await self.check()  # A player or another worker got there first.
