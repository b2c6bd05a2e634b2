"""Reading a whole file by one rule: every number is accounted for, or else asked about."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from games.sheets import dates, titles, words
from games.sheets.advice import IN, OUT, Advice, RowUse, digest, unique_digest
from games.sheets.errors import Choice, Question, Remark, SheetError, gettext_noop
from games.sheets.files import worksheets
from games.sheets.grid import NUMBERS, Cell, Kind, Role, Row, Sheet, sheets_of, take
from games.sheets.scores import ReadGame, Tally, is_present, leave_out, where_is
from games.sheets.summaries import Candidate, Summaries, Verdict
from games.sheets.tables import Table, tables_on
from games.sheets.written import Written, WrittenGame

MAX_GAMES = 5000
_MAX_TABLES = 3 * MAX_GAMES  # With blank forms and summaries.


class Reading:
    """Raises SheetError for a file that cannot be opened or is past a limit. Any other doubt is in `questions`."""

    def __init__(self, content: bytes, advice: Advice) -> None:
        self._advice = advice
        self.sheets = sheets_of(worksheets(content), advice)
        self.games: list[ReadGame] = []  # In the file's order, with those that a person has left out.
        self.questions: list[Question] = []
        self.passed_over: list[Remark] = []
        read = [sheet for sheet in self.sheets if sheet.is_read(advice)]
        self._years = {sheet: titles.year_on(sheet, advice) for sheet in read}
        self._calendar = dates.Calendar(_dated_texts(read), advice)
        self._seen = Counter[str]()
        found = {sheet: list(self._candidates(sheet)) for sheet in read}
        self._add_up(candidates := [each for sheet in read for each in found[sheet]])
        self._summaries = Summaries(candidates)
        for sheet in self.sheets:
            self._account_for(sheet, found.get(sheet))
        if not (self.questions or self.games):
            reason = gettext_noop("No scores were found. They need headings above them: players’ names, or rounds.")
            self.questions.append(Question(reason))
        self.games = _spelt_one_way(self.games)
        self.tables = [each.written.table for each in candidates]

    def _candidates(self, sheet: Sheet) -> Iterator[Candidate]:
        tables = tables_on(sheet)
        self._count("tables", len(tables), _MAX_TABLES)
        found = [Written(table, self._advice, self._moment) for table in tables]
        for written in found:
            for game in written.games:
                written.passed += _without_the_absent(game)
            written.games = [game for game in written.games if game.lines]
            self._count("games", len(written.games), _MAX_TABLES)
        self.questions += titles.date_games(sheet, [game for each in found for game in each.games], self._advice)
        above = {row: before for before, row in zip(sheet.rows, sheet.rows[1:], strict=False)}
        for written in found:
            yield Candidate(written, _titles(written.table, above), questions=written.questions)

    def _count(self, what: str, more: int, most: int) -> None:
        self._seen[what] += more
        if self._seen[what] > most:
            raise SheetError(gettext_noop("A file can have at most %(most)d games."), most=MAX_GAMES)

    def _date(self, cell: Cell, *ways_out: Choice) -> datetime:
        return self._calendar.read(cell.text, cell.place, self._years[cell.row.sheet], *ways_out)

    def _moment(self, cell: Cell) -> datetime | None:
        try:
            return self._date(cell)
        except Question:  # Its game will ask.
            return None

    def _add_up(self, candidates: Sequence[Candidate]) -> None:
        """In two passes, since any game may show whether the file's rounds are points or running totals."""
        tallies: list[tuple[Candidate, WrittenGame, str, tuple[Tally, datetime | None] | Question]] = []
        unmended: dict[str, str] = {}
        for candidate in candidates:
            for game in candidate.written.games:
                texts, as_written = _texts(game, attrgetter("text")), _texts(game, attrgetter("as_written"))
                key = unique_digest(self._seen, *texts)
                unmended[key] = "" if as_written == texts else digest(*as_written)
                title = f"{len(tallies) + 1}" + (
                    f" ({dates.find(game.date.text)})" if game.date and game.date.kind is Kind.DATE else ""
                )
                try:
                    tally = Tally(game, key, title, self._advice)
                    day = self._date(game.date, leave_out(key)) if game.date else None
                    tallies.append((candidate, game, key, (tally, day)))
                except Question as question:
                    tallies.append((candidate, game, key, question))
        proved = {found[0].proves for *_game, found in tallies if not isinstance(found, Question)} - {""}
        for candidate, game, key, found in tallies:
            is_left_out = self._advice.get(f"game:{key}") == OUT
            try:
                if isinstance(found, Question):
                    raise found
                read = found[0].add_up(found[1], proved)
                candidate.games.append(read._replace(is_left_out=is_left_out, unmended=unmended[key]))
            except Question as question:
                if is_left_out:
                    candidate.games.append(ReadGame(key, where_is(game), None, (), (), is_left_out=True))
                else:
                    candidate.questions.append(question.with_traceback(None))
            if is_left_out:
                take((cell for line in game.lines for cell in line.cells), Role.OUT)

    def _account_for(self, sheet: Sheet, candidates: Sequence[Candidate] | None) -> None:
        key = sheet.in_or_out
        if candidates is None:
            take(sheet.cells, Role.OUT)
            reason = gettext_noop("The worksheet “%(text)s” is left out.")
            if key not in self._advice:
                reason = gettext_noop("The worksheet “%(text)s” is hidden.")
            self.passed_over.append(Remark(reason, None, Choice(gettext_noop("Read it"), key, IN), text=sheet.title))
            return
        passed_before = len(self.passed_over)
        has_games = sum(map(self._take_or_pass, candidates))
        self.passed_over += _hidden_rows(sheet)
        strays = _strays(sheet)
        is_alone = not self._summaries.names or key in self._advice
        loose = [cell for row in strays for cell in row.cells.values()]
        if has_games or is_alone or (self._summaries.may_be_scores(loose) and not words.is_aside(sheet.title)):
            # Once for each stretch of rows, since one answer may settle them all.
            below = {row.number + 1 for row in strays}
            self.questions += [_stray_question(row, cell) for row, cell in strays.items() if row.number not in below]
        else:
            take(loose, Role.OUT)
            if sheet.rows and not any(each.choices for each in self.passed_over[passed_before:]):
                reason = gettext_noop("The worksheet “%(text)s” has no scores.")
                self.passed_over[passed_before:] = [Remark(reason, None, text=sheet.title)]

    def _take_or_pass(self, candidate: Candidate) -> bool:
        corner = candidate.written.table.corner
        key = f"table:{corner.key}"
        verdict = {IN: Verdict.GAMES, OUT: Verdict.SUMMARY}.get(self._advice.get(key, ""))
        verdict = verdict or self._summaries.verdict(candidate)
        read = Choice(gettext_noop("Read it as games"), key, IN)
        pass_over = Choice(gettext_noop("Leave this table out"), key, OUT)
        if verdict is Verdict.GAMES or (verdict is Verdict.UNSURE and candidate.questions):
            for question in candidate.questions:
                question.choices = [*question.choices, *[pass_over] * (verdict is Verdict.UNSURE)]
            self._count("kept", len(candidate.written.games), MAX_GAMES)
            self.games += candidate.games
            self.questions += candidate.questions
            self.passed_over += candidate.written.passed
            if candidate.written.columns.questions:  # Its rows wait on those.
                take((cell for cell in candidate.cells if not cell.role), Role.UNSETTLED)
            return True
        if verdict is Verdict.UNSURE:
            reason = gettext_noop("Is this table games, or does it only sum up others?")
            self.questions.append(Question(reason, corner.place, read, pass_over))
            return True
        if verdict is Verdict.SUMMARY:
            reason = gettext_noop("This table sums up games, and is not one.")
            self.passed_over.append(Remark(reason, corner.place, read))
        elif candidate.written.games or candidate.questions:
            self.passed_over.append(Remark(gettext_noop("This table has no scores."), corner.place, read))
        else:  # Any number in it is still to be accounted for.
            if candidate.written.table.rows:
                self.passed_over.append(Remark(gettext_noop("This table has no scores."), corner.place))
            return False
        take(candidate.cells, Role.OUT)
        return False


