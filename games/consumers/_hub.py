"""What the sockets of one kind of page share in a process, as a Room is for a table's."""

import asyncio
import contextvars
from collections.abc import Callable, Hashable, Mapping
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from games.consumers import live
from games.consumers._feed import Feed
from games.consumers._workers import background
from games.consumers.listener import Listener
from games.presenters.lines import Lines

K = TypeVar("K", bound=Hashable)
V = TypeVar("V", covariant=True)

_BEATS_BETWEEN_LOOKS = 3


class Source(Protocol[K, V]):
    rest_seconds: float  # Notices that come this close together are shown as one.
    groups: set[str]  # Those whose notices may outdate the last rendering.

    def render(self, pages: set[K], *, rereads_all: bool) -> Mapping[K, V]:
        """On a thread. Unless `rereads_all`, only games have changed."""


class Hub(Generic[K, V]):
    _open: ClassVar[dict[str, "Hub[Any, Any]"]] = {}

    def __init__(self, name: str, source: Source[K, V]) -> None:
        self.feed: Feed[K, V] = Feed(self._render, source.rest_seconds)
        self._name, self._source = name, source
        self._sockets = 0
        self._is_all_stale = True
        self._listener = Listener(self._hear)
        self._looking = asyncio.create_task(self._keep_looking(), context=contextvars.Context())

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

    async def _hear(self, notice: dict[str, Any]) -> None:
        if notice["type"] == "game.changed":
            self.feed.refresh()
        elif notice["type"] in ("lobby.changed", "page.changed"):
            self.read_again()

    async def _keep_looking(self) -> None:
        """Makes good a lost notice, and catches what sends none, such as a table that everyone has closed."""
        while True:
            await asyncio.sleep(_BEATS_BETWEEN_LOOKS * live.HEARTBEAT_SECONDS)
            self.read_again()


class HubConsumer(live.LiveConsumer):
    """Its `enter` sets `hub`."""

    hub: Hub[Any, Any]

    async def depart(self) -> None:
        if hasattr(self, "hub"):
            await self.hub.leave(self.changed)


class PageConsumer(HubConsumer):
    """For a page with one live part. No lines at all means that this person may no longer see it."""

    _shown: Lines | None = None

    async def show(self) -> None:
        lines = self.hub.feed.latest(self.changed)
        if lines == Lines():
            await self.hang_up(live.SIGNED_OUT)  # The page reloads, and says why.
        elif lines and lines != self._shown:
            self._shown = lines
            await self.out.tell_html("page", lines)
