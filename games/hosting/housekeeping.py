"""What a running site does by itself: closing what people have walked away from, and looking after its database."""

import asyncio
import logging
import sqlite3
import time
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError, OperationalError, connection, transaction
from django.utils import timezone

from games.accounts import claims
from games.accounts.deletion import forget_idle_guests
from games.live.threads import ordered_writes
from games.models import Closing, Game, Player, Presence, Worker
from games.models.tables import ABANDONED_AFTER, OPEN
from games.pads.services import drafts, imports
from games.players import traces
from games.reminders import sending
from games.tables.changes import Stale, changing
from games.tables.play import ending
from games.tables.snapshot import load_table

CALL_LAPSES_AFTER = timedelta(hours=12)
BATCH = 20  # Live games wait for each batch, so a backlog is closed a little at a time.
TIDY_SECONDS = 3600.0


async def keep_tidy() -> float:
    return 1 if await ordered_writes.run(tidy) else TIDY_SECONDS


logger = logging.getLogger(__name__)

_CHECK_SECONDS = 1.0
_WAIT_WHILE_DOWN_SECONDS = 0.2


async def check_database() -> float:
    if connection.vendor == "sqlite" and await asyncio.to_thread(_is_log_long):
        await ordered_writes.run(checkpoint)
    elif pool := getattr(connection, "pool", None):
        await asyncio.to_thread(_check_pool, pool)
    return _CHECK_SECONDS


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
    claims.forget_lapsed()
    drafts.forget_lapsed()
    sending.forget_old()
    traces.forget_lapsed()
    return imports.sweep(BATCH) | (BATCH in (len(batch), forget_idle_guests(BATCH)))


def checkpoint() -> None:
    """Empty SQLite's log into the database's own file.

    Before SQLite 3.51.3, a checkpoint beside another or beside a write can corrupt the database. So no connection does
    one by itself, and this one runs only while its partner holds the write lock.
    """
    if connection.vendor == "sqlite":
        try:
            with closing(sqlite3.connect(connection.settings_dict["NAME"])) as checkpointer, transaction.atomic():
                checkpointer.execute("PRAGMA fullfsync=ON")
                checkpointer.execute("PRAGMA wal_checkpoint(PASSIVE)")
        except (DatabaseError, sqlite3.Error) as error:
            logger.warning("SQLite's log could not be emptied, so keep the -wal file with the database: %r", error)


def _is_log_long() -> bool:
    """Only a write shortens it, so an idle site's is left alone, and its disk can sleep."""
    log = Path(f"{connection.settings_dict['NAME']}-wal")
    with suppress(FileNotFoundError):
        now = log.stat()
        return now.st_size > settings.SQLITE_LOG_BYTES and time.time() - now.st_mtime < 10 * _CHECK_SECONDS
    return False


def _check_pool(pool: Any) -> None:
    """Left alone, the pool finds dead connections one query at a time, and waits twice as long after each."""
    if pool.closed:
        return
    pool.check()
    try:
        with connection.wrap_database_errors:
            pool.putconn(pool.getconn(_CHECK_SECONDS))
    except OperationalError:
        # Pages that waited the usual time would pile up, and the site would be slow until they had all been served.
        pool.timeout = _WAIT_WHILE_DOWN_SECONDS
    else:
        pool.timeout = settings.DATABASES["default"]["OPTIONS"]["pool"]["timeout"]
