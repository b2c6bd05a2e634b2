"""What each row of a table is, and checking the totals that add up its rows or columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from games.sheets import dates, words
from games.sheets.advice import Advice, RowUse, Use, digest
from games.sheets.columns import KEYS, POINTS, Column, Columns
from games.sheets.errors import Choice, Question, Remark, gettext_noop
from games.sheets.grid import NUMBERS, Cell, Kind, Role, Row, take
from games.sheets.tables import Table
from games.sheets.workbooks import UNSAVED

_ROLES = {Use.NAMES: Role.PLAYER, Use.DATES: Role.DATE, Use.GAMES: Role.GAME, Use.ROUNDS: Role.ROUND}


@dataclass(slots=True)
class Scored:
    """A row with scores, and whose they are. People, and merged cells, give a date or number on its first row only."""

    row: Row
    date: Cell | None
    number: tuple[str, ...]
    block: int  # It goes up at each title.
    is_after_note: bool
    is_total: bool  # Of one game's rounds.
    gap: int


def label_key(cell: Cell) -> str:
    return f"label:{digest(words.spelling(cell.text))}"


def seem_scored(table: Table) -> list[Row]:
    """Those from which its columns can be told: not titles, and not the figures that sum them up."""
    kept = [(row, table.cells(row)) for row in table.rows if table.use(row) != RowUse.OUT]
    numbered = [(row, cells[0]) for row, cells in kept if any(cell.kind in NUMBERS for cell in cells)]
    plain = [row for row, first in numbered if not words.meaning(first.text) or table.use(row)]
    # A blank form has only its rounds, and a game with none has only its totals.
    rounds = (
        [row for row, cells in kept if cells and (label := round_of(cells[0])) and label.is_round] if numbered else []
    )
    return plain or rounds or [row for row, first in numbered if words.meaning(first.text) == "total"]


def whole(cell: Cell) -> int | None:
    """A sum may be larger than any score."""
    digits = cell.text.replace(",", "").replace(" ", "")
    figure = words.figure(cell.text)
    return int(digits) if figure is None and digits.isascii() and digits.isdigit() else figure


class Rows:
    def __init__(self, table: Table, columns: Columns, advice: Advice) -> None:
        self._table, self._columns, self._advice = table, columns, advice
        self._points, self._keys = columns.of(*POINTS), columns.of(*KEYS)
        self._aside = [column.index for column in columns.of(Use.OUT)]
        self._names = {cell.text for column in columns.of(Use.NAMES) for cell in column.cells}
        self.scored: list[Scored] = []
        self.questions: list[Question] = []
        self.passed: list[Remark] = []
        dated, numbered = columns.of(Use.DATES)[:1], columns.of(Use.GAMES)
        # Dated to the second, numbered and annotated, it is a club's own download, in which any word may be a name.
        has_notes = any(column.meaning == "notes" for column in columns.all)
        self.is_download = bool(dated and numbered and has_notes) and all(
            cell.text.count(":") == 2 for cell in dated[0].cells
        )
        self._sums = _Sums(self._points)
        self._go_down(dated, numbered)
        self.questions += self._sums.questions()

    def _go_down(self, dated: Sequence[Column], numbered: Sequence[Column]) -> None:
        date, number, block, is_after_note, gap = None, ("",) * len(numbered), 0, False, 0
        for row in self._table.rows:
            use, gap = self._use(row), max(gap, row.gap)
            if use == RowUse.OUT:
                self._sums.pass_over(row)
                # The rows beneath it may still go by its date.
                if dated and (own_date := row.at(dated[0].index)).kind is Kind.DATE:
                    date, number = own_date, tuple(row.at(each.index).text for each in numbered)
                take(self._table.cells(row), Role.OUT)
                continue
            if use == RowUse.TOTAL and not self._columns.are_rows_rounds:
                self._sums.expect(row)
                take(self._table.cells(row), Role.TOTAL)
                is_after_note = True
                continue
            if use == RowUse.FIRST or (not use and self._is_title(row)):
                block += 1
                date = None if not use and any(cell.kind is Kind.DATE for cell in self._table.cells(row)) else date
            own = next((cell for each in dated if _is_written(cell := row.at(each.index), use)), None)
            if own and (date is None or own.text != date.text):
                date, number = own, ("",) * len(numbered)
            if use != RowUse.TOTAL:
                number = tuple(row.at(each.index).text or was for each, was in zip(numbered, number, strict=True))
            if use:
                self.scored.append(Scored(row, date, number, block, is_after_note, use == RowUse.TOTAL, gap))
                self._sums.add(row, is_first=bool(gap or is_after_note))
                self._take(row)
                gap = 0
            elif own and not any(row.at(each.index).text for each in self._keys if each.use is Use.NAMES):
                own.role = Role.DATE
            is_after_note = not use or use == RowUse.TOTAL

    def _take(self, row: Row) -> None:
        for column in self._keys:
            row.at(column.index).role = _ROLES[column.use or Use.NAMES]
        for column in self._points:
            row.at(column.index).role = Role.TOTAL if column.use is Use.TOTAL else Role.SCORE
        for index in self._aside:
            row.at(index).role = Role.OUT
        for column in self._columns.rest_of_name:
            row.at(column.index).role = Role.PLAYER

    def _use(self, row: Row) -> str:
        """Nothing for a title or a note."""
        if use := self._table.use(row):
            return use
        labels = {each.use: cell for each in self._keys if (cell := row.at(each.index)).text}
        points = [cell for each in self._points if (cell := row.at(each.index)).kind is not Kind.BLANK]
        if self._advice and (use := self._advice.get(label_key(labels.get(Use.ROUNDS, row.at(-1))), "")):
            return use
        if self.is_download and Use.DATES in labels and labels[Use.DATES].kind is Kind.DATE:
            return RowUse.SCORES
        if not any(cell.kind in NUMBERS for cell in points) and not any(map(whole, points)):
            return RowUse.SCORES if self._lacks_its_scores(labels, points) else ""
        if use := self._by_label(row, labels):
            return use
        if (name := labels.get(Use.NAMES)) and words.meaning(name.text) == "game" and len(points) == 1:
            return ""
        if self._columns.are_rows_rounds:
            return RowUse.SCORES
        if name and words.mentioned(name.text) == "total":
            return RowUse.TOTAL
        is_sums = name and len(points) > 2 and self._sums.are_exactly(row) if labels else self._sums.fit(row)
        return RowUse.TOTAL if is_sums else RowUse.SCORES

    def _by_label(self, row: Row, labels: dict[Use | None, Cell]) -> str:
        is_dated = Use.DATES in labels and labels[Use.DATES].kind is Kind.DATE
        for use, cell in (labels or {None: self._table.cells(row)[0]}).items():
            if cell.kind is not Kind.WORDS or (use is Use.GAMES and is_dated):
                continue
            counted = words.counted(cell.text)
            if use is not Use.NAMES and counted and counted.word in ("round", "double", "game"):
                continue
            meaning = words.meaning(cell.text) if use is Use.NAMES else words.mentioned(cell.text)
            is_lone_name = use is Use.NAMES and not meaning and (" " not in cell.text or bool(counted))
            if not is_lone_name and words.is_summary(cell.text):
                reason = gettext_noop("The row “%(text)s” is not scores.")
                self.passed.append(Remark(reason, cell.place, _is_scores(cell), text=cell.text))
                return RowUse.OUT
            if meaning == "total":
                return RowUse.TOTAL if self.scored or self._table.rows[-1] is not row else RowUse.SCORES
        return ""

    def _lacks_its_scores(self, labels: dict[Use | None, Cell], points: Sequence[Cell]) -> bool:
        """Whether a row with no number is still a player's, a round's or a game's, and not a title or a note."""
        if (label := labels.get(Use.ROUNDS)) and not self._columns.of(Use.NAMES):
            return round_of(label) is not None
        name = labels.get(Use.NAMES)
        label = name or labels.get(Use.DATES) or labels.get(Use.GAMES)
        if label and (words.meaning(label.text) or (name and _is_title(name))):
            return False
        odd = [cell.text for cell in points if not words.meaning(cell.text) and cell.text not in self._names]
        if name:
            return bool(odd) or len(labels) > 1
        is_odd_score = label and any(map(str.isdigit, "".join(odd)))
        return bool(is_odd_score) or sum(cell.text in odd and not _is_title(cell) for cell in points) > 1

    def _is_title(self, row: Row) -> bool:
        keys = {each.index for each in self._keys if each.use in (Use.DATES, Use.GAMES)}
        return any(_is_title(cell) for cell in self._table.cells(row) if cell.column not in keys)


