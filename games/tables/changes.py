"""The one way in which a game changes: in a transaction that raises its version, and then tells every worker."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.outages import this_worker
from games.common.refusals import Refusal
from games.live.broadcasts import page_changed, publish
from games.models import Game, Seat, Status
from games.players.logins import login_changed
from games.tables import move_sql
from games.tables.snapshot import Table, load_table

_COLUMNS = [field.attname for field in Game._meta.concrete_fields]
LOBBY = "lobby"


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The table had already moved on. Here it is as it stands."))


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
    with transaction.atomic():
        # The UPDATE is the lock, since SQLite ignores SELECT FOR UPDATE. Of two racers, it matches for one.
        if move_sql.raise_version(seen.game):
            table = seen.copy()
            table.game.version += 1
        elif only_as_seen:
            raise Stale
        else:
            Game.objects.filter(pk=seen.game.pk).update(version=F("version") + 1)
            table = load_table(seen.game.pk)
        game = table.game
        before = dict(vars(game))
        yield table

        game.turn = table.to_move.index if table.to_move else None
        if is_activity and not before["ended_at"]:
            game.touched_at = timezone.now()
        now = vars(game)
        move_sql.save_columns(game, [name for name in _COLUMNS if now[name] is not before[name]])
        game_changed(game.pk, game.version)
        if game.is_public and before["status"] == Status.WAITING:
            lobby_changed()
        if before["status"] == Status.WAITING or game.ended_at != before["ended_at"]:
            tell_waiting_tables(game.pk)
        if table.is_rematch and before["status"] == Status.WAITING != game.status:
            # After the commit, since accepting a rematch takes these two games' locks in the other order.
            transaction.on_commit(lambda: _show_rematch(game.pk), robust=True)


@transaction.atomic
def _show_rematch(rematch_id: int) -> None:
    """The table that offered it needs a new version, or its open pages would go on offering it."""
    offering = Game.objects.filter(rematch=rematch_id)
    offering.update(version=F("version") + 1)
    for game_id, version in offering.values_list("pk", "version"):
        game_changed(game_id, version)


def tell_waiting_tables(game_id: int) -> None:
    """Those who wait at its club's other tables are shown who is at this one."""
    waiting = Seat.objects.filter(game__status=Status.WAITING, game__club_games__club__games__game=game_id)
    for player_id in waiting.exclude(game=game_id).filter(player__isnull=False).values_list("player", flat=True):
        login_changed(player_id)


def update_seat(seat: Seat, **values: object) -> None:
    changed = {name: value for name, value in values.items() if getattr(seat, name) != value}
    if changed:
        vars(seat).update(changed)
        Seat.objects.filter(pk=seat.pk).update(**changed)


def game_group(game_id: int) -> str:
    return f"game.{game_id}"


def game_changed(game_id: int, version: int) -> None:
    publish(game_group(game_id), {"type": "version.changed", "version": version})


def chat_changed(game_id: int, chat_version: int) -> None:
    publish(game_group(game_id), {"type": "chat.changed", "version": chat_version})


def presence_changed(game_id: int) -> None:
    publish(game_group(game_id), {"type": "presence.changed", "worker": this_worker.id})


def lobby_changed() -> None:
    page_changed(LOBBY)


def bump_chat_version(game_id: int) -> None:
    """Call inside the transaction that changes a table's chat."""
    game = Game.objects.filter(pk=game_id)
    game.update(chat_version=F("chat_version") + 1)
    chat_changed(game_id, game.values_list("chat_version", flat=True).get())
