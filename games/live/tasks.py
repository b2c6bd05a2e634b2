"""The background tasks of one server process."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any

from django.db import DatabaseError
from django.utils import timezone

from games.common import outages
from games.common.outages import this_worker

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5.0

Job = Callable[[], Awaitable[float]]  # Returns the seconds until it should next run.

_running: list[asyncio.Task[None]] = []


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """A task that does not inherit the language and zone of whichever socket happened to start it."""
    return asyncio.create_task(work, context=contextvars.Context())


def start(jobs: Sequence[Job]) -> None:
    """Repeat each on the running loop, unless they have begun."""
    if not _running or _running[0].done():
        this_worker.awake_since = timezone.now()
        _running[:] = (spawn(_repeat(job)) for job in jobs)


def stop() -> None:
    for task in _running:
        task.cancel()


async def _repeat(job: Job) -> None:
    while True:
        try:
            wait = await job()
        except Exception as error:
            if isinstance(error, DatabaseError):
                this_worker.awake_since = timezone.now()  # Nobody could act, so no clock that ran is enforced.
            outages.log_failure(logger, error, "A background task failed, and will be tried again")
            wait = HEARTBEAT_SECONDS
        await asyncio.sleep(wait)
