"""Rows as a download that opens right in the reader's spreadsheet: CSV in their language's form, or .xlsx."""

import csv
import io
from collections.abc import Sequence
from datetime import datetime

import xlsxwriter
from django.http import HttpResponse
from django.utils.formats import get_format

from games.common.http import download
from games.common.sharing import giving_way

Rows = Sequence[Sequence[object]]  # The first has the headings.
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_LOCAL_DATE_AND_TIME = 22  # A format that each spreadsheet shows in its own user's way.
_NARROWEST, _WIDEST, _ROWS_MEASURED = 8, 40, 200


class Typed(str):
    """Someone's own words, which must never be taken for a formula or a number."""


class Moment(str):
    """A date and time, in ISO form."""


def spreadsheet(rows: Rows, name: str, extension: str) -> HttpResponse:
    if extension == "xlsx":
        return download(HttpResponse(_as_xlsx(rows, name), content_type=_XLSX), f"{name}.xlsx")
    return download(HttpResponse(_as_csv(rows), content_type="text/csv; charset=utf-8"), f"{name}.csv")


def _as_csv(rows: Rows) -> str:
    """Where the comma is the decimal sign, a spreadsheet expects semicolons."""
    sign = get_format("DECIMAL_SEPARATOR")

    def written(cell: object) -> object:
        if isinstance(cell, Typed) and cell and not cell[0].isalpha():
            return f"'{cell}"  # Or -1+2 would be a formula, and 007 a number.
        return str(cell).replace(".", sign) if isinstance(cell, float) else cell

    file = io.StringIO()
    file.write("\ufeff")  # Without a BOM, Excel garbles accents.
    writer = csv.writer(file, delimiter=";" if sign == "," else ",")
    writer.writerows([*map(written, row), *[None] * (len(rows[0]) - len(row))] for row in rows)
    return file.getvalue()


def _as_xlsx(rows: Rows, name: str) -> bytes:
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet(name), book.add_format({"bold": True})
        as_date = book.add_format({"num_format": _LOCAL_DATE_AND_TIME})
        for number, row in enumerate(giving_way(rows)):
            for column, cell in enumerate(row):
                if isinstance(cell, Moment):
                    sheet.write_datetime(number, column, datetime.fromisoformat(cell), as_date)
                elif isinstance(cell, int | float):
                    sheet.write_number(number, column, cell)
                elif cell:
                    sheet.write_string(number, column, str(cell), None if number else bold)
        for column in range(len(rows[0])):
            longest = max(len(str(row[column] or "")) for row in rows[:_ROWS_MEASURED] if column < len(row))
            sheet.set_column(column, column, min(max(longest + 2, _NARROWEST), _WIDEST))
        sheet.freeze_panes(1, 0)
    return file.getvalue()
