"""The one way in which a game changes: in a transaction that raises its version."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Game, Player, Status, rows
from games.queries.table import Table, load_table
from games.services import notices
from games.services.refusals import Stale

_COLUMNS = [field.attname for field in Game._meta.concrete_fields]


@contextmanager
def changing(seen: Table, *, only_as_seen: bool = False, is_activity: bool = True) -> Iterator[Table]:
    """Lock the game and yield its next version, for the caller to bring into line with what it writes.

    The game's own row is saved here. Any exception undoes everything. If the game has moved on from `seen`,
    the change applies to the game as it now is, or with `only_as_seen` raises Stale.
    """
    row = {"id": seen.game.pk}
    with transaction.atomic():
        # The UPDATE is the lock, since SQLite ignores SELECT FOR UPDATE. Of two racers, it matches for one.
        if rows.update(Game, {**row, "version": seen.game.version}, version=seen.game.version + 1):
            table = seen.copy()
            table.game.version += 1
        elif only_as_seen:
            raise Stale
        else:
            Game.objects.filter(**row).update(version=F("version") + 1)
            table = load_table(seen.game.pk)
        game = table.game
        before = dict(vars(game))
        yield table

        game.turn = table.to_move.index if table.to_move else None
        if is_activity:
            game.touched_at = timezone.now()
        now = vars(game)
        rows.update(Game, row, **{name: now[name] for name in _COLUMNS if now[name] is not before[name]})
        notices.game_changed(game.pk, game.version)
        if game.is_public and before["status"] == Status.WAITING:
            notices.lobby_changed()


def lock_player(player: Player) -> None:
    """Until the transaction ends, so that two tabs cannot both slip under one of the player's limits."""
    Player.objects.filter(pk=player.pk).update(is_active=F("is_active"))
