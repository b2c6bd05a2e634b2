"""Holding the countdown to the next round, at a private table."""

from django.utils.translation import gettext as _

from games.models import Player, Seat
from games.queries.table import Table
from games.services import pacing, permissions, rounds
from games.services.changes import Unchanged, changing
from games.services.refusals import Refusal


def why_no_hold(table: Table, seat: Seat) -> str:
    if table.game.is_public:
        return _("At a public table, the next round cannot be held up.")
    if table.game.is_rated and seat.hold == Seat.Hold.USED:
        return _("In a rated game, each player can hold the countdown once a round.")
    return ""


def hold(seen: Table, player: Player, after_round: int) -> Table:
    """Nothing is dealt until this player is ready, or someone starts the countdown again."""
    with changing(seen) as table:
        seat = permissions.require_seat_after(table, player, after_round)
        if reason := why_no_hold(table, seat):
            raise Refusal(reason)
        if seat in table.holding:
            raise Unchanged
        rounds.update_seat(seat, hold=Seat.Hold.HOLDING, is_ready=False, stand_in="", timeouts=0)
        pacing.schedule(table)
    return table


def restart(seen: Table, player: Player, after_round: int) -> Table:
    """For when whoever held it has not come back."""
    with changing(seen) as table:
        seat = permissions.require_seat_after(table, player, after_round)
        if not seat.is_ready:
            raise Refusal(_("Say that you are ready first."))
        if not table.holding:
            raise Unchanged
        for holder in table.holding:
            rounds.update_seat(holder, hold=Seat.Hold.USED)
        rounds.deal_when_ready(table)
    return table
