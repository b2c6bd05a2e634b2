"""One game, as all of its sockets in this process share it."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from django.db import DatabaseError
from django.utils import timezone

from games.bots import pool
from games.common.outages import is_disk_full, log_failure, this_worker
from games.live import tasks
from games.live.broadcasts import Listener
from games.live.feeds import Feed
from games.live.html import active_language
from games.live.threads import background, ordered_writes, rendering, writes
from games.models import BotLevel, Game, Status
from games.tables.changes import Stale, game_group
from games.tables.play import absence, pacing, rationing, turns
from games.tables.presence import Company, company, company_at, record_presence, renew_presence
from games.tables.render.chat import ChatPane, LiveChat, seating
from games.tables.render.screen import Screen, TablePage
from games.tables.render.viewer import Reader, Viewer
from games.tables.seating import pickup
from games.tables.snapshot import Table, current_version, load_table, reload_table

logger = logging.getLogger(__name__)
rooms: dict[int, "Room"] = {}
_doors: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
RETRY_SECONDS = 2.0
BATCH = 25


def _open(game_id: int) -> Table:
    table = load_table(game_id)
    with suppress(Stale, DatabaseError):  # The turn loop forgives an outage too.
        return absence.restart_clock_after_outage(table)
    return table


class Room:
    """Holds the newest snapshot, and runs the turn loop while anyone is in. It owns nothing: the database does."""

    def __init__(self, table: Table) -> None:
        self._present = Company()
        self._has_read_presence = False
        self.screen = Screen(table, self._present)
        self.tabs: Counter[int] = Counter()  # By player.
        self._moved_on = asyncio.Event()
        self.pages: Feed[Reader, TablePage] = Feed(self._render_pages)
        self.chats: Feed[Reader, ChatPane] = Feed(self._render_chats)
        self._live_chat = LiveChat()
        self._chat_version, self._seating = table.game.chat_version, seating(table)
        self._watchers: set[asyncio.Event] = set()
        # Held across a write, so that its broadcast finds the new snapshot already here and reads nothing.
        self._busy = asyncio.Lock()
        self.listener = Listener(self._hear)  # One for all of the game's sockets here.
        self._loop = tasks.spawn(self._keep_taking_turns())

    @staticmethod
    async def find(game_id: int) -> "Room":
        """The game's room. Call `enter` before awaiting anything else, or it may close."""
        if game_id not in rooms:
            # A table's players arrive together, and one load does for them all.
            async with _doors.setdefault(game_id, asyncio.Lock()):
                if game_id not in rooms:
                    rooms[game_id] = Room(await background.run(_open, game_id))
        return rooms[game_id]

    async def enter(self, changed: asyncio.Event, viewer: Viewer) -> None:
        """The room sets `changed` whenever `pages` or `chats` has something new for this viewer."""
        player_id = viewer.player_id
        self._watchers.add(changed)
        is_first_tab = player_id not in self.tabs  # Now, since another may come while this one waits.
        if player_id:
            self.tabs[player_id] += 1
        # Listen first and read last, so that no change falls between the two.
        await self.listener.follow({game_group(self.game_id)})
        await self.check()
        if player_id:
            await self._welcome(player_id, is_first_tab)
        if not self._has_read_presence:
            await self.catch_up_presence()
            self._has_read_presence = True
        self.show_to(changed, viewer)

    async def _welcome(self, player_id: int, is_first_tab: bool) -> None:
        try:
            await ordered_writes.run(record_presence, self.game_id, player_id, is_here=True)
            if is_first_tab:
                with suppress(Stale):
                    await self.change(lambda table: absence.welcome_back(table, player_id))
        except DatabaseError as error:  # On a full disk they can still see the table, and be told.
            logger.warning("An arrival was not recorded, and a background task will try again: %r", error)
        self.show(present=self._present.joined_by(player_id))

    def show_to(self, changed: asyncio.Event, viewer: Viewer) -> None:
        """In the active language."""
        reader = Reader(active_language(), viewer)
        self.pages.follow(changed, reader)
        if not self.table.deal:  # Nobody else can come to it.
            self.chats.follow(changed, reader)

    async def leave(self, changed: asyncio.Event, player_id: int | None) -> None:
        self._watchers.remove(changed)
        self.pages.unfollow(changed)
        self.chats.unfollow(changed)
        is_last = not self._watchers
        if is_last:
            self._loop.cancel()
            del self._loop, rooms[self.game_id]  # The task's traceback will point back here.
            self.pages.close()
            self.chats.close()
        self.tabs -= Counter([player_id] if player_id else [])
        try:
            if player_id and player_id not in self.tabs:
                await ordered_writes.run(record_presence, self.game_id, player_id, is_here=False)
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

    async def change(self, service: Callable[[Table], Table], *, is_move: bool = False) -> None:
        """Run a service on the newest snapshot, and show its result."""
        async with self._busy:
            self.show(await (writes.run_first if is_move else writes.run)(service, self.table))

    async def catch_up(self, version: int) -> None:
        if version > self.table.game.version:
            async with self._busy:
                if version > self.table.game.version:
                    self.show(await writes.run(reload_table, self.table))

    async def check(self) -> None:
        await self.catch_up(await writes.run(current_version, self.game_id))

    def note_chat(self, chat_version: int) -> None:
        if chat_version > self._chat_version:
            self._chat_version = chat_version
            self.chats.refresh()

    async def catch_up_presence(self) -> None:
        self.show(present=await ordered_writes.run(company_at, self.game_id))

    def show(self, table: Table | None = None, present: Company | None = None) -> None:
        if table and table.game.version > self.table.game.version:
            self._moved_on.set()
            before, self._seating = self._seating, seating(table)
            if self._seating != before:
                self.chats.refresh()
        else:
            table = self.table
        self._present = present or self._present
        if not self.screen.shows(table, self._present):
            self.screen = Screen(table, self._present, self.screen)
            self.pages.refresh()

    async def _keep_taking_turns(self) -> None:
        while True:
            self._moved_on.clear()
            try:
                await self._do_what_is_due(self.table)
            except Exception as error:
                log_failure(logger, error, f"The turn loop of game {self.game_id} failed, and will try again")
                await asyncio.sleep(RETRY_SECONDS)

    async def _do_what_is_due(self, seen: Table) -> None:
        """At this version, unless the game moves on first."""
        due_at, seat, view = seen.game.due_at, seen.to_move, pacing.bot_to_move(seen)
        if due_at is None:
            await self._moved_on.wait()
            return
        # A bot thinks during its pause, so that a slow move does not show that it had a choice.
        bot_move = await pool.choose(seat.bot_level or BotLevel.EASY, view, seen.seed) if seat and view else None
        while not self._moved_on.is_set() and (wait := (due_at - timezone.now()).total_seconds()) > 0:
            # Never one long sleep: the clock may jump, as when a laptop wakes.
            with suppress(TimeoutError):
                async with asyncio.timeout(min(wait, 1)):
                    await self._moved_on.wait()
        if not self._moved_on.is_set():
            try:
                if seen.game.status == Status.WAITING:
                    await self.change(lambda _newest: pickup.do_due(seen))
                elif seen.deal and seat and seat.is_bot and len(rooms) >= rationing.BUSY_TABLES:
                    async with rationing.bots_turn() as was_long:
                        await self.change(lambda _newest: turns.do_due(seen, runs_on=was_long))
                else:
                    await self.change(lambda _newest: turns.do_due(seen, bot_move), is_move=True)
            except Stale:
                await self.check()  # A player or another worker got there first.

    async def _render_pages(self, readers: set[Reader]) -> dict[Reader, TablePage]:
        return await rendering.run(self.screen.pages, readers)

    async def _render_chats(self, readers: set[Reader]) -> dict[Reader, ChatPane]:
        if not readers:
            return {}
        return await background.run(self._live_chat.render, self.table, self._chat_version, readers)

    async def _hear(self, broadcast: dict[str, Any]) -> None:
        if broadcast["type"] == "version.changed":
            await self.catch_up(broadcast["version"])
        elif broadcast["type"] == "chat.changed":
            self.note_chat(broadcast["version"])
        elif broadcast.get("worker") != this_worker.id:  # `enter` and `leave` have shown this worker's own.
            await self.catch_up_presence()


