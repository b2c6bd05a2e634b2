"""The threads that sockets hand their work to. The event loop itself only makes moves and sends messages."""

import asyncio
import contextvars
import os
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from datetime import tzinfo
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import OperationalError, connection
from django.utils import timezone, translation

P = ParamSpec("P")
T = TypeVar("T")
IS_SQLITE = connection.vendor == "sqlite"
Locale = tuple[str, tzinfo]
_adopted: ContextVar[Locale | None] = ContextVar("adopted", default=None)
_ALLOWED = "DJANGO_ALLOW_ASYNC_UNSAFE"
_PAUSES = (0, 0.002, 0.005, 0.01, 0.02)  # Seconds between tries. After the last, a thread waits for the lock.


def current_locale() -> Locale:
    return translation.get_language() or "en", timezone.get_current_timezone()


def adopt(locale: Locale) -> None:
    """Work in a caller's language and zone from here on."""
    if _adopted.get() != locale:  # Activating them costs as much as a query.
        _adopted.set(locale)
        translation.activate(locale[0])
        timezone.activate(locale[1])


class Workers:
    """A fixed number of threads, which take work in the order asked for, in the caller's language and zone."""

    def __init__(self, count: int, name: str) -> None:
        self._threads = ThreadPoolExecutor(count, name)
        self._last: asyncio.Future[Any] | None = None

    async def caught_up(self) -> None:
        """Wait for the work that was last asked for. With one thread, that is all of it."""
        if self._last:
            await asyncio.wait([self._last])

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        locale = current_locale()

        def as_asked() -> T:
            adopt(locale)
            try:
                return work(*args, **kwargs)
            finally:
                if not IS_SQLITE:
                    connection.close()  # Back to the pool, which replaces it if it has died.

        self._last = job = asyncio.wrap_future(self._threads.submit(as_asked))
        try:
            return await job
        finally:
            if self._last is job:
                self._last = None


# SQLite has one writer, and threads that wait for its lock sleep far longer than a move takes.
games = Workers(1 if IS_SQLITE else 4, "games")
bookkeeping = games if IS_SQLITE else Workers(1, "bookkeeping")
# Two, so that a board which is slow to lay out holds up its own table alone.
screens = Workers(2, "screens")
# Whatever a move never waits for: logins, chat, the lobby, and the next feature.
background = Workers(1, "background")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """One piece of work at a time, in the order asked for. It must be brief: on SQLite, moves wait behind it."""
    return await bookkeeping.run(work, *args, **kwargs)


async def beside_other_games(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """As `in_database`, for work that its caller keeps in order. On PostgreSQL it waits for no other game's work."""
    return await games.run(work, *args, **kwargs)


async def in_cache(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Redis may hang, so neither the event loop nor `in_database` ever waits on it."""
    if not settings.REDIS_URL:
        return work(*args, **kwargs)
    return await asyncio.to_thread(translation.override(translation.get_language())(work), *args, **kwargs)


class _Loop(threading.local):
    def __init__(self) -> None:
        self.context = contextvars.Context()  # Django keeps a connection for each context, so all moves share this.


_loop = _Loop()


async def make_move(work: Callable[[], T]) -> T:
    """`work` must be brief, and write in one transaction: if another writer has the lock, it is run afresh."""
    for pause in _PAUSES if IS_SQLITE else ():
        await games.caught_up()  # It is the likeliest holder of the lock.
        try:
            return _loop.context.run(_without_waiting, work, current_locale())
        except OperationalError as error:
            if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
                raise
        await asyncio.sleep(pause)
    return await games.run(work)


def forget_connection() -> None:
    """On the loop's own thread, once it has stopped."""
    _loop.context = contextvars.Context()


def _without_waiting(work: Callable[[], T], locale: Locale) -> T:
    was_allowed = _ALLOWED in os.environ
    os.environ[_ALLOWED] = "true"  # For this call alone, so that any other query on the loop still fails loudly.
    try:
        if connection.connection is None:
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA busy_timeout = 0")
        adopt(locale)
        return work()
    finally:
        if not was_allowed:
            del os.environ[_ALLOWED]
