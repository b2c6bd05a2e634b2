"""Rendering once what many sockets show."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Hashable, Mapping
from typing import Any, Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


async def _nothing(keys: object) -> dict[Any, Any]:
    return {}


class Feed(Generic[K, V]):
    """Each socket follows it under a key, and those with equal keys share one rendering.

    One call of `render` runs at a time, and does for every change that came before it.
    """

    def __init__(self, render: Callable[[set[K]], Awaitable[Mapping[K, V]]], rest_seconds: float = 0) -> None:
        self._render, self._rest_seconds = render, rest_seconds
        self._keys: dict[asyncio.Event, K] = {}
        self._latest: dict[asyncio.Event, V | Exception] = {}
        self._is_stale = False
        self._task: asyncio.Task[None] | None = None

    def follow(self, changed: asyncio.Event, key: K) -> None:
        """`changed` is set whenever `latest` has something new. Follow again to change the key."""
        self._keys[changed] = key
        self._latest.pop(changed, None)
        self.refresh()

    def unfollow(self, changed: asyncio.Event) -> None:
        self._keys.pop(changed, None)
        self._latest.pop(changed, None)

    def latest(self, changed: asyncio.Event) -> V | None:
        """None until it has been rendered. Raises whatever the rendering did."""
        if isinstance(found := self._latest.get(changed), Exception):
            raise found
        return found

    def refresh(self) -> None:
        self._is_stale = True
        if self._task is None:
            self._task = asyncio.create_task(self._keep_rendering(), context=contextvars.Context())

    def close(self) -> None:
        """`render` points back at the owner, and a cycle would keep both until a full collection."""
        self._render = _nothing

    async def _keep_rendering(self) -> None:
        while self._is_stale:
            self._is_stale, followers = False, dict(self._keys)
            keys = set(followers.values())
            rendered: Mapping[K, V | Exception]
            try:
                rendered = await self._render(keys)
            except Exception as error:
                rendered = dict.fromkeys(keys, error)
            for changed, key in followers.items():
                if self._keys.get(changed) is key and self._latest.get(changed) is not (new := rendered[key]):
                    self._latest[changed] = new
                    changed.set()
            if self._rest_seconds:
                await asyncio.sleep(self._rest_seconds)
        self._task = None
