"""How sockets use the database, without keeping the event loop waiting."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import ParamSpec, TypeVar

from django.db import OperationalError, connection
from django.utils import timezone, translation

from games.consumers import lulls

P = ParamSpec("P")
T = TypeVar("T")

_RETRY_SECONDS = 0.004

_is_sqlite = connection.vendor == "sqlite"
_one_thread = ThreadPoolExecutor(1, "database")
_game_threads = ThreadPoolExecutor(4, "games")  # With the one above, half of the pool of connections.


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """One piece of work at a time, in the order asked for, and in the caller's language and zone.

    `work` must be brief, and either one transaction or safe to repeat.
    """
    job = partial(work, *args, **kwargs)
    if not _is_sqlite:
        return await _on_a_thread(_one_thread, job)
    await lulls.lull()
    return await _on_the_loop(job)


async def beside_other_games(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """As `in_database`, for work that its caller keeps in order. It waits for no lull, nor for another game's work."""
    lulls.note_busy()
    job = partial(work, *args, **kwargs)
    return await (_on_the_loop(job) if _is_sqlite else _on_a_thread(_game_threads, job))


async def _on_the_loop(work: Callable[[], T]) -> T:
    """SQLite's work is all on this CPU, and waking another thread for it cost more than doing it.

    Its one long wait is for another writer's lock, and that is awaited here instead.
    """
    loop, asked_at = asyncio.get_running_loop(), time.monotonic()
    async with _queue(loop):
        while True:
            # Django refuses queries while it sees a running loop. It still does everywhere but here.
            asyncio._set_running_loop(None)
            try:
                if connection.connection is None:
                    connection.cursor().execute("PRAGMA busy_timeout = 0")
                return work()
            except OperationalError as error:
                patience = connection.settings_dict["OPTIONS"]["timeout"]
                if not _is_locked_out(error) or time.monotonic() - asked_at > patience:
                    raise
            finally:
                asyncio._set_running_loop(loop)
            await asyncio.sleep(_RETRY_SECONDS)


@lru_cache(maxsize=1)
def _queue(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    return asyncio.Lock()


def _is_locked_out(error: OperationalError) -> bool:
    # The upper bits of the code only say what kind of lock it was.
    return getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


async def _on_a_thread(threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    language, zone = translation.get_language(), timezone.get_current_timezone()

    def hop() -> T:
        translation.activate(language or "en")
        timezone.activate(zone)
        try:
            return work()
        finally:
            connection.close()  # Back to the pool, which replaces it if it has died.

    return await asyncio.wrap_future(threads.submit(hop))
