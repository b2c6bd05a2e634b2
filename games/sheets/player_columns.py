"""The columns of a table in which each player has one: turned, or a season."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from games.sheets import words
from games.sheets.advice import Use
from games.sheets.columns import KEYS, Column, Columns, counts_up
from games.sheets.errors import Question, gettext_noop
from games.sheets.grid import Kind

_COUNTS_BY_CHANCE = 5  # A player may score 1, 2, 3, but hardly more games than these in a row.
_FALLS_BY_CHANCE = 3
_ROUND_OR_GAME = gettext_noop("Is each row a round or a game?")


def settle(columns: Columns) -> None:
    _find_labels(columns)
    for column in columns.of(None):
        if column.meaning == "number" or not _may_be_scores(column):
            column.use = Use.OUT
        elif column.heading.kind is Kind.WORDS or column.heading.text.isalpha() or not columns.table.headings:
            column.use = Use.PLAYER
    _set_aside_derived(columns)
    _set_aside_companions([each for each in columns.of(Use.PLAYER) if not each.is_advised])
    for column in columns.of(Use.PLAYER):
        if _only_counts(column.numbers, of_rounds=columns.are_rows_rounds) and not column.is_advised:
            column.use = None
    if (totals := columns.of(Use.TOTAL)) and totals[0].filled and not columns.of(Use.PLAYER, None):
        reason = gettext_noop("Whose scores are these? No column has the players’ names.")
        columns.questions.append(Question(reason, totals[0].heading.place, *totals[0].choices(Use.PLAYER)))
    if columns.height > 1 and not (columns.of(*KEYS) or columns.counts or columns.questions):
        columns.ask_what_counts(_ROUND_OR_GAME, columns.table.corner)
    columns.ask_about_the_rest(Use.PLAYER, Use.GAMES, Use.ROUNDS, Use.TOTAL)


def _only_counts(numbers: Sequence[int], *, of_rounds: bool) -> bool:
    """Whatever it is headed, it may number the games, or hold each round's opening double."""
    if not words.is_run(numbers):
        return False
    if of_rounds and numbers[0] > numbers[1]:
        return len(numbers) > _FALLS_BY_CHANCE
    return len(numbers) > _COUNTS_BY_CHANCE and (of_rounds or numbers[0] == 1)


def _may_be_scores(column: Column) -> bool:
    """However odd: a letter O, a number in words, or one that a spreadsheet has made a date."""
    is_odd = all(len(cell.text) == 1 or cell.kind is Kind.DATE or words.counted(cell.text) for cell in column.filled)
    return column.has_numbers or (is_odd and bool(column.filled or column.heading.kind is Kind.WORDS))


def _find_labels(columns: Columns) -> None:
    """Columns before the first player's, whose headings do not say whether they count rounds or games."""
    for column in columns.of(None):
        if use := column.as_labels:
            column.use = use
        elif column.mostly is Kind.FIGURE:
            if not columns.of(Use.ROUNDS):
                column.use = _as_count(columns, column)
            return
        elif not columns.of(*KEYS) and any(words.meaning(cell.text) != "total" for cell in column.filled):
            _ask_what_words_are(columns, column)


def _as_count(columns: Columns, column: Column) -> Use | None:
    numbers, is_unnamed = column.numbers, not column.heading.text or column.heading.kind is Kind.DATE
    is_count = counts_up(numbers) and (is_unnamed or len(numbers) > 2) and min(numbers) <= 1
    is_number = column.meaning == "number"
    are_doubles = len({*numbers}) == len(numbers) > 1 and max(numbers) <= words.HIGHEST_DOUBLE
    may_count = bool(columns.table.headings) and (numbers == [1] or words.is_run(numbers) or are_doubles)
    if not (numbers and (is_count or is_number or (is_unnamed and may_count))):
        return None  # It may be a player's, whose name is missing.
    said = Use.GAMES if columns.counts == "games" else Use.ROUNDS
    if dated := columns.of(Use.DATES):
        same_day = sum(b.text in (a.text, "") for a, b in pairwise(dated[0].cells))
        if is_count and not is_number and 2 * same_day >= len(numbers):
            return said
        is_placed = is_unnamed or column.index < dated[0].index
        return Use.GAMES if is_number or (is_placed and (numbers == [1] or counts_up(numbers))) else None
    if columns.counts or len(numbers) == 1:
        return said if columns.counts else Use.GAMES
    if are_doubles and ((len(numbers) > 2 and 0 in numbers) or (words.is_run(numbers) and numbers[0] > numbers[1])):
        return Use.ROUNDS
    if is_count and (not is_number or columns.of(Use.GAMES)):
        return Use.ROUNDS
    if is_number and not columns.of(Use.GAMES):
        columns.ask_what_counts(_ROUND_OR_GAME, column.heading)
    return None


def _ask_what_words_are(columns: Columns, column: Column) -> None:
    if columns.counts:
        column.use = Use.ROUNDS if columns.counts == "rounds" else Use.GAMES
    else:
        reason, first = gettext_noop("Is “%(text)s” a player, a game or a round?"), column.filled[0]
        choices = column.choices(Use.NAMES, Use.GAMES, Use.ROUNDS)[:-1]
        columns.questions.append(Question(reason, first.place, *choices, text=first.text))


def _set_aside_derived(columns: Columns) -> None:
    """The last columns may be worked out from the players'."""
    for column in reversed([each for each in columns.of(Use.PLAYER, None) if each.filled]):
        players, heading = [each for each in columns.of(Use.PLAYER) if each is not column], column.heading.text
        if column.is_advised or len(players) < 2:
            return
        beside = ((own, [each for each in row if each is not None]) for own, row in column.beside(players))
        rows = [(own, row) for own, row in beside if row and own is not None]
        is_named = not heading or words.is_summary(heading) or column.mentioned == "total"
        if len(rows) >= (1 if is_named else 3) and all(own == sum(row) for own, row in rows):
            column.use = Use.TOTAL
        elif len({own for own, _row in rows}) > (0 if is_named else _COUNTS_BY_CHANCE) and any(
            all(own == extreme(row) for own, row in rows) for extreme in (min, max)
        ):
            column.use = Use.OUT
        else:
            return


def name_in(heading: str) -> str:
    """Ann, of "Ann’s score"."""
    name, _space, ending = heading.rpartition(" ")
    return re.sub(r"['’]s$", "", name) if name and words.meaning(ending) == "total" else heading


def _set_aside_companions(players: Sequence[Column]) -> None:
    """As "Ann total" and "Bob total" beside Ann and Bob. Running totals are plain, and anything else is asked about."""
    by_name = {name_in(each.heading.text): each for each in reversed(players)} | {
        each.heading.text: each for each in players
    }
    by_ending = defaultdict(list)
    for column in players:
        name, _space, ending = column.heading.text.rpartition(" ")
        if name and by_name.get(name, column) is not column:
            by_ending[ending].append((column, by_name[name]))
    for pairs in (each for each in by_ending.values() if len(each) > 1):
        for column, player in pairs:
            running = accumulate(each or 0 for each in player.figures)
            is_running = all(own in (None, so_far) for own, so_far in zip(column.figures, running, strict=True))
            column.use = Use.OUT if is_running else None
