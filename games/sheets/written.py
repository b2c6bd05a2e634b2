"""Gathering a table's cells into games, which are alike from here on whatever its shape was."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from games.sheets import doubts, player_columns, player_rows, words
from games.sheets.advice import YES, Advice, RowUse, Use
from games.sheets.columns import Column, Columns
from games.sheets.errors import Choice, Question, Remark, gettext_noop, letters
from games.sheets.grid import Cell, Kind, Role, Row, take
from games.sheets.grouping import Grouping, Moment, name_on, round_key, side_by_side
from games.sheets.rows import Rows, Scored, label_key, round_of, seem_scored, sum_question, whole
from games.sheets.tables import Table

_HEADING_ROLES = {Use.PLAYER: Role.PLAYER, Use.ROUND: Role.ROUND, Use.GAME: Role.GAME, Use.OUT: Role.OUT}


@dataclass(slots=True)
class WrittenLine:
    name: Cell
    rounds: dict[Hashable, Cell] = field(default_factory=dict)
    totals: list[tuple[int, Cell]] = field(default_factory=list)  # Each with how many rounds come before it.
    marks: frozenset[str] = frozenset()

    @property
    def cells(self) -> list[Cell]:
        return [*self.rounds.values(), *(cell for _before, cell in self.totals)]


@dataclass(slots=True, eq=False)
class WrittenGame:
    table: Table
    top: Row
    bottom: Row
    date: Cell | None
    lines: list[WrittenLine]
    right: float  # The column short of which its date must be, if that is in a title.
    rounds: dict[Hashable, Cell] = field(default_factory=dict)  # Their labels.
    is_labelled: bool = False  # By a date, a number or a title of its own.
    is_download: bool = False
    is_in_a_season: bool = False
    question: Question | None = None


class Written:
    """All that one table holds."""

    def __init__(self, table: Table, advice: Advice, moment: Moment) -> None:
        self.table, self._advice = table, advice
        self.games: list[WrittenGame] = []
        self.passed: list[Remark] = []
        self.columns = columns = Columns(table, scored := seem_scored(table), advice)
        (player_rows if player_rows.find_names(columns) else player_columns).settle(columns)
        self.questions = columns.questions if scored else []
        for column in columns.all:
            if column.heading.kind is not Kind.DATE or column.use in (Use.ROUND, Use.GAME):  # Or else it is a title.
                column.heading.role = _HEADING_ROLES.get(column.use or Use.TOTAL, Role.HEADING)
        if scored and not self.questions:
            crosses = list(doubts.crosses(columns, advice))
            self._rows = rows = Rows(table, columns, advice)
            self._names, self._labels = columns.of(Use.NAMES), columns.of(Use.ROUNDS)
            self._notes = [each for each in columns.of(Use.OUT) if each.mentioned == "notes"]
            self.questions, self.passed = [*crosses, *rows.questions], [*rows.passed, *self._passed_columns()]
            grouping = Grouping(columns, rows, moment, parts_at_repeats=advice.get("repeats") == YES)
            self.games = self._games(self._carried_on(grouping) if self._labels else grouping)
            self.questions += doubts.merged_scores(columns) if "merged" not in advice else ()

    def _carried_on(self, grouping: Grouping) -> list[list[Scored]]:
        games, questions = doubts.carried_on(list(grouping), self._labels[0].index, self._advice)
        self.questions += questions
        return games

    def _games(self, grouping: Iterable[list[Scored]]) -> list[WrittenGame]:
        columns = self.columns
        if not self._names:
            groups = side_by_side(columns, Use.PLAYER)
            players = [self._checked_across(group) for group in groups]
            if columns.are_rows_rounds:
                return [self._by_round(rows, each) for rows in grouping for each in players]
            return [self._row(row, each) for row in self._rows.scored for each in players]
        if columns.of(Use.GAME):
            games = self._checked_across(columns.of(Use.GAME, Use.TOTAL))
            return [self._column(rows, each) for rows in grouping for each in games]
        if len(self._names) == len(columns.of(Use.TOTAL)) > 1:
            return list(map(self._in_pairs, grouping))
        if self._labels:
            return list(map(self._by_player_and_round, grouping))
        groups = side_by_side(columns, Use.ROUND)
        return [self._by_player(rows, group) for rows in grouping for group in groups]

    def _passed_columns(self) -> Iterator[Remark]:
        reason = gettext_noop("The column “%(text)s” is not scores.")
        for column in self.columns.of(Use.OUT):
            if column.filled and column.heading.text and column not in (*self._notes, *self.columns.rest_of_name):
                yield Remark(reason, column.heading.place, text=column.heading.text)

    def _checked_across(self, group: Sequence[Column]) -> list[Column]:
        """Returns those that its totals add up."""
        parts = [each for each in group if each.use is not Use.TOTAL]
        for column in (each for each in group if each.use is Use.TOTAL):
            for row in (each.row for each in self._rows.scored):
                expected = sum(words.figure(row.at(part.index).text) or 0 for part in parts)
                if (cell := row.at(column.index)).kind is not Kind.BLANK and whole(cell) != expected:
                    whose = row.at(self._names[0].index) if self._names else self.table.cells(row)[0]
                    self.questions.append(sum_question(cell, whose, expected, cell.leave_out, *column.choices()))
        return parts

    def _game(self, rows: Sequence[Scored], lines: list[WrittenLine], within: Sequence[Column] = ()) -> WrittenGame:
        """`within` has its own columns, if it shares its rows with other games."""
        first, is_last = rows[0], not within or within[-1].index >= self.columns.of(within[0].use)[-1].index
        game = WrittenGame(self.table, first.row, rows[-1].row, first.date, lines, self.table.right)
        game.right = game.right if is_last else within[-1].index + 1
        game.is_labelled, game.is_download = (
            bool(first.date or any(first.number) or first.block),
            self._rows.is_download,
        )
        return game

    def _marks(self, row: Row) -> frozenset[str]:
        return frozenset(mark for column in self._notes for mark in words.marks(row.at(column.index).text))

    def _name_on(self, row: Row) -> Cell:
        return name_on(row, self.columns, self._names[0])

    def _row(self, scored: Scored, players: Sequence[Column]) -> WrittenGame:
        lines = [WrittenLine(_name_over(each), totals=[(0, scored.row.at(each.index))]) for each in players]
        game = self._game([scored], lines, players)
        game.is_in_a_season = True
        return game

    def _column(self, rows: Sequence[Scored], column: Column) -> WrittenGame:
        lines = [WrittenLine(self._name_on(each.row), totals=[(0, each.row.at(column.index))]) for each in rows]
        game = self._game(rows, lines, [column])
        game.is_labelled = game.is_in_a_season = True
        if column.heading.kind is Kind.DATE:
            game.date, column.heading.role = column.heading, Role.DATE
        return game

    def _in_pairs(self, rows: Sequence[Scored]) -> WrittenGame:
        pairs = [(a.index, b.index) for a, b in zip(self._names, self.columns.of(Use.TOTAL), strict=True)]
        lines = [WrittenLine(each.row.at(a), totals=[(0, each.row.at(b))]) for each in rows for a, b in pairs]
        return self._game(rows, lines)

    def _by_player(self, rows: Sequence[Scored], group: Sequence[Column]) -> WrittenGame:
        rounds = [each for each in group if each.use is Use.ROUND]
        totals = {each.index: sum(one.index < each.index for one in rounds) for each in group if each.use is Use.TOTAL}
        game = self._game(rows, [], rounds and [*rounds, group[-1]])
        game.rounds = {each.index: each.heading for each in rounds}
        for row in (each.row for each in rows):
            cells: dict[Hashable, Cell] = {each.index: row.at(each.index) for each in rounds}
            sums = [(before, row.at(at)) for at, before in totals.items()]
            game.lines.append(WrittenLine(self._name_on(row), cells, sums, self._marks(row)))
        return game

    def _by_player_and_round(self, rows: Sequence[Scored]) -> WrittenGame:
        game, lines = self._game(rows, []), dict[str, WrittenLine]()
        points = sorted(self.columns.of(Use.TOTAL, Use.ROUND), key=lambda each: "total" in each.heading.text.lower())
        name, label = self._name_on(rows[0].row), rows[0].row.at(self._labels[0].index)
        for each in rows:
            cells, own = [each.row.at(column.index) for column in points], self._name_on(each.row)
            if each.is_total and not own.text and self._are_grand(cells[:1]):
                continue
            name = own if own.text else name
            label = own if (own := each.row.at(label.column)).text else label
            line = lines.setdefault(words.spelling(name.text), WrittenLine(name))
            line.marks |= self._marks(each.row)
            if cells and not each.is_total and words.meaning(label.text) != "total":
                self._add_round(game, line, label, cells.pop(0))
            line.totals += [(len(line.rounds), cell) for cell in cells]
        game.lines = list(lines.values())
        return game

    def _by_round(self, rows: Sequence[Scored], players: Sequence[Column]) -> WrittenGame:
        game = self._game(rows, [WrittenLine(_name_over(each)) for each in players], players)
        for each in rows:
            label = each.row.at(self._labels[0].index if self._labels else -1)
            cells = [each.row.at(column.index) for column in players]
            may_be_total = round_of(label) is None and not each.row.advice and bool(self._labels or each is rows[-1])
            is_total = each.is_total or (may_be_total and _are_totals(cells, game.lines))
            if is_total:
                take([label, *cells], Role.TOTAL)
                if each is self._rows.scored[-1] and len(rows) < len(self._rows.scored) and self._are_grand(cells):
                    break
            for line, cell in zip(game.lines, cells, strict=True):
                if is_total:
                    line.totals.append((len(line.rounds), cell))
                else:
                    self._add_round(game, line, label, cell)
        return game

    def _are_grand(self, totals: Sequence[Cell]) -> bool:
        """Whether they add up every game in the table."""
        rounds = [each.row for each in self._rows.scored if not each.is_total]
        return all((whole(cell) or 0) == sum(whole(row.at(cell.column)) or 0 for row in rounds) for cell in totals)

    def _add_round(self, game: WrittenGame, line: WrittenLine, label: Cell, cell: Cell) -> None:
        if (key := round_key(label)) is None:
            key = label.text or cell.row
            is_said = label.row.advice or label_key(label) in self._advice or self.columns.counts
            if self._labels and not (is_said or self._labels[0].is_advised):
                game.question = game.question or _what_round(label)
        if key in line.rounds and line.name.text and not game.question:
            reason, name = gettext_noop("%(name)s has round “%(text)s” twice in one game."), line.name.text
            game.question = Question(reason, label.place, *new_game_choices(label), name=name, text=label.text)
        game.rounds.setdefault(key, label)
        line.rounds[key] = cell


def _name_over(column: Column) -> Cell:
    """Under no heading a player goes by their column, until someone says who that is."""
    heading = column.heading
    name = player_columns.name_in(heading.text) or letters(column.index)
    return heading if name == heading.text else Cell(heading.row, heading.column, name, Kind.WORDS)


def _what_round(label: Cell) -> Question:
    reason = gettext_noop("This row has no label, and is not the total of those above it.")
    if label.text:
        reason = gettext_noop("“%(text)s” is not a round. Head each as 6-6 or Round 1, and the last row as Total.")
    key = label_key(label) if label.text else f"row:{label.key}"
    is_round = Choice(gettext_noop("It is a round"), key, RowUse.SCORES)
    is_total = Choice(gettext_noop("It is the total"), key, RowUse.TOTAL)
    return Question(reason, label.place, is_round, is_total, label.leave_row_out._replace(key=key), text=label.text)


def new_game_choices(cell: Cell) -> tuple[Choice, ...]:
    return (
        Choice(gettext_noop("A new game begins on this row"), f"row:{cell.key}", RowUse.FIRST),
        Choice(gettext_noop("A new game begins wherever that happens"), "repeats", YES),
        cell.leave_row_out,
    )


def _are_totals(cells: Sequence[Cell], lines: Sequence[WrittenLine]) -> bool:
    """For most players, whatever the row is called, so that a slip in one is named as that."""
    agreed = []
    for cell, line in zip(cells, lines, strict=True):
        figures = [whole(each) or 0 for each in line.rounds.values()]
        if total := whole(cell):
            agreed.append(total == sum(figures) or (figures == sorted(figures) and [total] == figures[-1:]))
    return 2 * sum(agreed) > len(agreed) and len(lines[0].rounds) > 1
