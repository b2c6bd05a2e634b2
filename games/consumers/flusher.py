"""Getting SQLite's log onto the disk, from a thread.

SQLite does so only at a checkpoint, which is on the event loop, and there every table would wait for all of it.
The thread does not checkpoint: before SQLite 3.51.3, frequent checkpoints beside a writer can corrupt the database.
"""

import asyncio
import os
from contextlib import suppress
from pathlib import Path

from django.db import connection

SECONDS = 0.5


async def keep_flushing() -> None:
    if connection.vendor == "sqlite":
        log, changed_at = Path(f"{connection.settings_dict['NAME']}-wal"), 0
        while True:
            await asyncio.sleep(SECONDS)
            changed_at = await asyncio.to_thread(_flush, log, changed_at)


def _flush(log: Path, changed_at: int) -> int:
    # Safe behind SQLite's back, since it holds no lock on this file. It reports a failing disk itself.
    with suppress(OSError):
        before, changed_at = changed_at, log.stat().st_mtime_ns
        if changed_at != before:  # An idle site lets its disk sleep.
            with log.open("r+b") as file:
                os.fsync(file)
    return changed_at
