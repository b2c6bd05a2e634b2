"""From a file's bytes to the text in its cells, within the limits."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from games.sheets import workbooks
from games.sheets.errors import SheetError, gettext_noop
from games.sheets.unseen import Merged
from games.text import decode

MAX_BYTES = 3 * 1024 * 1024
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 100_000, 400, 1_500_000  # Of those with something written in them.
MAX_CELL = 200
_SEPARATORS = "\t;,|"
_NUMERIC = re.compile(r"[\d ./-]*\d(,0+)?")
_JOINERS = "\u200c\u200d"  # They have no shape of their own, but emoji and several scripts are spelt with them.


class Worksheet(NamedTuple):
    title: str
    rows: dict[int, dict[int, str]]  # By number, then by column from 0, without the empty ones.
    merged: Merged
    is_hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()


def is_workbook(content: bytes) -> bool:
    return content.startswith((workbooks.ZIP, workbooks.OLD_EXCEL))


def worksheets(content: bytes) -> list[Worksheet]:
    if len(content) > MAX_BYTES:
        raise SheetError(gettext_noop("A file can be at most %(most)d MB."), most=MAX_BYTES // 2**20)
    written = Counter[str]()
    if not is_workbook(content):
        return [Worksheet("", _rows(_text_rows(content), written), {})]
    found = []
    for tab in workbooks.tabs(content):
        rows = _rows(tab.rows, written)
        found.append(Worksheet(tidy(tab.title), rows, tab.merged, tab.is_hidden, frozenset(filter(tab.hides, rows))))
    return found


def _text_rows(content: bytes) -> Iterator[workbooks.Row]:
    if (text := decode(content)) is None:
        raise SheetError(gettext_noop("That is not a spreadsheet or a text file. Save it as .xlsx or CSV."))

    def split(part: str, separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(part, newline=""), delimiter=separator, skipinitialspace=True)

    def scores_set_free(separator: str) -> int:
        """Titles have no separator, and names and notes may hold any."""
        rows = islice(split(text[:50_000], separator), 500)
        return sum(len(cell) for row in rows if row[1:] for cell in row if _NUMERIC.fullmatch(tidy(cell)))

    try:
        for number, row in enumerate(split(text, max(_SEPARATORS, key=scores_set_free)), 1):
            yield number, enumerate(row)
    except csv.Error:
        raise SheetError(gettext_noop("No columns of scores were found. Separate them by commas or tabs.")) from None


def _rows(source: Iterable[workbooks.Row], written: Counter[str]) -> dict[int, dict[int, str]]:
    rows = {}
    for number, values in source:
        if not (cells := {column: text for column, value in values if (text := _text(value))}):
            continue
        rows[number] = cells
        written["rows"] += 1
        written["cells"] += len(cells)
        if len(cells) > MAX_COLUMNS:
            raise SheetError(gettext_noop("A row can have at most %(most)d columns."), most=MAX_COLUMNS)
        if written["rows"] > MAX_ROWS:
            raise SheetError(gettext_noop("A file can have at most %(most)d rows."), most=MAX_ROWS)
        if written["cells"] > MAX_CELLS:
            raise SheetError(gettext_noop("A file can have at most %(most)d cells."), most=MAX_CELLS)
    return rows


def _text(value: object) -> str:
    if isinstance(value, str):
        return value and tidy(value[:MAX_CELL])
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, datetime) and value.time() != time():
        return value.isoformat(" ", "seconds")
    return value.isoformat()[:10] if isinstance(value, date) else str(value)


@lru_cache(maxsize=2**14)
def tidy(text: str) -> str:
    if text[:1] == "'" and not text[1:2].isprintable():  # A download's guard, before a mark that is about to go.
        text = text[1:]
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    return "".join(letter for letter in text if letter.isprintable() or letter in _JOINERS).strip(f" {_JOINERS}")
