"""Whose hand a shared device may show. `seats` are those that are played on it, during a round."""

from games.engine import DRAW
from games.models import Seat
from games.queries.table import Table


def next_up(table: Table, seats: list[Seat]) -> Seat | None:
    """The first of them to move, from the turn now in play onwards."""
    if (to_move := table.to_move) is None:
        return None
    playing = [seat for seat in seats if not seat.is_automatic]
    return min(playing, key=lambda seat: (seat.index - to_move.index) % len(table.seats), default=None)


def turn_key(table: Table, seats: list[Seat]) -> str:
    """Changes when one of them ends a turn. So the curtain falls by itself, and a move has nothing more to write."""
    assert table.round
    assert table.position
    indexes = {seat.index for seat in seats}
    turns = sum(seat in indexes and move != DRAW for seat, move in table.position.events)
    # With who they are, or the count could fall back to an old one when a seat moves to another device.
    return f"{table.round.number}.{sum(1 << index for index in indexes)}.{turns}"


def uncovered(table: Table, seats: list[Seat]) -> Seat | None:
    seat = next_up(table, seats)
    return seat if seat and seat.uncovered_for == turn_key(table, seats) else None
