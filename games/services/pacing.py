"""When the server next acts at a table, and what it will do."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.engine import DRAW, PASS, Move, Play, SeatView, seat_view
from games.queries.table import Table

# Seconds. A bot's pause never depends on its hand, or the pause would give the hand away.
BOT_TURN = 1.5
BOT_AFTER_DRAW = 1.0
FORCED_PASS = 1.8
RUN_OFF_STEP = 0.45
TIME_TO_READ = 1.5  # Added after a deal, a "Chickie!", or the news that nothing can fit.
WAIT_FOR_READY = timedelta(seconds=30)  # A time limit, not a pause, so the pace leaves it alone.
OUTAGE = timedelta(seconds=5)  # A clock found this far overdue had no server, or no open socket, to enforce it.


def forced_move(table: Table) -> Move | None:
    """The move that the server makes for the seat in turn, when there is nothing for anyone to choose or see."""
    position = table.position
    if position and table.to_move and (position.legal == (PASS,) or position.board.is_dead(position.rules.set)):
        return position.legal[0]
    return None


def bot_to_move(table: Table) -> SeatView | None:
    """All that the bot in turn may know, if a bot or a stand-in is to move."""
    seat = table.to_move
    return seat_view(table.position, seat.index) if table.position and seat and seat.is_automatic else None


def clock_runs_out(table: Table) -> datetime | None:
    """When the person to move will be out of time. It says nothing of their hand, so all may see it."""
    seat = table.to_move
    if not table.game.clock_seconds or seat is None or seat.is_automatic:
        return None
    return table.game.turn_began_at + timedelta(seconds=table.game.clock_seconds)


def begin_turn(table: Table) -> None:
    """Give the seat in turn its full time, and note when the server must next act."""
    table.game.turn_began_at = now = timezone.now()
    pause = _pause(table)
    table.game.due_at = clock_runs_out(table) if pause is None else now + timedelta(seconds=pause * settings.PACE)


def _pause(table: Table) -> float | None:
    position, seat = table.position, table.to_move
    if position is None or seat is None:
        return None
    last = position.events[-1].move if position.events else None
    is_dead = position.board.is_dead(position.rules.set)
    if is_dead:
        pause = RUN_OFF_STEP
    elif seat.is_automatic:
        pause = BOT_AFTER_DRAW if last == DRAW else BOT_TURN
    elif position.legal == (PASS,):
        pause = FORCED_PASS
    else:
        return None
    is_news = last is None or (isinstance(last, Play) and (last.tile.is_double or is_dead))
    return pause + TIME_TO_READ * is_news
