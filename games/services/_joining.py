"""What "Take a seat" does."""

from django.db import transaction

from games.models import Game, Player, Status
from games.queries.table import Table
from games.services import _arranging, lobby


def take_seat(seen: Table, player: Player) -> Table:
    """As `lobby.join`. A game's players also come to its rematch by the link, and the last of them starts it too."""
    with transaction.atomic():
        table = lobby.join(seen, player)
        last_game = table.is_rematch and Game.objects.filter(rematch=table.game, seats__player=player).first()
        return start_if_full(_arranging.seat_as_before(table, last_game)) if last_game else table


def start_if_full(table: Table) -> Table:
    is_full = table.game.status == Status.WAITING and len(table.seats) == table.game.capacity
    return lobby.start(table, table.game.host) if is_full and not lobby.missing_from_rated(table) else table
