"""A table's columns, and what their headings say they are. `player_rows` or `player_columns` settles the rest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from games.sheets import dates, words
from games.sheets.advice import Advice, Use, digest
from games.sheets.errors import Choice, Question, gettext_noop, letters
from games.sheets.grid import NUMBERS, Cell, Kind, Row
from games.sheets.tables import Table

KEYS = (Use.NAMES, Use.DATES, Use.GAMES, Use.ROUNDS)
POINTS = (Use.PLAYER, Use.ROUND, Use.GAME, Use.TOTAL)
LABELS = {
    Use.NAMES: gettext_noop("Players’ names"),
    Use.DATES: gettext_noop("Dates"),
    Use.GAMES: gettext_noop("Which game each row is"),
    Use.ROUNDS: gettext_noop("Which round each row is"),
    Use.PLAYER: gettext_noop("One player’s scores"),
    Use.ROUND: gettext_noop("One round’s scores"),
    Use.GAME: gettext_noop("One game’s totals"),
    Use.TOTAL: gettext_noop("Totals"),
    Use.OUT: gettext_noop("Left out"),
}
_TIES = (Kind.FIGURE, Kind.ODD, Kind.DATE, Kind.WORDS)  # So that one odd cell never hides a column of scores.


def column_key(heading: Cell) -> str:
    return f"column:{heading.column}:{digest(words.spelling(heading.text) or heading.row.sheet.key)}"


class Column:
    def __init__(self, heading: Cell, cells: list[Cell], advice: Advice) -> None:
        self.heading, self.index, self.cells = heading, heading.column, cells
        self.filled = [cell for cell in cells if cell.kind is not Kind.BLANK]
        self.kinds = Counter(cell.kind for cell in self.filled)
        self.mostly = max(_TIES, key=self.kinds.__getitem__) if self.filled else Kind.BLANK
        self.meaning, self.mentioned = words.meaning(heading.text), words.mentioned(heading.text)
        said = advice.get(column_key(heading)) if advice else None
        self.use: Use | None = Use(said) if said in LABELS else None
        self.is_advised = bool(self.use)

    @property
    def figures(self) -> list[int | None]:
        return [words.figure(cell.text) for cell in self.cells]

    @property
    def numbers(self) -> list[int]:
        """Those of its cells, if each is a label with a number."""
        counted = [words.counted(cell.text) for cell in self.filled]
        return [each.number for each in counted if each] if all(counted) else []

    @property
    def has_numbers(self) -> bool:
        return any(self.kinds[kind] for kind in NUMBERS)

    @property
    def has_words(self) -> bool:
        return self.mostly is Kind.WORDS

    @property
    def as_labels(self) -> Use | None:
        """By what most of its own cells say: "6-6", "Deal 2" or "Game 3"."""
        counted = [each for cell in self.filled if (each := words.counted(cell.text)) and each.word]
        if 2 * len(counted) <= len(self.filled):
            return None
        word = Counter(each.word for each in counted).most_common(1)[0][0]
        if word in ("game", "round", "double"):
            return Use.GAMES if word == "game" else Use.ROUNDS
        is_count = word not in ("player", "summary", "other") and counts_up([each.number for each in counted])
        return Use.ROUNDS if is_count else None

    def beside(self, others: Sequence["Column"]) -> Iterator[tuple[int | None, tuple[int | None, ...]]]:
        """Row by row, its figure and theirs."""
        return zip(self.figures, zip(*(each.figures for each in others), strict=True), strict=True)

    def choices(self, *uses: Use) -> list[Choice]:
        leave_out = Choice(gettext_noop("Leave this column out"), column_key(self.heading), Use.OUT)
        return [*(Choice(LABELS[use], column_key(self.heading), use) for use in uses), leave_out]


def counts_up(numbers: Sequence[int]) -> bool:
    """By ones, or down by ones, perhaps starting afresh for each game."""
    steps = [after - before for before, after in pairwise(numbers) if after != numbers[0]]
    return bool(steps) and {*steps} in ({1}, {-1})


def counts_key(cell: Cell) -> str:
    return f"counts:{cell.row.sheet.key}"


def too_many_rounds(first: Cell, count: int) -> Question:
    reason = gettext_noop("A game can have at most %(most)d rounds, and this has %(count)d.")
    are_games = Choice(gettext_noop("They are games, not rounds"), counts_key(first), "games")
    return Question(reason, first.place, are_games, most=words.MAX_ROUNDS, count=count)


class Columns:
    """Any that is left with no `use` has a question."""

    def __init__(self, table: Table, rows: Sequence[Row], advice: Advice) -> None:
        """`rows` are those that seem to hold scores."""
        self.table, self.height = table, len(rows)
        self.counts = advice.get(counts_key(table.corner))  # What a person has said that its numbered things are.
        indexes = sorted({*table.headings, *(cell.column for row in rows for cell in table.cells(row))})
        self.all = [
            Column(table.headings.get(at) or Cell(table.top, at, "", Kind.BLANK), [row.at(at) for row in rows], advice)
            for at in indexes
        ]
        self.questions: list[Question] = []
        self.rest_of_name: list[Column] = []  # As a surname.
        self.numbered = self._numbered()
        for column in self.of(None):
            column.use = self._headed(column)
        self._choose_among_twins()

    def of(self, *uses: Use | None) -> list[Column]:
        return [column for column in self.all if column.use in uses]

    @property
    def are_rows_rounds(self) -> bool:
        return bool(self.of(Use.ROUNDS)) or (self.counts == "rounds" and not self.of(*KEYS))

    def _numbered(self) -> dict[int, Use]:
        """The columns whose headings are rounds or games, if each row is a player's."""
        scores = [each.heading for each in self.all if not each.has_words or each.has_numbers]
        dated = [cell for cell in scores if cell.kind is Kind.DATE or dates.as_double(cell.text) is not None]
        is_doubles = dates.are_doubles([cell.text for cell in dated])
        found = {cell.column: Use.ROUND if is_doubles else Use.GAME for cell in dated if cell.kind is Kind.DATE}
        by_word: dict[str, dict[int, int]] = defaultdict(dict)
        for cell in scores:
            if cell.kind is not Kind.DATE and (counted := words.counted(cell.text)):
                by_word[counted.word][cell.column] = counted.number
        for word, numbers in by_word.items():
            if word in ("summary", "other") or min(numbers.values()) >= 1900:
                found |= dict.fromkeys(numbers, Use.OUT)
            elif word == "game" or (self.counts == "games" and word != "double"):
                found |= dict.fromkeys(numbers, Use.GAME)
            elif not word:
                is_games = any(each.meaning == "game" and not each.numbers and each.filled for each in self.all)
                found |= dict.fromkeys(numbers, Use.GAME if is_games else Use.ROUND)
            elif word in ("round", "double"):
                found |= dict.fromkeys(numbers, Use.ROUND)
            elif word != "player" and words.is_run(sorted({*numbers.values()})):
                # Of two runs, as of bids and scores, only one can be the rounds' points.
                is_only = not any(len(other) > 1 for each, other in by_word.items() if each not in (word, "player"))
                found |= dict.fromkeys(numbers if is_only or words.meaning(word) == "total" else (), Use.ROUND)
        return found

    def _headed(self, column: Column) -> Use | None:
        meaning, mentioned = column.meaning, column.mentioned
        if column.mostly is Kind.DATE and mentioned != "notes":
            texts = [cell.text for cell in column.filled]
            return Use.ROUNDS if meaning == "round" or (meaning != "date" and dates.are_doubles(texts)) else Use.DATES
        if mentioned in ("summary", "other", "notes") and (meaning or column.index > self.table.first):
            return Use.OUT
        if meaning in ("round", "game", "date") and column.has_words and not column.numbers and self.numbered:
            return None  # A corner that says what the headings beside it are.
        if meaning == "date":
            return Use.GAMES if not column.kinds[Kind.DATE] and words.is_run(sorted({*column.numbers})) else Use.DATES
        if meaning == "round":  # Unless it says how many there were.
            return Use.OUT if len(column.filled) > 1 and len({*column.numbers}) == 1 else Use.ROUNDS
        if meaning == "player":  # Figures under it are how many there were, unless they have totals of their own.
            has_totals = any(each.meaning == "total" for each in self.all)
            has_players = any(each.mostly is Kind.FIGURE and not each.mentioned for each in self.all)
            return Use.NAMES if column.mostly is not Kind.FIGURE or (has_totals and not has_players) else Use.OUT
        if meaning == "total":
            return Use.TOTAL if column.has_numbers or self.height < 3 or not column.filled else None
        return Use.GAMES if meaning == "game" else None

    def _choose_among_twins(self) -> None:
        """Of two that would say the same, as "Round" and "Double", the one that says it best."""
        tests: dict[Use, Callable[[Column], object]] = {
            Use.DATES: lambda each: (each.mostly is Kind.DATE, each.meaning == "date", not _has_times(each)),
            Use.ROUNDS: lambda each: each.mostly is not Kind.FIGURE or 0 in each.numbers,
            Use.NAMES: lambda each: each.has_words,
        }
        for use, worth in tests.items():
            for spare in sorted(self.of(use), key=lambda each: (each.is_advised, worth(each)), reverse=True)[1:]:
                if use is Use.DATES and not (spare.is_advised or spare.mentioned or _has_years(spare)):
                    spare.use = None  # A spreadsheet may have made a date of a score.
                elif not (spare.is_advised or (use is Use.NAMES and spare.has_words)):
                    spare.use = Use.OUT

    def ask_what_counts(self, reason: str, cell: Cell) -> None:
        rounds = Choice(gettext_noop("Each is a round"), counts_key(cell), "rounds")
        games = Choice(gettext_noop("Each is a game"), counts_key(cell), "games")
        self.questions.append(Question(reason, cell.place, rounds, games))

    def ask_about_the_rest(self, *uses: Use) -> None:
        for column in self.of(None):
            text, first = column.heading.text, [*column.filled, column.heading][0]
            if text:
                reason = gettext_noop("What is the column “%(heading)s”, which has numbers such as %(text)s?")
            else:
                reason = gettext_noop("What is column %(heading)s, which has no heading, and numbers such as %(text)s?")
            values = {"heading": text or letters(column.index), "text": first.text}
            self.questions.append(Question(reason, first.place, *column.choices(*uses), **values))


def _has_times(column: Column) -> bool:
    return any(":" in cell.text for cell in column.filled)


def _has_years(column: Column) -> bool:
    """A score that is shown as a date falls in 1900."""
    are_whole = (cell.kind is Kind.DATE and len(cell.text) > 6 and "1900" not in cell.text for cell in column.filled)
    return len(column.filled) > 1 and all(are_whole)
