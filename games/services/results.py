"""The end of a game."""

from django.utils import timezone

from games.engine import places
from games.models import Seat, Status
from games.queries.table import Table


def end_game(table: Table, status: Status) -> None:
    """Every game ends through here, inside `changing`."""
    game = table.game
    game.status, game.due_at, game.ended_at = status, None, timezone.now()
    if status == Status.FINISHED:
        for seat, total, place in zip(table.seats, table.totals, places(table.totals), strict=True):
            seat.total, seat.place = total, place
        Seat.objects.bulk_update(table.seats, ["total", "place"])
