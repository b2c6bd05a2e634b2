"""The threads that sockets hand their work to. The event loop itself only passes messages."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from datetime import tzinfo
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import connection
from django.utils import timezone, translation

P = ParamSpec("P")
T = TypeVar("T")

_IS_SQLITE = connection.vendor == "sqlite"
_locale: ContextVar[tuple[str, tzinfo] | None] = ContextVar("locale", default=None)


class Pool:
    """A fixed number of threads, which take work in the order asked for, in the caller's language and zone."""

    def __init__(self, count: int, name: str) -> None:
        self._threads = ThreadPoolExecutor(count, name)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        language, zone = translation.get_language() or "en", timezone.get_current_timezone()

        def as_asked() -> T:
            if _locale.get() != (language, zone):  # Activating them costs as much as a query.
                _locale.set((language, zone))
                translation.activate(language)
                timezone.activate(zone)
            try:
                return work(*args, **kwargs)
            finally:
                if not _IS_SQLITE:
                    connection.close()  # Back to its pool, which replaces it if it has died.

        return await asyncio.wrap_future(self._threads.submit(as_asked))


# SQLite has one writer, and threads that wait for its lock sleep far longer than a write takes.
writes = Pool(1 if _IS_SQLITE else 4, "writes")
# For writes that must be made in the order asked for. They must be brief: on SQLite, all others wait behind them.
ordered_writes = writes if _IS_SQLITE else Pool(1, "ordered-writes")
# Two, so that a page which is slow to render holds up no other.
rendering = Pool(2, "rendering")
# Whatever nobody waits for in the middle of a turn: logins, chat and lists.
background = Pool(1, "background")


async def in_cache(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Redis may hang, so neither the event loop nor a pool ever waits on it."""
    if not settings.REDIS_URL:
        return work(*args, **kwargs)
    return await asyncio.to_thread(translation.override(translation.get_language())(work), *args, **kwargs)
