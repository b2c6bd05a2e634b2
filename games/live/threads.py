"""The threads that sockets hand their work to. The event loop itself only passes messages."""

import asyncio
import itertools
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext, suppress
from contextvars import ContextVar
from datetime import tzinfo
from functools import partial
from queue import Empty, PriorityQueue
from threading import Semaphore
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.conf import settings
from django.db import connection
from django.utils import timezone, translation

from games.live.html import active_language

P = ParamSpec("P")
T = TypeVar("T")

_IS_SQLITE = connection.vendor == "sqlite"
_BACKLOG = 3
_HEAD_START_SECONDS = 0.25
_LINGER_SECONDS = 0.2  # A thread stays this long for more work, since calling it again costs as much as a query.
_numbers = itertools.count()
_Locale = tuple[str, tzinfo]
_active: ContextVar[_Locale | None] = ContextVar("locale", default=None)


class _Job(NamedTuple):
    due: float
    number: int  # Settles a tie, since a clock may be coarse.
    work: Callable[[], Any]
    locale: _Locale
    result: asyncio.Future[Any]


class Pool:
    """A fixed number of threads, which work in the caller's language and zone. `run` keeps the order asked for.

    While there is a backlog, a thread may keep its results for `batch_seconds`, and hand them over together.
    Otherwise it would wake the event loop after each, and the two would trade Python's lock at every SQL statement.
    """

    def __init__(self, count: int, name: str, batch_seconds: float = 0) -> None:
        self._threads, self._batch_seconds = ThreadPoolExecutor(count, name), batch_seconds
        self._idle = Semaphore(count)
        self._waiting: PriorityQueue[_Job] = PriorityQueue()

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._run_by(time.monotonic(), partial(work, *args, **kwargs))

    async def run_first(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Ahead of other work, unless that has already waited a while."""
        return await self._run_by(time.monotonic() - _HEAD_START_SECONDS, partial(work, *args, **kwargs))

    async def _run_by(self, due: float, work: Callable[[], T]) -> T:
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.put(_Job(due, next(_numbers), work, (active_language(), timezone.get_current_timezone()), result))
        self._call_a_thread()
        return await result

    def _call_a_thread(self) -> None:
        if not self._waiting.empty() and self._idle.acquire(blocking=False):
            self._threads.submit(self._work)

    def _work(self) -> None:
        with suppress(Empty):
            while True:
                self._run_batch(self._waiting.get(timeout=_LINGER_SECONDS))
        self._idle.release()
        self._call_a_thread()

    def _run_batch(self, first: _Job) -> None:
        until = time.monotonic() + self._batch_seconds
        finished = [_run(first)]
        with suppress(Empty):
            while self._waiting.qsize() >= _BACKLOG and time.monotonic() < until:
                finished.append(_run(self._waiting.get_nowait()))
        for result, settle, outcome in finished:
            with suppress(RuntimeError):  # Its loop has closed.
                result.get_loop().call_soon_threadsafe(_settle, result, settle, outcome)


def _settle(result: asyncio.Future[Any], settle: Callable[[Any], None], outcome: object) -> None:
    if not result.cancelled():
        settle(outcome)


def _run(job: _Job) -> tuple[asyncio.Future[Any], Callable[[Any], None], object]:
    if _active.get() != job.locale:  # Activating them costs as much as a query.
        _active.set(job.locale)
        translation.activate(job.locale[0])
        timezone.activate(job.locale[1])
    try:
        with nullcontext() if _IS_SQLITE else closing(connection):  # Back to its pool, which replaces a dead one.
            return job.result, job.result.set_result, job.work()
    except Exception as error:
        return job.result, job.result.set_exception, error


# SQLite has one writer, and threads that wait for its lock sleep far longer than a write takes.
writes = Pool(1, "writes", batch_seconds=0.04) if _IS_SQLITE else Pool(4, "writes")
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
