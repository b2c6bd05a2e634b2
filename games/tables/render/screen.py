"""The parts of a table that hold still from one move to the next, and are rendered again only when they change."""

import re
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils import translation
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Event, TableView, table_view
from games.live.lines import Lines, joined, line_by_line, render_lines
from games.live.stencils import Memo, Stencils, stencils
from games.models import Seat
from games.models.tables import LIVE
from games.tables.permissions import why_no_finish, why_no_pause
from games.tables.presence import Company
from games.tables.render import words
from games.tables.render.board import LiveBoard
from games.tables.render.questions import attendance, has_questions, question
from games.tables.render.result import result, score_sheet
from games.tables.render.tray import Tray, Trays
from games.tables.render.viewer import SOMEONE_ELSE, Reader, Viewer
from games.tables.render.waiting import waiting_room
from games.tables.snapshot import Table

_HOLE, _NOTHING = Lines(["\0"]), Lines()
_FEW = 10


def chapter_of(table: Table) -> Hashable:
    """Changes whenever anything in a Chapter, or in the menu, would."""
    seats = [
        (
            seat.has_left,
            seat.stand_in == Seat.StandIn.MODERATOR,
            seat.device_id,
            seat.player and (seat.player.username, seat.player.guest_name, seat.player.face),
        )
        for seat in table.seats
    ]
    return table.game.status, table.game.has_hints, len(table.scores), table.round and table.round.pk, *seats


class Chapter:
    def __init__(self, table: Table, view: TableView) -> None:
        assert table.round
        game, stencil = table.game, stencils()
        self.names = table.names
        self.full_names = [seat.name for seat in table.seats]
        self.avatars = [
            stencil(
                "tables/face.html",
                {"initial": name[0].upper()},
                index=str(seat.index),
                level=seat.bot_level,
                is_bot=seat.is_bot,
                face=seat.face,
            )
            for seat, name in zip(table.seats, self.names, strict=True)
        ]
        self.points = [ngettext("%(points)d pt", "%(points)d pts", total) % {"points": total} for total in table.totals]
        self.round_number = table.round.number
        self.board_label = _("The board")
        self.report_url = reverse("report_game", args=[game.code])
        self.opening = words.opening(view, self.names)
        sheet = score_sheet(table, view.board.opener.high, is_ranked=bool(view.ending))
        self.sheet = render_lines("tables/result/sheet.html", {"sheet": sheet})
        self.about = stencil(
            "tables/about.html",
            {
                "opening": self.opening,
                "game": game,
            },
            rules=view.rules,
            title=game.get_preset_display(),
            is_rated=game.is_rated,
            has_hints=game.has_hints,
            seconds=game.clock_seconds,
        )
        self.proof = stencil(
            "tables/play/proof.html",
            {"fingerprint": table.round.fingerprint, "salt": table.round.salt if view.ending else ""},
            is_revealed=bool(view.ending),
        )
        self.result, self.news = Lines(), ""
        if view.ending:
            ended = {**result(table, view), "round_number": self.round_number, "sheet": self.sheet.html}
            self.result = render_lines("tables/result/result.html", ended)
            self.news = f"{ended['why']} {ended.get('headline', '')}"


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
            "tables/table.html",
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


def shared(
    stencil: Stencils,
    memo: Memo,
    chapter: Chapter,
    board: LiveBoard,
    table: Table,
    view: TableView,
    here: frozenset[int],
) -> Lines:
    to_move = table.to_move
    seats = [
        memo(
            _seat,
            stencil,
            chapter,
            seat.index,
            None if seat.is_ready else tiles,
            tiles == 1 and not view.ending,
            seat is to_move,
            None if seat.is_bot else seat.index in here,
            seat.has_left,
            bool(seat.stand_in) or seat.is_sealed,
        )
        for seat, tiles in zip(table.seats, view.hand_sizes, strict=True)
    ]
    turns = words.credited_turns(view, words.credited(table.movers, view, table.seats))
    log = [memo(_turn, stencil, chapter.names[event.seat], event, drew, filler) for event, drew, filler in turns]
    if len(log) < words.LOG_LINES:
        log.append(memo(_log_line, stencil, chapter.opening))
    blanks = {
        "news": f"{log[0][0]} {chapter.news}",
        "seats": joined(seats),
        "round_number": chapter.round_number,
        "rounds": view.rules.rounds,
        "target": view.rules.target,
        "tiles": view.yard_size,
        "board": memo(board.lines, view.board, view.rules, chapter.board_label, to_move is not None),
        "result": chapter.result,
        "log": joined([lines for _, lines in log]),
    }
    return stencil(
        "tables/play/shared.html",
        blanks,
        is_over=bool(chapter.result),
        has_target=bool(view.rules.target),
        size=len(seats),
    )


