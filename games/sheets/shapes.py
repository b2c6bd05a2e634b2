"""The games under one row of headings, for each shape."""

from collections.abc import Iterator, Sequence

from games.sheets import dates, words
from games.sheets.cells import Row
from games.sheets.dates import Written
from games.sheets.errors import SheetError, gettext_noop
from games.sheets.layouts import Layout, Shape
from games.sheets.scores import Cell, WrittenGame, WrittenLine


def games_under(layout: Layout, rows: Sequence[Row], date: Written | None) -> Iterator[WrittenGame]:
    """`date` is that of the title above them."""
    if layout.shape == Shape.PAPER and not layout.rounds and words.is_summary(layout.header.cells.values()):
        return
    if len(layout.rounds) > words.HIGHEST_DOUBLE + 1:
        raise SheetError(gettext_noop("Two of this game’s rounds have the same heading."), layout.header.where)
    _require_headings(layout, rows)
    if layout.shape == Shape.SEASON:
        yield from _season(layout, rows)
    elif layout.shape == Shape.LIST:
        yield from _list(layout, rows)
    else:
        for stack in _stacked(layout, rows):
            yield (_paper if layout.shape == Shape.PAPER else _turned)(layout, stack, date)


def score_columns(layout: Layout) -> list[int]:
    return [*layout.players] or [*layout.rounds, *([layout.roles["total"]] if "total" in layout.roles else [])]


def _cell(row: Row, column: int | None) -> Cell:
    return Cell(row.cells.get(-1 if column is None else column, ""), row.where)


def _require_headings(layout: Layout, rows: Sequence[Row]) -> None:
    """Figures in a column of no known meaning would be lost in silence, unless a total vouches for the rest."""
    if "total" in layout.roles and not layout.players:
        return
    named = {column for column, text in layout.header.cells.items() if words.role(text)}
    known = {*named, *layout.rounds, *layout.players}
    for row in rows:
        for column, text in row.cells.items():
            if column > layout.label and column not in known and words.figure(text) is not None:
                reason = gettext_noop("%(text)s is in a column whose heading is not a player, a round or the total.")
                raise SheetError(reason, row.where, text=text)


def _stacked(layout: Layout, rows: Sequence[Row]) -> list[list[Row]]:
    """An empty row parts two games only where a name or a round comes again. Otherwise it is only spacing."""
    labels = [_cell(row, layout.label).text.casefold() for row in rows]
    stacks: list[list[Row]] = []
    is_several = len(set(labels)) < len(labels)
    for row in rows:
        if not stacks or (is_several and row.is_after_gap):
            stacks.append([])
        stacks[-1].append(row)
    return stacks


def _players_line(layout: Layout, row: Row) -> WrittenLine:
    total = _cell(row, layout.roles["total"]) if "total" in layout.roles else None
    marks = words.marks(_cell(row, layout.roles.get("notes")).text)
    return WrittenLine(_cell(row, layout.label), [_cell(row, column) for column in layout.rounds], total, marks)


def _paper(layout: Layout, rows: list[Row], date: Written | None) -> WrittenGame:
    return WrittenGame(date, list(layout.rounds.values()), [_players_line(layout, row) for row in rows])


def _turned(layout: Layout, rows: list[Row], date: Written | None) -> WrittenGame:
    totals = [row for row in rows if words.role(_cell(row, layout.label).text) == "total"]
    totals = totals or [row for row in rows[-1:] if layout.label not in row.cells]
    rounds = [row for row in rows if row not in totals[-1:]]
    _require_round_column(layout, rounds)
    headings = []
    for row in rounds:
        text = _cell(row, layout.label).text
        if (heading := words.round_heading(text, even_as_date=True)) is None:
            reason = gettext_noop("“%(text)s” is not a round. Head each as 6-6 or Round 1, and the last row as Total.")
            raise SheetError(reason, row.where, text=text)
        headings.append(heading)
    lines = [
        WrittenLine(
            Cell(name, layout.header.where),
            [_cell(row, at) for row in rounds],
            _cell(totals[-1], at) if totals else None,
        )
        for at, name in _with_scores(layout, rows).items()
    ]
    return WrittenGame(date, headings, lines)


def _require_round_column(layout: Layout, rounds: list[Row]) -> None:
    """Under a heading that may be a name, figures that do not count up or down are that player's scores."""
    corner, numbers = (
        _cell(layout.header, layout.label).text,
        [words.figure(_cell(row, layout.label).text) for row in rounds],
    )
    figures = sorted(number for number in numbers if number is not None)
    is_run = figures == list(range(figures[0], figures[0] + len(figures))) if len(figures) > 1 else not figures
    if corner and not (is_run or words.role(corner) or dates.find(corner, layout.header.where)):
        reason = gettext_noop("Is each row a round or a game? Add a first column headed Round or Date.")
        raise SheetError(reason, layout.header.where)


def _with_scores(layout: Layout, rows: Sequence[Row]) -> dict[int, str]:
    """A column with no figure in it is notes, or someone who did not play."""
    scored = {column for row in rows for column, text in row.cells.items() if text.lstrip("-+")[:1].isdigit()}
    return {column: name for column, name in layout.players.items() if column in scored}


def _date(row: Row, column: int | None) -> Written | None:
    text = _cell(row, column).text
    if (date := dates.in_column(text, row.where)) is None and not words.is_blank(text):
        raise SheetError(gettext_noop("“%(text)s” is not a date. Write it as 2019-01-13."), row.where, text=text)
    return date


def _season(layout: Layout, rows: Sequence[Row]) -> Iterator[WrittenGame]:
    players = _with_scores(layout, rows)
    for row in rows[:-1] if _ends_in_sums(layout, rows, players) else rows:
        played = [at for at in players if not words.is_blank(_cell(row, at).text)]
        if played and words.role(_cell(row, layout.label).text) != "total":
            lines = [WrittenLine(Cell(players[at], row.where), [], _cell(row, at)) for at in played]
            yield WrittenGame(_date(row, layout.roles.get("date")), [], lines)


def _ends_in_sums(layout: Layout, rows: Sequence[Row], players: dict[int, str]) -> bool:
    columns = [[words.figure(_cell(row, at).text) or 0 for row in rows] for at in players]
    return len(rows) > 2 and layout.label not in rows[-1].cells and all(sum(games) == last for *games, last in columns)


def _list(layout: Layout, rows: Sequence[Row]) -> Iterator[WrittenGame]:
    games: dict[tuple[str, str], WrittenGame] = {}
    date, number = None, ""
    for row in rows:
        # Merged cells, and people, give the date and number only on a game's first row.
        own_date, own_number = _date(row, layout.roles.get("date")), _cell(row, layout.roles.get("game")).text
        if (own_date and own_date.text != (date and date.text)) or own_number not in ("", number):
            date, number = own_date or date, own_number
        game = games.setdefault(
            (date.text if date else "", number), WrittenGame(date, list(layout.rounds.values()), [])
        )
        game.lines.append(_players_line(layout, row))
    yield from games.values()
