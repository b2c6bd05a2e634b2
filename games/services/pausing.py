"""Putting a game down, and picking it up again."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Player, Seat, Status
from games.models.games import LIVE
from games.queries.table import Table
from games.services import pacing, permissions, rounds
from games.services.changes import changing
from games.services.refusals import Refusal

PUBLIC_PAUSES = 2  # For each player. Anyone can end a pause, so strangers can hold up a table no more often than this.


def why_no_pause(table: Table, seat: Seat) -> str:
    if table.game.is_rated:
        return _("A rated game cannot be paused.")
    if table.game.is_public and len(table.people) > 1 and seat.pauses >= PUBLIC_PAUSES:
        return _("At a public table, each player can pause %(most)d times a game.") % {"most": PUBLIC_PAUSES}
    return ""


def pause(seen: Table, player: Player) -> Table:
    with changing(seen) as table:
        seat = permissions.require_seat(table, player)
        if reason := why_no_pause(table, seat):
            raise Refusal(reason)
        stop_play(table, player)
        rounds.update_seat(seat, pauses=min(seat.pauses + 1, PUBLIC_PAUSES))
    return table


def resume(seen: Table, player: Player) -> Table:
    with changing(seen) as table:
        permissions.require_seat(table, player)
        if table.game.status == Status.PAUSED and table.game.paused_by_id is None:
            raise Refusal(_("A moderator paused the game, and only a moderator can resume it."))
        restart_play(table)
    return table


def stop_play(table: Table, by: Player | None) -> None:
    if table.game.status not in LIVE:
        raise Refusal(_("This game is not being played just now."))
    table.game.status, table.game.paused_by, table.game.due_at = Status.PAUSED, by, None
    table.game.paused_at = timezone.now()
    for seat in table.seats:  # Someone else may be holding a shared device by the time it resumes.
        rounds.update_seat(seat, uncovered_for="")


def restart_play(table: Table) -> None:
    if table.game.status != Status.PAUSED or table.position is None:
        raise Refusal(_("This game is not paused."))
    game = table.game
    used = game.paused_at - game.turn_began_at if game.paused_at else timedelta()
    game.status = Status.BETWEEN if table.position.ending else Status.PLAYING
    game.paused_by = game.paused_at = None
    game.turn_began_at = timezone.now() - used  # So that the clock goes on from where it stopped.
    pacing.schedule(table)
    rounds.deal_when_ready(table)
