import asyncio
import logging

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 2


class Groups:
    """The groups that one channel listens to. Notices are only a shortcut, so a layer that is down refuses nobody."""

    def __init__(self, channel: str = "") -> None:
        self.channel = channel
        self._wanted: set[str] = set()
        self._joined: set[str] = set()

    async def choose(self, wanted: set[str]) -> None:
        self._wanted = wanted
        await self.retry()

    async def retry(self) -> None:
        if self._wanted == self._joined:
            return
        layer = get_channel_layer()
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                for group in self._wanted - self._joined:
                    await layer.group_add(group, self.channel)
                    self._joined.add(group)
                for group in self._joined - self._wanted:
                    self._joined.discard(group)
                    await layer.group_discard(group, self.channel)
        except Exception as error:
            logger.warning("The channel layer did not answer, so news will come by heartbeat: %r", error)
