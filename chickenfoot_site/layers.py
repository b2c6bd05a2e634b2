import time

from channels.layers import InMemoryChannelLayer

_SWEEP_SECONDS = 10


class InMemoryLayer(InMemoryChannelLayer):
    """Channels sweeps every channel on each message, which would make a move cost more as tables are added."""

    _swept_at = 0.0

    def __init__(self) -> None:
        super().__init__(group_expiry=365 * 24 * 3600)  # A tablet may stay on one page for days.

    def _clean_expired(self) -> None:
        if time.monotonic() - self._swept_at > _SWEEP_SECONDS:
            self._swept_at = time.monotonic()
            super()._clean_expired()
