"""When the server next acts at a table, and what it will do."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.engine import DRAW, PASS, Move, SeatView, seat_view
from games.queries.table import Table

# Seconds. A bot's pause never depends on its hand, or the pause would give the hand away.
BOT_TURN = 1.5
BOT_AFTER_DRAW = 1.0
FORCED_PASS = 1.8
RUN_OFF_STEP = 0.45
TIME_TO_READ = 1.5  # Added after a deal, a "Chickie!", or the news that nothing can fit.
WAIT_FOR_READY = timedelta(seconds=30)  # A time limit, not a pause, so the pace leaves it alone.


def forced_move(table: Table) -> Move | None:
    """The move that the server makes for the seat in turn, when there is nothing for anyone to choose or see."""
    position = table.position
    if position and table.to_move and (position.legal == (PASS,) or position.board.is_dead(position.rules.set)):
        return position.legal[0]
    return None


def bot_to_move(table: Table) -> SeatView | None:
    """All that the bot in turn may know, if it is a bot's turn."""
    seat = table.to_move
    return seat_view(table.position, seat.index) if table.position and seat and seat.is_bot else None


def next_move_due(table: Table) -> datetime | None:
    position, seat = table.position, table.to_move
    if position is None or seat is None:
        return None
    last = position.events[-1].move if position.events else None
    is_dead = position.board.is_dead(position.rules.set)
    if is_dead:
        pause = RUN_OFF_STEP
    elif seat.is_bot:
        pause = BOT_AFTER_DRAW if last == DRAW else BOT_TURN
    elif position.legal == (PASS,):
        pause = FORCED_PASS
    else:
        return None
    if last is None or (not isinstance(last, str) and (last.tile.is_double or is_dead)):
        pause += TIME_TO_READ
    return timezone.now() + timedelta(seconds=pause * settings.PACE)
