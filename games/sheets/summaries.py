"""Telling tables of games from those of statistics, grand totals and rules, which must never become games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain

from games.sheets import words
from games.sheets.advice import Use
from games.sheets.columns import KEYS
from games.sheets.errors import Question
from games.sheets.grid import Cell, Kind, Sheet
from games.sheets.scores import ReadGame
from games.sheets.written import Written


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
        self._sheets = Counter(each.sheet for each in self._firm)
        self.names = {
            words.spelling(line.name.text) for each in self._firm for game in each.written.games for line in game.lines
        }
        self._sums: dict[object, Counter[str]] = defaultdict(Counter)
        self._seen: dict[frozenset[tuple[str, int]], list[tuple[Candidate, ReadGame]]] = defaultdict(list)
        for each in self._firm:
            for game in each.games:
                self._seen[frozenset((totals := _totals(game)).items())].append((each, game))
                for scope in (None, each.sheet, game.date and str(game.date.year)) if game.date else (None, each.sheet):
                    self._sums[scope].update(totals)

    def verdict(self, table: Candidate) -> Verdict:
        if table in self._statistics:
            return Verdict.SUMMARY
        if not (table.written.games or table.questions):
            return Verdict.NO_SCORES
        if len(self._firm) == (table in self._firm):  # There is nothing else that it could sum up.
            return Verdict.GAMES
        if table.games and not table.has_rounds and all(self._is_repeat(game, table) for game in table.games):
            return Verdict.SUMMARY
        if table.is_lone and table.games and self._are_sums(table):
            is_dated_game = table.is_labelled and not table.is_aside
            return Verdict.UNSURE if is_dated_game else Verdict.SUMMARY
        if table in self._firm:
            return Verdict.GAMES
        is_known = self.has_known_names(table.cells)
        if table.is_aside:
            is_game = table.games and not table.questions and (table.has_rounds or not table.is_lone)
            return Verdict.UNSURE if is_game and is_known else Verdict.SUMMARY
        if not self._sheets[table.sheet] and not self.may_be_scores(table.cells):
            return Verdict.NO_SCORES
        return Verdict.UNSURE

    def has_known_names(self, cells: Iterable[Cell]) -> bool:
        return any(words.spelling(cell.text) in self.names for cell in cells if cell.kind is Kind.WORDS)

    def may_be_scores(self, cells: Sequence[Cell]) -> bool:
        """Rules have numbers too, but not beside the players' names or dates, and not several to a row."""
        figures = Counter(cell.row for cell in cells if cell.kind is Kind.FIGURE)
        is_dated = any(cell.kind is Kind.DATE and figures[cell.row] > 1 for cell in cells)
        return bool(figures) and (self.has_known_names(cells) or is_dated or sum(n > 2 for n in figures.values()) > 1)

    def _is_repeat(self, game: ReadGame, table: Candidate) -> bool:
        """Whether another table has it in full."""
        return any(
            other is not table and (other.has_rounds or table not in self._firm) and game.date in (None, same.date)
            for other, same in self._seen.get(frozenset(_totals(game).items()), ())[:20]
        )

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
