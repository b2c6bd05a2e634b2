"""Moves go first. Whatever else a busy server has to do waits for a lull between them, though never for long."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from functools import lru_cache

PATIENCE_SECONDS = 0.2
SLICE_SECONDS = 0.003


class _Line:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.is_busy = False
        self._loop = loop
        self._waiting: deque[tuple[float, asyncio.Future[None]]] = deque()

    def join(self) -> asyncio.Future[None]:
        if not self._waiting:
            self._loop.call_soon(self._let_through)
        turn = self._loop.create_future()
        self._waiting.append((self._loop.time() + PATIENCE_SECONDS, turn))
        return turn

    def _let_through(self) -> None:
        """Runs once in each pass of the event loop. One goes if the pass was quiet, and so do any who are overdue."""
        is_lull, self.is_busy = not self.is_busy, False
        while self._waiting and (is_lull or self._waiting[0][0] <= self._loop.time()):
            if not (turn := self._waiting.popleft()[1]).cancelled():
                turn.set_result(None)
                is_lull = False
        if self._waiting:
            self._loop.call_soon(self._let_through)


_line = lru_cache(maxsize=1)(_Line)


def note_busy() -> None:
    _line(asyncio.get_running_loop()).is_busy = True


async def lull() -> None:
    """Callers go on in the order in which they came."""
    await _line(asyncio.get_running_loop()).join()


async def in_slices(steps: Iterator[None]) -> None:
    """Run the steps to their end, with room for other tables' moves in between."""
    began = time.monotonic()
    for _step in steps:
        if time.monotonic() - began >= SLICE_SECONDS:
            await asyncio.sleep(0)
            began = time.monotonic()
