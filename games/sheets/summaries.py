"""Telling tables of games from those of statistics, grand totals and rules, which must never become games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from itertools import chain

from games.sheets import words
from games.sheets.advice import Use
from games.sheets.columns import KEYS, POINTS
from games.sheets.errors import Question
from games.sheets.grid import Cell, Kind, Sheet, kind_of
from games.sheets.scores import ReadGame
from games.sheets.written import Written

_MOST_COMPARED = 20
_PODIUM = 3  # A table of firsts, seconds and thirds looks like a game of so many rounds.


class Verdict(Enum):
    GAMES = auto()
    UNSURE = auto()
    SUMMARY = auto()
    NO_SCORES = auto()


@dataclass(eq=False)
class Candidate:
    """A table, and what comes of taking it for games."""

    written: Written
    titles: Sequence[str]
    games: list[ReadGame] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def sheet(self) -> Sheet:
        return self.written.table.top.sheet

    @property
    def cells(self) -> list[Cell]:
        table = self.written.table
        return [*table.headings.values(), *(cell for row in table.rows for cell in table.cells(row))]

    @property
    def is_aside(self) -> bool:
        return any(map(words.is_aside, (self.sheet.title, *self.titles)))

    @property
    def is_labelled(self) -> bool:
        is_titled = any(words.mentioned(title) == "game" for title in self.titles)
        return bool(self.written.games) and (is_titled or any(game.is_labelled for game in self.written.games))

    @property
    def has_rounds(self) -> bool:
        return any(game.rounds for game in self.written.games)

    @property
    def is_lone(self) -> bool:
        """One game, with no date or number in a column of its own. Grand totals look like that."""
        return len(self.written.games) == 1 and not self.written.columns.of(Use.DATES, Use.GAMES, Use.GAME)

    @property
    def is_plainly_games(self) -> bool:
        has_players = any(len(game.lines) > 1 for game in self.written.games)
        return has_players and (self.is_labelled or self.has_rounds) and not self.is_aside


def _totals(game: ReadGame) -> dict[str, int]:
    return {words.spelling(line.name): line.total for line in game.lines}


class Summaries:
    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._statistics = {each for each in candidates if _are_statistics(each)}
        rest = [each for each in candidates if each.written.games and each not in self._statistics]
        self._firm = {each for each in rest if each.is_plainly_games} or {each for each in rest if not each.is_aside}
        self._order = {each: at for at, each in enumerate(candidates)}
        self._by_day: dict[date, list[tuple[Candidate, ReadGame]]] = defaultdict(list)
        for each in candidates:
            for game in each.games if each in self._firm else ():
                if game.date:
                    self._by_day[game.date.date()].append((each, game))
        self._derived = {each for each in self._firm if self._has_others_days(each) and self._is_derived(each)}
        self._firm -= self._derived
        self._sheets = Counter(each.sheet for each in self._firm)
        self._sheets_by_name = defaultdict(set)
        for each in self._firm:
            for name in {words.spelling(line.name.text) for game in each.written.games for line in game.lines}:
                self._sheets_by_name[name].add(each.sheet)
        self._are_any_labelled = any(each.is_labelled for each in self._firm)
        self.names = self._sheets_by_name.keys()
        self._sums: dict[object, Counter[str]] = defaultdict(Counter)
        self._seen: dict[frozenset[tuple[str, int]], list[tuple[Candidate, ReadGame]]] = defaultdict(list)
        for each in self._firm:
            for game in each.games:
                self._seen[frozenset((totals := _totals(game)).items())].append((each, game))
                for scope in (None, each.sheet, game.date and str(game.date.year)) if game.date else (None, each.sheet):
                    self._sums[scope].update(totals)

    def verdict(self, table: Candidate) -> Verdict:
        if table in self._statistics or table in self._derived:
            return Verdict.SUMMARY
        if not (table.written.games or table.questions):
            return Verdict.NO_SCORES
        if len(self._firm) == (table in self._firm):  # There is nothing else that it could sum up.
            return Verdict.GAMES
        if table.games and all(self._is_repeat(game, table) for game in table.games):
            return Verdict.SUMMARY
        if table.is_lone and table.games and self._are_sums(table):
            is_dated_game = table.is_labelled and not table.is_aside
            return Verdict.UNSURE if is_dated_game else Verdict.SUMMARY
        if table in self._firm:
            is_doubted = self._has_others_days(table, only_earlier=True) or self._is_out_of_place(table)
            return Verdict.UNSURE if is_doubted else Verdict.GAMES
        if table.is_aside:
            is_games = table.is_labelled and (table.has_rounds or not table.is_lone)
            return Verdict.UNSURE if is_games and self.has_known_names(table.cells) else Verdict.SUMMARY
        columns = table.written.columns
        is_roster = columns.of(Use.NAMES) and len(columns.of(None)) == 1 and not columns.of(*POINTS, *KEYS[1:])
        is_dated = any(kind_of(title) is Kind.DATE for title in (table.sheet.title, *table.titles))
        if not self._sheets[table.sheet] and ((is_roster and not is_dated) or not self.may_be_scores(table.cells)):
            return Verdict.NO_SCORES
        return Verdict.UNSURE

    def _others_that_day(self, table: Candidate, game: ReadGame) -> list[tuple[Candidate, ReadGame]]:
        found = self._by_day.get(game.date.date(), ())[:_MOST_COMPARED] if game.date else ()
        return [
            (other, same)
            for other, same in found
            if other is not table and _totals(same).keys() <= _totals(game).keys()
        ]

    def _has_others_days(self, table: Candidate, *, only_earlier: bool = False) -> bool:
        """Whether it has a figure for each player, day by day, just where another table has a game."""
        return (
            len({game.date for game in table.games}) > 1
            and not table.has_rounds
            and all(
                any(
                    not only_earlier or (other in self._firm and self._order[other] < self._order[table])
                    for other, _same in self._others_that_day(table, game)
                )
                for game in table.games
            )
        )

    def _is_derived(self, table: Candidate) -> bool:
        """Ticks, places, or the other table's totals added up so far."""
        if all(line.total <= len(game.lines) for game in table.games for line in game.lines):
            return True
        so_far, has_added = Counter[str](), False
        for game in table.games:
            same = _totals(self._others_that_day(table, game)[0][1])
            so_far.update(same)
            has_added |= same != _totals(game)
            if any(total != so_far[name] for name, total in _totals(game).items()):
                return False
        return has_added

    def _is_out_of_place(self, table: Candidate) -> bool:
        """Alone on its worksheet, with no date, number or total, among games that have dates or numbers."""
        games = table.written.games
        if table.is_labelled or not self._are_any_labelled or self._sheets[table.sheet] > 1:
            return False
        lines = [line for game in games for line in game.lines]
        are_strangers = all(len(self._sheets_by_name[words.spelling(line.name.text)]) == 1 for line in lines)
        return not any(line.totals for line in lines) and (are_strangers or len(games[0].rounds) <= _PODIUM)

    def has_known_names(self, cells: Iterable[Cell]) -> bool:
        return any(words.spelling(cell.text) in self.names for cell in cells if cell.kind is Kind.WORDS)

    def may_be_scores(self, cells: Sequence[Cell]) -> bool:
        """Rules have numbers too, but not beside the players' names or dates, and not several to a row."""
        figures = Counter(cell.row for cell in cells if cell.kind is Kind.FIGURE)
        is_dated = any(cell.kind is Kind.DATE and figures[cell.row] > 1 for cell in cells)
        return bool(figures) and (self.has_known_names(cells) or is_dated or sum(n > 2 for n in figures.values()) > 1)

    def _is_repeat(self, game: ReadGame, table: Candidate) -> bool:
        """Whether another table has it with its rounds, or an earlier worksheet has it just the same."""
        for other, same in self._seen.get(frozenset(_totals(game).items()), ())[:_MOST_COMPARED]:
            is_fuller = not table.has_rounds and (other.has_rounds or table not in self._firm)
            is_copied = other.sheet.index < table.sheet.index and (game.date, game.lines) == (same.date, same.lines)
            if other is not table and game.date in (None, same.date) and (is_fuller or is_copied):
                return True
        return False

    def _are_sums(self, table: Candidate) -> bool:
        totals, times = _totals(table.games[0]), 1 + (table in self._firm)
        years = chain.from_iterable(words.words_of(title) for title in (table.sheet.title, *table.titles))
        scopes = [None, table.sheet, *years] if table in self._firm else self._sums
        return any(
            2 * sum(total > 0 and times * total == sums[name] for name, total in totals.items()) > max(len(totals), 2)
            for scope in scopes
            if (sums := self._sums.get(scope))
        )


