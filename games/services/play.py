"""What players and the server do once a game has started."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from games.models import Move, Player, Status
from games.queries.table import Table, load_table
from games.services import pacing, rounds
from games.services.changes import changing
from games.services.refusals import Refusal, Stale, illegal


def make_move(seen: Table, player: Player, text: str, version: int) -> Table:
    """`version` is the one that the player was looking at, so a second tap or a late one is refused."""
    if version > seen.game.version:
        seen = load_table(seen.game.pk)  # The player's page came from a worker that had heard the news first.
    seat = rounds.require_seat(seen, player)
    if version != seen.game.version:
        raise Stale
    try:
        move = engine.parse_move(text)
    except engine.IllegalMove as error:
        raise illegal(error.fault) from None
    with changing(seen, only_as_seen=True) as table:
        if table.to_move and table.to_move.index != seat.index:
            raise Refusal(_("It is not your turn."))
        rounds.apply_move(table, move, Move.By.PLAYER)
    return table


def ready(seen: Table, player: Player, after_round: int) -> Table:
    """Ask for the next round. It names a round and not a version, so one player's tap never spoils another's."""
    with changing(seen) as table:
        seat = rounds.require_seat(table, player)
        if table.game.status != Status.BETWEEN or after_round != len(table.scores):
            raise Stale
        if seat.is_ready:
            raise Refusal(_("You are already ready. We are waiting for the others."))
        seat.is_ready = True
        seat.save(update_fields=["is_ready"])
        if all(person.is_ready for person in table.people):
            rounds.deal_next(table)
        elif table.game.due_at is None:
            table.game.due_at = timezone.now() + pacing.WAIT_FOR_READY
    return table


def do_due(seen: Table, bot_move: engine.Move | None = None) -> Table:
    """Do what `due_at` stands for, if its time has come. Of several callers one wins, and the rest get Stale.

    A bot thinks beforehand, outside the transaction: `bot_move` is its answer to `pacing.bot_to_move(seen)`.
    """
    if seen.game.due_at is None or seen.game.due_at > timezone.now():
        return seen
    with changing(seen, only_as_seen=True) as table:
        if table.game.status == Status.BETWEEN:
            rounds.deal_next(table)
        elif bot_move:
            rounds.apply_move(table, bot_move, Move.By.BOT)
        elif forced := pacing.forced_move(table):
            rounds.apply_move(table, forced, Move.By.SERVER)
        else:
            raise ValueError("a bot is to move, and its move was not given")
    return table
