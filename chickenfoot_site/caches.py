"""The cache behind the site's limits, when there is a Redis."""

import logging
import time
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5.0


class _Stores:
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        self.redis = RedisCache(server, params)
        self.memory = LocMemCache(server, {"OPTIONS": {"MAX_ENTRIES": 20_000}})
        self.retry_at = 0.0

    def call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.retry_at:
            try:
                return getattr(self.redis, method)(*args, **kwargs)
            except RedisError as error:
                self.retry_at = time.monotonic() + RETRY_SECONDS
                logger.warning("Redis did not answer, so this worker counts limits by itself for now: %r", error)
        return getattr(self.memory, method)(*args, **kwargs)


# Django makes a backend for each request, and each would open a connection of its own.
_stores: dict[str, _Stores] = {}


def _passed_on(method: str) -> Any:
    return lambda self, *args, **kwargs: self.stores.call(method, *args, **kwargs)


class RedisOrMemory(BaseCache):
    """While Redis is down each worker counts by itself, so that people can sign in and guesses are still limited."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.stores = _stores.get(server) or _stores.setdefault(server, _Stores(server, params))

    add, get, set, touch, incr, delete, clear = map(
        _passed_on, ["add", "get", "set", "touch", "incr", "delete", "clear"]
    )
