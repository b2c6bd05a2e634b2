import time

BURST, A_SECOND = 40, 5


class Allowance:
    """How many more messages one socket may send: a bucket that refills."""

    def __init__(self) -> None:
        self._left, self._at = float(BURST), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(BURST, self._left + (now - self._at) * A_SECOND) - 1, now
        return self._left >= 0

    def refund(self) -> None:
        self._left += 1

    @property
    def is_ignored(self) -> bool:
        """Whether the sender has carried on long after being told to stop."""
        return self._left < -BURST
