"""The same people, bots and rules at a new table."""

from itertools import chain

from django.db.models import Q
from django.utils.translation import gettext as _

from games._features import FEATURES
from games.models import Block, Player, Status
from games.queries.table import Table, load_table
from games.services import _arranging, lobby, notices, rounds
from games.services._joining import bring_device, rejoin, start_if_full
from games.services._joining import take_seat as take_seat
from games.services.changes import Unchanged, changing
from games.services.refusals import Refusal


def accept(seen: Table, player: Player) -> Table:
    """Make the rematch, or join it if it has a seat for them, and start it once everyone has.

    Returns the old table, which points to it.
    """
    # The old game's lock makes two taps at once take turns, so the second finds the first one's table.
    with changing(seen) as old:
        if old.seat_of(player.pk) is None:
            raise Refusal(_("You do not have a seat at this table."))
        if old.game.ended_at is None or old.round is None:
            raise Refusal(_("A rematch can be offered once the game is over."))
        new = offered = load_table(old.game.rematch_id) if old.game.rematch_id else None
        if new is None or new.game.status == Status.ABORTED:
            new = _like(old, player)
            for feature in FEATURES:
                feature.rematch_offered(old.game, new.game, player)
        elif _has_seat_for(new, player):
            new = rejoin(new, player, old.game)
        new = start_if_full(new)
        if new is offered:
            raise Unchanged
        old.game.rematch_id, old.rematch_status = new.game.pk, new.game.status
    return old


def _has_seat_for(table: Table, player: Player) -> bool:
    if table.game.status != Status.WAITING or table.seat_of(player.pk) or player.pk in table.barred:
        return False
    return player in table.invited or table.free_seats > 0


def _like(old: Table, host: Player) -> Table:
    game = old.game
    new = lobby.open_table(
        host,
        game.preset,
        house_rules=game.house_rules,
        capacity=len(old.seats),
        is_public=game.is_public,
        is_rated=game.is_rated,
        clock_seconds=game.clock_seconds,
    )
    for seat in old.seats:
        if seat.is_bot:
            new = lobby.add_bot(new, host, seat.bot_level, seat.bot_name)
            rounds.update_seat(new.seats[-1], kept_for=seat.kept_for, kept_for_account_id=seat.kept_for_account_id)
    blocks = Block.objects.filter(Q(player=host) | Q(blocked=host)).values_list("player", "blocked")
    blocked = set(chain(*blocks))
    stayed = [seat.player for seat in old.seats if seat.player and not seat.has_left and not seat.player.is_deleted]
    with changing(new) as new:
        new.invited = tuple(player for player in stayed if player != host and player.pk not in blocked)
        new.game.invited.set(new.invited)
        new.barred = frozenset(game.barred.values_list("pk", flat=True)) - {host.pk}
        new.game.barred.set(new.barred)
    for player in new.invited:
        notices.login_changed(player.pk)  # For their home page.
    new = bring_device(new, host, game)
    return _arranging.seat_as_before(new, game, newcomers=len(new.seats))
