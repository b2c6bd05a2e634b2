"""Hints during a game against bots: the hardest bot's move, with its reason."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots import LEVELS, coach, pool
from games.bots.coach import Reason
from games.common.refusals import Refusal, refuse_if
from games.engine import PASS, Move, SeatView
from games.models import BotLevel, Player
from games.tables.changes import Stale, Unchanged, changing
from games.tables.permissions import require_hand, why_no_hint
from games.tables.snapshot import Table


def view_for_hint(table: Table, player: Player) -> SeatView:
    """What the coach may know. Raises Refusal if this player cannot have a hint now."""
    seat = require_hand(table, player)
    refuse_if(why_no_hint(table))
    if table.to_move != seat:
        raise Refusal(_("It is not your turn."))
    return table.view_of(seat)


def allow_hint(seen: Table, player: Player) -> Table:
    """Marks the game. Call it once the hint for `seen` is ready, and give the hint only if it returns."""
    with changing(seen) as table:
        view_for_hint(table, player)
        if table.game.position_version != seen.game.position_version:
            raise Stale
        if table.game.has_hints:
            raise Unchanged
        table.game.has_hints = True
    return table


async def hint_for(table: Table, view: SeatView) -> tuple[Move, str]:
    try:
        move = await pool.ask(LEVELS[BotLevel.HARD].choose, view, table.seed)
    except pool.Busy:
        raise Refusal(_("The coach is busy. Please ask again in a moment.")) from None
    reason = explain_move(coach.reason_for(view, move), [seat.name for seat in table.seats])
    if PASS in view.legal and len(view.legal) > 1:
        return move, (_("Keep it, and pass.") if move == PASS else _("Play it.")) + " " + reason
    return move, reason


def explain_move(reason: Reason, names: Sequence[str]) -> str:
    kind, number, count = reason
    sentences = {
        "only": _("It is your only move."),
        "out": _("It is your last tile, so you go out."),
        "lacks": _("%(name)s has shown that they hold no %(number)d."),
        "toes": ngettext(
            "You hold %(count)d more tile for its toes.", "You hold %(count)d more tiles for its toes.", count
        ),
        "heaviest": _("It sheds the most points: %(number)d."),
        "follow_up": _("It leaves a %(number)d open, and you hold one to follow it."),
        "heavier": ngettext("It sheds %(count)d more point.", "It sheds %(count)d more points.", count),
        "variety": _("It keeps your last %(number)d, so that you can still play on one."),
        "sampled": _("It did best over many ways that the hidden tiles could lie."),
    }
    return sentences[kind] % {"name": names[count] if kind == "lacks" else "", "number": number, "count": count}
