"""Points and places."""

from collections.abc import Collection, Iterable, Sequence

from games.engine.rules import Rules
from games.engine.tiles import Tile

_DOUBLE_BLANK = {"double_50": 50, "double_100": 100}


def tile_points(tile: Tile, rules: Rules) -> int:
    if rules.blanks == "each_25":
        return sum(number or 25 for number in tile)
    return tile.high + tile.low or _DOUBLE_BLANK.get(rules.blanks, 0)


def hand_points(hand: Iterable[Tile], rules: Rules) -> int:
    return sum(tile_points(tile, rules) for tile in hand)


def places(totals: Sequence[int], left: Collection[int] = ()) -> tuple[int, ...]:
    """Each seat's place, lowest total first, ties shared (1, 1, 3). Seats that walked out share last place."""
    stayed = [total for seat, total in enumerate(totals) if seat not in left]
    return tuple(1 + sum(seat in left or other < total for other in stayed) for seat, total in enumerate(totals))


def winners(totals: Sequence[int], left: Collection[int] = ()) -> tuple[int, ...]:
    return tuple(seat for seat, place in enumerate(places(totals, left)) if place == 1 and seat not in left)
