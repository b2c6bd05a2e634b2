"""What a hand can be worth."""

from functools import cache
from typing import NamedTuple

from games.engine import Rules, Tile, full_set, tile_points


class Possible(NamedTuple):
    most: int  # The whole set's points.
    gaps: tuple[int, ...]  # The scores up to half of that which no handful of tiles makes.

    def doubts(self, points: int, others: int) -> bool:
        """`others` is what the rest of the table scored. Over half the set in one hand is as good as impossible."""
        return points in self.gaps or 2 * points > self.most or points + others > self.most


@cache
def costs(highest: int, blanks: str) -> dict[Tile, int]:
    rules = Rules(blanks=blanks)
    return {tile: tile_points(tile, rules) for tile in full_set(highest)}


@cache
def possible(highest: int, blanks: str) -> Possible:
    sums, most = 1, sum(costs(highest, blanks).values())
    for cost in costs(highest, blanks).values():
        sums |= sums << cost  # Bit n is set if some tiles add up to n.
    return Possible(most, tuple(points for points in range(most // 2 + 1) if not sums >> points & 1))
