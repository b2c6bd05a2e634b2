"""One game's turn loop, shared by all of its sockets in this process."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from django.utils import timezone

from games.bots import heaviest_tile
from games.consumers.database import in_database
from games.presenters.screen import Screen
from games.queries.table import Table, current_version, load_table
from games.services import pacing, play
from games.services.refusals import Stale

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2.0

_rooms: dict[int, "Room"] = {}


class Room:
    """Holds the newest snapshot, waits until it is due, and does what is due. It owns nothing: the database does."""

    def __init__(self, table: Table) -> None:
        self.screen = Screen(table)
        self._watchers: set[asyncio.Event] = set()
        self._moved_on = asyncio.Event()
        self._checked_at = time.monotonic()
        # Held across a write, so that its notice finds the new snapshot already here and reads nothing.
        self._busy = asyncio.Lock()
        self._loop = asyncio.create_task(self._run(), context=contextvars.Context())

    @staticmethod
    async def enter(game_id: int, changed: asyncio.Event) -> "Room":
        """Join the game's room, which sets `changed` whenever there is something new to show."""
        table = await in_database(load_table, game_id)
        room = _rooms.get(game_id) or _rooms.setdefault(game_id, Room(table))
        room._watchers.add(changed)
        room._adopt(table)
        return room

    def leave(self, changed: asyncio.Event) -> None:
        self._watchers.remove(changed)
        if not self._watchers:
            self._loop.cancel()
            del _rooms[self.table.game.pk]

    @property
    def table(self) -> Table:
        return self.screen.table

    async def change(self, service: Callable[[Table], Table]) -> None:
        """Run a service on the newest snapshot, in one hop, and show its result."""
        async with self._busy:
            self._adopt(await in_database(service, self.table))

    async def catch_up(self, version: int) -> None:
        if version > self.table.game.version:
            async with self._busy:
                if version > self.table.game.version:
                    self._adopt(await in_database(load_table, self.table.game.pk))

    async def check(self, unless_within: float = 0) -> None:
        """Ask the database whether a notice was lost, unless another socket just has."""
        if time.monotonic() - self._checked_at >= unless_within:
            self._checked_at = time.monotonic()
            await self.catch_up(await in_database(current_version, self.table.game.pk))

    def _adopt(self, table: Table) -> None:
        if table.game.version > self.table.game.version:
            self.screen = Screen(table)
            for event in (self._moved_on, *self._watchers):
                event.set()

    async def _run(self) -> None:
        while True:
            self._moved_on.clear()
            due_at = self.table.game.due_at
            wait = (due_at - timezone.now()).total_seconds() if due_at else None
            if wait is None or wait > 0:
                # Never one long sleep: the clock may jump, as when the host's laptop wakes.
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait and min(wait, 1)):
                        await self._moved_on.wait()
                continue
            try:
                await self._do_due(self.table)
            except Exception:
                logger.exception("The turn loop of game %s failed, and will try again", self.table.game.pk)
                await asyncio.sleep(RETRY_SECONDS)

    async def _do_due(self, seen: Table) -> None:
        view = pacing.bot_to_move(seen)
        bot_move = await asyncio.to_thread(heaviest_tile, view) if view else None
        try:
            await self.change(lambda _newest: play.do_due(seen, bot_move))
        except Stale:
            await self.check()  # A player or another worker got there first.
