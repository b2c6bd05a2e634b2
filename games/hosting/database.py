"""Looking after the database while the site runs: SQLite's log, and PostgreSQL's pool of connections."""

import asyncio
import logging
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection, transaction

from games.live.threads import ordered_writes

logger = logging.getLogger(__name__)

_CHECK_SECONDS = 1.0
_WAIT_WHILE_DOWN_SECONDS = 0.2


async def check_database() -> float:
    if connection.vendor == "sqlite" and await asyncio.to_thread(_is_log_long):
        await ordered_writes.run(checkpoint)
    elif pool := getattr(connection, "pool", None):
        await asyncio.to_thread(_check_pool, pool)
    return _CHECK_SECONDS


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
