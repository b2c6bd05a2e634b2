"""Going down each sheet: titles, headings and the scores beneath them."""

from collections.abc import Iterator
from itertools import chain, islice

from games.sheets import dates, words
from games.sheets.cells import Place, Row, Sheet, SheetError, gettext_noop, read_sheets
from games.sheets.dates import Written
from games.sheets.scores import ReadGame, WrittenGame, add_up
from games.sheets.shapes import Layout, Shape, games_under, layout_of, score_columns

MAX_GAMES = 5000


def read_scores(content: bytes, date_order: str = "", *, are_running: bool = False) -> list[ReadGame]:
    """Raises SheetError, and nothing else, whatever it is given.

    `date_order` is "dmy" or "mdy". `are_running` says how to read rounds that have no total to check them by.
    """
    found = chain.from_iterable(map(_games_on, read_sheets(content)))
    games = list(islice((game for game in found if game.lines), MAX_GAMES + 1))
    if len(games) > MAX_GAMES:
        raise SheetError(gettext_noop("A file can have at most %(most)d games."), most=MAX_GAMES)
    if not games:
        raise SheetError(
            gettext_noop("No scores were found. They need headings above them: players’ names, or rounds.")
        )
    moments = dates.settle([game.date for game in games if game.date], date_order)
    return [
        add_up(game, number, moments[game.date.text] if game.date else None, are_running=are_running)
        for number, game in enumerate(games, 1)
    ]


def _games_on(sheet: Sheet) -> Iterator[WrittenGame]:
    layout: Layout | None = None
    scores: list[Row] = []
    on_tab = dates.find(sheet.title, Place(sheet.title, 1))
    date = on_tab
    for row, below in zip(sheet.rows, _rows_below(sheet.rows), strict=True):
        new_layout = None if layout and _is_plainly_scores(layout, row) else layout_of(row, below, layout)
        if not new_layout and layout and _is_scores(layout, row):
            scores.append(row)
            continue
        if not new_layout and not layout and sum(words.figure(text) is not None for text in row.cells.values()) > 2:
            raise SheetError(
                gettext_noop("These scores have no headings above them: players’ names, or rounds."), row.where
            )
        own_date = _date_in(row, new_layout)
        is_stacked = layout and layout.shape in (Shape.PAPER, Shape.TURNED)
        is_title = own_date or (
            row.is_after_gap and words.plain(row.cells[min(row.cells)]).startswith(("game", "partie"))
        )
        if layout and scores and (new_layout or (is_stacked and is_title)):
            yield from games_under(layout, scores, date)
            scores, date = [], on_tab
        layout, date = new_layout or layout, own_date or date
    if layout and scores:
        yield from games_under(layout, scores, date)


def _rows_below(rows: list[Row]) -> list[Row | None]:
    """For each, the next that is more than a title."""
    below: list[Row | None] = []
    wide = None
    for row in reversed(rows):
        below.append(wide)
        wide = row if len(row.cells) > 1 else wide
    return below[::-1]


def _date_in(row: Row, begins: Layout | None) -> Written | None:
    texts = [text for column, text in row.cells.items() if not begins or column not in begins.rounds]
    if words.is_about_the_file(" ".join(texts)):
        return None
    find = dates.in_column if len(texts) == 1 else dates.find
    return next(filter(None, (find(text, row.where) for text in texts)), None)


def _is_plainly_scores(layout: Layout, row: Row) -> bool:
    """A quick test that most rows pass, and that no row of headings can."""
    if layout.players:
        return sum(words.figure(row.cells.get(column, "")) is not None for column in layout.players) > 1 and _is_scores(
            layout, row
        )
    return words.figure(row.cells.get(layout.roles.get("total", -1), "")) is not None and _is_scores(layout, row)


def _is_scores(layout: Layout, row: Row) -> bool:
    """Or else it is a title, a note or a summary. In doubt it is scores, so that a fault in it is named."""
    label, columns = row.cells.get(layout.label, ""), score_columns(layout)
    role = words.role(label)
    if role and not (role == "total" and layout.shape == Shape.TURNED):
        return False
    if layout.shape == Shape.LIST and words.role(row.cells[min(row.cells)]) in ("total", "other"):
        return False
    filled = [text for column in columns if not words.is_blank(text := row.cells.get(column, ""))]
    if any(text.lstrip("-+")[:1].isdigit() and not dates.find(text, row.where) for text in filled):
        return True
    if layout.shape == Shape.LIST:
        return bool(label) and len(row.cells) > 1
    return len(filled) > 1 and 2 * len(filled) >= len(columns)
