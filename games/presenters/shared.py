"""The part of a table that is the same for everyone who looks at it: the seats, the board and the latest turns."""

import re

from django.utils.html import escape
from django.utils.safestring import SafeString

from games.engine import Event, TableView
from games.presenters import words
from games.presenters.board import LiveBoard
from games.presenters.chapter import Chapter
from games.presenters.lines import Lines, joined
from games.presenters.memo import Memo
from games.presenters.stencils import Stencils
from games.queries.table import Table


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
    return stencil("shared", blanks, is_over=bool(chapter.result), has_target=bool(view.rules.target), size=len(seats))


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
        "seat",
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
    return sentence, stencil("log_line", {"line": SafeString(line)})