async def keep_rooms_current() -> float:
    """Makes good lost broadcasts. Batches of open tables are spread out, so that no move waits behind them all."""
    await _renew()
    game_ids = list(rooms)
    batches = [game_ids[start : start + BATCH] for start in range(0, len(game_ids), BATCH)] or [[]]
    for batch in batches:
        # The pause runs beside the work, or a busy worker's lease would run out.
        await asyncio.gather(_catch_up(batch), asyncio.sleep(tasks.HEARTBEAT_SECONDS / len(batches)))
    return 0


async def _renew() -> None:
    """It writes whenever a player is here, so it is also how their tables learn of a full disk, and of its end."""
    try:
        await ordered_writes.run(renew_presence, {(pk, player) for pk, room in rooms.items() for player in room.tabs})
    except DatabaseError as error:
        this_worker.is_disk_full = is_disk_full(error)
        raise
    this_worker.is_disk_full = False


async def _catch_up(game_ids: list[int]) -> None:
    versions = Game.objects.filter(pk__in=game_ids).values_list("pk", "version", "chat_version")
    # In order with the arrivals and departures that it records.
    for game_id, present in (await ordered_writes.run(company, game_ids)).items():
        if room := rooms.get(game_id):
            room.show(present=present)
    for game_id, version, chat_version in await background.run(lambda: list(versions)):
        if room := rooms.get(game_id):
            await room.listener.retry()
            await room.catch_up(version)
            room.note_chat(chat_version)
