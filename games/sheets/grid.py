"""A file's cells as they stand after any mending, and what each was taken for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import lru_cache

from games.sheets import dates, words
from games.sheets.advice import IN, OUT, Advice, digest, unique_digest
from games.sheets.errors import Choice, Place, gettext_noop
from games.sheets.files import Worksheet, tidy
from games.sheets.unseen import Merged
from games.sheets.workbooks import UNSAVED

# A spreadsheet's error, or a number with something the matter with it.
_ODD = re.compile(r"#[A-Z][A-Z/0_]+[!?]?|Err:\d+|(?![^\W\d_])(?!.*[^\W\d_]{3})(?!').*\d.*")


class Kind(Enum):
    """What a cell is by itself."""

    BLANK = auto()
    FIGURE = auto()
    ODD = auto()
    DATE = auto()
    WORDS = auto()


NUMBERS = (Kind.FIGURE, Kind.ODD)


class Role(StrEnum):
    """What a cell was taken for."""

    PLAYER = "player"
    DATE = "date"
    GAME = "game"
    ROUND = "round"
    SCORE = "score"
    TOTAL = "total"
    HEADING = "heading"
    OUT = "out"
    UNSETTLED = "unsettled"  # It waits on a question about its table.


@lru_cache(maxsize=2**15)
def kind_of(text: str) -> Kind:
    if words.figure(text) is not None:
        return Kind.FIGURE
    if words.is_blank(text):
        return Kind.BLANK
    if dates.find(text):
        return Kind.DATE
    return Kind.ODD if text == UNSAVED or _ODD.fullmatch(text) else Kind.WORDS


@dataclass(slots=True, eq=False)
class Cell:
    row: "Row"
    column: int
    text: str
    kind: Kind
    role: Role | None = None

    @property
    def place(self) -> Place:
        return Place(self.row.sheet.index, self.row.sheet.shown_title, self.row.number, self.column)

    @property
    def key(self) -> str:
        return f"{self.row.key}:{self.column}"

    @property
    def as_written(self) -> str:
        return self.row.as_written.get(self.column, self.text)

    @property
    def leave_out(self) -> Choice:
        return Choice(gettext_noop("Leave this cell out"), f"cell:{self.key}", "")

    @property
    def leave_row_out(self) -> Choice:
        return Choice(gettext_noop("Leave this row out"), f"row:{self.key}", OUT)


@dataclass(slots=True, eq=False)
class Row:
    sheet: "Sheet"
    number: int
    key: str
    is_hidden: bool
    gap: int  # How many empty rows are above it.
    cells: dict[int, Cell] = field(default_factory=dict)
    as_written: dict[int, str] = field(default_factory=dict)  # Of those that were mended.
    advice: dict[int, str] = field(default_factory=dict)  # A `RowUse`, by the column at which it was given.

    def at(self, column: int) -> Cell:
        return self.cells.get(column) or Cell(self, column, "", Kind.BLANK)

    def within(self, left: int, right: float) -> list[Cell]:
        return [cell for column, cell in self.cells.items() if left <= column < right]

    def use(self, left: int, right: float) -> str:
        """What has been said of this part of it. A hidden row is left out until something is."""
        said = [use for column, use in self.advice.items() if left <= column < right]
        return said[-1] if said else OUT if self.is_hidden else ""


@dataclass(slots=True, eq=False)
class Sheet:
    index: int
    title: str
    shown_title: str
    key: str
    in_or_out: str  # The key of that advice, which must outlast games being added at the top.
    is_hidden: bool
    merged: Merged
    rows: list[Row] = field(default_factory=list)

    @property
    def cells(self) -> Iterator[Cell]:
        return (cell for row in self.rows for cell in row.cells.values())

    def is_read(self, advice: Advice) -> bool:
        return advice.get(self.in_or_out, OUT if self.is_hidden else IN) == IN


def take(cells: Iterable[Cell], role: Role) -> None:
    for cell in cells:
        cell.role = role


def sheets_of(worksheets: list[Worksheet], advice: Advice) -> list[Sheet]:
    said = defaultdict(list)
    for key, value in advice.items():
        if match := re.fullmatch(r"(cell|row):(\w+):([0-9]{1,5})", key):
            said[match[2]].append((match[1], int(match[3]), value))
    sheets, seen = [], Counter[str]()
    for index, written in enumerate(worksheets):
        key = digest(written.title, list(written.rows.values())[:3])
        shown_title = written.title * (len(worksheets) > 1)
        worded = ([text for text in row.values() if kind_of(text) is Kind.WORDS] for row in written.rows.values())
        in_or_out = f"sheet:{digest(written.title, next(filter(None, worded), []))}"
        sheet = Sheet(index, written.title, shown_title, key, in_or_out, written.is_hidden, written.merged)
        sheets.append(sheet)
        above = 0
        for number, texts in written.rows.items():
            # A row with no date of its own is known by the one above it. A newer game may be put above any that has.
            is_dated = any(kind_of(text) is Kind.DATE for text in texts.values())
            key = unique_digest(seen, written.title, None if is_dated else written.rows.get(above), texts)
            row = Row(sheet, number, key, number in written.hidden_rows, number - above - 1)
            for subject, column, value in said.get(key, ()):
                if subject == "row":
                    row.advice[column] = value
                else:
                    row.as_written[column] = written.rows[number].get(column, "")
                    texts = dict(sorted({**texts, column: tidy(value)}.items()))
            row.cells = {column: Cell(row, column, text, kind_of(text)) for column, text in texts.items() if text}
            sheet.rows.append(row)
            above = number
    return sheets
