"""From a file's bytes to rows of text, and saying where in a file something is wrong."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, time
from typing import NamedTuple

import openpyxl

from games.text import decode

MAX_BYTES = 3 * 1024 * 1024
MAX_UNPACKED_BYTES = 30 * 1024 * 1024
MAX_SHEETS, MAX_ROWS, MAX_COLUMNS, MAX_CELL = 2000, 100_000, 400, 200
MAX_CELLS = 1_500_000
_LONE_NUMBER = re.compile(r"(?<![\w/:.-])\d+(?![\w/:-])")


class Place(NamedTuple):
    sheet: str  # Empty unless the file has several.
    row: int


def gettext_noop(sentence: str) -> str:
    """Marks it for `make messages`. Django's own needs settings."""
    return sentence


class SheetError(ValueError):
    """`str()` gives it in English. A site translates `sentence` and fills in `values` itself."""

    def __init__(self, sentence: str, where: Place | None = None, **values: object) -> None:
        self.sentence, self.where = sentence, where
        self.values = {name: value[:60] if isinstance(value, str) else value for name, value in values.items()}
        super().__init__(self.worded(str))

    def worded(self, translate: Callable[[str], str]) -> str:
        cause = translate(self.sentence) % self.values
        if self.where is None:
            return cause
        on_sheet = gettext_noop("Sheet “%(sheet)s”, row %(row)d: %(cause)s")
        frame = on_sheet if self.where.sheet else gettext_noop("Row %(row)d: %(cause)s")
        return translate(frame) % {"sheet": self.where.sheet, "row": self.where.row, "cause": cause}


class AmbiguousDates(SheetError):
    """Only a person can say whether the day or the month comes first."""


class Row(NamedTuple):
    where: Place
    cells: dict[int, str]  # By column, without the empty ones.
    is_after_gap: bool


class Sheet(NamedTuple):
    title: str
    rows: list[Row]


def read_sheets(content: bytes) -> list[Sheet]:
    if len(content) > MAX_BYTES:
        raise SheetError(gettext_noop("A file can be at most %(most)d MB."), most=MAX_BYTES // 2**20)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise SheetError(gettext_noop("That is an old or a locked Excel file. Save it as .xlsx or CSV."))
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    return [Sheet("", _rows("", _text_rows(content), Counter()))]


def _text_rows(content: bytes) -> Iterator[list[str]]:
    if (text := decode(content)) is None:
        raise SheetError(gettext_noop("That is not a spreadsheet or a text file. Save it as .xlsx or CSV."))
    # Titles and dates stand on lines of their own, so only a line of scores shows the separator.
    lines = (line[:500] for line in text[:50_000].splitlines())
    of_scores = max(lines, key=lambda line: (len(_LONE_NUMBER.findall(line)), -len(line)), default="")
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t", ";", "|", ","]
    try:
        delimiter = sniffer.sniff(of_scores, "\t;|,").delimiter
        yield from csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    except csv.Error:
        raise SheetError(gettext_noop("No columns of scores were found. Separate them by commas or tabs.")) from None


def _workbook(content: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED_BYTES:
                reason = gettext_noop("That workbook unpacks to more than %(most)d MB, which is the limit.")
                raise SheetError(reason, most=MAX_UNPACKED_BYTES // 2**20)
            if len(packed.namelist()) > 2 * MAX_SHEETS:
                raise SheetError(gettext_noop("A workbook can have at most %(most)d sheets."), most=MAX_SHEETS)
        with warnings.catch_warnings(action="ignore"):  # They are about styles, which are not read.
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets, read = [], Counter[str]()
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs claim a million rows.
                where = sheet.title if len(book.worksheets) > 1 else ""
                sheets.append(Sheet(sheet.title, _rows(where, sheet.iter_rows(values_only=True), read)))
            return sheets
    except SheetError:
        raise
    except Exception:  # A damaged file can fail anywhere in zipfile, the XML parser or openpyxl.
        raise SheetError(gettext_noop("That workbook cannot be opened. Save it again as .xlsx or CSV.")) from None


def _rows(sheet: str, source: Iterable[Iterable[object]], read: Counter[str]) -> list[Row]:
    rows: list[Row] = []
    for number, values in enumerate(source, 1):
        where, values = Place(sheet, number), list(values)
        read.update(rows=1, cells=len(values))
        if read["cells"] > MAX_CELLS:
            raise SheetError(gettext_noop("A file can have at most %(most)d cells."), where, most=MAX_CELLS)
        if read["rows"] > MAX_ROWS:
            raise SheetError(gettext_noop("A file can have at most %(most)d rows."), where, most=MAX_ROWS)
        if len(values) > MAX_COLUMNS:
            raise SheetError(gettext_noop("A row can have at most %(most)d columns."), where, most=MAX_COLUMNS)
        if cells := {column: text for column, value in enumerate(values) if (text := _text(value))}:
            rows.append(Row(where, cells, not rows or rows[-1].where.row < number - 1))
    return rows


def _text(value: object) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
    text = " ".join(unicodedata.normalize("NFKC", str(value)[:MAX_CELL]).split())
    return "".join(filter(str.isprintable, text)) if not text.isprintable() else text
