"""Deprecated. The server leaves Python's cycle collector to run by itself."""

import asyncio
import gc

from typing_extensions import deprecated

SECONDS = 0.1
GROWTH = 1.5


@deprecated("Python collects cycles by itself.")
async def keep_collecting() -> None:
    while True:
        await asyncio.sleep(SECONDS)
        gc.collect(1)
