"""The tray beneath the board, which is each viewer's own: a hand, a curtain, or what comes next."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.common.formats import few
from games.engine import DRAW, PASS, Board, End, Play, Rules, SeatView, Tile, tile_points
from games.live.lines import Lines, joined, render_lines
from games.live.stencils import Memo, Stencils
from games.models import Game, Seat, Status
from games.tables.permissions import why_no_hold
from games.tables.play import pacing
from games.tables.render.questions import Attendance
from games.tables.render.tiles import lone_tile, open_end
from games.tables.render.viewer import Viewer, WaysIn, ways_in
from games.tables.snapshot import Table, next_up, uncovered

_NEXT_ORDER = {"dealt": "number", "number": "points"}
_HAND_SIZES = (("huge", 24), ("long", 17), ("large", 9))
_Named = tuple[int, str]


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
            "tables/play/watching.html",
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
            "tables/play/turn.html",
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
        names = few([self._names[seat.index] for seat in awaited])
        return self._stencil(
            "tables/play/between.html",
            {"round_number": len(table.scores), "names": names, "seconds": _seconds_until(game.due_at)},
            can_play=can_play,
            can_hold=bool(seat and can_play and not why_no_hold(table, seat)),
            is_replaced=bool(seat and not seat.has_left and not can_play),
            is_ready=bool(seat and seat.is_ready),
            is_counting=bool(game.due_at),
            is_held=bool(table.holding),
            is_anyone_awaited=bool(names),
        )


def _seconds_until(moment: datetime | None) -> int:
    return max(0, round((moment - timezone.now()).total_seconds())) if moment else 0


def _offer(stencil: Stencils, code: str, ways: WaysIn) -> Lines:
    return render_lines("tables/seating/ways_in.html", {"code": code, "ways": ways})


def _stopped(stencil: Stencils, game: Game, version: int, rematch: str, role: _Role, is_kept: bool) -> Lines:
    """`version` is for the memo, to which two versions of a game are equal."""
    context = {"game": game, "rematch": rematch, "can_review": role.has_played and game.status == Status.FINISHED}
    return render_lines("tables/play/stopped.html", context | role._asdict() | {"is_kept": is_kept})


def hand(stencil: Stencils, memo: Memo, table: Table, view: SeatView, viewer: Viewer, *, can_hand_over: bool) -> Lines:
    seat, board, order = table.seats[view.seat], view.table.board, viewer.hand_order
    legal = () if seat.stand_in else view.legal
    plays = [move for move in legal if isinstance(move, Play)]
    playable = frozenset([play.tile for play in plays]) if legal else None
    foot = board.foot if legal and board.owed else None
    mover = table.to_move or seat
    rules, has_sentence = view.table.rules, seat.stand_in or can_hand_over or PASS in legal
    must_wait = legal == (PASS,) and view.table.events[-1:] == ((view.seat, DRAW),) and not rules.may_play_drawn
    blanks = {
        "size": next((size for size, least in _HAND_SIZES if len(view.hand) >= least), ""),
        "tiles": memo(_tiles, stencil, view.hand, view.drawn, order, rules, playable, foot, must_wait),
        "plays": _plays(stencil, plays, board),
        "open_numbers": memo(_open_numbers, board.targets),
        "crowding": "has-sentence" if has_sentence else memo(_crowding, board.targets),
    }
    return stencil(
        "tables/play/hand.html",
        {**blanks, "mover": mover.index, "name": table.names[mover.index]} if can_hand_over else blanks,
        next_order=_NEXT_ORDER.get(order, "dealt"),
        can_play=bool(plays),
        forced=legal[0] if legal and not plays else None,
        may_keep=bool(plays) and PASS in legal,
        must_wait=must_wait,
        draws_again=rules.draws_again,
        stand_in=Seat.StandIn.MODERATOR if seat.stand_in and viewer.is_banned else seat.stand_in,
        can_hand_over=can_hand_over,
        can_hint=len(table.people) == 1,
        has_hints=table.game.has_hints,
    )


def _tiles(
    stencil: Stencils,
    held: Sequence[Tile],
    drawn: Tile | None,
    order: str,
    rules: Rules,
    playable: frozenset[Tile] | None,  # None out of turn.
    foot: Tile | None,
    must_wait: bool,
) -> Lines:
    if order == "number":
        held = sorted(held, reverse=True)
    elif order == "points":
        held = sorted(held, key=lambda tile: (tile_points(tile, rules), tile), reverse=True)
    is_my_turn = playable is not None
    fitting, waiting = playable or (), drawn if must_wait else None
    return joined(
        [_held(stencil, tile, tile in fitting, tile == drawn, is_my_turn, foot, tile == waiting) for tile in held]
    )


@lru_cache(maxsize=4096)
def _held(
    stencil: Stencils, tile: Tile, fits: bool, is_drawn: bool, is_my_turn: bool, foot: Tile | None, must_wait: bool
) -> Lines:
    face = Lines([lone_tile(tile, upright=True)])  # A line to itself, since it is long and never changes.
    why_not = _("At this table, a drawn tile waits for your next turn.") if must_wait else _why_no_fit(tile, foot)
    blanks = {"tile": tile, "face": face, "why_not": why_not if is_my_turn else _("It is not your turn.")}
    return stencil("tables/play/held.html", blanks, fits=fits, is_drawn=is_drawn)


def _why_no_fit(tile: Tile, foot: Tile | None) -> str:
    if foot:
        reason = _("The %(foot)s must be filled first, and only a %(number)s fits it.")
        return reason % {"foot": foot, "number": foot.high}
    if tile.is_double:
        return _("No open end shows a %(number)s.") % {"number": tile.high}
    return _("No open end shows a %(high)s or a %(low)s.") % {"high": tile.high, "low": tile.low}


def _plays(stencil: Stencils, plays: list[Play], board: Board) -> Lines:
    if not plays:
        return Lines()
    numbers = dict(board.targets)
    plays = sorted(plays, key=lambda play: -numbers[play.target])
    return joined([_play(stencil, play, numbers[play.target]) for play in plays])


@lru_cache(maxsize=4096)
def _play(stencil: Stencils, play: Play, number: int) -> Lines:
    return stencil("tables/play/play.html", {**play._asdict(), "place": Lines([open_end(play.target, number)])})


def _open_numbers(ends: Sequence[End]) -> SafeString:
    return SafeString("".join([f"<li>{number}</li>" for number in sorted({end.number for end in ends}, reverse=True)]))


def _crowding(ends: Sequence[End]) -> str:
    """Classes by which a narrow screen makes room for many open numbers."""
    count = len({end.number for end in ends})
    return " ".join(f"open-{least}" for least in (3, 6, 7, 11) if count >= least)


def curtain(
    stencil: Stencils, memo: Memo, table: Table, names: list[str], seats: list[Seat], *, can_hand_over: bool
) -> Lines:
    def named(seat: Seat | None) -> _Named | None:
        return (seat.index, names[seat.index]) if seat else None

    away = tuple((seat.index, names[seat.index]) for seat in seats if seat.stand_in not in ("", Seat.StandIn.MODERATOR))
    return memo(_render, stencil, named(next_up(table, seats)), away, named(table.to_move if can_hand_over else None))


def _render(stencil: Stencils, up: _Named | None, away: tuple[_Named, ...], idle: _Named | None) -> Lines:
    """`stencil` is for the memo, and stands for the active language."""
    return render_lines("tables/play/curtain.html", {"up": up, "away": away, "idle": idle})
