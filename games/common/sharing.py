"""Long loops that leave room for every table's moves."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
_STRETCH_SECONDS = 0.0005


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """Python lets a busy thread run for 5 ms at a time, and a move would wait that long at each of its many steps."""
    since = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - since > _STRETCH_SECONDS:
            time.sleep(0)
            since = time.monotonic()
