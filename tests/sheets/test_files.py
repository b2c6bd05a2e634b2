"""Score sheets as people's programs save them, and the limits."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from datetime import date

import pytest
from openpyxl.styles import Font

from games.sheets import SheetError, files, read_scores, reader, report, workbooks
from tests.support.programs import ROOT
from tests.support.sheets import ANSWER, CLEAN, SAMPLES, as_text, briefly, is_date, read, reading, rows_of, workbook

FRENCH = {"Name": "NOM", "Round": "Manche", "Player": "joueur", "Game": "Partie", "Total": "TOTAL"}
MONTHS = {1: "janvier", 2: "févr."}
SEASON = "Date,Ada,Bo / 2024-01-05,1,2"


def each_cell(change):
    return lambda rows: as_text([[change(cell) for cell in row] for row in rows])


def dated(write):
    return each_cell(lambda cell: write(date.fromisoformat(cell)) if is_date(cell) else cell)


VARIANTS = {
    "as it is": as_text,
    "semicolons in Windows text": lambda rows: as_text(rows, ";", "cp1252"),
    "tabs in UTF-16": lambda rows: as_text(rows, "\t", "utf-16"),
    "a BOM, and all quoted": lambda rows: as_text(rows, encoding="utf-8-sig", quoting=csv.QUOTE_ALL),
    "old Mac line ends": lambda rows: as_text(rows, lineterminator="\r"),
    "a title": lambda rows: as_text([["Chicken Foot, the family; all of it"], ["Exported 2024-05-01"], [], *rows], ";"),
    "an empty first column": lambda rows: as_text([["", *row] for row in rows]),
    "padded to one width": lambda rows: as_text([[*row, *[""] * (12 - len(row))] for row in rows], ";"),
    "double spaced": lambda rows: as_text([each for row in rows for each in (row, [])]),
    "spaces about the cells": each_cell(lambda cell: f" {cell}\u00a0"),
    "French headings": each_cell(lambda cell: FRENCH.get(cell, cell)),
    "decimal points": each_cell(lambda cell: f"{cell}.0" if cell.isdigit() else cell),
    "day first": dated(lambda day: f"{day:%d/%m/%Y}"),
    "month first, short": dated(lambda day: f"{day.month}/{day.day}/{day:%y}"),
    "dots": dated(lambda day: f"{day:%d.%m.%Y}"),
    "in English": dated(lambda day: f"{day:%A, %B %d, %Y}"),
    "in French": dated(lambda day: f"{day.day} {MONTHS[day.month]} {day.year}"),
    "as Excel shows them": dated(lambda day: f"{day:%d-%b-%y}"),
    "as a count of days": dated(lambda day: str((day - date(1899, 12, 30)).days)),
    "decimal commas": lambda rows: as_text(
        [[f"{cell},0" if cell.isdigit() else cell for cell in row] for row in rows], ";"
    ),
    "a workbook": lambda rows: workbook(("Scores", rows), ("Empty", [])),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("sample", CLEAN)
def test_a_sample_reads_the_same_however_it_was_saved(sample, variant):
    assert read(VARIANTS[variant](rows_of(sample))) == ANSWER


@pytest.mark.parametrize(
    "file", [*sorted(SAMPLES.glob("*-libreoffice.*")), SAMPLES / "season-french-excel.csv"], ids=lambda file: file.name
)
def test_files_that_libreoffice_and_a_french_excel_saved(file):
    assert read(file.read_bytes()) == ANSWER


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_hidden_rows_and_sheets_are_passed_over_and_an_error_is_named_in_each_kind_of_workbook(kind):
    found = reading((SAMPLES / f"hidden.{kind}").read_bytes())
    assert [[line.name for line in game.lines] for game in found.games] == [["Ada", "Bo"]]
    assert list(map(str, found.passed_over)) == [
        "Sheet “Games”, cell A3: This row is hidden.",
        "The worksheet “Old” is hidden.",
    ]
    assert [str(each)[:56] for each in found.questions] == ["Sheet “Games”, cell C4: “#DIV/0!” is not a score for Bo."]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_merged_score_is_found_in_each_kind_of_workbook(kind):
    (question,) = reading((SAMPLES / f"merged.{kind}").read_bytes()).questions
    assert str(question).startswith("Cell D3: This cell is merged with C3.")


def test_a_formula_with_no_saved_value_is_named_and_is_no_empty_cell():
    (question,) = reading(workbook(("Scores", "Date,Ada,Bo,Cy / 2024-01-05,1,2,=B2+7"))).questions
    assert str(question).startswith("Cell D2: This formula of Cy’s was saved without its value")


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Zoé\u200b", "Zoé"),
        ("Ω", "Ω"),
        ("À Ê", "À Ê"),
        ("Jo;2", "Jo;2"),
        ("A|B|2|3", "A|B|2|3"),
        ("Lise 👩\u200d💻", "Lise 👩\u200d💻"),
        ("\u200fרחל", "רחל"),
    ],
)
def test_a_name_in_utf_8_is_read_as_it_looks(written, name):
    assert read(f"Name,Total / {written},1 / Bo,2")[0]["totals"] == {name: 1, "Bo": 2}


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\x81\x8d\xd8\xd8\xd8", "not a spreadsheet"),
        (b"PK\x03\x04 and then nothing", "damaged or has a password"),
        (b"\xd0\xcf\x11\xe0", "damaged or has a password"),
        (b"1,2\n" * 2**20, "at most 3 MB"),
        (b"1,2\n" * (files.MAX_ROWS + 1), "at most 100000 rows"),
        (b"1," * 500, "at most 400 columns"),
        (b"Date,Ada,Bo\n" + b"2024-01-05,1,2\n" * (reader.MAX_GAMES + 1), "at most 5000 games"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_file_that_cannot_be_read_says_why(content, reason):
    with pytest.raises(SheetError, match=reason):
        read_scores(content)


def test_the_limit_on_worksheets_is_the_one_stated(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_SHEETS", 4)
    assert len(read(workbook(*((f"Tab {n}", f"{SEASON}{n}") for n in range(4))))) == 4
    with pytest.raises(SheetError, match="at most 4 sheets"):
        read(workbook(*((f"Tab {n}", SEASON) for n in range(5))))


def test_limits_count_only_what_is_written():
    def format_far_away(book):
        book["Scores"]["XFD2"].font = Font(bold=True)
        book["Scores"].row_dimensions[1_048_576].height = 30

    for content in (workbook(("Scores", SEASON), change=format_far_away), SEASON + "," * 500 + "\n" * 200_000):
        assert briefly(read(content)) == "2024-01-05 Ada=1 Bo=2"


@pytest.mark.parametrize("address", ["XFD1048576", "CA1048576"])
def test_a_stray_cell_that_would_take_gigabytes_is_refused(address):
    content = workbook(("Scores", SEASON), change=lambda book: book["Scores"].__setitem__(address, 1))
    with pytest.raises(SheetError, match="stray"):
        read_scores(content)


def test_a_file_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(report, "MAX_SECONDS", 0)
    with pytest.raises(SheetError, match="too much time"):
        read_scores(workbook(("Scores", SEASON)))


def test_a_small_workbook_that_unpacks_to_a_huge_one_is_refused_unopened():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/sharedStrings.xml", b" " * (workbooks.MAX_UNPACKED_BYTES + 1))
    assert len(file.getvalue()) < 100_000
    with pytest.raises(SheetError, match="unpacks to more than 30 MB"):
        read(file.getvalue())


def test_a_computer_with_no_calamine_says_to_use_csv(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(SheetError, match="Save it as CSV"):
        read(workbook(("Scores", SEASON)))


def test_the_command_needs_no_site(tmp_path):
    def run(*arguments, given=b""):
        command = [sys.executable, ROOT / "manage.py", "read_scores", *arguments]
        done = subprocess.run(
            command, input=given, capture_output=True, env={"CHICKENFOOT_DATA_DIR": str(tmp_path / "data")}
        )
        return done.returncode, done.stdout.decode()

    status, printed = run(SAMPLES / "turned-libreoffice.ods", "--json")
    assert (status, json.loads(printed)) == (0, {"games": ANSWER, "passed_over": []})
    unsure = b"Date,Ada,Bo\n01/02/2024,1,2"
    status, printed = run("-", "--json", given=unsure)
    assert (status, "--dates" in json.loads(printed)["error"]) == (1, True)
    assert run("-", "--dates", "dmy", given=unsure) == (0, "2024-02-01: Ada 1, Bo 2\n")
    rising = b"Name,6,5,4\nAda,1,5,9\nBo,0,0,2"
    assert "--running or --points" in run("-", "--json", given=rising)[1]
    assert run("-", "--points", given=rising) == (0, "No date: Ada 15, Bo 2\n")
    assert list(tmp_path.iterdir()) == []
