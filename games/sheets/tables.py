"""Cutting a worksheet into tables: headings, and the rows beneath them. They may be stacked, or side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from games.sheets import headings, words
from games.sheets.advice import RowUse
from games.sheets.grid import NUMBERS, Cell, Kind, Role, Row, Sheet, take

_BELOW = 40


@dataclass(eq=False)
class Table:
    top: Row  # That of its headings, or if it has none, its first.
    headings: dict[int, Cell]
    first: int  # The columns that it is written in.
    last: int
    left: int = 0  # Those that it reaches, short of its neighbours.
    right: float = inf
    rows: list[Row] = field(default_factory=list)
    has_scores: bool = False

    @property
    def corner(self) -> Cell:
        return self.top.at(self.first)

    def cells(self, row: Row) -> list[Cell]:
        return row.within(self.left, self.right)

    def use(self, row: Row) -> str:
        return row.use(self.left, self.right)

    def add(self, row: Row) -> None:
        self.rows.append(row)
        self.has_scores = self.has_scores or any(cell.kind in NUMBERS for cell in self.cells(row))


def tables_on(sheet: Sheet) -> list[Table]:
    """Top to bottom, and left to right."""
    found: list[Table] = []
    under_way: list[Table] = []
    for at, row in enumerate(sheet.rows):
        free = list(row.cells.values())
        for table in under_way:
            if _goes_on(table, row):
                reach = table.right if table.use(row) else table.last + 1
                free = [cell for cell in free if not table.left <= cell.column < reach]
        begun = _begun(free, sheet.rows[at + 1 : at + _BELOW], under_way) if free else []
        for new in begun:
            beneath = [old for old in under_way if old.first <= new.last and new.first <= old.last]
            if len(beneath) == 1 and not beneath[0].rows and _is_second_row(beneath[0], new):
                continue
            under_way = sorted([new, *(old for old in under_way if old not in beneath)], key=lambda each: each.first)
            _fence(under_way, new)
            found.append(new)
        for table in under_way:
            if (table.top is not row or not table.headings) and any(not cell.role for cell in table.cells(row)):
                table.add(row)
    return found


def _goes_on(table: Table, row: Row) -> bool:
    if use := table.use(row):
        return use != RowUse.HEADINGS
    if table.first - 1 in row.cells and table.first - 1 not in (table.rows or [table.top])[-1].cells:
        return False  # It may be the end of another table's headings.
    cells = row.within(table.first, table.last + 1)
    for cell in cells:
        heading = table.headings.get(cell.column)
        if cell.kind is Kind.DATE and heading and words.meaning(heading.text) == "date":
            return True
    return headings.are_plainly_scores(cells)


def _begun(free: Sequence[Cell], below: Sequence[Row], under_way: Sequence[Table]) -> list[Table]:
    row, parts = free[0].row, list(headings.parts(free, below))
    begun: list[Table] = []
    for at, part in enumerate(parts):
        left = parts[at - 1][-1].column + 1 if at else 0
        right = parts[at + 1][0].column if parts[at + 1 :] else inf
        old = next((each for each in under_way if each.first <= part[-1].column and part[0].column <= each.last), None)
        use = row.use(left, right)
        if use in (RowUse.FIRST, RowUse.SCORES) and not old:
            begun.append(Table(row, {}, part[0].column, part[-1].column))
        elif use == RowUse.HEADINGS or (not use and headings.are_headings(part, below, right, _above(old, part))):
            first, scores = part[0].column, headings.first_scores(below, part[0].column, part[-1].column + 1)
            edge = max([left, *(each.last + 1 for each in under_way if each.last < first and each is not old)])
            while scores and first > edge and first - 1 in scores.cells:  # Under an empty corner.
                first -= 1
            begun.append(Table(row, {cell.column: cell for cell in part}, first, part[-1].column))
    return begun


def _above(table: Table | None, part: Sequence[Cell]) -> headings.Above | None:
    if table is None:
        return None
    row = part[0].row
    if not table.has_scores:  # It may have been only a title. If not, these are its first scores, however odd.
        is_headed = any(words.meaning(cell.text) or cell.kind is not Kind.WORDS for cell in table.headings.values())
        is_within = table.first <= part[0].column and part[-1].column <= table.last
        return headings.Above(
            [*table.headings.values()] or [table.corner], bool(row.gap) or not (is_headed and is_within)
        )
    last = table.rows[-1]
    is_after_title = not any(cell.kind in NUMBERS for cell in table.cells(last))
    is_parted = is_after_title or row.number - last.number - 1 > min(each.gap for each in table.rows[:3])
    return headings.Above([*table.headings.values()] or [table.corner], is_parted)


def _is_second_row(upper: Table, lower: Table) -> bool:
    """Headings may take two rows, and the one that says more is used. If that is the lower, it fills its gaps."""

    def worth(table: Table) -> tuple[bool, int]:
        cells = [cell for cell in table.headings.values() if cell.column > lower.first]
        return sum(cell.kind is Kind.DATE for cell in cells) > 1, len({cell.text for cell in cells})

    is_numbered = any(cell.kind in NUMBERS for cell in lower.headings.values())
    if lower.top.gap or lower.top.use(lower.first, lower.last + 1):
        return False
    if worth(upper) > worth(lower) and upper.headings.keys() >= lower.headings.keys() - {lower.first}:
        if not is_numbered or worth(upper)[0]:
            take(lower.headings.values(), Role.HEADING)
            if worth(upper)[0]:  # Under a row of dates, the lower one says what its other columns are.
                upper.headings |= {at: cell for at, cell in lower.headings.items() if words.meaning(cell.text)}
            return True
        return False
    spare = {column: cell for column, cell in upper.headings.items() if words.meaning(cell.text)}
    lower.headings = dict(sorted({**spare, **lower.headings}.items()))
    lower.first, lower.last = min(lower.first, *lower.headings), max(lower.headings)
    return False


def _fence(under_way: Sequence[Table], new: Table) -> None:
    at = under_way.index(new)
    if at:
        new.left = under_way[at - 1].right = new.first
    if under_way[at + 1 :]:
        new.right = under_way[at + 1].left = under_way[at + 1].first
