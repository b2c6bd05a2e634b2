"""Worker processes for slow thinking, so that it never holds up a page or a move."""

import asyncio
import logging
import multiprocessing
import multiprocessing.connection
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Any, TypeVar

from games.bots import LEVELS
from games.engine import Move, SeatView

logger = logging.getLogger(__name__)
T = TypeVar("T")

WORKERS = min(4, os.cpu_count() or 1)
PATIENCE_SECONDS = 2.0  # Far above any real choice, and enough for a worker to start.


class Busy(Exception):
    """No worker could answer just now."""


class _Pool:
    def __init__(self) -> None:
        self.executor: ProcessPoolExecutor | None = None
        self.jobs: set[Future[Any]] = set()
        self.lock = threading.Lock()

    def submit(self, most_jobs: int, work: Callable[..., T], *args: Any) -> Future[T]:
        with self.lock:
            self.jobs = {job for job in self.jobs if not job.done()}
            if len(self.jobs) >= most_jobs:
                raise Busy
            self.executor = self.executor or ProcessPoolExecutor(
                WORKERS, multiprocessing.get_context("spawn"), _settle_in
            )
            try:
                job = self.executor.submit(work, *args)
            except (BrokenExecutor, OSError) as error:
                logger.warning("A bot's worker died, so the workers will start afresh: %r", error)
                self.executor = None
                raise Busy from None
            self.jobs.add(job)
            return job


_pool = _Pool()


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops us.
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        multiprocessing.connection.wait([parent.sentinel])
        os._exit(0)


async def ask(work: Callable[..., T], *args: Any) -> T:
    """For what a player is waiting on at a table. Raises Busy."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            # Submitting may start a process, which is too slow for the event loop.
            return await asyncio.wrap_future(await asyncio.to_thread(_pool.submit, 2 * WORKERS, work, *args))
    except (TimeoutError, BrokenExecutor):
        raise Busy from None


def ask_when_idle(work: Callable[..., T], *args: Any) -> T:
    """For reviews, which leave room for live games. Blocks this thread. Raises Busy."""
    try:
        return _pool.submit(max(1, WORKERS // 2), work, *args).result(5 * PATIENCE_SECONDS)
    except (TimeoutError, BrokenExecutor):
        raise Busy from None


async def choose(level: str, view: SeatView, seed: str) -> Move:
    """A bot's move, thought out away from the event loop. The game never waits for a worker: `medium` fills in."""
    if len(view.legal) == 1:
        return view.legal[0]
    if LEVELS[level].is_slow:
        try:
            return await ask(LEVELS[level].choose, view, seed)
        except Busy:
            level = "medium"
    return await asyncio.to_thread(LEVELS[level].choose, view, seed)
