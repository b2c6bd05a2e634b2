"""Score sheets as people really save them."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.sheets import AmbiguousDates, SheetError, cells, read_scores, reader
from tests.support.programs import ROOT

SAMPLES = Path(__file__).parent / "samples"
ANSWER = json.loads((SAMPLES / "answer.json").read_text(encoding="utf-8"))["games"]
CLEAN = ["paper.csv", "paper-running-totals.csv", "turned.csv", "season.csv", "list.csv"]
FRENCH = {"Name": "NOM", "Round": "Manche", "Player": "joueur", "Game": "Partie", "Total": "TOTAL"}
MONTHS = {1: "janvier", 2: "févr."}


def read(content, *args, **kwargs):
    games = read_scores(content.encode() if isinstance(content, str) else content, *args, **kwargs)
    return [
        {"date": game.date and f"{game.date:%F}", "totals": {line.name: line.total for line in game.lines}}
        for game in games
    ]


def rows_of(name):
    return list(csv.reader((SAMPLES / name).read_text(encoding="utf-8").splitlines()))


def as_text(rows, delimiter=",", encoding="utf-8", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **options).writerows(rows)
    return file.getvalue().encode(encoding)


def each_cell(change):
    return lambda rows: as_text([[change(cell) for cell in row] for row in rows])


def is_date(cell):
    return re.fullmatch(r"\d{4}-\d\d-\d\d", cell)


def dated(write):
    return each_cell(lambda cell: write(date.fromisoformat(cell)) if is_date(cell) else cell)


def workbook(*sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets:
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([typed(cell) for cell in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def typed(cell):
    """As a spreadsheet takes it, which makes 6-6 the sixth of June."""
    if is_date(cell):
        return datetime.fromisoformat(cell)
    if re.fullmatch(r"([1-9])-\1", cell):
        return date(2024, int(cell[0]), int(cell[0]))
    return int(cell) if cell.isdigit() else cell or None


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
    "a workbook": lambda rows: workbook(("Scores", rows), ("Empty", [])),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("sample", CLEAN)
def test_a_sample_reads_the_same_however_it_was_saved(sample, variant):
    assert read(VARIANTS[variant](rows_of(sample))) == ANSWER


@pytest.mark.parametrize(
    "file", [*sorted(SAMPLES.glob("*.xlsx")), SAMPLES / "season-french-excel.csv"], ids=lambda file: file.name
)
def test_files_that_libreoffice_and_a_french_excel_saved(file):
    assert read(file.read_bytes()) == ANSWER


def test_a_worksheet_for_each_game_takes_its_date_from_the_tab():
    rows = rows_of("paper.csv")
    starts = [number for number, row in enumerate(rows) if row and is_date(row[0])]
    sheets = [(rows[start][0], rows[start + 1 : end]) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    assert read(workbook(*sheets)) == ANSWER


@pytest.mark.parametrize(
    "text",
    [
        "Name,Round 1,Round 2,Total,Notes\nHélène,5,7,12,lucky\nBo,0,30,30,\nWinner: Hélène",
        ",Double 6,Double 5\nHélène,5,7\nBo,0,30",
        "Sunday,6-6,5-5,Total\nHélène,5,7,12\nBo,-,30,30",
        "Our game,6,5,4\nHélène,5,7,0\nBo,0,30,0",
        "Joueur;Manche 1;Manche 2;Total\nHélène;12;5;12\nBo;30;0;30",
        ",Hélène,Bo,Winner\n1,5,0,Bo\n2,7,30,Hélène",
        "Round,Hélène,Bo\nR1,5,0\nR2,12,30\nTotal,12,30\nWinner,Hélène",
        "Game,Hélène,Cy,Bo,Where we played\n1,12,,30,Home\nAverage,12,,30",
        "Round,Hélène,Bo\n6,5,0\n5,7,30\n,12,30",
        "#,Hélène,Bo,Table,Bo wins\n1,12,30,1,0",
        "Name\tScore\nHélène\t12\nBo\t30",
        "Game,Player,Total\n1,Hélène,12\n,Bo,30",
    ],
)
def test_other_ways_to_write_one_game(text):
    assert read(text.encode("cp1252")) == [{"date": None, "totals": {"Hélène": 12, "Bo": 30}}]


def test_stacked_games_need_their_headings_only_once():
    games = read("Name,6,5,Total\nAda,1,2,3\nBo,0,4,4\n\nAda,5,5,10\nCy,0,0,0\n25/12/2024\nDi,1,1,2\nEd,2,2,4")
    assert [(game["date"], sum(game["totals"].values())) for game in games] == [
        (None, 7),
        (None, 10),
        ("2024-12-25", 6),
    ]


def test_in_a_season_an_empty_cell_did_not_play_and_a_zero_did():
    assert read("Date,Ada,Bo,Cy\n2024-01-05,0,,9\n2024-01-12,,,")[0]["totals"] == {"Ada": 0, "Cy": 9}


@pytest.mark.parametrize(
    ("others", "line", "points", "has_left"),
    [
        ("0,9,0,9", "3,,,3", (3, None, None), True),
        ("0,9,0,9", ",,3,3", (None, None, 3), True),
        ("1,9,2,12", "3,Parti,,3", (3, None, None), True),
        ("1,9,2,12", "3,4,left,", (3, 4, None), True),
        ("1,9,12,12", "3,7,left,7", (3, 4, None), True),
        ("0,9,2,11", "3,,,3", (3, 0, 0), False),
        ("1,0,2,3", "3,,4,7", (3, 0, 4), False),
    ],
)
def test_empty_rounds_are_going_out_unless_they_cannot_be_or_say_left(others, line, points, has_left):
    [game] = read_scores(f"Name,6,5,4,Total\nAda,{others}\nBo,{line}".encode())
    assert (game.lines[1].points, "left" in game.lines[1].marks) == (points, has_left)


def test_sums_and_summaries_are_not_games_and_an_initial_is_a_name():
    season = [line.split(",") for line in ("Date,J,N", "25/12/74,1,2", "26/12/74,3,4", ",4,6")]
    summary = [line.split(",") for line in ("Player,Games,Wins,Total", "J,2,2,4", "N,2,0,6")]
    assert read(workbook(("Games", season), ("Summary", summary))) == [
        {"date": "1974-12-25", "totals": {"J": 1, "N": 2}},
        {"date": "1974-12-26", "totals": {"J": 3, "N": 4}},
    ]


def test_with_no_total_rounds_are_points_unless_they_are_said_to_be_running():
    text = "Name,6,5,4\nAda,1,5,9\nBo,0,0,2"
    assert [read(text, are_running=each)[0]["totals"]["Ada"] for each in (False, True)] == [15, 9]


def test_one_date_settles_day_and_month_for_the_file_and_otherwise_it_asks():
    text = "Date,Ada,Bo\n01/02/2024,1,2\n"
    assert [read(text + later)[0]["date"] for later in ("25/12/2024,1,2", "12/25/2024,1,2")] == [
        "2024-02-01",
        "2024-01-02",
    ]
    assert read(text, "mdy")[0]["date"] == "2024-01-02"
    with pytest.raises(AmbiguousDates, match="Row 2: 01/02/2024"):
        read(text)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Name,6,5,Total\nAda,9,2,12\nBo,0,4,4", "Row 2: In game 1, Ada’s rounds add up to 11, but the total says 12"),
        ("Name,6,5\nAda,1,\nBo,0,4", "Row 2: A score of Ada’s is missing"),
        ("Name,6,5\nAda,1,2\nBo,0,-50", "Row 3: “-50” is not a score for Bo"),
        ("Name,6,5,Bonus\nAda,1,2,3\nBo,0,4,5", "Row 2: 3 is in a column whose heading"),
        ("Name,6,5\nAda,1,2\nada,0,4", "Row 3: ada is in game 1 twice"),
        ("Date,Ada,Bo\n2024-01-05,1,", "Row 2: A game has 2 to 12 players"),
        ("Date,Ada,Bo\n2024-01-05,1,2\nEaster,1,2", "Row 3: “Easter” is not a date"),
        ("Date,Ada,Bo\n31/02/2024,1,2", "Row 2: “31/02/2024” is not a date"),
        ("Date,Ada,Bo\n25/12/2024,1,2\n12/25/2024,1,2", "Row 3: 12/25/2024 is no date if"),
        ("Ada,16,1,29\nBo,0,0,14", "Row 1: These scores have no headings"),
        ("Mom,Dad,Sue\n12,0,30\n0,25,4\n7,8,0", "Row 1: Is each row a round or a game"),
        ("Name," + "R1," * 398 + "\na,1" * 10_000, "Row 1: Two of this game’s rounds"),
        ("", "No columns"),
        (b"PK\x03\x04 and then nothing", "cannot be opened"),
        (b"\xd0\xcf\x11\xe0", "old or a locked Excel"),
        (b"1,2\n" * 2**20, "at most 3 MB"),
        (b"1,2\n" * (cells.MAX_ROWS + 1), "at most 100000 rows"),
        (b"1," * 500, "at most 400 columns"),
        ("Date,Ada,Bo\n" + "2024-01-05,1,2\n" * (reader.MAX_GAMES + 1), "at most 5000 games"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_what_cannot_be_read_is_named(content, reason):
    with pytest.raises(SheetError, match=reason):
        read(content)


def test_a_small_workbook_that_unpacks_to_a_huge_one_is_refused_unopened():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/sharedStrings.xml", b" " * (cells.MAX_UNPACKED_BYTES + 1))
    assert len(file.getvalue()) < 100_000
    with pytest.raises(SheetError, match="unpacks to more than 30 MB"):
        read(file.getvalue())


CELL = st.one_of(
    st.sampled_from(
        ["", "", "Ada", "Bo", "Total", "Date", "Name", "Round", "Game", "6-6", "Round 1", "-", "Notes", "Left"]
    ),
    st.sampled_from(["2024-01-05", "1/2/24", "0/0/0", "99999999", "2024-13-45 99:99", "45000", "May 0 00", "²", "'"]),
    st.integers(-1, 20).map(str),
    st.text(max_size=4),
)
WORKBOOK = workbook(("Scores", rows_of("list.csv")))


@settings(max_examples=1500)
@given(
    st.one_of(
        st.binary(max_size=200),
        st.lists(st.lists(CELL, max_size=5), max_size=6).map(as_text),
        st.builds(
            lambda at, junk: WORKBOOK[:at] + junk + WORKBOOK[at + 1 :],
            st.integers(0, len(WORKBOOK)),
            st.binary(max_size=2),
        ),
        st.builds(
            lambda name, at, cell: as_text(
                [
                    [cell if 7 * r + c == at else each for c, each in enumerate(row)]
                    for r, row in enumerate(rows_of(name))
                ]
            ),
            st.sampled_from(CLEAN),
            st.integers(0, 70),
            CELL,
        ),
    ),
    st.booleans(),
)
def test_any_input_gives_whole_games_or_a_reason(content, are_running):
    try:
        games = read_scores(content, are_running=are_running)
    except SheetError as error:
        games, reason = [], str(error)
    assert games or reason
    for game in games:
        assert 2 <= len(game.lines) <= 12
        assert all(line.name and line.total >= 0 and len(line.points) == len(game.doubles) for line in game.lines)


def test_the_command_needs_no_site(tmp_path):
    def run(*arguments, given=b""):
        command = [sys.executable, ROOT / "manage.py", "read_scores", *arguments]
        done = subprocess.run(
            command, input=given, capture_output=True, env={"CHICKENFOOT_DATA_DIR": str(tmp_path / "data")}
        )
        return done.returncode, done.stdout.decode()

    status, printed = run(SAMPLES / "turned.csv", "--json")
    assert (status, json.loads(printed)) == (0, {"games": ANSWER})
    unsure = b"Date,Ada,Bo\n01/02/2024,1,2"
    status, printed = run("-", "--json", given=unsure)
    assert (status, "--dates" in json.loads(printed)["error"]) == (1, True)
    assert run("-", "--dates", "dmy", given=unsure) == (0, "2024-02-01: Ada 1, Bo 2\n")
    assert list(tmp_path.iterdir()) == []
