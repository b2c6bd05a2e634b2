"""Bringing a guest's games into an account that already exists."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from games.accounts import deletion
from games.clubs.services import members, placings
from games.common.locks import lock_site
from games.common.refusals import Refusal
from games.models import Game, JoinRequest, Player, Restriction, Result, Sanction, Status
from games.models.tables import OPEN
from games.pads.queries import pads_of
from games.pads.services import names
from games.results import sums
from games.tables.changes import bump_chat_version, changing
from games.tables.seating import latecomers, lobby
from games.tables.sitters import lock_for_change
from games.tables.snapshot import Table, load_table


def movable(guest: Player, account: Player) -> QuerySet[Game]:
    """Nobody can have two seats in one game, or come back this way to a table that they were removed from."""
    if Sanction.objects.in_force().filter(player=guest).exclude(kind=Restriction.WARN).exists():
        return Game.objects.none()  # The sanction would not follow them.
    games = Game.objects.filter(seats__player=guest).exclude(pk__in=account.seats.values("game"))
    return games.exclude(pk__in=Game.objects.filter(barred=account, status__in=OPEN))


def count_movable(guest: Player, account: Player) -> int:
    return movable(guest, account).count() + pads_of(guest).count()


@transaction.atomic
def bring_games(guest: Player, account: Player) -> None:
    lock_for_change(guest)
    game_ids = list(movable(guest, account).order_by("pk").values_list("pk", flat=True))
    for game_id in game_ids:
        with changing(load_table(game_id), is_activity=False) as table:
            _move_seat(table, guest, account)
    guest.dependants.update(carer=account)
    guest.saved_rules.update(player=account)
    for game_id in guest.invitations.values_list("pk", flat=True):
        with changing(load_table(game_id), is_activity=False) as table:
            table.game.invited.remove(guest)
            if not table.seat_of(account.pk):
                table.game.invited.add(account)
    members.hand_on(guest, account)
    names.hand_on(guest, account)
    leave_behind(guest)
    if not (guest.seats.exists() or pads_of(guest).exists()):
        deletion.erase(guest)
    lock_site("results")
    _move_results(game_ids, guest, account)


@transaction.atomic
def leave_behind(guest: Player) -> None:
    """Nobody can be this guest again, so no table should wait for them, and no host let them in."""
    lock_for_change(guest)
    for game_id in guest.join_requests.filter(state=JoinRequest.State.OPEN).values_list("game", flat=True):
        with suppress(Refusal):
            latecomers.withdraw(load_table(game_id), guest)
    for game_id in Game.objects.open_for(guest).filter(status=Status.WAITING).values_list("pk", flat=True):
        lobby.leave(load_table(game_id), guest)
    members.drop(guest)


def _move_seat(table: Table, guest: Player, account: Player) -> None:
    game = table.game
    game.seats.filter(player=guest).update(player=account)
    game.seats.filter(device=guest).update(device=account)
    game.messages.filter(author=guest).update(author=account)
    guest.reviews.filter(game=game).update(player=account)
    game.join_requests.filter(player=account).delete()
    game.invited.remove(account)
    if game.host_id == guest.pk:
        game.host = account
    if game.paused_by_id == guest.pk:
        game.paused_by = account
    bump_chat_version(game.pk)


def _move_results(game_ids: list[int], guest: Player, account: Player) -> None:
    moved = list(Result.objects.filter(game__in=game_ids))
    for result in moved:
        result.player_id = account.pk if result.player_id == guest.pk else result.player_id
        opponents = result.opponents.split(",")
        result.opponents = ",".join(str(account.pk) if each == str(guest.pk) else each for each in opponents)
    Result.objects.bulk_update(moved, ["player", "opponents"], 500)
    sums.recount(Player.objects.filter(pk__in={guest.pk, *(result.player_id for result in moved)}))
    placings.recount_games(list(Game.objects.filter(pk__in=game_ids)))