def _seat(
    stencil: Stencils,
    chapter: Chapter,
    index: int,
    tiles: int | None,
    is_last_tile: bool,
    is_to_move: bool,
    is_here: bool | None,
    has_left: bool,
    has_stand_in: bool,
) -> Lines:
    blanks = {"name": chapter.full_names[index], "avatar": chapter.avatars[index], "points": chapter.points[index]}
    return stencil(
        "tables/play/seat.html",
        blanks,
        tiles=tiles,
        is_last_tile=is_last_tile,
        is_to_move=is_to_move,
        is_here=is_here,
        has_left=has_left,
        has_stand_in=has_stand_in,
    )


def _turn(stencil: Stencils, name: str, event: Event, drew: int, filler: str) -> tuple[str, Lines]:
    return _log_line(stencil, words.credited_turn(event, drew, name, filler))


def _log_line(stencil: Stencils, sentence: str) -> tuple[str, Lines]:
    """A browser would break a line at a tile's hyphen."""
    line = re.sub(r"(?<!\S)\d+-\d+\S*", r'<span class="tile-name">\g<0></span>', escape(sentence))
    return sentence, stencil("tables/play/log_line.html", {"line": SafeString(line)})


def aside(stencil: Stencils, chapter: Chapter, table: Table, viewer: Viewer) -> Lines:
    game, seat = table.game, table.seat_of(viewer.player_id)
    can_play = viewer.can_play(seat)
    finish_question = _("Finish with the scores after round %(round)d? Everyone who is here must agree.")
    return stencil(
        "tables/aside.html",
        {
            "sheet": chapter.sheet,
            "about": chapter.about,
            "proof": chapter.proof,
            "settings": viewer.settings,
            "report_url": chapter.report_url,
            "leave_question": _leave_question(table, viewer),
            "scored": len(table.scores),
            "finish_question": finish_question % {"round": len(table.scores)},
        },
        has_notes=not chapter.result,
        can_leave=bool(seat and not seat.has_left and not game.ended_at),
        can_pause=bool(seat and can_play and game.status in LIVE and not why_no_pause(table, seat)),
        can_finish=can_play and not why_no_finish(table),
        is_signed_in=bool(viewer.player_id),
    )


def _leave_question(table: Table, viewer: Viewer) -> str:
    if len(table.seats_at(viewer.player_id)) > 1:
        return _("Leave for good, with everyone who plays on this device? To take a break, just close the page.")
    if len(table.people) == 1:
        return _("Leave for good? The game will close, and count as a loss. To take a break, just close the page.")
    if len(table.people) - len(table.left) == 1:
        return _("Everyone else has left, so the game will close unfinished. It will not count against you. Leave?")
    return _(
        "Leave for good? You will be ranked last, and a stand-in will finish your game. "
        "To take a break, just close the page."
    )


class TablePage(NamedTuple):
    screen: Screen
    parts: list[Lines]
    aside: Lines


class LiveTable:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._last: dict[Reader, TablePage] = {}
        self._readers: set[Reader] = set()

    def is_quick(self, screen: Screen, readers: set[Reader]) -> bool:
        """Whether `render` has only to fill in stencils, for a table's worth of people."""
        last, position = next(iter(self._last.values()), None), screen.table.position
        if not (last and position and last.screen.chapter == screen.chapter and not position.ending):
            return False
        is_few = len(readers) <= _FEW and readers <= self._readers
        return is_few and screen.board.lay_if_easy(position.board, position.rules)

    def render(self, screen: Screen, readers: Iterable[Reader]) -> dict[Reader, TablePage]:
        table = screen.table
        known = {None, *table.barred, *(each.pk for each in table.invited)}
        known.update([seat.player_id for seat in table.seats], [request.player_id for request in table.requests])
        alike = {reader: reader if reader.viewer.player_id in known else _as_anyone(reader) for reader in readers}
        distinct = set(alike.values())
        pages: dict[Reader, TablePage] = {}
        for language in {reader.language for reader in distinct}:
            with translation.override(language):
                pages |= {reader: self._page(screen, reader) for reader in distinct if reader.language == language}
        self._last, self._readers = pages, set(alike)
        return {reader: pages[same] for reader, same in alike.items()}

    def _page(self, screen: Screen, reader: Reader) -> TablePage:
        last = self._last.get(reader)
        aside = last.aside if last and last.screen.chapter == screen.chapter else screen.aside(reader.viewer)
        return TablePage(screen, screen.parts(reader.viewer), aside)


def _as_anyone(reader: Reader) -> Reader:
    return Reader(reader.language, reader.viewer._replace(player_id=SOMEONE_ELSE, blocked=frozenset(), muted=""))
