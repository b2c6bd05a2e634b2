"""One game as it was written, checked and added up."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from games.sheets import words
from games.sheets.advice import IN, NO, OUT, YES, Advice, RowUse, digest
from games.sheets.columns import too_many_rounds
from games.sheets.errors import Choice, Place, Question, gettext_noop
from games.sheets.grid import Cell, Kind, Role, take
from games.sheets.rows import round_of, whole
from games.sheets.workbooks import UNSAVED
from games.sheets.written import WrittenGame, WrittenLine, new_game_choices

MAX_PLAYERS, MAX_NAME = 12, 40
SETS = (6, 9, 12, 15, 18)
POINTS, RUNNING = "points", "running"
_AWAY = {"late", "left"}
_RISES_BY_CHANCE = 8  # In a short game, points may happen never to fall.
_NO_LUCK = 5  # Rounds of 0, all through which a player was more likely away.


class Line(NamedTuple):
    name: str
    total: int
    points: tuple[int | None, ...]  # As its game's `doubles`. None is a round that they were not in.
    marks: frozenset[str]


class ReadGame(NamedTuple):
    key: str
    where: Place
    date: datetime | None  # Naive, and midnight where no time was written.
    doubles: tuple[int, ...]
    lines: tuple[Line, ...]
    is_left_out: bool = False
    date_where: Place | None = None
    unmended: str = ""  # If any of its cells was mended, the key that it has in the file as it came.

    @property
    def leave_out(self) -> Choice:
        return leave_out(self.key)


def leave_out(key: str) -> Choice:
    return Choice(gettext_noop("Leave this game out"), f"game:{key}", OUT)


@dataclass(slots=True)
class _Figures:
    written: WrittenLine
    name: str
    rounds: list[int | None]
    total: int | None
    total_cell: Cell
    marks: frozenset[str]

    @property
    def filled(self) -> list[int]:
        return [each for each in self.rounds if each is not None]

    def is_points(self) -> bool:
        return self.total in (None, sum(self.filled)) or bool(
            self.marks & _AWAY and (self.total or 0) > sum(self.filled)
        )

    def is_running(self, step: int) -> bool:
        figures = self.filled[::step]
        return figures == sorted(figures) and self.total in (None, *figures[-1:])


def is_present(line: WrittenLine, game: WrittenGame) -> bool:
    """Someone with no round written was not there, even if a formula sums their row to 0."""
    if any(cell.kind is not Kind.BLANK and not words.marks(cell.text) for cell in line.rounds.values()):
        return True
    totals = [cell for _before, cell in line.totals if cell.kind is not Kind.BLANK]
    if not game.rounds or game.is_download:
        return bool(totals)
    if any(words.figure(cell.text) != 0 and cell.text != UNSAVED for cell in totals):
        return True
    # Where the others too have only totals, that 0 is asked about.
    has_rounds = any(cell.kind is not Kind.BLANK for other in game.lines for cell in other.rounds.values())
    return bool(totals) and not has_rounds and any(whole(cell) for other in game.lines for cell in other.cells)


class Tally:
    """Each step raises Question."""

    def __init__(self, game: WrittenGame, key: str, title: str, advice: Advice) -> None:
        """`title` is what a question calls it."""
        self._game, self._key, self._title, self._advice = game, key, title, advice
        if game.question:
            raise game.question
        self._rounds = _in_order(game)
        self._lines = [self._figures(line) for line in game.lines]
        self._require_line_up()
        played = [at for at in range(len(self._rounds)) if any(line.rounds[at] is not None for line in self._lines)]
        self._doubles = [self._double_of_each()[at] for at in played] if played else []
        self._require_every_round(played)
        for line in self._lines:
            line.rounds = [line.rounds[at] for at in played]
        self._rounds = [self._rounds[at] for at in played]
        for line in self._lines:
            self._settle_empty_cells(line)
        self.proves = self._by_totals() or self._by_falling()

    def _ask(self, reason: str, cell: Cell, *choices: Choice, **values: object) -> Question:
        return Question(reason, cell.place, *choices, leave_out(self._key), game=self._title, **values)

    def _line_key(self, name: str) -> str:
        return f"line:{self._key}:{digest(name)}"

    def _figures(self, line: WrittenLine) -> _Figures:
        name, marks = self._name(line.name), line.marks
        said = self._advice.get(self._line_key(name)) if self._advice else None
        cells = [line.rounds.get(key) for key, _label in self._rounds]
        if said == "left" or any(
            cell and cell.kind is Kind.WORDS and "left" in words.marks(cell.text) for cell in cells
        ):
            marks |= {"left"}
        totals = [(before, cell) for before, cell in line.totals if cell.kind is not Kind.BLANK]
        final = next((cell for before, cell in reversed(totals) if before in (0, len(line.rounds))), None)
        if said == "total":
            take(line.rounds.values(), Role.OUT)
        rounds = [None if said == "total" else self._score(cell, name, may_have_left=True) for cell in cells]
        found = _Figures(line, name, rounds, self._score(final, name), final or line.name, marks)
        if said != "total":
            self._check_subtotals(found, [each for each in totals if each[1] is not final])
        return found

    def _name(self, cell: Cell) -> str:
        # A download puts an apostrophe before a name that a spreadsheet would take for a formula.
        name = cell.text[1:] if cell.text[:1] == "'" and not cell.text[1:2].isalpha() else cell.text
        is_odd = not self._game.is_download and (name.startswith(("#", "=?")) and cell.kind is Kind.ODD)
        if is_odd or not any(map(str.isalnum, name)) or len(name) > MAX_NAME:
            reason = gettext_noop("These scores need a name, of up to %(most)d characters.")
            raise self._ask(reason, cell, cell.leave_row_out, most=MAX_NAME)
        return name

    def _score(self, cell: Cell | None, name: str, *, may_have_left: bool = False) -> int | None:
        if cell is None or cell.kind is Kind.BLANK:
            return None
        if (score := words.figure(cell.text)) is not None or (may_have_left and "left" in words.marks(cell.text)):
            return score
        if cell.text == UNSAVED:
            reason = gettext_noop(
                "This formula of %(name)s’s was saved without its value. Type it, or save the file again."
            )
        else:
            reason = gettext_noop("“%(text)s” is not a score for %(name)s. A score is a whole number from 0 to 9999.")
        is_worded = not any(each.kind is Kind.FIGURE for each in self._game.table.cells(cell.row))
        are_headings = Choice(gettext_noop("This row is headings"), f"row:{cell.key}", RowUse.HEADINGS)
        raise self._ask(
            reason, cell, *[are_headings] * (is_worded and cell.kind is Kind.WORDS), text=cell.text, name=name
        )

    def _check_subtotals(self, line: _Figures, subtotals: Sequence[tuple[int, Cell]]) -> None:
        figures, last = [whole(cell) or 0 for cell in line.written.rounds.values()], 0
        for before, cell in subtotals:
            expected = sum(figures[:before]) if figures else line.total or 0
            if (total := self._score(cell, line.name)) not in (expected, sum(figures[last:before]) or None, line.total):
                reason = gettext_noop("In game %(game)s, %(name)s has a total of %(total)d where %(sum)d is expected.")
                raise self._ask(reason, cell, cell.leave_out, name=line.name, total=total, sum=expected)
            last = before

    def _require_line_up(self) -> None:
        seen = set()
        for line in self._lines:
            if (name := words.spelling(line.name)) in seen and not line.marks & {"bot", "outsider"}:
                cell = line.written.name
                choices = new_game_choices(cell) if cell.row is not self._game.table.top else ()
                raise self._ask(gettext_noop("%(name)s is in game %(game)s twice."), cell, *choices, name=line.name)
            if not line.marks & {"bot", "outsider"}:
                seen.add(name)
        if not 2 <= len(self._lines) <= MAX_PLAYERS:
            reason = gettext_noop("A game has 2 to %(most)d players, and game %(game)s has %(players)d.")
            raise self._ask(reason, self._game.lines[0].cells[0], most=MAX_PLAYERS, players=len(self._lines))
        if not (self._game.is_download or self._advice.get(f"game:{self._key}") == IN):
            self._doubt_zeros()

    def _doubt_zeros(self) -> None:
        """A form may have come filled with them."""
        are_all_zero = not any(line.total or any(line.rounds) for line in self._lines)
        for line in self._lines:
            is_zero = not line.total and not any(line.rounds)
            if is_zero and (are_all_zero or len(line.filled) >= _NO_LUCK or (self._rounds and not line.filled)):
                reason = gettext_noop("In game %(game)s, %(name)s has nothing but 0. Were they there?")
                was_there = Choice(gettext_noop("Yes, 0 is their score"), f"game:{self._key}", IN)
                cell = line.written.cells[-1]
                is_own_row = line.written.name.row is cell.row and bool(self._rounds)
                raise self._ask(reason, cell, was_there, *[cell.leave_row_out] * is_own_row, name=line.name)

    def _double_of_each(self) -> list[int]:
        """Numbered rounds are taken to count down from the smallest set that has enough doubles."""
        labels = [label for _key, label in self._rounds]
        if len(labels) > words.MAX_ROUNDS:
            question = too_many_rounds(labels[0], len(labels))
            question.choices = [*question.choices, leave_out(self._key)]
            raise question
        counted = [each for label in labels if (each := round_of(label))]
        numbers = [each.number for each in counted]
        if len({*counted}) < len(counted):
            again = next(label for at, label in enumerate(labels) if round_of(label) in [*map(round_of, labels[:at])])
            raise self._ask(gettext_noop("Two of this game’s rounds have the same heading."), again)
        are_doubles = len({*numbers}) == len(labels) and all(each.word in ("", "double") for each in counted)
        is_from_one = numbers == list(range(1, len(numbers) + 1)) and not any(each.word for each in counted)
        if are_doubles and not is_from_one and max(numbers) <= words.HIGHEST_DOUBLE:
            return numbers
        highest = next(each for each in SETS if each >= len(labels) - 1)
        return [highest - at for at in range(len(labels))]

    def _require_every_round(self, played: Sequence[int]) -> None:
        is_settled = self._advice.get("short") == YES or all(line.total is not None for line in self._lines)
        if len(played) < len(self._rounds) and played and not is_settled:
            key, label = next(each for at, each in enumerate(self._rounds) if at not in played)
            reason = gettext_noop(
                "In game %(game)s, round “%(text)s” is empty, and no total says whether it was played."
            )
            count = Choice(gettext_noop("Such games ended early: count what is written"), "short", YES)
            raise self._ask(reason, self._game.lines[0].rounds.get(key, label), count, text=label.text)

    def _settle_empty_cells(self, line: _Figures) -> None:
        """Someone who missed rounds has few points, and must not win by it."""
        if None not in line.rounds or line.marks & _AWAY or not line.filled:
            return
        # An empty cell may stand for going out, but only one player does that. Sheets run in either direction.
        filled = [at for at, points in enumerate(line.rounds) if points is not None]
        outside = {*range(filled[0]), *range(filled[-1] + 1, len(line.rounds))}
        zeros = {at for other in self._lines for at, points in enumerate(other.rounds) if points == 0}
        others = [other for other in self._lines if other is not line and other.filled and not other.marks & _AWAY]
        has_left = bool(zeros & outside or (zeros and len(outside) > 1))
        shared = {at for other in others for at in outside if other.rounds[at] is None}
        seems_away = has_left or (len(outside) > 1 and shared == outside)
        empties = [line.written.rounds.get(self._rounds[at][0]) for at, it in enumerate(line.rounds) if it is None]
        is_crossed = self._advice.get("crosses") != "empty" and all(it and words.is_cross(it.text) for it in empties)
        are_zeros = line.total is not None or is_crossed or self._advice.get("empty") == "zero"
        key = self._line_key(line.name)
        if has_left and line.total is not None and not is_crossed:
            line.marks |= {"left"}
        elif (seems_away or not are_zeros) and self._advice.get(key) != "zero":
            reason = gettext_noop("A score of %(name)s’s is missing from game %(game)s.")
            zero = Choice(gettext_noop("Empty cells are 0"), "empty", "zero")
            if seems_away:  # One answer for the whole file would hand a win to whoever went home.
                zero = Choice(gettext_noop("Their empty cells are 0"), key, "zero")
            left = Choice(gettext_noop("They were away, and come last"), key, "left")
            raise self._ask(reason, empties[0] or line.written.name, zero, left, name=line.name)

    def _by_totals(self) -> str:
        """What its totals show its rounds to be, if anything."""
        lines = [line for line in self._lines if line.total is not None and self._rounds and not self._is_trusted(line)]
        not_points = [line for line in lines if not line.is_points()]
        not_running = min(([line for line in lines if not line.is_running(step)] for step in (1, -1)), key=len)
        if not (not_points and not_running):
            return POINTS if not_running else RUNNING if not_points else ""
        line = min(not_points, not_running, key=len)[0]
        trust = Choice(gettext_noop("The total is right"), self._line_key(line.name), "total")
        if len(not_points) <= len(not_running) or not line.filled:
            reason = gettext_noop(
                "In game %(game)s, %(name)s’s rounds add up to %(sum)d, but the total says %(total)d."
            )
            right = [Choice(gettext_noop("The rounds are right"), f"cell:{line.total_cell.key}", str(sum(line.filled)))]
        else:
            reason = gettext_noop(
                "In game %(game)s, %(name)s’s running totals do not rise to the total of %(total)d. "
                "The highest is %(highest)d, and they add up to %(sum)d."
            )
            right = []
        figures = {"total": line.total, "sum": sum(line.filled), "highest": max(line.filled, default=0)}
        raise self._ask(reason, line.total_cell, trust, *right, name=line.name, **figures)

    def _is_trusted(self, line: _Figures) -> bool:
        return not line.filled and (not line.total or self._advice.get(self._line_key(line.name)) == "total")

    @property
    def _unchecked(self) -> list[_Figures]:
        """Those whose result turns on whether the rounds are points."""
        return [line for line in self._lines if line.total is None and sum(line.filled) > max(line.filled, default=0)]

    def _falling(self) -> list[_Figures]:
        steps = (1, -1) if len(self._rounds) > 2 else (1,)
        return min(([line for line in self._lines if not line.is_running(step)] for step in steps), key=len)

    def _rises(self) -> int:
        falling = self._falling()
        return sum(len({*line.filled}) - 1 for line in self._lines if line.filled and line not in falling)

    def _by_falling(self) -> str:
        """A line that falls is points, unless it is the only one among many that rise, and so may have a slip."""
        falling = self._falling() if self._unchecked else []
        return POINTS if len(falling) > 1 or (falling and self._rises() < _RISES_BY_CHANCE // 2) else ""

    def add_up(self, date: datetime | None, proved: set[str]) -> ReadGame:
        """`proved` is what the rounds of the file's other games are."""
        is_running = self.proves == RUNNING or (bool(self._unchecked) and self._is_running(proved))
        step = 1 if all(line.is_running(1) or not line.filled for line in self._lines) else -1
        if is_running and (falling := [line for line in self._lines if line.filled and not line.is_running(step)]):
            raise self._rise_and_fall((self._falling() or falling)[0])
        lines = []
        for line in self._lines:
            points = line.rounds
            if is_running:
                gains = iter([after - before for before, after in pairwise([0, *line.filled[::step]])][::step])
                points = [None if each is None else next(gains) for each in points]
            total = sum(each or 0 for each in points) if line.total is None else line.total
            is_in_all = line.filled and not line.marks & _AWAY
            lines.append(Line(line.name, total, tuple(each or 0 if is_in_all else each for each in points), line.marks))
        game = ReadGame(self._key, where_is(self._game), date, tuple(self._doubles), tuple(lines))
        return game._replace(date_where=cell.place) if (cell := self._game.date) and cell.role else game

    def _rise_and_fall(self, line: _Figures) -> Question:
        reason = gettext_noop("In game %(game)s, %(name)s’s figures rise and fall, so they are not running totals.")
        are_points = Choice(gettext_noop("This game’s figures are points"), f"running:{self._key}", NO)
        return self._ask(reason, line.written.cells[0], *[are_points] * (self.proves != RUNNING), name=line.name)

    def _is_running(self, proved: set[str]) -> bool:
        said = self._advice.get(f"running:{self._key}") or self._advice.get("running")
        cell = self._unchecked[0].written.cells[0]
        if said == NO or (self.proves == POINTS and (said != YES or any(line.total for line in self._lines))):
            return False
        if said == YES or proved == {RUNNING}:
            return True
        if proved == {POINTS} and self._rises() <= _RISES_BY_CHANCE:
            return False
        reason = gettext_noop("Game %(game)s has no totals. Are its rounds running totals, or each round’s points?")
        running = Choice(gettext_noop("They are running totals"), "running", YES)
        raise self._ask(reason, cell, running, Choice(gettext_noop("They are points"), "running", NO))


def where_is(game: WrittenGame) -> Place:
    return (game.lines[0].cells or [game.lines[0].name])[0].place


def _in_order(game: WrittenGame) -> list[tuple[object, Cell]]:
    """As they are written, unless they are numbered: a list may have them in any order."""
    counted = [round_of(label) for label in game.rounds.values()]
    is_numbered = all(each and each.word != "double" for each in counted) and 0 not in (
        each and each.number for each in counted
    )
    numbers = [each.number for each in counted if each]
    if (
        is_numbered
        and min(numbers, default=0) == 1
        and (any(each and each.word for each in counted) or not words.is_run(numbers))
    ):
        return [
            item for _number, item in sorted(zip(numbers, game.rounds.items(), strict=True), key=lambda each: each[0])
        ]
    return list(game.rounds.items())
