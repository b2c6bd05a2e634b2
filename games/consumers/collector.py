"""Running Python's cycle collector by the clock, so that it never stops every table for long.

Left alone it runs when the count of objects grows. On a steady site that is seldom, and by then every table's state is
new to it: with 500 tables, each pause was a fifth of a second.
"""

import asyncio
import gc
import sys

from games.consumers.live import LiveConsumer

SECONDS = 0.1
GROWTH = 1.5  # Old objects are walked only once memory has grown by this much, since that takes long.
_LOOKS_BETWEEN_WEIGHINGS = 50
_SOCKETS_IN_AN_IDLE_SERVER = 600  # It holds about as many objects as these would.


async def keep_collecting() -> None:
    gc.disable()
    try:
        least = _weight()
        while True:
            for _look in range(_LOOKS_BETWEEN_WEIGHINGS):
                await asyncio.sleep(SECONDS)
                gc.collect(1)
            if (weight := _weight()) > GROWTH * least:
                gc.collect()
                least = _weight()
            else:
                least = min(least, weight)
    finally:
        gc.enable()


def _weight() -> float:
    """Memory for each socket, since what a crowd brings with it is not garbage."""
    return sys.getallocatedblocks() / (_SOCKETS_IN_AN_IDLE_SERVER + LiveConsumer.open_sockets)
