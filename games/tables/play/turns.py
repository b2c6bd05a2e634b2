"""What players and the server do once a game has started."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from games.bots.script import Tree, scripted_move
from games.common.outages import this_worker
from games.common.refusals import Refusal
from games.models import Move, Player, Seat
from games.tables.changes import Stale, changing, update_seat
from games.tables.permissions import require_hand, require_seat_after
from games.tables.play import absence, pacing, rounds
from games.tables.play.rounds import illegal_move
from games.tables.snapshot import Table


def make_move(seen: Table, player: Player, text: str, version: int) -> Table:
    """`version` is the one that the player was looking at. If a tile has moved since, the move is stale."""
    with changing(seen) as table:
        seat = require_hand(table, player)
        if not table.game.position_version <= version < table.game.version:
            raise Stale
        try:
            move = engine.parse_move(text)
        except engine.IllegalMove as error:
            raise illegal_move(error.fault) from None
        if table.to_move and table.to_move.index != seat.index:
            raise Refusal(_("It is not your turn."))
        # Only someone who is back can make a move, even if a stand-in arrived a moment before it.
        update_seat(seat, timeouts=0, stand_in="")
        rounds.apply_move(table, move, Move.By.PLAYER)
    return table


def ready(seen: Table, player: Player, after_round: int) -> Table:
    """Ask for the next round. It names a round and not a version, so one player's tap never spoils another's."""
    with changing(seen) as table:
        seat = require_seat_after(table, player, after_round)
        if seat.is_ready:
            raise Refusal(_("You are already ready. We are waiting for the others."))
        on_device = table.seats_at(player.pk)
        if len(on_device) == 1:  # On a shared device, the tap does not say who is back.
            update_seat(seat, stand_in="", timeouts=0)
        for each in on_device:
            update_seat(each, is_ready=True, hold=each.hold and Seat.Hold.USED)
        rounds.deal_when_ready(table)
    return table


def do_due(seen: Table, bot_move: engine.Move | None = None, *, runs_on: bool = False) -> Table:
    """Do what `due_at` stands for, if its time has come. Of several callers one wins, and the rest get Stale.

    A bot thinks beforehand, outside the transaction: `bot_move` is its answer to `pacing.bot_to_move(seen)`.
    With `runs_on`, bots that have a script play on until the person's turn.
    """
    now, due_at = timezone.now(), seen.game.due_at
    if due_at is None or due_at > now:
        return seen
    with changing(seen, only_as_seen=True) as table:
        seat = table.to_move
        if seat is None:
            rounds.deal_next(table)
        elif seat.is_bot and table.deal:
            _follow_script(table, table.deal.tree(len(table.scores) + 1), seat, runs_on)
        elif seat.is_automatic:
            if bot_move is None:
                raise ValueError("a bot is to move, and its move was not given")
            rounds.apply_move(table, bot_move, _automatic_mover(table, seat))
        elif forced := pacing.forced_move(table):
            rounds.apply_move(table, forced, Move.By.SERVER)
        elif now - due_at > pacing.OUTAGE or table.game.turn_began_at < this_worker.awake_since:
            pacing.begin_turn(table)
        else:
            absence.time_out(table, seat)
    return table


def _follow_script(table: Table, script: Tree, seat: Seat, runs_on: bool) -> None:
    rounds.apply_move(table, scripted_move(script, table.view_of(seat)), Move.By.BOT)
    if runs_on and table.to_move and table.to_move.is_bot:
        table.game.version += 1  # Each move has a version of its own.
        _follow_script(table, script, table.to_move, runs_on)


def _automatic_mover(table: Table, seat: Seat) -> Move.By:
    if seat.is_bot:
        return Move.By.STAND_IN if seat.kept_for else Move.By.BOT
    # Players cannot hand a seat over in a rated game, so there any stand-in but the clock's came from a ruling.
    is_imposed = table.game.is_rated and (seat.is_sealed or seat.stand_in not in ("", Seat.StandIn.TIMED_OUT))
    return Move.By.IMPOSED if is_imposed else Move.By.STAND_IN
