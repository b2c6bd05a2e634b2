"""Score sheets, written out and read back."""

import csv
import io
import json
import re
from datetime import date, datetime
from pathlib import Path

import openpyxl

from games.sheets.reader import Reading

SAMPLES = Path(__file__).parents[1] / "sheets/samples"
ANSWER = json.loads((SAMPLES / "answer.json").read_text(encoding="utf-8"))["games"]
CLEAN = [
    "paper.csv",
    "paper-running-totals.csv",
    "turned.csv",
    "season.csv",
    "season-turned.csv",
    "list.csv",
    "list-of-rounds.csv",
]


def reading(content, advice=None):
    """In text, " / " ends a row."""
    return Reading(content.replace(" / ", "\n").encode() if isinstance(content, str) else content, advice or {})


def games_in(found):
    return [
        {"date": game.date and f"{game.date:%F}", "totals": {line.name: line.total for line in game.lines}}
        for game in found.games
        if not game.is_left_out
    ]


def read(content, **advice):
    found = reading(content, advice)
    assert list(map(str, found.questions)) == []
    return games_in(found)


def briefly(games):
    return "; ".join(
        " ".join([*filter(None, [game["date"]]), *(f"{name}={total}" for name, total in game["totals"].items())])
        for game in games
    )


def rows_of(name):
    return list(csv.reader((SAMPLES / name).read_text(encoding="utf-8").splitlines()))


def as_text(rows, delimiter=",", encoding="utf-8", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **options).writerows(rows)
    return file.getvalue().encode(encoding)


def is_date(cell):
    return re.fullmatch(r"\d{4}-\d\d-\d\d", cell)


def workbook(*sheets, change=lambda book: None):
    """Each is a title and its rows, which may be text as for `reading`."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets:
        sheet = book.create_sheet(title)
        for row in csv.reader(rows.split(" / ")) if isinstance(rows, str) else rows:
            sheet.append([typed(str(cell)) for cell in row])
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def typed(cell):
    """As a spreadsheet takes it, which makes 6-6 the sixth of June."""
    if is_date(cell):
        return datetime.fromisoformat(cell)
    if re.fullmatch(r"([1-9])-\1", cell):
        return date(2024, int(cell[0]), int(cell[0]))
    return int(cell) if cell.isdigit() else cell or None
