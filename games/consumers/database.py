"""The hop from the event loop to the one thread on which sockets use the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.utils import timezone, translation

P = ParamSpec("P")
T = TypeVar("T")

_STAND_STILL_SECONDS = 0.003

_thread = ThreadPoolExecutor(1, "database")
_latest: Future[Any] | None = None
_is_sqlite = connection.vendor == "sqlite"


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Hops run one at a time, in the order asked for, in the caller's language and time zone."""
    global _latest
    language, zone = translation.get_language(), timezone.get_current_timezone()

    def hop() -> T:
        translation.activate(language or "en")
        timezone.activate(zone)
        try:
            return work(*args, **kwargs)
        finally:
            # Reopening SQLite would cost more than the move. PostgreSQL's pool checks what it is handed back.
            if not _is_sqlite:
                connection.close()

    was_idle = _latest is None or _latest.done()
    job = _thread.submit(hop)
    _latest = job
    if _is_sqlite and was_idle:
        # SQLite's work is all on this CPU, and two threads trading the GIL at every statement took half as long
        # again as taking turns. So the loop stands still for a quick hop, and goes on without a slow one.
        with suppress(TimeoutError):
            return job.result(_STAND_STILL_SECONDS)
    return await asyncio.wrap_future(job)
