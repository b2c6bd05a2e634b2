"""What "Take a seat" does."""

from contextlib import suppress

from django.db import transaction

from games.models import Game, Player, Status
from games.queries.table import Table
from games.services import _arranging, _latecomers, lobby
from games.services.refusals import Refusal


def take_seat(seen: Table, player: Player) -> Table:
    """As `lobby.join`, or the seat that is kept for them. The last of a rematch's players to come starts it too."""
    if player not in seen.invited and (kept := _latecomers.kept_for(seen, player)):
        return _latecomers.ask(seen, player, kept.pk)
    last_game = seen.is_rematch and Game.objects.filter(rematch=seen.game, seats__player=player).first()
    with transaction.atomic():
        return start_if_full(rejoin(seen, player, last_game)) if last_game else lobby.join(seen, player)


def rejoin(seen: Table, player: Player, last_game: Game) -> Table:
    """At its rematch, in the place that they had, and with whoever shared their device."""
    joined = lobby.join(seen, player)
    table = bring_device(joined, player, last_game)
    return _arranging.seat_as_before(table, last_game, newcomers=1 + len(table.seats) - len(joined.seats))


def bring_device(table: Table, owner: Player, last_game: Game) -> Table:
    shared = last_game.seats.filter(device=owner).values("player")
    for person in owner.dependants.filter(pk__in=shared).order_by("pk"):
        if person in table.invited:
            with suppress(Refusal):  # A ban or a limit of theirs must not keep the others out.
                table = lobby.join(table, person, device=owner)
    return table


def start_if_full(table: Table) -> Table:
    is_full = table.game.status == Status.WAITING and len(table.seats) == table.game.capacity
    return lobby.start(table, table.game.host) if is_full and not lobby.missing_from_rated(table) else table
