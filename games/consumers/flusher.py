"""Looking after SQLite's log: getting it onto the disk, and emptying it into the database once it is long."""

import asyncio
import logging
import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.db import DatabaseError, connection, transaction

from games.consumers.database import in_database

logger = logging.getLogger(__name__)

SECONDS = 0.5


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
