"""On a busy site the daily deal's bots take turns, and rest between them, so that a rush on it slows only itself."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache

BUSY_TABLES = 10  # In one process. With fewer open, a pace of 0 is as fast as can be.
_REST = 12  # Times as long as the turn took, and it takes longer the busier the site is.
_LONGEST_REST_SECONDS = 0.5
_LONG_WAIT_SECONDS = 1.0


@lru_cache(maxsize=1)
def _queue(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    return asyncio.Lock()


@asynccontextmanager
async def bots_turn() -> AsyncIterator[bool]:
    """Yields whether the wait for it was long."""
    asked_at = time.monotonic()
    async with _queue(asyncio.get_running_loop()):
        began_at = time.monotonic()
        yield began_at - asked_at > _LONG_WAIT_SECONDS
        await asyncio.sleep(min(_REST * (time.monotonic() - began_at), _LONGEST_REST_SECONDS))
