"""What each column of a table is, by its heading and by what is beneath it. A table's shape follows from that."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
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
_COUNTS_BY_CHANCE = 5  # A player may score 1, 2, 3, but hardly more games than these in a row.


def column_key(heading: Cell) -> str:
    return f"column:{heading.column}:{digest(words.spelling(heading.text) or heading.row.sheet.key)}"


class Column:
    def __init__(self, heading: Cell, cells: list[Cell], advice: Advice) -> None:
        self.heading, self.index, self.cells = heading, heading.column, cells
        self.filled = [cell for cell in cells if cell.kind is not Kind.BLANK]
        self.kinds = Counter(cell.kind for cell in self.filled)
        self.mostly = max(self.kinds, key=self.kinds.__getitem__, default=Kind.BLANK)
        self.meaning = words.meaning(heading.text)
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

    def choices(self, *uses: Use) -> list[Choice]:
        leave_out = Choice(gettext_noop("Leave this column out"), column_key(self.heading), Use.OUT)
        return [*(Choice(LABELS[use], column_key(self.heading), use) for use in uses), leave_out]


class Columns:
    """Any that is left with no `use` has a question."""

    def __init__(self, table: Table, rows: Sequence[Row], advice: Advice) -> None:
        """`rows` are those that seem to hold scores."""
        self._table, self._rows = table, rows
        self._counts_key = f"counts:{table.top.sheet.key}"
        self._counts = advice.get(self._counts_key)
        indexes = sorted({*table.headings, *(cell.column for row in rows for cell in table.cells(row))})
        self.all = [
            Column(table.headings.get(at) or Cell(table.top, at, "", Kind.BLANK), [row.at(at) for row in rows], advice)
            for at in indexes
        ]
        self.questions: list[Question] = []
        self._by_heading()
        self._find_names()
        if self.of(Use.NAMES):
            self._beside_names()
        else:
            self._under_names()

    def of(self, *uses: Use | None) -> list[Column]:
        return [column for column in self.all if column.use in uses]

    @property
    def are_rows_rounds(self) -> bool:
        return bool(self.of(Use.ROUNDS)) or (self._counts == "rounds" and not self.of(*KEYS))

    @property
    def are_counts_settled(self) -> bool:
        return bool(self._counts)

    def _by_heading(self) -> None:
        for column in self.of(None):
            column.use = self._headed(column)
        # Of two that would say the same, as "Round" and "Double", the one that says it best.
        for use, is_best in ((Use.DATES, _is_headed_date), (Use.ROUNDS, _has_doubles), (Use.NAMES, _has_words)):
            found = sorted(self.of(use), key=lambda column: (not column.is_advised, not is_best(column)))
            for spare in found[1:]:
                if not (spare.is_advised or (use is Use.NAMES and _has_words(spare))):
                    spare.use = Use.OUT

    def _headed(self, column: Column) -> Use | None:
        meaning, mentioned = column.meaning, words.mentioned(column.heading.text)
        if column.mostly is Kind.DATE and mentioned != "notes":
            texts = [cell.text for cell in column.filled]
            return Use.ROUNDS if meaning == "round" or (meaning != "date" and dates.are_doubles(texts)) else Use.DATES
        if mentioned in ("summary", "other", "notes") and (meaning or column.index > self._table.first):
            return Use.OUT
        if meaning == "date":
            return Use.GAMES if not column.kinds[Kind.DATE] and words.is_run(sorted({*column.numbers})) else Use.DATES
        if meaning in ("round", "game") and _has_words(column) and not column.numbers and self._numbered():
            return None  # A corner that says what the headings beside it are.
        if meaning == "round":  # Unless it says how many there were.
            return Use.OUT if len(column.filled) > 1 and len({*column.numbers}) == 1 else Use.ROUNDS
        if meaning == "player":
            return Use.NAMES if column.mostly is not Kind.FIGURE or self._has_total_heading() else Use.OUT
        if meaning == "total":
            return Use.TOTAL if column.has_numbers or len(self._rows) < 3 or not column.filled else None
        return Use.GAMES if meaning == "game" else None

    def _has_total_heading(self) -> bool:
        plain = [each for each in self.all if each.mostly is Kind.FIGURE and not words.mentioned(each.heading.text)]
        return not plain and any(column.meaning == "total" for column in self.all)

    def _numbered(self) -> dict[int, Use]:
        """The columns whose headings are rounds or games, if each row is a player's."""
        scores = [each.heading for each in self.all if each.mostly is not Kind.WORDS or each.has_numbers]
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
            elif word == "game" or (self._counts == "games" and word != "double"):
                found |= dict.fromkeys(numbers, Use.GAME)
            elif not word:
                is_games = any(each.meaning == "game" and not each.numbers and each.filled for each in self.all)
                found |= dict.fromkeys(numbers, Use.GAME if is_games else Use.ROUND)
            elif word in ("round", "double") or (word != "player" and words.is_run(sorted(numbers.values()))):
                found |= dict.fromkeys(numbers, Use.ROUND)
        return found

    def _find_names(self) -> None:
        """In a column of words whose heading does not say so."""
        worded = [column for column in self.of(None) if column.mostly is Kind.WORDS and column.meaning != "total"]
        first = next((each.index for each in self.all if each.mostly is Kind.FIGURE and each.use not in KEYS), None)
        numbered, named = self._numbered(), self.of(Use.NAMES)
        unheard = [each for each in self.of(None) if each.has_numbers and each.mostly is not Kind.WORDS]
        if named:  # Each total may have its own column of names.
            totals = [*self.of(Use.TOTAL), *(each for each in unheard if words.mentioned(each.heading.text) == "total")]
            for spare in named[1:] if len(named) != len(totals) else ():
                spare.use = spare.use if spare.is_advised else Use.OUT
            return
        labels = [each for each in worded if first is None or each.index < first] or worded
        if not numbered:
            labels = [each for each in labels if _label_of(each) is None]
        has_players_across = sum(bool(each.heading.text) and each.index not in numbered for each in unheard) > 1
        pairs = [each for each in worded if words.mentioned(each.heading.text) == "player"]
        if len(pairs) > 1 and len(pairs) == sum(words.mentioned(each.heading.text) == "total" for each in self.all):
            labels = pairs
        elif labels and (numbered or not has_players_across):
            # A place or a host is the same on row after row.
            labels = [min(labels, key=lambda each: sum(a.text == b.text for a, b in pairwise(each.cells)))]
        else:
            return
        for column in labels:
            column.use = Use.NAMES

    def _beside_names(self) -> None:
        """Each row is a player's: paper, a season turned, or a list."""
        names, numbered = self.of(Use.NAMES), self._numbered()
        for column in self.of(None):
            if words.mentioned(column.heading.text) == "total" and len(names) > 1 and column.has_numbers:
                column.use = Use.TOTAL
            elif column.index in numbered:
                column.use = numbered[column.index]
            elif column.meaning == "number":
                column.use = Use.OUT if words.is_run(column.numbers) else Use.GAMES
            elif not column.has_numbers or (column.numbers and column.mostly is Kind.ODD):
                column.use = _label_of(column) or Use.OUT
        for column in self.of(None):
            parts = self.of(Use.ROUND, Use.GAME)
            if parts and self._adds_up(column, parts):
                column.use = Use.TOTAL
            elif not parts and not self.of(Use.ROUNDS) and self._counts_each_players_rounds(column, names[0]):
                column.use = Use.ROUNDS
            elif not column.heading.text and column.index < names[0].index and words.is_run(column.numbers):
                column.use = Use.OUT
        unknown = self.of(None)
        if not self.of(*POINTS) and len(unknown) == 1 and (self.of(*KEYS[1:]) or not self._table.headings):
            unknown[0].use = Use.TOTAL
        elif unknown[1:] and not self.of(Use.ROUND, Use.GAME) and (self._counts or not self._table.headings):
            *parts, last = unknown
            for column in unknown:
                column.use = Use.GAME if self._counts == "games" else Use.ROUND
            last.use = Use.TOTAL if len(parts) > 1 and self._adds_up(last, parts) else last.use
        elif unknown[1:] and not self.of(Use.ROUND, Use.GAME, *KEYS[1:]):
            self._ask_what_counts(gettext_noop("Is each of these columns a round or a game?"), unknown[0].heading)
            return
        if len(rounds := self.of(Use.ROUND)) > words.MAX_ROUNDS:
            self.questions.append(self.too_many_rounds(rounds[0].heading, len(rounds)))
        if self.of(Use.GAME) and rounds:
            for column in min(rounds, self.of(Use.GAME), key=len):
                column.use = column.use if column.is_advised else None
        self._ask_about(Use.ROUND, Use.GAME, Use.TOTAL, Use.GAMES, Use.ROUNDS)

    def _under_names(self) -> None:
        """Each column is a player's: turned, or a season."""
        self._find_label()
        for column in self.of(None):
            is_written = column.has_numbers or (column.filled and len(column.numbers) == len(column.filled))
            if not is_written:
                column.use = Use.OUT
            elif column.heading.kind is Kind.WORDS or (column.heading.text.isalpha() or not self._table.headings):
                column.use = Use.PLAYER
        for column in reversed(players := self.of(Use.PLAYER, None)):
            others = [each for each in players if each is not column and each.use is Use.PLAYER]
            if column.is_advised or len(others) < 2 or (derived := self._derived(column, others)) is None:
                break
            column.use = derived
        for column in self.of(Use.PLAYER):
            is_count = (
                len(column.numbers) > _COUNTS_BY_CHANCE and column.numbers[0] == 1 and words.is_run(column.numbers)
            )
            column.use = None if is_count and not column.is_advised else column.use
        if len(self._rows) > 1 and not (self.of(*KEYS) or self._counts or self.questions):
            self._ask_what_counts(gettext_noop("Is each row a round or a game?"), self._table.corner)
        self._ask_about(Use.PLAYER, Use.GAMES, Use.ROUNDS, Use.TOTAL)

    def _find_label(self) -> None:
        """Columns before the first player's, whose headings do not say whether they count rounds or games."""
        dated = next(iter(self.of(Use.DATES)), None)
        for column in self.of(None):
            numbers, is_unnamed = column.numbers, not column.heading.text or column.heading.kind is Kind.DATE
            is_count = _counts_up(numbers) and (is_unnamed or len(numbers) > 2) and min(numbers) <= 1
            if use := _label_of(column):
                column.use = use
            elif column.mostly is not Kind.FIGURE:
                if not self.of(*KEYS) and any(words.meaning(cell.text) != "total" for cell in column.filled):
                    self._ask_what_words_are(column)
            elif self.of(Use.ROUNDS) or not (is_count or column.meaning == "number" or (is_unnamed and numbers)):
                break
            elif dated:
                is_same_day = sum(a.text == b.text or not b.text for a, b in pairwise(dated.cells))
                if is_count and column.meaning != "number" and 2 * is_same_day >= len(numbers):
                    column.use = Use.GAMES if self._counts == "games" else Use.ROUNDS
                elif is_unnamed or column.meaning == "number" or column.index < dated.index:
                    column.use = Use.GAMES
                break
            else:
                self._settle_count(column, is_count=is_count)
                break

    def _settle_count(self, column: Column, *, is_count: bool) -> None:
        numbers = column.numbers
        are_doubles = len({*numbers}) == len(numbers) > 2 and max(numbers) <= words.HIGHEST_DOUBLE and 0 in numbers
        if self._counts or len(numbers) == 1:
            column.use = Use.ROUNDS if self._counts == "rounds" else Use.GAMES
        elif (
            are_doubles
            or (words.is_run(numbers) and words.HIGHEST_DOUBLE >= numbers[0] > numbers[1])
            or (is_count and (column.meaning != "number" or self.of(Use.GAMES)))
        ):
            column.use = Use.ROUNDS
        elif column.meaning == "number" and not self.of(Use.GAMES):
            column.use = Use.OUT
            self._ask_what_counts(gettext_noop("Is each row a round or a game?"), column.heading)

    def _ask_what_words_are(self, column: Column) -> None:
        if self._counts:
            column.use = Use.ROUNDS if self._counts == "rounds" else Use.GAMES
        else:
            reason = gettext_noop("Is “%(text)s” a player, a game or a round?")
            choices = column.choices(Use.NAMES, Use.GAMES, Use.ROUNDS)[:-1]
            self.questions.append(Question(reason, column.filled[0].place, *choices, text=column.filled[0].text))

    def _adds_up(self, column: Column, parts: Sequence[Column]) -> bool:
        """On most rows, so that a slip in one is named as that."""
        rows = [(total, [each or 0 for each in row]) for total, row in self._beside(column, parts) if total]
        is_named = words.mentioned(column.heading.text) == "total"
        agreed = sum(total == sum(row) or (row == sorted(row) and total == row[-1]) for total, row in rows)
        return is_named or (len(parts) > 1 and 2 * agreed > len(rows))

    def _derived(self, column: Column, players: Sequence[Column]) -> Use | None:
        """A column that is worked out from the players' is not one of them."""
        rows = [(own, [each for each in row if each is not None]) for own, row in self._beside(column, players)]
        heading = column.heading.text
        is_likely = not heading or words.is_summary(heading) or words.mentioned(heading) == "total"
        if not (is_likely or len({own for own, _row in rows if own}) > _COUNTS_BY_CHANCE):
            return None
        for use, figure in ((Use.TOTAL, sum), (Use.OUT, min), (Use.OUT, max)):
            if all(own == figure(row) for own, row in rows if row and own is not None) and column.kinds[Kind.FIGURE]:
                return use
        return None

    @staticmethod
    def _beside(column: Column, others: Sequence[Column]) -> Iterator[tuple[int | None, tuple[int | None, ...]]]:
        return zip(column.figures, zip(*(each.figures for each in others), strict=True), strict=True)

    def _counts_each_players_rounds(self, column: Column, names: Column) -> bool:
        if self._counts == "games" or len(self.of(None, Use.TOTAL)) < 2 or len(column.numbers) < len(names.cells):
            return False
        by_name = defaultdict(list)
        for name, number in zip(names.cells, column.numbers, strict=True):
            by_name[name.text].append(number)
        is_count = len({*column.numbers}) > 2 and all(map(_counts_up, by_name.values()))
        return is_count and bool(self.of(Use.DATES, Use.GAMES)) and self._names_repeat(names)

    def _names_repeat(self, names: Column) -> bool:
        """Within one date and game."""
        keys = zip(names.cells, *(column.cells for column in self.of(Use.DATES, Use.GAMES)), strict=True)
        return len({tuple(cell.text for cell in key) for key in keys}) < len(names.cells)

    def too_many_rounds(self, cell: Cell, count: int) -> Question:
        reason = gettext_noop("A game can have at most %(most)d rounds, and this has %(count)d.")
        are_games = Choice(gettext_noop("They are games, not rounds"), self._counts_key, "games")
        return Question(reason, cell.place, are_games, most=words.MAX_ROUNDS, count=count)

    def _ask_what_counts(self, reason: str, cell: Cell) -> None:
        rounds = Choice(gettext_noop("Each is a round"), self._counts_key, "rounds")
        games = Choice(gettext_noop("Each is a game"), self._counts_key, "games")
        self.questions.append(Question(reason, cell.place, rounds, games))

    def _ask_about(self, *uses: Use) -> None:
        for column in self.of(None):
            text, first = column.heading.text, next(cell for cell in (*column.filled, column.heading))
            if text:
                reason = gettext_noop("What is the column “%(heading)s”, which has numbers such as %(text)s?")
            else:
                reason = gettext_noop("What is column %(heading)s, which has no heading, and numbers such as %(text)s?")
            values = {"heading": text or letters(column.index), "text": first.text}
            self.questions.append(Question(reason, first.place, *column.choices(*uses), **values))


def _is_headed_date(column: Column) -> bool:
    return column.meaning == "date" and column.mostly is Kind.DATE


def _has_doubles(column: Column) -> bool:
    return column.mostly is not Kind.FIGURE or 0 in column.numbers


def _has_words(column: Column) -> bool:
    return column.mostly is Kind.WORDS


def _counts_up(numbers: Sequence[int]) -> bool:
    """By ones, or down by ones, perhaps starting afresh for each game."""
    steps = [after - before for before, after in pairwise(numbers) if after != numbers[0]]
    return bool(steps) and {*steps} in ({1}, {-1})


def _label_of(column: Column) -> Use | None:
    """By what most of its own cells say: "6-6", "Deal 2" or "Game 3"."""
    counted = [each for cell in column.filled if (each := words.counted(cell.text)) and each.word]
    if 2 * len(counted) <= len(column.filled):
        return None
    word = Counter(each.word for each in counted).most_common(1)[0][0]
    if word in ("game", "round", "double"):
        return Use.GAMES if word == "game" else Use.ROUNDS
    is_count = word not in ("player", "summary", "other") and _counts_up([each.number for each in counted])
    return Use.ROUNDS if is_count else None
