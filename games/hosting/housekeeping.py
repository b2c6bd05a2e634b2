"""Closing what people have walked away from. Any number of workers may do this at once."""

import asyncio
import contextvars
import logging
import os
import sqlite3
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any, BinaryIO

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from games.accounts.deletion import forget_idle_guests
from games.common import outages
from games.common.process import this_worker
from games.live import broadcasts, consumers, polling
from games.live.threads import in_database
from games.models import Closing, Game, Player, Presence, Worker
from games.models.tables import ABANDONED_AFTER, OPEN
from games.tables.changes import Stale, changing
from games.tables.play import ending
from games.tables.room import keep_rooms_current
from games.tables.snapshot import load_table

CALL_LAPSES_AFTER = timedelta(hours=12)
BATCH = 20  # Live games wait for each batch, so a backlog is closed a little at a time.
logger = logging.getLogger(__name__)
SECONDS = 0.5
TIDY_SECONDS = 3600.0
_POOL_CHECK_SECONDS = 1.0
_chores: list[asyncio.Task[None]] = []


def tidy() -> bool:
    """Returns whether there may be more to do."""
    now = timezone.now()
    untouched = Game.objects.filter(status__in=OPEN, touched_at__lt=now - ABANDONED_AFTER)
    batch = list(untouched.exclude(pk__in=untouched.kept()).values_list("pk", flat=True)[:BATCH])
    for game_id in batch:
        seen = load_table(game_id)
        if seen.game.touched_at < now - ABANDONED_AFTER:
            with suppress(Stale), changing(seen, only_as_seen=True) as table:
                ending.end_game(table, Closing.ABANDONED)
    # Or a table that was never finished would draw its players away from every page for ever.
    stale = Game.objects.filter(status__in=OPEN, created_at__lt=now - CALL_LAPSES_AFTER)
    Player.objects.filter(called_to__in=stale.values("code")).update(called_to="")
    Presence.objects.filter(gone_at__lt=now - timedelta(days=1)).delete()
    Worker.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()
    SessionStore.clear_expired()
    return BATCH in (len(batch), forget_idle_guests(BATCH))


async def keep_flushing() -> None:
    if connection.vendor != "sqlite":
        return
    database = connection.settings_dict["NAME"]
    log, changed_at = Path(f"{database}-wal"), 0
    while True:
        await asyncio.sleep(SECONDS)
        changed_at, is_long = await asyncio.to_thread(_flush, log, changed_at)
        try:
            if is_long:
                await in_database(_checkpoint, database)
        except (DatabaseError, sqlite3.Error) as error:
            logger.warning("SQLite's log could not be emptied, and will be tried again: %r", error)


def _flush(log: Path, flushed_at: int) -> tuple[int, bool]:
    """When the log last changed, and whether that made it too long. An idle site lets its disk sleep."""
    # Safe behind SQLite's back, since it holds no lock on this file. It reports a failing disk itself.
    with suppress(OSError):
        now = log.stat()
        if now.st_mtime_ns != flushed_at:
            with log.open("r+b") as file:
                _sync(file)
            return now.st_mtime_ns, now.st_size > settings.SQLITE_LOG_BYTES
    return flushed_at, False


def _sync(file: BinaryIO) -> None:
    os.fsync(file)
    if sys.platform == "darwin":  # There fsync stops at the drive's own cache.
        import fcntl

        with suppress(OSError):  # Network drives refuse it.
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def empty_log() -> None:
    """As a server stops, so that the database's own file holds everything."""
    if connection.vendor == "sqlite":
        try:
            _checkpoint(connection.settings_dict["NAME"])
        except (DatabaseError, sqlite3.Error) as error:
            logger.warning("SQLite's log could not be emptied, so keep the -wal file with the database: %r", error)


def _checkpoint(database: str | Path) -> None:
    """Before 3.51.3, a checkpoint beside another or beside a write can corrupt the database.

    So no connection does one by itself, and this one runs only while its partner holds the write lock.
    """
    with closing(sqlite3.connect(database)) as checkpointer, transaction.atomic():
        checkpointer.execute("PRAGMA fullfsync=ON")
        checkpointer.execute("PRAGMA wal_checkpoint(PASSIVE)")


def start() -> None:
    """Begin the chores on the running loop, unless they have begun."""
    if not _chores or _chores[0].done():
        this_worker.awake_since = timezone.now()
        chores = [broadcasts.keep_sending(), keep_flushing(), _repeat(keep_rooms_current), _repeat(_tidy)]
        if getattr(connection, "pool", None):
            chores.append(_repeat(_check_pool))
        _chores[:] = (asyncio.create_task(chore, context=contextvars.Context()) for chore in chores)


async def lifespan(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await polling.close_all()
    for chore in _chores:
        chore.cancel()
    await in_database(empty_log)
    await send({"type": "lifespan.shutdown.complete"})


async def _repeat(chore: Callable[[], Awaitable[float]]) -> None:
    while True:
        try:
            wait = await chore()
        except Exception as error:
            if isinstance(error, DatabaseError):
                this_worker.awake_since = timezone.now()  # Nobody could move, so no clock that ran is enforced.
            outages.log_failure(logger, error, "A chore failed, and will be tried again")
            wait = consumers.HEARTBEAT_SECONDS
        await asyncio.sleep(wait)


async def _tidy() -> float:
    return 1 if await in_database(tidy) else TIDY_SECONDS


async def _check_pool() -> float:
    from games.hosting import pool as _pool  # Here, so that a site on SQLite never loads psycopg.

    await asyncio.to_thread(_pool.check, connection.pool)  # type: ignore[attr-defined]
    return _POOL_CHECK_SECONDS
