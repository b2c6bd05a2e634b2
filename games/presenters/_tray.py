"""The tray beneath the board, which is each viewer's own: a hand, a curtain, or what comes next."""

from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games.models import Game, Seat, Status
from games.presenters import words
from games.presenters._attendance import Attendance
from games.presenters._curtain import curtain
from games.presenters._markup import render_lines
from games.presenters._ways_in import WaysIn, ways_in
from games.presenters.hand import hand
from games.presenters.lines import Lines, joined
from games.presenters.memo import Memo
from games.presenters.stencils import Stencils
from games.presenters.viewer import Viewer
from games.queries._devices import uncovered
from games.queries.table import Table
from games.services import _countdown, pacing


class Tray(NamedTuple):
    lines: Lines
    look: str  # That of whoever the hand belongs to.
    is_my_turn: bool = False


class _Role(NamedTuple):
    has_played: bool
    can_play: bool
    can_rematch: bool
    is_guest: bool


class Trays:
    """For one version of a table that has been dealt, in one language."""

    def __init__(
        self, stencil: Stencils, memo: Memo, table: Table, attendance: Attendance, names: list[str], call: str
    ) -> None:
        self._stencil, self._memo, self._table, self._attendance = stencil, memo, table, attendance
        self._names, self._call = names, call
        self._sharers = {seat.device_id for seat in table.seats if seat.device_id and not seat.has_left}

    def of(self, viewer: Viewer, seat: Seat | None) -> Tray:
        to_move = self._table.to_move
        if to_move is None:
            return Tray(joined([self._next(viewer, seat), self._ways_in(viewer, seat)]), viewer.look)
        if seat and not seat.has_left and viewer.player_id in self._sharers:
            return self._on_shared_device(viewer, to_move)
        if seat is None or seat.has_left or seat.is_sealed:
            mine = self._watching(viewer, seat)
        else:
            mine = self._hand(viewer, seat, to_move)
        return Tray(self._turn(to_move, seat, mine), viewer.look, seat is to_move and not to_move.is_automatic)

    def _on_shared_device(self, viewer: Viewer, to_move: Seat) -> Tray:
        """Nobody is "you" there, so everyone goes by name."""
        table, look, holder = self._table, viewer.look, ""
        seats = table.seats_at(viewer.player_id)
        if shown := uncovered(table, seats):
            mine, holder = self._hand(viewer, shown, to_move), "" if shown is to_move else self._names[shown.index]
            if shown.device_id and shown.player and not shown.player.is_guest:
                look = shown.player.look
        else:
            can_hand_over = self._attendance.can_hand_over
            mine = curtain(self._stencil, self._memo, table, self._names, seats, can_hand_over=can_hand_over)
        return Tray(self._turn(to_move, None, mine, holder), look, to_move in seats and not to_move.is_automatic)

    def _hand(self, viewer: Viewer, seat: Seat, to_move: Seat) -> Lines:
        table, can_hand_over = self._table, self._attendance.can_hand_over and seat is not to_move
        return hand(self._stencil, self._memo, table, table.view_of(seat), viewer, can_hand_over=can_hand_over)

    def _watching(self, viewer: Viewer, seat: Seat | None) -> Lines:
        return self._stencil(
            "watching",
            {"path": self._table.game.get_absolute_url(), "ways_in": self._ways_in(viewer, seat)},
            has_left=bool(seat and seat.has_left),
            is_sealed=bool(seat and seat.is_sealed),
            is_signed_out=viewer.player_id is None,
        )

    def _ways_in(self, viewer: Viewer, seat: Seat | None) -> Lines:
        if seat:
            return Lines()
        ways = ways_in(self._table, viewer, self._attendance.here)
        return self._memo(_offer, self._stencil, self._table.game.code, ways)

    def _turn(self, to_move: Seat, me: Seat | None, mine: Lines, holder: str = "") -> Lines:
        """`holder` names someone who is looking at their tiles ahead of their turn, on a shared device."""
        runs_out = pacing.clock_runs_out(self._table)
        if to_move.is_automatic:
            whose = "theirs" if to_move.is_bot and not to_move.kept_for else "stand_in"
        else:
            whose = "mine" if to_move is me else "theirs" if to_move.index in self._attendance.here else "away"
        name, seconds = self._names[to_move.index], _seconds_until(runs_out)
        return self._stencil(
            "turn",
            {"name": name, "seconds": seconds, "call": self._call, "hand": mine, "holder": holder},
            whose=whose,
            has_clock=bool(runs_out),
            has_call=bool(self._call),
            was_late=bool(me and me.timeouts and not me.has_left),
            is_early_look=bool(holder),
        )

    def _next(self, viewer: Viewer, seat: Seat | None) -> Lines:
        table, game, can_play = self._table, self._table.game, viewer.can_play(seat)
        if game.status != Status.BETWEEN:
            role = _Role(bool(seat), can_play, bool(seat) and not viewer.is_banned, viewer.is_guest)
            is_kept = len(table.people) > 1
            return self._memo(_stopped, self._stencil, game, game.version, table.rematch_status, role, is_kept)
        awaited = table.holding or [seat for seat in table.at_hand if not seat.is_ready]
        names = words.few([self._names[seat.index] for seat in awaited])
        return self._stencil(
            "between",
            {"round_number": len(table.scores), "names": names, "seconds": _seconds_until(game.due_at)},
            can_play=can_play,
            can_hold=bool(seat and can_play and not _countdown.why_no_hold(table, seat)),
            is_replaced=bool(seat and not seat.has_left and not can_play),
            is_ready=bool(seat and seat.is_ready),
            is_counting=bool(game.due_at),
            is_held=bool(table.holding),
            is_anyone_awaited=bool(names),
        )


def _seconds_until(moment: datetime | None) -> int:
    return max(0, round((moment - timezone.now()).total_seconds())) if moment else 0


def _offer(stencil: Stencils, code: str, ways: WaysIn) -> Lines:
    return render_lines("table/ways_in.html", {"code": code, "ways": ways})


def _stopped(stencil: Stencils, game: Game, version: int, rematch: str, role: _Role, is_kept: bool) -> Lines:
    """`version` is for the memo, to which two versions of a game are equal."""
    context = {"game": game, "rematch": rematch, "can_review": role.has_played and game.status == Status.FINISHED}
    return render_lines("table/stopped.html", context | role._asdict() | {"is_kept": is_kept})