def _texts(game: WrittenGame, text_of: Callable[[Cell], str]) -> tuple[object, ...]:
    return game.date and text_of(game.date), [list(map(text_of, (line.name, *line.cells))) for line in game.lines]


def _dated_texts(sheets: Sequence[Sheet]) -> Iterator[str]:
    for sheet in sheets:
        yield sheet.title
        yield from (cell.text for cell in sheet.cells if cell.kind is Kind.DATE and not cell.row.is_hidden)


def _titles(table: Table, above: dict[Row, Row]) -> list[str]:
    """What is written in the two rows over it, where they are no part of another table, and in its corner."""
    rows = [row for row in (above.get(table.top), above.get(above.get(table.top, table.top))) if row]
    cells = [cell for row in rows for cell in table.cells(row)]
    loose = [cell for cell in cells if cell.kind in (Kind.WORDS, Kind.DATE) and cell.role in (None, Role.DATE)]
    return [cell.text for cell in (*loose, table.corner) if len(table.cells(cell.row)) < 3 or cell is table.corner]


def _without_the_absent(game: WrittenGame) -> Iterator[Remark]:
    lines = [(line, is_present(line, game)) for line in game.lines]
    game.lines = [line for line, is_there in lines if is_there]
    for line in (line for line, is_there in lines if not is_there):
        take(line.cells if game.is_in_a_season else [line.name, *line.cells], Role.OUT)
        # A season is full of empty cells, and they need no remark.
        if game.lines and line.name.text and (game.rounds or not game.is_in_a_season):
            reason = gettext_noop("%(text)s has no score written, and so was not there.")
            yield Remark(reason, line.name.place, text=line.name.text)


