"""Running Python's cycle collector by the clock, so that it never stops every table for long.

Left alone it runs when the count of objects grows. On a steady site that is seldom, and by then every table's state is
new to it: with 500 tables, each pause was a fifth of a second.
"""

import asyncio
import gc
import sys

SECONDS = 0.1
GROWTH = 1.5  # Old objects are walked only once memory has grown by this much, since that takes long.
_LOOKS_BETWEEN_WEIGHINGS = 50


async def keep_collecting() -> None:
    gc.disable()
    try:
        least = sys.getallocatedblocks()
        while True:
            for _look in range(_LOOKS_BETWEEN_WEIGHINGS):
                await asyncio.sleep(SECONDS)
                gc.collect(1)
            if (blocks := sys.getallocatedblocks()) > GROWTH * least:
                gc.collect()
                least = sys.getallocatedblocks()
            else:
                least = min(least, blocks)
    finally:
        gc.enable()
