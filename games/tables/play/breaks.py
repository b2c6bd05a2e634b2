"""Stopping for a while or for good: holding the countdown, pausing, and "Finish here"."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusals import Refusal, refuse_if
from games.models import Player, Seat, Status
from games.models.tables import LIVE
from games.tables import permissions
from games.tables.changes import Stale, Unchanged, changing, update_seat
from games.tables.play import ending, pacing, rounds
from games.tables.presence import Company, company_at, is_gone
from games.tables.snapshot import Table, load_table


def hold(seen: Table, player: Player, after_round: int) -> Table:
    """Nothing is dealt until this player is ready, or someone starts the countdown again."""
    with changing(seen) as table:
        seat = permissions.require_seat_after(table, player, after_round)
        refuse_if(permissions.why_no_hold(table, seat))
        if seat in table.holding:
            raise Unchanged
        update_seat(seat, hold=Seat.Hold.HOLDING, is_ready=False, stand_in="", timeouts=0)
        pacing.schedule(table)
    return table


def restart_countdown(seen: Table, player: Player, after_round: int) -> Table:
    """For when whoever held it has not come back."""
    with changing(seen) as table:
        seat = permissions.require_seat_after(table, player, after_round)
        if not seat.is_ready:
            raise Refusal(_("Say that you are ready first."))
        if not table.holding:
            raise Unchanged
        for holder in table.holding:
            update_seat(holder, hold=Seat.Hold.USED)
        rounds.deal_when_ready(table)
    return table


def pause(seen: Table, player: Player) -> Table:
    with changing(seen) as table:
        seat = permissions.require_seat(table, player)
        refuse_if(permissions.why_no_pause(table, seat))
        stop_play(table, player)
        update_seat(seat, pauses=min(seat.pauses + 1, permissions.PUBLIC_PAUSES))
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
        update_seat(seat, uncovered_for="")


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


def yet_to_agree(table: Table, present: Company) -> list[Seat]:
    """Those who are here and have not agreed."""
    undecided = [seat for seat in table.at_hand if not seat.wants_to_finish]
    return [seat for seat in undecided if not is_gone(table, present, seat)]


def agree_to_finish(seen: Table, player: Player, after_round: int) -> Table:
    """For everyone at this player's device. Agreeing again asks afresh who is still here."""
    with changing(seen) as table:
        permissions.require_seat(table, player)
        refuse_if(permissions.why_no_finish(table))
        if after_round != len(table.scores):
            raise Stale
        undecided = [seat for seat in table.seats_at(player.pk) if not seat.wants_to_finish]
        for seat in undecided:
            update_seat(seat, wants_to_finish=True)
        if not yet_to_agree(table, company_at(table.game.pk)):
            finish_here(table)
        elif not undecided:
            raise Unchanged
    return table


def play_on(seen: Table, player: Player) -> Table:
    with changing(seen) as table:
        permissions.require_seat(table, player)
        permissions.require_in_progress(table)
        if not any(seat.wants_to_finish for seat in table.seats):
            raise Unchanged
        for seat in table.seats:
            update_seat(seat, wants_to_finish=False)
    return table


def finish_here(table: Table) -> None:
    """Inside `changing`. A round in play is struck out, so that every page and the record end with a scored one."""
    game = table.game
    if table.round and table.round.number > len(table.scores):
        game.rounds.filter(pk=table.round.pk).delete()
        scored = load_table(game.pk)
        table.round, table.position, table.movers = scored.round, scored.position, scored.movers
    game.ended_early, game.position_version = True, game.version
    ending.end_game(table)
