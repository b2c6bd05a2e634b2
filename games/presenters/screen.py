"""The table as each viewer sees it. Templates get views of the round, and never the round itself."""

from collections.abc import Hashable
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine import TableView, table_view
from games.models import Game, Seat, Status
from games.models.games import LIVE
from games.presenters import words
from games.presenters._markup import line_by_line, render_lines
from games.presenters.board import LiveBoard
from games.presenters.chapter import Chapter, chapter_of
from games.presenters.hand import hand
from games.presenters.lines import Lines, joined
from games.presenters.memo import Memo
from games.presenters.shared import shared
from games.presenters.stencils import Stencils, stencils
from games.presenters.viewer import Viewer
from games.presenters.waiting import waiting_room
from games.queries.presence import Company
from games.queries.table import Table
from games.services import _countdown, absence, pacing
from games.services.pausing import why_no_pause

_HOLE = Lines(["\0"])


class _Shared(NamedTuple):
    lines: Lines
    call: str


class Screen:
    """One version of one table, with those who are at it. What all viewers share is rendered once for each language."""

    def __init__(self, table: Table, company: Company, previous: "Screen | None" = None) -> None:
        self.table = table
        self.here, self.can_hand_over, self.is_host_away = _attendance(table, company)
        self.chapter: Hashable = chapter_of(table)
        self._shared: dict[str, _Shared] = {}
        self._memo: Memo = Memo(previous._memo if previous else None)
        self.board: LiveBoard = previous.board if previous else LiveBoard()
        self._chapters: dict[str, Chapter] = previous._chapters if previous and previous.chapter == self.chapter else {}

    def shows(self, table: Table, company: Company) -> bool:
        return self.table is table and (self.here, self.can_hand_over, self.is_host_away) == _attendance(table, company)

    @property
    def stage(self) -> str:
        """Which of its three layouts the page takes."""
        position = self.table.position
        return "waiting" if position is None else "result" if position.ending else "play"

    def render(self, viewer: Viewer) -> SafeString:
        return joined(self.parts(viewer)).html

    def parts(self, viewer: Viewer) -> list[Lines]:
        """The table in three: its opening tag, what all viewers share, and this viewer's own tray."""
        table, game, stencil = self.table, self.table.game, stencils()
        seat = table.seat_of(viewer.player_id)
        me = None if seat is None or seat.has_left else seat
        to_move = table.to_move
        if table.position is None:
            middle = line_by_line(waiting_room(table, viewer, self.here, is_host_away=self.is_host_away))
            tray = Lines()
        else:
            middle, call = self._shared.get(stencil.language) or self._share(stencil)
            tray = self._turn(stencil, viewer, seat, call) if to_move else self._next(stencil, viewer, seat)
        frame = stencil(
            "table",
            {
                "version": game.version,
                "position": game.position_version,
                "look": viewer.look,
                "middle": _HOLE,
                "tray": tray,
            },
            status=game.status,
            stage=self.stage,
            seat=me and str(me.index),
            is_my_turn=me is not None and me is to_move and not me.is_automatic,
        )
        # Apart, so that one patch of the middle does for every viewer.
        hole = frame.index(_HOLE[0])
        return [Lines(frame[:hole]), middle, Lines(frame[hole + 1 :])]

    def aside(self, viewer: Viewer) -> Lines:
        """The score sheet and the menu, which stay the same for as long as `chapter` does."""
        game, stencil = self.table.game, stencils()
        if self.table.position is None:
            return Lines()
        seat, chapter = self.table.seat_of(viewer.player_id), self._chapter(stencil)
        return stencil(
            "aside",
            {
                "sheet": chapter.sheet,
                "about": chapter.about,
                "proof": chapter.proof,
                "settings": viewer.settings,
                "report_url": chapter.report_url,
                "leave_question": _leave_question(self.table),
            },
            has_notes=not chapter.result,
            can_leave=bool(seat and not seat.has_left and not game.ended_at),
            can_pause=bool(
                seat and _can_play(seat, viewer) and game.status in LIVE and not why_no_pause(self.table, seat)
            ),
            is_signed_in=bool(viewer.player_id),
        )

    @cached_property
    def _view(self) -> TableView:
        assert self.table.position
        return table_view(self.table.position)

    def _chapter(self, stencil: Stencils) -> Chapter:
        if stencil.language not in self._chapters:
            self._chapters[stencil.language] = Chapter(self.table, self._view)
        return self._chapters[stencil.language]

    def _share(self, stencil: Stencils) -> _Shared:
        lines = shared(stencil, self._memo, self._chapter(stencil), self.board, self.table, self._view, self.here)
        return self._shared.setdefault(stencil.language, _Shared(lines, words.call(self._view)))

    def _turn(self, stencil: Stencils, viewer: Viewer, seat: Seat | None, call: str) -> Lines:
        table, to_move = self.table, self.table.to_move
        assert to_move
        runs_out = pacing.clock_runs_out(table)
        if to_move.is_automatic:
            whose = "theirs" if to_move.is_bot else "stand_in"
        else:
            whose = "mine" if to_move is seat else "theirs" if to_move.index in self.here else "away"
        if seat is None or seat.has_left or seat.is_sealed:
            mine = stencil(
                "watching",
                {"path": table.game.get_absolute_url()},
                has_left=bool(seat and seat.has_left),
                is_sealed=bool(seat and seat.is_sealed),
                is_signed_out=viewer.player_id is None,
            )
        else:
            can_hand_over = self.can_hand_over and seat is not to_move
            mine = hand(stencil, self._memo, table, table.view_of(seat), viewer, can_hand_over=can_hand_over)
        blanks = {"name": to_move.name, "seconds": _seconds_until(runs_out), "call": call, "hand": mine}
        was_late = bool(seat and seat.timeouts and not seat.has_left)
        return stencil("turn", blanks, whose=whose, has_clock=bool(runs_out), has_call=bool(call), was_late=was_late)

    def _next(self, stencil: Stencils, viewer: Viewer, seat: Seat | None) -> Lines:
        table, game = self.table, self.table.game
        can_play = bool(seat and _can_play(seat, viewer))
        if game.status != Status.BETWEEN:
            can_rematch = bool(seat) and not viewer.is_banned
            return self._memo(
                _stopped, stencil, game, game.version, table.rematch_status, can_play, can_rematch, bool(seat)
            )
        awaited = table.holding or [seat for seat in table.at_hand if not seat.is_ready]
        names = words.few([seat.name for seat in awaited])
        return stencil(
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


def _attendance(table: Table, company: Company) -> tuple[frozenset[int], bool, bool]:
    here = frozenset([seat.index for seat in table.seats if company.has(seat.player_id)])
    return here, absence.can_hand_over(table, company), absence.is_host_away(table, company)


def _seconds_until(moment: datetime | None) -> int:
    return max(0, round((moment - timezone.now()).total_seconds())) if moment else 0


def _can_play(seat: Seat, viewer: Viewer) -> bool:
    """As `permissions.require_seat` decides it, so that no button is offered which could only be refused."""
    return not (seat.has_left or viewer.is_banned or seat.stand_in == Seat.StandIn.MODERATOR)


def _leave_question(table: Table) -> str:
    if len(table.people) == 1:
        return _("Leave for good? The game will close, and count as a loss. To take a break, just close the page.")
    if len(table.people) - len(table.left) == 1:
        return _("Everyone else has left, so the game will close unfinished. It will not count against you. Leave?")
    return _(
        "Leave for good? You will be ranked last, and a stand-in will finish your game. "
        "To take a break, just close the page."
    )


def _stopped(
    stencil: Stencils, game: Game, version: int, rematch: str, can_play: bool, can_rematch: bool, has_played: bool
) -> Lines:
    """`version` is for the memo, to which two versions of a game are equal."""
    context = {"game": game, "rematch": rematch, "can_play": can_play, "can_rematch": can_rematch}
    return render_lines("table/stopped.html", {**context, "can_review": has_played and game.status == Status.FINISHED})
