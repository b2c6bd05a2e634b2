import time
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer

_SWEEP_SECONDS = 10


class InMemoryLayer(InMemoryChannelLayer):
    """Channels sweeps every channel on each message, which would make a move cost more as tables are added."""

    _swept_at = 0.0

    def __init__(self) -> None:
        super().__init__(group_expiry=365 * 24 * 3600)  # A tablet may stay on one page for days.

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Without a task for each listener: putting a notice in a queue never waits."""
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _clean_expired(self) -> None:
        if time.monotonic() - self._swept_at > _SWEEP_SECONDS:
            self._swept_at = time.monotonic()
            super()._clean_expired()
