"""Downloads open right in the reader's spreadsheet."""

import csv
import io
from datetime import date, datetime

import openpyxl
import pytest

from games.pads.services import pads
from tests.support.clubs import club_of
from tests.support.pads import fill, start


@pytest.fixture
def download(browse, ada):
    club = club_of(ada)
    fill(start(ada, "Ada", "=1+1", club=club), [3, 9], [4, 0])
    pads.add_past_game(ada, club, date(2019, 1, 13), [("007", 1), ("Ada", 2)])
    paths = {"history": "/history", **{name: club.get_absolute_url() + name for name in ("standings", "games")}}
    return lambda name, kind, language="en": (
        browse(ada).get(f"{paths[name]}.{kind}", headers={"Accept-Language": language}).content
    )


def rows_in(content, separator=","):
    return list(csv.reader(content.decode("utf-8-sig").splitlines(), delimiter=separator))


def test_a_french_csv_has_semicolons_and_decimal_commas_and_the_same_columns(download):
    english, french = rows_in(download("standings", "csv")), rows_in(download("standings", "csv", "fr"), ";")
    assert english[1] == ["1", "Ada", "1", "1", "1", "100.0", "3.5", "100.0"]
    assert french[1:] == [[cell.replace(".", ",") for cell in row] for row in english[1:]]


@pytest.mark.parametrize("name", ["history", "standings", "games"])
def test_a_workbook_has_the_csvs_columns_and_no_formula(download, name):
    sheet, rows = openpyxl.load_workbook(io.BytesIO(download(name, "xlsx"))).active, rows_in(download(name, "csv"))
    assert ([cell.value for cell in sheet[1]], sheet.max_row) == (rows[0], len(rows))
    assert {cell.data_type for row in sheet.rows for cell in row if cell.value == "=1+1"} == {"s"}


def test_a_workbook_has_dates_as_dates_numbers_as_numbers_and_names_as_text(download):
    _headings, first, *_rest = openpyxl.load_workbook(io.BytesIO(download("games", "xlsx", "fr"))).active.values
    assert first[:4] == (datetime.fromisoformat("2019-01-13 12:00"), 1, "007", 1)
