"""As much of a file's grid as one page shows, with what each cell was taken for."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from games.sheets.advice import Advice
from games.sheets.columns import column_key
from games.sheets.errors import Place
from games.sheets.grid import Cell, Kind, Role, Row, Sheet
from games.sheets.tables import Table

ROWS, COLUMNS = 30, 24


class ShownCell(NamedTuple):
    column: int
    text: str
    as_written: str | None  # If it was mended.
    role: Role | None
    key: str  # As in `cell:KEY` and `row:KEY`.
    column_key: str


class Tab(NamedTuple):
    title: str
    key: str
    in_or_out: str
    is_read: bool


class Excerpt(NamedTuple):
    tabs: list[Tab]
    sheet: int
    columns: list[int]
    rows: list[tuple[int, list[ShownCell]]]
    beyond: dict[str, Place]  # Where to go to see more: "up", "down", "left" and "right".


def excerpt(sheets: Sequence[Sheet], tables: Sequence[Table], near: Place, advice: Advice) -> Excerpt:
    """Empty rows and columns are not shown, but for one between two tables."""
    sheet = sheets[min(near.sheet, len(sheets) - 1)]
    top = _start([row.number for row in sheet.rows], near.row, ROWS)
    rows = sheet.rows[top : top + ROWS]
    written = {column for row in rows for column in (*row.cells, *row.as_written)}
    every = sorted(written | {column - 1 for column in written if column})
    left = _start(every, near.column, COLUMNS)
    columns = every[left : left + COLUMNS]
    here = Place(sheet.index, "", rows[0].number if rows else 1, columns[0] if columns else 0)
    beyond = {}
    if top:
        beyond["up"] = here._replace(row=sheet.rows[top - 1].number)
    if sheet.rows[top + ROWS :]:
        beyond["down"] = here._replace(row=sheet.rows[top + ROWS].number)
    if left:
        beyond["left"] = here._replace(column=every[left - 1])
    if every[left + COLUMNS :]:
        beyond["right"] = here._replace(column=every[left + COLUMNS])
    shown = set(rows)
    within = [table for table in tables if table.top in shown or not shown.isdisjoint(table.rows)]
    return Excerpt(
        [Tab(each.title, each.key, each.in_or_out, each.is_read(advice)) for each in sheets],
        sheet.index,
        columns,
        [(row.number, [_shown(row, column, within) for column in columns]) for row in rows],
        beyond,
    )


def _start(numbers: Sequence[int], wanted: int, size: int) -> int:
    """Of the page that has it. Pages are fixed, so that the grid stays still while someone works down it."""
    return min(bisect_left(numbers, wanted), max(len(numbers) - 1, 0)) // size * size


def _shown(row: Row, column: int, tables: Sequence[Table]) -> ShownCell:
    cell = row.at(column)
    over = [each for each in tables if each.top.number <= row.number and each.left <= column < each.right]
    top = over[-1] if over else None
    heading = (top and top.headings.get(column)) or Cell(row, column, "", Kind.BLANK)
    role = Role.OUT if column in row.as_written and not cell.text else cell.role
    return ShownCell(column, cell.text, row.as_written.get(column), role, cell.key, column_key(heading))
