"""When the server next acts at a table, and what it will do."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.engine import DRAW, PASS, Move, Play, SeatView
from games.models import Status
from games.tables.snapshot import Table

# Seconds. A bot's pause never depends on its hand, or the pause would give the hand away.
BOT_TURN = 1.5
BOT_AFTER_DRAW = 1.0
FORCED_PASS = 1.8
ASKED_FOR = 1.2  # "Draw for me" and "play my only move".
RUN_OFF_STEP = 0.45
TIME_TO_READ = 1.5  # Added after a deal, a "Chickie!", or the news that nothing can fit.
QUICKER = 0.4  # Of each pause, for someone alone who asks for it.
WAIT_FOR_READY = timedelta(seconds=30)  # A time limit, not a pause, so the pace leaves it alone.
OUTAGE = timedelta(seconds=5)  # A clock found this far overdue had no server, or no open socket, to enforce it.


def forced_move(table: Table) -> Move | None:
    """The move that the server makes for the person in turn: one with nothing to see, or one they asked it to make."""
    position, seat = table.position, table.to_move
    if position is None or seat is None or seat.player is None:
        return None
    legal, numbers = position.legal, dict(position.board.targets)
    if position.board.is_dead(position.rules.set):
        return legal[0]
    if position.has_drawn and position.rules.may_keep_drawn and position.rules.may_play_drawn:
        return None  # Even if it does not fit, or the server's passing would show the others when it does.
    if legal == (PASS,) or (legal == (DRAW,) and position.has_drawn):
        return legal[0]
    choices = {(move.tile, numbers[move.target]) for move in legal if isinstance(move, Play)}
    is_asked_for = (seat.player.auto_play and len(choices) == 1) if choices else seat.player.auto_draw
    return legal[0] if is_asked_for else None


def bot_to_move(table: Table) -> SeatView | None:
    """All that the bot in turn may know, if a bot or a stand-in is to move and has no script."""
    seat = table.to_move
    return table.view_of(seat) if seat and seat.is_automatic and not table.deal else None


def clock_runs_out(table: Table) -> datetime | None:
    """When the person to move will be out of time. It says nothing of their hand, so all may see it."""
    seat = table.to_move
    if not table.game.clock_seconds or seat is None or seat.is_automatic:
        return None
    return table.game.turn_began_at + timedelta(seconds=table.game.clock_seconds)


def is_deal_coming(table: Table) -> bool:
    """Whether the wait between rounds is on: someone is ready, or everyone has left or run out of time."""
    if table.game.status != Status.BETWEEN or table.holding:
        return False
    people = table.at_hand
    return any(seat.is_ready for seat in people) or all(seat.timeouts for seat in people)


def begin_turn(table: Table) -> None:
    """Give the seat in turn, or those not yet ready, their full time, and note when the server must next act."""
    table.game.turn_began_at = timezone.now()
    schedule(table)


def schedule(table: Table) -> None:
    pause = _pause(table)
    if is_deal_coming(table):
        table.game.due_at = table.game.turn_began_at + WAIT_FOR_READY
    elif pause is None:
        table.game.due_at = clock_runs_out(table)
    else:
        table.game.due_at = table.game.turn_began_at + timedelta(seconds=pause * settings.PACE)


def _pause(table: Table) -> float | None:
    position, seat = table.position, table.to_move
    if position is None or seat is None:
        return None
    last = position.events[-1].move if position.events else None
    is_dead = position.board.is_dead(position.rules.set)
    if is_dead or (position.has_drawn and position.legal == (DRAW,)):  # The next draw shows it anyway.
        pause = RUN_OFF_STEP
    elif seat.is_automatic:
        pause = BOT_AFTER_DRAW if last == DRAW else BOT_TURN
    elif forced := forced_move(table):
        pause = FORCED_PASS if forced == PASS else ASKED_FOR
    else:
        return None
    is_news = last is None or (isinstance(last, Play) and (last.tile.is_double or is_dead))
    alone, *others = table.people
    is_quick = not others and alone.player and alone.player.quick_pace
    return (pause + TIME_TO_READ * is_news) * (QUICKER if is_quick else 1)
