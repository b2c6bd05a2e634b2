""" "Finish here": ending a game early, by agreement of the people present."""

from django.utils.translation import gettext as _

from games.models import Player, Seat, Status
from games.models.games import OPEN
from games.queries.presence import Company, company_at
from games.queries.table import Table, load_table
from games.services import absence, permissions, results, rounds
from games.services.changes import Unchanged, changing
from games.services.refusals import Refusal, Stale


def why_no_finish(table: Table) -> str:
    game = table.game
    if game.is_rated:
        return _("A rated game is played to its end.")
    if game.status not in OPEN:
        return _("This game is not in progress.")
    if not table.scores:
        return _("A game can finish early once a round has been played.")
    if game.status == Status.PAUSED and game.paused_by_id is None:
        return _("A moderator has paused the game.")
    return ""


def awaited(table: Table, present: Company) -> list[Seat]:
    """Those who are here and have not agreed."""
    undecided = [seat for seat in table.at_hand if not seat.wants_to_finish]
    return [seat for seat in undecided if not absence.is_gone(table, present, seat)]


def agree(seen: Table, player: Player, after_round: int) -> Table:
    """For everyone at this player's device. Agreeing again asks afresh who is still here."""
    with changing(seen) as table:
        permissions.require_seat(table, player)
        if reason := why_no_finish(table):
            raise Refusal(reason)
        if after_round != len(table.scores):
            raise Stale
        undecided = [seat for seat in table.seats_at(player.pk) if not seat.wants_to_finish]
        for seat in undecided:
            rounds.update_seat(seat, wants_to_finish=True)
        if not awaited(table, company_at(table.game.pk)):
            finish(table)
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
            rounds.update_seat(seat, wants_to_finish=False)
    return table


def finish(table: Table) -> None:
    """Inside `changing`. A round in play is struck out, so that every page and the record end with a scored one."""
    game = table.game
    if table.round and table.round.number > len(table.scores):
        game.rounds.filter(pk=table.round.pk).delete()
        scored = load_table(game.pk)
        table.round, table.position, table.movers = scored.round, scored.position, scored.movers
    game.ended_early, game.position_version = True, game.version
    results.end_game(table)
