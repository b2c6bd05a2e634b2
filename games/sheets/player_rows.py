"""The columns of a table in which each row is a player's: paper, a season turned, or a list."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from games.sheets import words
from games.sheets.advice import Use
from games.sheets.columns import KEYS, POINTS, Column, Columns, counts_up, too_many_rounds
from games.sheets.errors import gettext_noop
from games.sheets.grid import Kind


def find_names(columns: Columns) -> bool:
    """Returns whether it has a column of them, whatever that is headed."""
    worded = [each for each in columns.all if each.has_words and each.meaning != "total" and each.use not in KEYS[1:]]
    totals = [each for each in columns.all if each.mentioned == "total" and each.has_numbers and each.use != Use.OUT]
    pairs = [each for each in worded if each.mentioned != "notes" and not each.is_advised]
    pairs = pairs if len(pairs) == len(totals) else [each for each in pairs if each.mentioned == "player"]
    has_others = any(each.mostly is Kind.FIGURE and each not in totals for each in columns.of(None))
    if len(pairs) == len(totals) > 1 and not has_others:  # Each total has its own column of names.
        for name, total in zip(pairs, totals, strict=True):
            name.use, total.use = Use.NAMES, Use.TOTAL
        return True
    named = columns.of(Use.NAMES) or _unheaded_names(columns, [each for each in worded if each.use is None])
    parts = [each for each in worded if words.is_part_of_a_name(each.heading.text) and not each.is_advised]
    if named and parts and len(both := list(dict.fromkeys([*named[:1], *parts]))) == 2:
        named = sorted(both, key=lambda each: not words.is_first_name(each.heading.text))
        columns.rest_of_name = named[1:]
    for at, column in enumerate(named):
        column.use = Use.NAMES if at == 0 or column.is_advised else Use.OUT
    return bool(named)


def _unheaded_names(columns: Columns, worded: list[Column]) -> list[Column]:
    first = next((each.index for each in columns.all if each.mostly is Kind.FIGURE and each.use not in KEYS), None)
    before = [each for each in worded if first is None or each.index < first]
    found = [each for each in before or worded if columns.numbered or not each.as_labels]
    unheard = [each for each in columns.of(None) if each.has_numbers and not each.has_words and each.heading.text]
    if not columns.numbered and len(unheard) > 1:  # Those are the players, unless a game has a row for each of these.
        found = [each for each in worded if _varies_within_games(each, columns.of(Use.DATES, Use.GAMES))]
    # A place or a host is the same on row after row.
    return sorted(found, key=lambda each: sum(a.text == b.text for a, b in pairwise(each.cells)))[:1]


def _varies_within_games(column: Column, keys: Sequence[Column]) -> bool:
    rows = zip(column.cells, *(each.cells for each in keys), strict=True)
    steps = [
        one[0].text != other[0].text and all(b.text in (a.text, "") for a, b in zip(one[1:], other[1:], strict=True))
        for one, other in pairwise(rows)
    ]
    is_filled = len(column.filled) == len(column.cells)
    return bool(keys and steps) and is_filled and not column.as_labels and 2 * sum(steps) >= len(steps)


def settle(columns: Columns) -> None:
    _by_heading(columns)
    _by_figures(columns)
    if not _take_the_unknown(columns):
        return
    if len(rounds := columns.of(Use.ROUND)) > words.MAX_ROUNDS and len({each.heading.text for each in rounds}) == len(
        rounds
    ):
        columns.questions.append(too_many_rounds(rounds[0].heading, len(rounds)))
    doubted = min(rounds, columns.of(Use.GAME), key=len)
    if not columns.of(Use.ROUND, Use.GAME, Use.ROUNDS, None) and len(columns.of(Use.NAMES)) == 1:
        main, *others = sorted(columns.of(Use.TOTAL), key=lambda each: not each.is_advised) or columns.all[:1]
        doubted = [each for each in others if each.figures != main.figures]
    for column in doubted:
        column.use = column.use if column.is_advised else None
    columns.ask_about_the_rest(Use.ROUND, Use.GAME, Use.TOTAL, Use.GAMES, Use.ROUNDS)


def _by_heading(columns: Columns) -> None:
    for column in columns.of(None):
        if column.index in columns.numbered:
            column.use = columns.numbered[column.index]
        elif column.meaning == "number":
            column.use = Use.OUT if words.is_run(column.numbers) else Use.GAMES
        elif not column.has_numbers or (column.numbers and column.mostly is Kind.ODD):
            column.use = column.as_labels or Use.OUT


def _by_figures(columns: Columns) -> None:
    names = columns.of(Use.NAMES)[0]
    for column in columns.of(None):
        parts = columns.of(Use.ROUND, Use.GAME)
        if parts and (column.mentioned == "total" or _adds_up(column, parts)):
            column.use = Use.TOTAL
        elif not parts and not columns.of(Use.ROUNDS) and _counts_each_players_rounds(columns, column):
            column.use = Use.ROUNDS
        elif not column.heading.text and column.index < names.index and words.is_run(column.numbers):
            column.use = Use.OUT


def _take_the_unknown(columns: Columns) -> bool:
    """Where they can be only one thing. Returns False if it has had to ask about them all together."""
    unknown, is_list, is_bare = columns.of(None), bool(columns.of(*KEYS[1:])), not columns.table.headings
    if len(unknown) == 1 and not columns.of(*POINTS) and (is_list or is_bare):
        unknown[0].use = Use.TOTAL
    if len(unknown) < 2 or columns.of(Use.ROUND, Use.GAME):
        return True
    if columns.counts or is_bare or (is_list and any(_adds_up(each, unknown) for each in columns.of(Use.TOTAL))):
        for column in unknown:
            column.use = Use.GAME if columns.counts == "games" else Use.ROUND
        unknown[-1].use = Use.TOTAL if _adds_up(unknown[-1], unknown[:-1]) else unknown[-1].use
    elif not is_list:
        columns.ask_what_counts(gettext_noop("Is each of these columns a round or a game?"), unknown[0].heading)
        return False
    return True


def _adds_up(column: Column, parts: Sequence[Column]) -> bool:
    """On most rows, so that a slip in one is named as that."""
    rows = [(total, [each or 0 for each in row]) for total, row in column.beside(parts) if total]
    agreed = sum(total == sum(row) or (row == sorted(row) and total == row[-1]) for total, row in rows)
    return len(parts) > 1 and 2 * agreed > len(rows)


def _counts_each_players_rounds(columns: Columns, column: Column) -> bool:
    names, keys = columns.of(Use.NAMES)[0], columns.of(Use.DATES, Use.GAMES)
    if columns.counts == "games" or len(columns.of(None, Use.TOTAL)) < 2 or len(column.numbers) < len(names.cells):
        return False
    by_name = defaultdict(list)
    for name, number in zip(names.cells, column.numbers, strict=True):
        by_name[name.text].append(number)
    lines = {tuple(cell.text for cell in row) for row in zip(names.cells, *(each.cells for each in keys), strict=True)}
    is_count = len({*column.numbers}) > 2 and all(map(counts_up, by_name.values()))
    return is_count and bool(keys) and len(lines) < len(names.cells)
