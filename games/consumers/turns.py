"""The turn loop: wait until a game is due, and do what is due."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from django.utils import timezone

from games.bots import pool
from games.models.games import BotLevel
from games.queries.table import Table
from games.services import pacing, play
from games.services._outages import log_failure
from games.services.refusals import Stale

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2.0


class _Room(Protocol):
    moved_on: asyncio.Event

    @property
    def table(self) -> Table: ...
    async def move(self, service: Callable[[Table], Table]) -> None: ...
    async def check(self) -> None: ...


async def keep_taking(room: _Room) -> None:
    while True:
        room.moved_on.clear()
        try:
            await _take(room, room.table)
        except Exception as error:
            log_failure(logger, error, f"The turn loop of game {room.table.game.pk} failed, and will try again")
            await asyncio.sleep(RETRY_SECONDS)


async def _take(room: _Room, seen: Table) -> None:
    """Do what is due at this version, unless the game moves on first."""
    due_at, seat, view = seen.game.due_at, seen.to_move, pacing.bot_to_move(seen)
    if due_at is None:
        await room.moved_on.wait()
        return
    # A bot thinks during its pause, so that a slow move does not show that it had a choice.
    bot_move = await pool.choose(seat.bot_level or BotLevel.EASY, view, seen.seed) if seat and view else None
    while not room.moved_on.is_set() and (wait := (due_at - timezone.now()).total_seconds()) > 0:
        # Never one long sleep: the clock may jump, as when the host's laptop wakes.
        with suppress(TimeoutError):
            async with asyncio.timeout(min(wait, 1)):
                await room.moved_on.wait()
    if not room.moved_on.is_set():
        try:
            await room.move(lambda _newest: play.do_due(seen, bot_move))
        except Stale:
            await room.check()  # A player or another worker got there first.
