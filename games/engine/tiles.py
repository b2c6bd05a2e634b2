"""Tiles and sets."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

_WRITTEN = re.compile(r"\s*([0-9]{1,2})\s*-\s*([0-9]{1,2})\s*")


class Tile(NamedTuple):
    high: int
    low: int

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(text: str) -> "Tile":
        """Read `6-3` or `3-6`. Raises ValueError for anything else."""
        match = _WRITTEN.fullmatch(text)
        if not match:
            raise ValueError(f"{text[:20]!r} is not a tile such as 6-3")
        one, other = int(match[1]), int(match[2])
        return Tile(max(one, other), min(one, other))

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    def other_end(self, number: int) -> int:
        return self.high + self.low - number

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"


@cache
def full_set(highest: int) -> tuple[Tile, ...]:
    """Every tile up to the double `highest`, from 0-0 upwards."""
    return tuple(Tile(high, low) for high in range(highest + 1) for low in range(high + 1))
