"""The cells of an .xlsx, .xls or .ods file. Calamine reads their values, and `unseen.py` what it leaves out."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from games.sheets import unseen
from games.sheets.errors import SheetError, gettext_noop

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED_BYTES = 30 * 1024 * 1024
MAX_SHEETS = 2000
MAX_AREA = 20_000_000  # Of the rectangles that hold what is written, since calamine fills each in.
UNSAVED = "=?"  # In place of a formula that was saved without its value.
TOO_SPREAD = gettext_noop("That workbook’s cells are too far apart. Delete any strays, far below or to the right.")

Row = tuple[int, Iterable[tuple[int, object]]]  # Its number, and each value with its column.


class Tab(NamedTuple):
    title: str
    rows: Iterator[Row]
    is_hidden: bool
    hides: Callable[[int], bool]  # Given a row's number.
    merged: unseen.Merged


def tabs(content: bytes) -> Iterator[Tab]:
    try:
        import python_calamine as calamine
    except ImportError:  # It has no wheel for some computers, which docs/hosting.md lists.
        raise SheetError(gettext_noop("This computer cannot open workbooks. Save it as CSV.")) from None
    with _opening():
        if content.startswith(ZIP):
            _require_small(content)
        book = calamine.load_workbook(io.BytesIO(content))
        found = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
        if len(found) > MAX_SHEETS:
            raise SheetError(gettext_noop("A workbook can have at most %(most)d sheets."), most=MAX_SHEETS)
        more, area = unseen.in_archive(content) if content.startswith(ZIP) else unseen.in_old_excel(content), 0
    for each in found:
        with _opening():
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
        if (area := area + sheet.height * sheet.width) > MAX_AREA:
            raise SheetError(TOO_SPREAD)
        its, is_hidden = more[each.name], each.visible != calamine.SheetVisibleEnum.Visible
        yield Tab(each.name, _rows(sheet, its.unsaved, calamine.CellError), is_hidden, its.hides, its.merged)


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except SheetError:
        raise
    except Exception as error:  # A damaged file can fail anywhere in zipfile, an XML parser or either library.
        damaged = gettext_noop("That workbook is damaged or has a password. Save it again as .xlsx or CSV.")
        raise SheetError(TOO_SPREAD if "limit exceeded" in str(error) else damaged) from None


def _require_small(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED_BYTES:
            reason = gettext_noop("That workbook unpacks to more than %(most)d MB, which is the limit.")
            raise SheetError(reason, most=MAX_UNPACKED_BYTES // 2**20)


def _rows(sheet: Any, unsaved: dict[int, list[int]], error: Any) -> Iterator[Row]:
    (top, left), values = sheet.start or (0, 0), sheet.to_python(preserve_errors=True, empty_as_none=True)
    rows = dict(enumerate(values, top + 1))
    for number in sorted({*rows, *unsaved}):
        cells: dict[int, Any] = {at: each for at, each in enumerate(rows.get(number, ()), left) if each is not None}
        cells |= {at: each.value for at, each in cells.items() if type(each) is error}
        yield number, sorted({**dict.fromkeys(unsaved.get(number, ()), UNSAVED), **cells}.items())
