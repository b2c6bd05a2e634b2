"""Who is ahead at a table. Every list in a result takes its order from here."""

from collections.abc import Sequence

from games.engine.scoring import places
from games.models import Seat, Status
from games.queries.table import Table


def ranks(table: Table) -> Sequence[int | None]:
    """By seat. Whoever left is last, and in the end a seat that a stand-in mostly played has none."""
    if table.game.status == Status.FINISHED:
        return [seat.place for seat in table.seats]
    return places(table.totals, table.left)


def best_first(rank: int | None, has_left: bool) -> tuple[bool, bool, int]:
    """A key to sort by."""
    return rank is None, has_left, rank or 0


def in_order(table: Table) -> list[Seat]:
    by_seat = ranks(table)
    return sorted(table.seats, key=lambda seat: best_first(by_seat[seat.index], seat.has_left))