def _hidden_rows(sheet: Sheet) -> Iterator[Remark]:
    for is_hidden, stretch in groupby(sheet.rows, lambda row: row.is_hidden and not row.advice):
        if is_hidden:
            first = next(iter((rows := list(stretch))[0].cells.values()), rows[0].at(0))
            if len(rows) == 1:
                read = Choice(gettext_noop("Read it"), f"row:{first.key}", RowUse.SCORES)
                yield Remark(gettext_noop("This row is hidden."), first.place, read)
            else:
                yield Remark(
                    gettext_noop("The rows from here to %(row)d are hidden."), first.place, row=rows[-1].number
                )


def _strays(sheet: Sheet) -> dict[Row, Cell]:
    """Accounts for what no table took. Returns the first number that is left in each row."""
    strays: dict[Row, list[Cell]] = defaultdict(list)
    for row in sheet.rows:
        if not (loose := [cell for cell in row.cells.values() if not cell.role]):
            continue
        numbers = [cell for cell in loose if cell.kind in NUMBERS]
        meanings = {words.meaning(cell.text) for cell in loose}
        take((cell for cell in loose if cell.kind not in NUMBERS), Role.OUT)
        if row.use(loose[0].column, loose[-1].column + 1) == OUT or {"summary", "other", "notes"} & meanings:
            take(numbers, Role.OUT)
        elif len(numbers) == 1 and dates.YEAR.match(numbers[0].text):
            numbers[0].role = Role.DATE
        elif len(numbers) == 1 and {"game", "number"} & meanings:
            numbers[0].role = Role.GAME
        elif numbers:
            strays[row] = numbers
    alone = [cells[0] for row, cells in strays.items() if len(row.cells) == 1]
    if len(alone) > 1 and [words.figure(cell.text) for cell in alone] == list(range(1, len(alone) + 1)):
        take(alone, Role.GAME)
    return {row: cells[0] for row, cells in strays.items() if not cells[0].role}


def _stray_question(row: Row, cell: Cell) -> Question:
    leave_sheet_out = Choice(gettext_noop("Leave this worksheet out"), row.sheet.in_or_out, OUT)
    ways_out = [cell.leave_out, *[leave_sheet_out] * bool(row.sheet.shown_title)]
    if any(each.role not in (None, Role.OUT) for each in row.cells.values()):
        return Question(gettext_noop("%(text)s is under no heading."), cell.place, *ways_out, text=cell.text)
    first = next(iter(row.cells.values()))
    begins = Choice(gettext_noop("Scores begin on this row"), f"row:{first.key}", RowUse.FIRST)
    reason = gettext_noop("%(text)s has no headings above it: players’ names, or rounds.")
    return Question(reason, cell.place, begins, first.leave_row_out, *ways_out[1:], text=cell.text)


def _spelt_one_way(games: Sequence[ReadGame]) -> list[ReadGame]:
    """Each name as it is most often written."""
    usual: dict[str, str] = {}
    for name, _count in (written := Counter(line.name for game in games for line in game.lines)).most_common():
        usual.setdefault(words.spelling(name), name)
    if len(usual) == len(written):
        return list(games)
    return [
        game._replace(lines=tuple(line._replace(name=usual[words.spelling(line.name)]) for line in game.lines))
        for game in games
    ]
