"""The table as each viewer sees it. Templates get views of the round, and never the round itself."""

from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.engine import TableView, table_view
from games.presenters import words
from games.presenters._aside import aside
from games.presenters._attendance import attendance
from games.presenters._markup import line_by_line
from games.presenters._questions import has_questions, question
from games.presenters._tray import Tray, Trays
from games.presenters.board import LiveBoard
from games.presenters.chapter import Chapter, chapter_of
from games.presenters.lines import Lines, joined
from games.presenters.memo import Memo
from games.presenters.shared import shared
from games.presenters.stencils import Stencils, stencils
from games.presenters.viewer import Viewer
from games.presenters.waiting import waiting_room
from games.queries.presence import Company
from games.queries.table import Table

_HOLE, _NOTHING = Lines(["\0"]), Lines()


class _Shared(NamedTuple):
    lines: Lines
    trays: Trays


class Screen:
    """One version of one table, with those who are at it. What all viewers share is rendered once for each language."""

    def __init__(self, table: Table, company: Company, previous: "Screen | None" = None) -> None:
        self.table = table
        self._attendance = attendance(table, company)
        self.here, self.can_hand_over, self.is_host_away, _awaited = self._attendance
        self._has_questions = has_questions(table)
        self.chapter: Hashable = chapter_of(table)
        self._shared: dict[str, _Shared] = {}
        self._memo: Memo = Memo(previous._memo if previous else None)
        self.board: LiveBoard = previous.board if previous else LiveBoard()
        self._chapters: dict[str, Chapter] = previous._chapters if previous and previous.chapter == self.chapter else {}

    def shows(self, table: Table, company: Company) -> bool:
        return self.table is table and self._attendance == attendance(table, company)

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
        if table.position is None:
            middle = line_by_line(waiting_room(table, viewer, self.here, is_host_away=self.is_host_away))
            tray = Tray(_NOTHING, viewer.look)
        else:
            middle, trays = self._shared.get(stencil.language) or self._share(stencil)
            tray = trays.of(viewer, seat)
        frame = stencil(
            "table",
            {
                "version": game.version,
                "position": game.position_version,
                "look": tray.look,
                "middle": _HOLE,
                "tray": tray.lines,
                "question": self._question(stencil, viewer) if self._has_questions else _NOTHING,
            },
            status=game.status,
            stage=self.stage,
            seat=None if seat is None or seat.has_left else str(seat.index),
            is_my_turn=tray.is_my_turn,
        )
        # Apart, so that one patch of the middle does for every viewer.
        hole = frame.index(_HOLE[0])
        return [Lines(frame[:hole]), middle, Lines(frame[hole + 1 :])]

    def aside(self, viewer: Viewer) -> Lines:
        """The score sheet and the menu, which stay the same for as long as `chapter` does."""
        stencil = stencils()
        return aside(stencil, self._chapter(stencil), self.table, viewer) if self.table.position else _NOTHING

    @cached_property
    def _view(self) -> TableView:
        assert self.table.position
        return table_view(self.table.position)

    def _chapter(self, stencil: Stencils) -> Chapter:
        if stencil.language not in self._chapters:
            self._chapters[stencil.language] = Chapter(self.table, self._view)
        return self._chapters[stencil.language]

    def _share(self, stencil: Stencils) -> _Shared:
        chapter = self._chapter(stencil)
        lines = shared(stencil, self._memo, chapter, self.board, self.table, self._view, self.here)
        trays = Trays(stencil, self._memo, self.table, self._attendance, chapter.names, words.call(self._view))
        return self._shared.setdefault(stencil.language, _Shared(lines, trays))

    def _question(self, stencil: Stencils, viewer: Viewer) -> Lines:
        return question(stencil, self._memo, self.table, viewer.player_id, self._attendance)