def _are_statistics(table: Candidate) -> bool:
    """By its own headings and labels."""
    columns = table.written.columns
    if columns.of(Use.ROUND, Use.GAME) or columns.are_rows_rounds:
        return False
    headings = {words.spelling(column.heading.text) for column in columns.all}
    if names := columns.of(Use.NAMES):
        figures = [each for each in columns.of(Use.OUT, None) if each.has_numbers]
        summed = [each for each in figures if _sums_up(each.heading.text)]
        is_varied = any(len({cell.text for cell in each.filled}) > 1 for each in summed)
        labels = [words.spelling(cell.text) for cell in names[0].cells]
        is_one_each = len({*labels}) == len(labels) and not columns.of(Use.GAMES)
        return (is_varied and is_one_each) or bool(summed and not columns.of(Use.TOTAL)) or _is_matrix(labels, headings)
    if columns.of(*KEYS) or not columns.all:
        return False
    rows = [cells for row in table.written.table.rows if (cells := table.written.table.cells(row))]
    labels = [cells[0].text for cells in rows if any(cell.kind is not Kind.WORDS for cell in cells[1:])]
    is_summed = any(words.is_summary(text) or words.is_month(text) for text in labels)
    is_by_period = words.mentioned(columns.all[0].heading.text) == "summary"
    return is_summed or is_by_period or _is_matrix([*map(words.spelling, labels)], headings)


def _sums_up(heading: str) -> bool:
    is_other = words.mentioned(heading) == "other"
    is_year = bool(words.figure(heading))
    return (
        words.mentioned(heading) == "summary"
        or words.is_month(heading)
        or is_year
        or (words.is_summary(heading) and not is_other)
    )


def _is_matrix(labels: Sequence[str], headings: set[str]) -> bool:
    """Who has beaten whom."""
    return len(labels) > 1 and headings.issuperset(labels)
