"""The chores of one server process: sending notices, making good lost ones, vouching for its sockets, and tidying."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from django.db import DatabaseError, connection
from django.utils import timezone

from games._disk import is_disk_full
from games._process import this_worker
from games.consumers import _polling, flusher, live
from games.consumers._workers import background
from games.consumers.database import in_database
from games.consumers.room import rooms
from games.queries.presence import company
from games.queries.table import current_versions
from games.services import _outages, notices, presence, tidying

logger = logging.getLogger(__name__)

TIDY_SECONDS = 3600.0
BATCH = 25
_POOL_CHECK_SECONDS = 1.0

_chores: list[asyncio.Task[None]] = []


def start() -> None:
    """Begin the chores on the running loop, unless they have begun."""
    if not _chores or _chores[0].done():
        this_worker.awake_since = timezone.now()
        chores = [notices.keep_sending(), flusher.keep_flushing(), _repeat(_look), _repeat(_tidy)]
        if getattr(connection, "pool", None):
            chores.append(_repeat(_check_pool))
        _chores[:] = (asyncio.create_task(chore, context=contextvars.Context()) for chore in chores)


async def lifespan(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await _polling.close_all()
    for chore in _chores:
        chore.cancel()
    await in_database(flusher.empty_log)
    await send({"type": "lifespan.shutdown.complete"})


async def _repeat(chore: Callable[[], Awaitable[float]]) -> None:
    while True:
        try:
            wait = await chore()
        except Exception as error:
            if isinstance(error, DatabaseError):
                this_worker.awake_since = timezone.now()  # Nobody could move, so no clock that ran is enforced.
            _outages.log_failure(logger, error, "A chore failed, and will be tried again")
            wait = live.HEARTBEAT_SECONDS
        await asyncio.sleep(wait)


async def _look() -> float:
    """Batches of open tables are spread out, so that no move waits behind them all."""
    await _renew()
    game_ids = list(rooms)
    batches = [game_ids[start : start + BATCH] for start in range(0, len(game_ids), BATCH)] or [[]]
    for batch in batches:
        # The pause runs beside the work, or a busy worker's lease would run out.
        await asyncio.gather(_catch_up(batch), asyncio.sleep(live.HEARTBEAT_SECONDS / len(batches)))
    return 0


async def _renew() -> None:
    """It writes whenever a player is here, so it is also how their tables learn of a full disk, and of its end."""
    try:
        await in_database(presence.renew, {(pk, player) for pk, room in rooms.items() for player in room.tabs})
    except DatabaseError as error:
        this_worker.is_disk_full = is_disk_full(error)
        raise
    this_worker.is_disk_full = False


async def _catch_up(game_ids: list[int]) -> None:
    # In order with the arrivals and departures that it records.
    for game_id, present in (await in_database(company, game_ids)).items():
        if room := rooms.get(game_id):
            room.show(present=present)
    for game_id, version, chat_version in await background.run(current_versions, game_ids):
        if room := rooms.get(game_id):
            await room.listener.retry()
            await room.catch_up(version)
            room.note_chat(chat_version)


async def _tidy() -> float:
    return 1 if await in_database(tidying.tidy) else TIDY_SECONDS


async def _check_pool() -> float:
    from games.consumers import _pool  # Here, so that a site on SQLite never loads psycopg.

    await asyncio.to_thread(_pool.check, connection.pool)  # type: ignore[attr-defined]
    return _POOL_CHECK_SECONDS
