"""Telling every worker's sockets that something changed. A broadcast holds only ids and versions, and may be lost."""

import asyncio
import logging
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, NoReturn

from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)
_PATIENCE_SECONDS = 2
_GATHER_SECONDS = 0.02  # After sending, so that a busy site sends many at a time.
_Broadcast = dict[str, Any]
_Outbox = dict[tuple[str, str], _Broadcast]  # By group and type, oldest first.
_give_to_sender: Callable[[str, _Broadcast], None] | None = None
Hear = Callable[[dict[str, Any]], Awaitable[None]]


async def keep_sending() -> NoReturn:
    """While this runs it sends every broadcast, so that no writer ever waits on the channel layer."""
    global _give_to_sender
    given: deque[tuple[str, _Broadcast]] = deque()
    loop, has_news = asyncio.get_running_loop(), asyncio.Event()

    def give_from_any_thread(group: str, broadcast: _Broadcast) -> None:
        given.append((group, broadcast))
        if not has_news.is_set():
            loop.call_soon_threadsafe(has_news.set)

    _give_to_sender = give_from_any_thread
    try:
        while True:
            await has_news.wait()
            has_news.clear()
            # Only the newest of each kind is sent, so that a busy page cannot queue up old news ahead of the rest.
            outbox: _Outbox = {}
            while given:
                group, new = given.popleft()
                waiting = outbox.get((group, new["type"]), new)
                outbox[group, new["type"]] = max(new, waiting, key=lambda each: each.get("version", 0))
            await _send_all(outbox)
            await asyncio.sleep(_GATHER_SECONDS)
    finally:
        _give_to_sender = None


def page_changed(group: str) -> None:
    """Has the hubs that follow this group read everything again."""
    publish(group, {"type": "page.changed"})


def publish(group: str, broadcast: _Broadcast) -> None:
    def hand_over() -> None:
        if give := _give_to_sender:
            give(group, broadcast)
        else:
            # A command or a script. On a thread of its own, since this one may already have a loop.
            sender = threading.Thread(target=asyncio.run, args=[_send_all({(group, broadcast["type"]): broadcast})])
            sender.start()
            sender.join()

    transaction.on_commit(hand_over)


async def _send_all(outbox: _Outbox) -> None:
    try:
        layer = get_channel_layer()
        for (group, _kind), broadcast in outbox.items():
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await layer.group_send(group, broadcast)
    except Exception as error:
        # The changes are saved, and a background task or a socket's own check-up will find them.
        logger.warning("A broadcast was not sent, nor the rest of its batch of %d: %r", len(outbox), error)


class Listener:
    """Hands some groups' broadcasts to `hear`. They are only a shortcut, so a layer that is down stops nothing."""

    def __init__(self, hear: Hear) -> None:
        self._hear: Hear | None = hear
        self._channel = ""
        self._wanted: set[str] = set()
        self._tried: set[str] = set()
        self._joined: set[str] = set()
        self._task: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()
        self._hearing = asyncio.Lock()

    async def follow(self, groups: set[str]) -> None:
        """Listen to exactly these."""
        self._wanted = groups
        await self.retry()

    async def close(self) -> None:
        await self.follow(set())
        if self._task:
            # Between broadcasts, since the Redis layer frees a channel only when a `receive` on it is cancelled.
            async with self._hearing:
                self._task.cancel()
        self._task = self._hear = None  # Both point back at the owner, and a cycle would wait for the collector.

    async def retry(self) -> None:
        """Make good any joining that failed."""
        if self._wanted == self._joined == self._tried and not self._lock.locked():
            return
        layer = get_channel_layer()
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS), self._lock:
                # All at once, since the layer forgets each before it asks Redis, which may not answer.
                unwanted, self._tried = self._tried - self._wanted, self._tried & self._wanted
                self._joined -= unwanted
                await asyncio.gather(*(layer.group_discard(group, self._channel) for group in unwanted))
                if self._wanted and not self._channel:
                    # A `new_channel` that fails leaves a queue which nothing can free, so first see that it would not.
                    await layer.group_send("health", {"type": "health.probe"})
                    self._channel = await layer.new_channel()
                    self._task = asyncio.create_task(self._listen())
                for group in self._wanted - self._joined:
                    self._tried.add(group)
                    await layer.group_add(group, self._channel)
                    self._joined.add(group)
        except Exception as error:
            logger.warning("The channel layer did not answer, so news will come by heartbeat: %r", error)

    async def _listen(self) -> None:
        while self._hear:
            try:
                broadcast = await get_channel_layer().receive(self._channel)
                async with self._hearing:
                    await self._hear(broadcast)
            except Exception as error:
                logger.warning("A broadcast was missed, and the heartbeat will make it good: %r", error)
                await asyncio.sleep(_PATIENCE_SECONDS)
