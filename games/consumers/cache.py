import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")


async def in_cache(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Redis may hang, so neither the event loop nor `in_database` ever waits on it."""
    if not settings.REDIS_URL:
        return work(*args, **kwargs)
    return await asyncio.to_thread(translation.override(translation.get_language())(work), *args, **kwargs)
