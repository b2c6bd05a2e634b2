"""One game as it was written, checked and added up."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from games.sheets import words
from games.sheets.cells import Place, SheetError, gettext_noop
from games.sheets.dates import Written

MAX_PLAYERS, MAX_NAME = 12, 40
SETS = (6, 9, 12, 15, 18)
_AWAY = {"late", "left"}

Heading = tuple[str, int]


class Cell(NamedTuple):
    text: str
    where: Place


class WrittenLine(NamedTuple):
    name: Cell
    rounds: list[Cell]
    total: Cell | None
    marks: frozenset[str] = frozenset()

    @property
    def has_total(self) -> bool:
        return self.total is not None and not words.is_blank(self.total.text)


class WrittenGame(NamedTuple):
    date: Written | None
    headings: list[Heading]
    lines: list[WrittenLine]


class Line(NamedTuple):
    name: str
    total: int
    points: tuple[int | None, ...]  # As its game's `doubles`. None is a round that they were not in.
    marks: frozenset[str]


class ReadGame(NamedTuple):
    date: datetime | None  # Naive, and midnight where no time was written.
    doubles: tuple[int, ...]
    lines: tuple[Line, ...]
    has_unchecked_rounds: bool  # With no total to tell points from running totals.
    has_empty_zeros: bool  # Someone's first or last cells are empty and read as 0, though they may have been away.


def add_up(game: WrittenGame, number: int, date: datetime | None, *, are_running: bool) -> ReadGame:
    where, seen = game.lines[0].name.where, set()
    if not 2 <= len(game.lines) <= MAX_PLAYERS:
        reason = gettext_noop("A game has 2 to %(most)d players, and game %(game)d has %(players)d.")
        raise SheetError(reason, where, most=MAX_PLAYERS, game=number, players=len(game.lines))
    game = game._replace(lines=[_with_leaving_marked(line, game.lines) for line in game.lines])
    played = [
        n for n in range(len(game.headings)) if not all(words.is_blank(each.rounds[n].text) for each in game.lines)
    ]
    lines = []
    for written in game.lines:
        line = _line(written._replace(rounds=[written.rounds[n] for n in played]), number, are_running)
        if (key := (line.name.casefold(), line.marks & {"bot", "outsider"})) in seen and not key[1]:
            reason = gettext_noop("%(name)s is in game %(game)d twice. Give each game its own number or headings.")
            raise SheetError(reason, written.name.where, name=line.name, game=number)
        seen.add(key)
        lines.append(line)
    doubles = _doubles(game.headings, where)
    is_unchecked = bool(played) and not all(line.has_total for line in game.lines)
    ends = (line.rounds[n] for line in game.lines if not line.marks & _AWAY for n in (*played[:1], *played[-1:]))
    has_empty_zeros = any(words.is_blank(cell.text) for cell in ends)
    return ReadGame(date, tuple(doubles[n] for n in played), tuple(lines), is_unchecked, has_empty_zeros)


def _with_leaving_marked(line: WrittenLine, table: Sequence[WrittenLine]) -> WrittenLine:
    """Someone who missed rounds has few points, and must not win by it."""
    said = ["left" in words.marks(cell.text) for cell in line.rounds]
    rounds = [cell._replace(text="") if is_said else cell for cell, is_said in zip(line.rounds, said, strict=True)]
    has_left = any(said) or (not line.marks & _AWAY and _missed_a_round(line, table))
    return line._replace(rounds=rounds, marks=line.marks | {"left"}) if has_left else line


def _missed_a_round(line: WrittenLine, table: Sequence[WrittenLine]) -> bool:
    """An empty cell may stand for going out, but not beside another's written 0. Sheets run in either direction."""
    filled = [n for n, cell in enumerate(line.rounds) if not words.is_blank(cell.text)]
    if not (filled and line.has_total):
        return False
    outside = (*range(filled[0]), *range(filled[-1] + 1, len(line.rounds)))
    return any(words.figure(other.rounds[n].text) == 0 for n in outside for other in table)


def _doubles(headings: Sequence[Heading], where: Place) -> list[int]:
    """Numbered rounds are taken to count down from the smallest set that has enough doubles."""
    numbers = [number for _kind, number in headings]
    if any(kind == "round" for kind, _number in headings) or numbers == list(range(1, len(numbers) + 1)):
        highest = next(each for each in SETS if each >= max(numbers, default=0) - 1)
        numbers = [highest + 1 - number for number in numbers]
    if len(set(numbers)) < len(numbers) or max(numbers, default=0) > SETS[-1]:
        raise SheetError(gettext_noop("Two of this game’s rounds have the same heading."), where)
    return numbers


def _score(cell: Cell | None, name: str) -> int | None:
    if cell is None or words.is_blank(cell.text):
        return None
    if (score := words.figure(cell.text)) is None:
        reason = gettext_noop("“%(text)s” is not a score for %(name)s. A score is a whole number from 0 to 9999.")
        raise SheetError(reason, cell.where, text=cell.text, name=name)
    return score


def _line(written: WrittenLine, number: int, are_running: bool) -> Line:
    # A download puts an apostrophe before a name that a spreadsheet would take for a formula.
    name = written.name.text
    name = name[1:] if name[:1] == "'" and not name[1:2].isalpha() else name
    if not any(letter.isalnum() for letter in name) or len(name) > MAX_NAME:
        reason = gettext_noop("These scores need a name, of up to %(most)d characters.")
        raise SheetError(reason, written.name.where, most=MAX_NAME)
    total, cells = _score(written.total, name), [_score(cell, name) for cell in written.rounds]
    figures = [each for each in cells if each is not None]
    is_whole = len(figures) == len(cells) or "left" in written.marks
    if total is None:
        if not (figures and is_whole):
            where = next((cell.where for cell in written.rounds if words.is_blank(cell.text)), written.name.where)
            raise SheetError(
                gettext_noop("A score of %(name)s’s is missing from game %(game)d."), where, name=name, game=number
            )
        if not are_running:
            return Line(name, sum(figures), tuple(cells), written.marks)
        total = max(figures)
    elif not figures or total == sum(figures) or (total > sum(figures) and written.marks & _AWAY):
        # The total vouches for an empty cell as a round with no points, unless they were not in it.
        is_in_all = bool(figures) and not written.marks & _AWAY
        return Line(name, total, tuple(each or 0 if is_in_all else each for each in cells), written.marks)
    if is_whole and (points := _from_running(figures, total)):
        gains = iter(points)
        return Line(name, total, tuple(None if each is None else next(gains) for each in cells), written.marks)
    if written.total is None or words.is_blank(written.total.text):
        reason = gettext_noop("In game %(game)d, %(name)s’s figures rise and fall, so they are not running totals.")
        raise SheetError(reason, written.name.where, name=name, game=number)
    reason = gettext_noop("In game %(game)d, %(name)s’s rounds add up to %(sum)d, but the total says %(total)d.")
    raise SheetError(reason, written.total.where, sum=sum(figures), total=total, name=name, game=number)


def _from_running(figures: list[int], total: int) -> tuple[int, ...] | None:
    for step in (1, -1):
        gains = [after - before for before, after in pairwise([0, *figures[::step]])]
        if min(gains) >= 0 and sum(gains) == total:
            return tuple(gains[::step])
    return None
