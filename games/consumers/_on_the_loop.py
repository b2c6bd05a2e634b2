"""Making a move on the event loop itself, when SQLite is free.

A thread would trade Python's lock with the loop at every statement, which adds a third to what a move costs.
"""

import asyncio
import contextvars
import os
import sqlite3
import threading
from collections.abc import Callable
from typing import TypeVar

from django.db import OperationalError, connection

from games.consumers import _workers

T = TypeVar("T")

_ALLOWED = "DJANGO_ALLOW_ASYNC_UNSAFE"
_PAUSES = (0, 0.002, 0.005, 0.01, 0.02)  # Seconds between tries. After the last, a thread waits for the lock.


class _Loop(threading.local):
    def __init__(self) -> None:
        self.context = contextvars.Context()  # Django keeps a connection for each context, so all moves share this.


_loop = _Loop()


async def make_move(work: Callable[[], T]) -> T:
    """`work` must be brief, and write in one transaction: if another writer has the lock, it is run afresh."""
    for pause in _PAUSES if _workers.IS_SQLITE else ():
        await _workers.games.caught_up()  # It is the likeliest holder of the lock.
        try:
            return _loop.context.run(_without_waiting, work, _workers.current_locale())
        except OperationalError as error:
            if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
                raise
        await asyncio.sleep(pause)
    return await _workers.games.run(work)


def forget_connection() -> None:
    """On the loop's own thread, once it has stopped."""
    _loop.context = contextvars.Context()


def _without_waiting(work: Callable[[], T], locale: _workers.Locale) -> T:
    was_allowed = _ALLOWED in os.environ
    os.environ[_ALLOWED] = "true"  # For this call alone, so that any other query on the loop still fails loudly.
    try:
        if connection.connection is None:
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA busy_timeout = 0")
        _workers.adopt(locale)
        return work()
    finally:
        if not was_allowed:
            del os.environ[_ALLOWED]
