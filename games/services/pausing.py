"""Putting a game down, and picking it up again."""

from django.utils.translation import gettext as _

from games.models import Player, Status
from games.models.games import LIVE
from games.queries.table import Table
from games.services import pacing, rounds
from games.services.changes import changing
from games.services.refusals import Refusal


def pause(seen: Table, player: Player) -> Table:
    with changing(seen) as table:
        rounds.require_seat(table, player)
        if table.game.is_rated:
            raise Refusal(_("A rated game cannot be paused."))
        stop_play(table, player)
    return table


def resume(seen: Table, player: Player) -> Table:
    with changing(seen) as table:
        rounds.require_seat(table, player)
        if table.game.status == Status.PAUSED and table.game.paused_by_id is None:
            raise Refusal(_("A moderator paused the game, and only a moderator can resume it."))
        restart_play(table)
    return table


def stop_play(table: Table, by: Player | None) -> None:
    if table.game.status not in LIVE:
        raise Refusal(_("This game is not being played just now."))
    table.game.status, table.game.paused_by, table.game.due_at = Status.PAUSED, by, None


def restart_play(table: Table) -> None:
    if table.game.status != Status.PAUSED or table.position is None:
        raise Refusal(_("This game is not paused."))
    table.game.status, table.game.paused_by = Status.BETWEEN if table.position.ending else Status.PLAYING, None
    pacing.begin_turn(table)
    rounds.deal_when_ready(table)
