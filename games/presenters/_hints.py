"""The hardest bot's move for a player, with its reason."""

from django.utils.translation import gettext as _

from games.bots import LEVELS, coach, pool
from games.engine import PASS, Move, SeatView
from games.models.games import BotLevel
from games.presenters import hand
from games.queries.table import Table
from games.services.refusals import Refusal


async def hint_for(table: Table, view: SeatView) -> tuple[Move, str]:
    try:
        move = await pool.ask(LEVELS[BotLevel.HARD].choose, view, table.seed)
    except pool.Busy:
        raise Refusal(_("The coach is busy. Please ask again in a moment.")) from None
    reason = hand.hint(coach.reason_for(view, move), [seat.name for seat in table.seats])
    if PASS in view.legal and len(view.legal) > 1:
        return move, (_("Keep it, and pass.") if move == PASS else _("Play it.")) + " " + reason
    return move, reason
