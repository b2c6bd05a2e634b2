"""Rendering once what many sockets show."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from games.live import tasks
from games.live.broadcasts import Listener
from games.live.threads import background

K = TypeVar("K", bound=Hashable)
V = TypeVar("V", covariant=True)
_BEATS_BETWEEN_LOOKS = 3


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
            self._task = tasks.spawn(self._keep_rendering())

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


class Source(Protocol[K, V]):
    rest_seconds: float  # Broadcasts that come this close together are shown as one.
    groups: set[str]  # Those whose broadcasts may outdate the last rendering.

    def render(self, pages: set[K], *, rereads_all: bool) -> Mapping[K, V]:
        """On a thread. Unless `rereads_all`, only versions have changed."""


class Hub(Generic[K, V]):
    """What the sockets of one kind of page share in a process: a feed, and a listener that refreshes it."""

    _open: ClassVar[dict[str, "Hub[Any, Any]"]] = {}

    def __init__(self, name: str, source: Source[K, V]) -> None:
        self.feed: Feed[K, V] = Feed(self._render, source.rest_seconds)
        self._name, self._source = name, source
        self._sockets = 0
        self._is_all_stale = True
        self._listener = Listener(self._hear)
        self._looking = tasks.spawn(self._keep_looking())

    @classmethod
    def enter(cls, name: str, make_source: Callable[[], Source[K, V]], changed: asyncio.Event, page: K) -> "Hub[K, V]":
        hub = cls._open[name] = cls._open.get(name) or cls(name, make_source())
        hub._sockets += 1
        hub.feed.follow(changed, page)
        return hub

    async def leave(self, changed: asyncio.Event) -> None:
        self.feed.unfollow(changed)
        self._sockets -= 1
        if not self._sockets:
            del self._open[self._name]
            self._looking.cancel()
            self.feed.close()
            await self._listener.close()

    def read_again(self) -> None:
        self._is_all_stale = True
        self.feed.refresh()

    async def _render(self, pages: set[K]) -> Mapping[K, V]:
        if not pages:
            return {}
        is_stale, self._is_all_stale = self._is_all_stale, False
        try:
            rendered = await background.run(self._source.render, pages, rereads_all=is_stale)
        except Exception:
            self._is_all_stale = True
            raise
        if self._sockets:
            await self._listener.follow(self._source.groups)
        return rendered

    async def _hear(self, broadcast: dict[str, Any]) -> None:
        if broadcast["type"] == "version.changed":
            self.feed.refresh()
        elif broadcast["type"] == "page.changed":
            self.read_again()

    async def _keep_looking(self) -> None:
        """Makes good a lost broadcast, and catches what sends none."""
        while True:
            await asyncio.sleep(_BEATS_BETWEEN_LOOKS * tasks.HEARTBEAT_SECONDS)
            self.read_again()
