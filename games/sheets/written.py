"""Gathering a table's cells into games, which are alike from here on whatever its shape was."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from games.sheets import words
from games.sheets.advice import YES, Advice, RowUse, Use
from games.sheets.columns import Column, Columns
from games.sheets.errors import Choice, Question, Remark, gettext_noop, letters
from games.sheets.grid import Cell, Kind, Role, Row, take
from games.sheets.rows import Rows, Scored, label_key, round_of, seem_scored, sum_question, whole
from games.sheets.tables import Table

_HEADING_ROLES = {Use.PLAYER: Role.PLAYER, Use.ROUND: Role.ROUND, Use.GAME: Role.GAME, Use.OUT: Role.OUT}
Moment = Callable[[Cell], Hashable]  # Equal for two spellings of one date.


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
    rounds: dict[Hashable, Cell] = field(default_factory=dict)  # Their labels.
    is_labelled: bool = False  # By a date, a number or a title of its own.
    is_download: bool = False
    is_in_a_season: bool = False
    question: Question | None = None


class Written:
    """All that one table holds."""

    def __init__(self, table: Table, advice: Advice, moment: Moment) -> None:
        self.table, self._advice, self._moment = table, advice, moment
        self.games: list[WrittenGame] = []
        self.passed: list[Remark] = []
        self.columns = columns = Columns(table, scored := seem_scored(table), advice)
        self.questions = columns.questions if scored else []
        for column in columns.all:
            if column.heading.kind is not Kind.DATE or column.use in (Use.ROUND, Use.GAME):  # Or else it is a title.
                column.heading.role = _HEADING_ROLES.get(column.use or Use.TOTAL, Role.HEADING)
        if not scored or self.questions:
            return
        self._rows = rows = Rows(table, columns, advice)
        self._names, self._totals = columns.of(Use.NAMES), columns.of(Use.TOTAL)
        self._labels = columns.of(Use.ROUNDS)
        self._notes = [each for each in columns.of(Use.OUT) if words.mentioned(each.heading.text) == "notes"]
        self.questions, self.passed = rows.questions, [*rows.passed, *self._passed_columns()]
        if self._names and columns.of(Use.GAME):
            self._check_across(columns.of(Use.GAME))
            self.games = [self._column(each, part) for part in self._parts() for each in columns.of(Use.GAME)]
        elif self._names:
            self.games = list(map(self._by_player, self._parts()))
        else:
            self._check_across(columns.of(Use.PLAYER))
            parts = self._parts() if columns.are_rows_rounds else ([each] for each in rows.scored)
            self.games = list(map(self._by_round if columns.are_rows_rounds else self._row, parts))

    def _passed_columns(self) -> Iterator[Remark]:
        for column in self.columns.of(Use.OUT):
            if column.filled and column.heading.text and column not in self._notes:
                yield Remark(
                    gettext_noop("The column “%(text)s” is not scores."), column.heading.place, text=column.heading.text
                )

    def _check_across(self, parts: Sequence[Column]) -> None:
        for column in self._totals:
            for each in self._rows.scored:
                expected = sum(words.figure(each.row.at(part.index).text) or 0 for part in parts)
                if (cell := each.row.at(column.index)).kind is not Kind.BLANK and whole(cell) != expected:
                    self.questions.append(sum_question(cell, expected, *column.choices()))

    def _parts(self) -> Iterator[list[Scored]]:
        """The rows of each game."""
        blocks, groups = defaultdict(list), defaultdict(list)
        for each in self._rows.scored:
            blocks[each.block].append(each)
        for block in blocks.values():
            # A game's one date may be written beside any of its rows.
            if len(dated := {each.date for each in block} - {None}) == 1 and not self._repeats(block):
                (date,) = dated
                for each in block:
                    each.date = date
            for each in block:
                groups[each.block, each.date and self._moment(each.date), each.number].append(each)
        for group in groups.values():
            yield from self._parted(group) if self._repeats(group) else [group]

    def _whose(self, each: Scored) -> Hashable:
        """What no two rows of one game share."""
        names = [words.spelling(each.row.at(column.index).text) for column in self._names]
        labels = [_round_key(each.row.at(column.index)) for column in self._labels]
        is_own = each.is_total or self._rows.is_download or not all(names) or not (names or labels) or None in labels
        return each.row if is_own else (*names, *labels)

    def _repeats(self, rows: Sequence[Scored]) -> bool:
        return len({*map(self._whose, rows)}) < len(rows)

    def _parted(self, rows: Sequence[Scored]) -> Iterator[list[Scored]]:
        """An empty row is only spacing, unless a name or a round comes again."""
        usual, whose = min(each.gap for each in rows[1:]), list(map(self._whose, rows))
        start, seen = 0, set[Hashable]()
        for at, each in enumerate(rows):
            has_gap = each.gap > usual
            starts_afresh = bool(self._labels) and at > start + 1 and whose[at : at + 2] == whose[start : start + 2]
            is_parted = has_gap or each.is_after_note or starts_afresh or self._advice.get("repeats") == YES
            if at > start and ((whose[at] in seen and is_parted) or (has_gap and not self._labels)):
                yield list(rows[start:at])
                start, seen = at, set()
            seen.add(whose[at])
        yield list(rows[start:])

    def _game(self, rows: Sequence[Scored], lines: list[WrittenLine]) -> WrittenGame:
        first = rows[0]
        is_labelled = bool(first.date or any(first.number) or first.block)
        return WrittenGame(
            self.table, first.row, rows[-1].row, first.date, lines, {}, is_labelled, self._rows.is_download
        )

    def _marks(self, row: Row) -> frozenset[str]:
        return frozenset(mark for column in self._notes for mark in words.marks(row.at(column.index).text))

    def _name(self, column: Column) -> Cell:
        """Under no heading a player goes by their column, until someone says who that is."""
        heading = column.heading
        return heading if heading.text else Cell(heading.row, heading.column, letters(column.index), Kind.WORDS)

    def _row(self, rows: Sequence[Scored]) -> WrittenGame:
        players = self.columns.of(Use.PLAYER)
        game = self._game(
            rows, [WrittenLine(self._name(each), totals=[(0, rows[0].row.at(each.index))]) for each in players]
        )
        game.is_in_a_season = True
        return game

    def _column(self, column: Column, rows: Sequence[Scored]) -> WrittenGame:
        at = self._names[0].index
        game = self._game(
            rows, [WrittenLine(each.row.at(at), totals=[(0, each.row.at(column.index))]) for each in rows]
        )
        game.is_labelled = game.is_in_a_season = True
        if column.heading.kind is Kind.DATE:
            game.date, column.heading.role = column.heading, Role.DATE
        return game

    def _by_player(self, rows: Sequence[Scored]) -> WrittenGame:
        if len(self._names) == len(self._totals) > 1:
            pairs = [(each.row, *pair) for each in rows for pair in zip(self._names, self._totals, strict=True)]
            return self._game(
                rows, [WrittenLine(row.at(a.index), totals=[(0, row.at(b.index))]) for row, a, b in pairs]
            )
        if self._labels:
            return self._by_player_and_round(rows)
        rounds = self.columns.of(Use.ROUND)
        before = [sum(each.index < total.index for each in rounds) for total in self._totals]
        game = self._game(rows, [])
        game.rounds = {each.index: each.heading for each in rounds}
        for row in (each.row for each in rows):
            totals = [(count, row.at(total.index)) for count, total in zip(before, self._totals, strict=True)]
            cells: dict[Hashable, Cell] = {each.index: row.at(each.index) for each in rounds}
            game.lines.append(WrittenLine(row.at(self._names[0].index), cells, totals, self._marks(row)))
        return game

    def _by_player_and_round(self, rows: Sequence[Scored]) -> WrittenGame:
        game, lines = self._game(rows, []), dict[str, WrittenLine]()
        points = sorted(
            self.columns.of(Use.TOTAL, Use.ROUND), key=lambda each: "total" in words.plain(each.heading.text)
        )
        name, label = rows[0].row.at(self._names[0].index), rows[0].row.at(self._labels[0].index)
        for each in rows:
            name = own if (own := each.row.at(name.column)).text else name
            label = own if (own := each.row.at(label.column)).text else label
            line = lines.setdefault(words.spelling(name.text), WrittenLine(name))
            line.marks |= self._marks(each.row)
            cells = [each.row.at(column.index) for column in points]
            if cells and not each.is_total:
                self._add_round(game, line, label, cells.pop(0))
            line.totals += [(len(line.rounds), cell) for cell in cells]
        game.lines = list(lines.values())
        return game

    def _by_round(self, rows: Sequence[Scored]) -> WrittenGame:
        players = self.columns.of(Use.PLAYER)
        game = self._game(rows, [WrittenLine(self._name(each)) for each in players])
        for each in rows:
            label, cells = (
                each.row.at(self._labels[0].index if self._labels else -1),
                [each.row.at(column.index) for column in players],
            )
            may_be_total = round_of(label) is None and not each.row.advice and bool(self._labels or each is rows[-1])
            if each.is_total or (may_be_total and _are_totals(cells, game.lines)):
                take([label, *cells], Role.TOTAL)
                if not (
                    each is self._rows.scored[-1] and len(rows) < len(self._rows.scored) and self._are_grand(cells)
                ):
                    for line, cell in zip(game.lines, cells, strict=True):
                        line.totals.append((len(line.rounds), cell))
            else:
                for line, cell in zip(game.lines, cells, strict=True):
                    self._add_round(game, line, label, cell)
        return game

    def _are_grand(self, totals: Sequence[Cell]) -> bool:
        """Whether they add up every game in the table."""
        rounds = [each.row for each in self._rows.scored if not each.is_total]
        return all((whole(cell) or 0) == sum(whole(row.at(cell.column)) or 0 for row in rounds) for cell in totals)

    def _add_round(self, game: WrittenGame, line: WrittenLine, label: Cell, cell: Cell) -> None:
        key = _round_key(label)
        if key is None:
            is_said = label.row.advice or label_key(label) in self._advice or not self._labels
            key = label.text or cell.row
            if not (is_said or self._labels[0].is_advised or self.columns.are_counts_settled):
                reason = gettext_noop(
                    "“%(text)s” is not a round. Head each as 6-6 or Round 1, and the last row as Total."
                )
                answers = {gettext_noop("It is a round"): RowUse.SCORES, gettext_noop("It is the total"): RowUse.TOTAL}
                subject = label_key(label) if label.text else f"row:{label.key}"
                choices = [Choice(text, subject, use) for text, use in answers.items()]
                leave_out = label.leave_row_out._replace(key=subject)
                game.question = game.question or Question(reason, label.place, *choices, leave_out, text=label.text)
        if key in line.rounds and not game.question:
            reason = gettext_noop("%(name)s has round “%(text)s” twice in one game.")
            game.question = Question(
                reason, label.place, *new_game_choices(label), name=line.name.text, text=label.text
            )
        game.rounds.setdefault(key, label)
        line.rounds[key] = cell


def new_game_choices(cell: Cell) -> tuple[Choice, ...]:
    return (
        Choice(gettext_noop("A new game begins on this row"), f"row:{cell.key}", RowUse.FIRST),
        Choice(gettext_noop("A new game begins wherever that happens"), "repeats", YES),
        cell.leave_row_out,
    )


def _round_key(label: Cell) -> Hashable:
    return (counted := round_of(label)) and counted.number


def _are_totals(cells: Sequence[Cell], lines: Sequence[WrittenLine]) -> bool:
    """For most players, whatever the row is called, so that a slip in one is named as that."""
    agreed = []
    for cell, line in zip(cells, lines, strict=True):
        figures = [whole(each) or 0 for each in line.rounds.values()]
        if total := whole(cell):
            agreed.append(total == sum(figures) or (figures == sorted(figures) and [total] == figures[-1:]))
    return len(lines[0].rounds) > 1 and 2 * sum(agreed) > len(agreed)