def _is_title(cell: Cell) -> bool:
    return cell.kind is Kind.DATE or (cell.kind is Kind.WORDS and words.mentioned(cell.text) == "game")


def _is_written(date: Cell, use: str) -> bool:
    """On a row of scores, whatever is in the column of dates must be one."""
    return date.kind is Kind.DATE or (use in (RowUse.SCORES, RowUse.FIRST) and any(map(str.isalnum, date.text)))


def _is_scores(label: Cell) -> Choice:
    return Choice(gettext_noop("This row is scores"), f"row:{label.key}", RowUse.SCORES)


def round_of(label: Cell) -> words.Counted | None:
    double = dates.as_double(label.text)
    return words.counted(label.text) if double is None else words.Counted(double, "double")


def sum_question(total: Cell, whose: Cell, expected: int, *choices: Choice) -> Question:
    reason = gettext_noop("The total for “%(name)s” says %(total)s, but its scores add up to %(sum)d.")
    if total.text == UNSAVED:
        reason = gettext_noop("This formula was saved without its value. Its scores add up to %(sum)d.")
    return Question(reason, total.place, *choices, name=whose.text, total=total.text, sum=expected)


class _Sums:
    """A row of totals may add up one game, a stretch since the last such row, or the whole table."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self._headings = {column.index: column.heading for column in columns}
        self._game, self._stretch, self._all, self._passed = (Counter[int]() for _each in range(4))
        self._rows = 0
        self._expected: list[tuple[Row, list[Counter[int]]]] = []

    def add(self, row: Row, *, is_first: bool) -> None:
        if is_first:
            self._game.clear()
        self._rows += 1
        for at in self._headings:
            if figure := words.figure(row.at(at).text):
                self._game[at] += figure
                self._stretch[at] += figure
                self._all[at] += figure

    def pass_over(self, row: Row) -> None:
        """A formula counts a row that is hidden."""
        if row.is_hidden or row.advice:
            self._passed.update({at: words.figure(row.at(at).text) or 0 for at in self._headings})

    def _so_far(self) -> list[Counter[int]]:
        return [+self._stretch, +self._game, +self._all, self._stretch + self._passed, self._all + self._passed]

    def _wrong(self, row: Row, sums: Counter[int]) -> list[Cell]:
        cells = [cell for at in self._headings if (cell := row.at(at)).kind is not Kind.BLANK]
        return [cell for cell in cells if whole(cell) != sums[cell.column]]

    def fit(self, row: Row) -> bool:
        """For a row with no label. A slip in one or two of its sums must not make it a game."""
        filled = sum(bool(whole(row.at(at))) for at in self._headings)
        wrong = min(len(self._wrong(row, sums)) for sums in self._so_far())
        return bool(self._rows and filled) and (not wrong or (self._rows > 1 and 2 * wrong <= filled))

    def are_exactly(self, row: Row) -> bool:
        """For a row with any label."""
        return self._rows > 1 and all(0 < self._game[at] == words.figure(row.at(at).text) for at in self._headings)

    def expect(self, row: Row) -> None:
        self._expected.append((row, self._so_far()))
        self._stretch.clear()

    def questions(self) -> list[Question]:
        found = []
        for row, candidates in self._expected:
            sums = min([*candidates, self._all], key=lambda each: len(self._wrong(row, each)))
            may_be_scores = not any("total" in words.plain(cell.text) for cell in row.cells.values())
            for cell in self._wrong(row, sums)[:1]:
                choices = cell.leave_row_out, *[_is_scores(cell)] * may_be_scores
                found.append(sum_question(cell, self._headings[cell.column], sums[cell.column], *choices))
        return found
