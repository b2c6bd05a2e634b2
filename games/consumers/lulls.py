"""Deprecated. Chores run on worker threads, so they need wait for no lull between moves."""

import asyncio
from collections.abc import Iterator

from typing_extensions import deprecated

PATIENCE_SECONDS = 0.2
SLICE_SECONDS = 0.003


@deprecated("Nothing waits for a lull.")
def note_busy() -> None:
    pass


@deprecated("Use asyncio.sleep(0).")
async def lull() -> None:
    await asyncio.sleep(0)


@deprecated("Run slow work on a worker thread.")
async def in_slices(steps: Iterator[None]) -> None:
    for _step in steps:
        await asyncio.sleep(0)
