"""The one way in which a game changes: in a transaction that raises its version."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from games.models import Game, Player, Status, rows
from games.queries.table import Table, load_table
from games.services import notices
from games.services.refusals import Stale

_COLUMNS = [field.attname for field in Game._meta.concrete_fields]
_LOCKS = {"results": 0xC41C, "names": 0xC41D, "rulings": 0xC41E}


class Unchanged(Exception):
    """Raised inside `changing` when what was asked for is already so. The block ends, and the version stays."""


@contextmanager
def changing(seen: Table, *, only_as_seen: bool = False, is_activity: bool = True) -> Iterator[Table]:
    """Lock the game and yield its next version, for the caller to bring into line with what it writes.

    The game's own row is saved here. Any exception undoes everything. If the game has moved on from `seen`,
    the change applies to the game as it now is, or with `only_as_seen` raises Stale.
    """
    try:
        with _next_version(seen, only_as_seen, is_activity) as table:
            yield table
    except Unchanged:
        table.game.version -= 1


@contextmanager
def _next_version(seen: Table, only_as_seen: bool, is_activity: bool) -> Iterator[Table]:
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
        if is_activity and not before["ended_at"]:
            game.touched_at = timezone.now()
        now = vars(game)
        rows.update(Game, row, **{name: now[name] for name in _COLUMNS if now[name] is not before[name]})
        notices.game_changed(game.pk, game.version)
        if game.is_public and before["status"] == Status.WAITING:
            notices.lobby_changed()
        if table.is_rematch and before["status"] == Status.WAITING != game.status:
            # After the commit, since accepting a rematch takes these two games' locks in the other order.
            transaction.on_commit(lambda: _show_rematch(game.pk), robust=True)


def _show_rematch(rematch_id: int) -> None:
    """The table that offered it needs a new version, or its open pages would go on offering it."""
    for game_id in Game.objects.filter(rematch=rematch_id).values_list("pk", flat=True):
        with changing(load_table(game_id), is_activity=False):
            pass


def lock_player(player: Player) -> None:
    """Until the transaction ends, so that two tabs cannot both slip under one of the player's limits."""
    Player.objects.filter(pk=player.pk).update(is_active=F("is_active"))


def lock_site(job: Literal["results", "names", "rulings"]) -> None:
    """Until the transaction ends, nobody else on the site does this job. SQLite has one writer anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCKS[job]])
