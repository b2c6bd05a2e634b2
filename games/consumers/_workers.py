"""The threads that sockets hand their work to. The event loop itself only makes moves and sends messages."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from datetime import tzinfo
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.utils import timezone, translation

P = ParamSpec("P")
T = TypeVar("T")

IS_SQLITE = connection.vendor == "sqlite"

Locale = tuple[str, tzinfo]
_adopted: ContextVar[Locale | None] = ContextVar("adopted", default=None)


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
