"""What "Take a seat" does."""

from django.db import transaction

from games.models import Player, Seat, Status
from games.queries.table import Table
from games.services import lobby


def take_seat(seen: Table, player: Player) -> Table:
    """As `lobby.join`. A game's players also come to its rematch by the link, and the last of them starts it too."""
    with transaction.atomic():
        table = lobby.join(seen, player)
        is_back = table.is_rematch and Seat.objects.filter(game__rematch=table.game, player=player).exists()
        return start_if_full(table) if is_back else table


def start_if_full(table: Table) -> Table:
    is_full = table.game.status == Status.WAITING and len(table.seats) == table.game.capacity
    return lobby.start(table, table.game.host) if is_full and not lobby.missing_from_rated(table) else table
