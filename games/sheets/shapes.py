"""The four shapes of sheet: telling each by its row of headings, and reading the games beneath."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from games.sheets import dates, words
from games.sheets.cells import Row, SheetError, gettext_noop
from games.sheets.dates import Written
from games.sheets.scores import Cell, Heading, WrittenGame, WrittenLine


class Shape(Enum):
    PAPER = auto()  # A row is a player.
    TURNED = auto()  # A row is a round.
    SEASON = auto()  # A row is a game.
    LIST = auto()  # A row is one player's game.


class Layout(NamedTuple):
    shape: Shape
    header: Row
    label: int  # The column that says whose a row is: its player, round or date.
    roles: dict[str, int]  # The first column with each kind of heading.
    rounds: dict[int, Heading]
    players: dict[int, str]


def layout_of(row: Row, below: Row | None, current: Layout | None) -> Layout | None:
    """None unless the row is one of headings. `below` is the next that has more than one cell."""
    if below is None or len(row.cells) < 2:
        return None
    roles = {role: column for column, text in reversed(row.cells.items()) if (role := words.role(text))}
    rest = {column: text for column, text in row.cells.items() if not words.role(text)}
    return _of_rounds(row, below, current, roles, rest) or _of_players(row, below, roles, rest)


def _of_rounds(
    row: Row, below: Row, current: Layout | None, roles: dict[str, int], rest: dict[int, str]
) -> Layout | None:
    label = roles.get("player", min(below.cells))
    rounds = {
        column: heading
        for column, text in rest.items()
        if column != label and (heading := words.round_heading(text, even_as_date=True))
    }
    if not (rounds or roles.get("total", label) != label) or words.figure(below.cells.get(label, "")) is not None:
        return None
    if "player" in roles:
        is_list = "date" in roles or "game" in roles
        return Layout(Shape.LIST if is_list else Shape.PAPER, row, label, roles, rounds, {})
    if "date" in roles or words.round_heading(below.cells[label]):
        return None
    # The corner may be empty, or hold a title. Then only the headings themselves tell this from a player's scores.
    numbers, corner = [number for _kind, number in rounds.values()], row.cells.get(label, "")
    is_run = len(numbers) > 2 and sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers)))
    is_worded = roles.get("total", label) != label or any(words.figure(rest[column]) is None for column in rounds)
    may_begin = current is None or (current.shape == Shape.PAPER and (not corner or dates.find(corner, row.where)))
    is_only_rounds = not rest.keys() - rounds.keys() - {label}
    if (is_worded and (len(rounds) > 1 or is_only_rounds)) or (
        is_run and is_only_rounds and (may_begin or "round" in roles)
    ):
        return Layout(Shape.PAPER, row, label, roles, rounds, {})
    return None


def _of_players(row: Row, below: Row, roles: dict[str, int], rest: dict[int, str]) -> Layout | None:
    label = roles.get("date", roles.get("round", min(below.cells)))
    players = {column: text for column, text in rest.items() if column != label}
    if sum(words.figure(text) is None and not words.is_blank(text) for text in players.values()) < max(
        2, len(players) - 1
    ):
        return None
    if sum(words.figure(below.cells.get(column, "")) is not None for column in players) < 1 and not roles:
        return None
    first = below.cells.get(label, "")
    if "round" in roles and "date" not in roles:
        return Layout(Shape.TURNED, row, label, roles, {}, players)
    if "date" in roles or dates.in_column(first, below.where) or roles.get("game") == label:
        is_dated = "date" in roles or roles.get("game") != label or dates.in_column(first, below.where)
        return Layout(Shape.SEASON, row, label, {**roles, "date": label} if is_dated else roles, {}, players)
    if words.round_heading(first) or words.role(first) == "total":
        return Layout(Shape.TURNED, row, label, roles, {}, players)
    return None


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
