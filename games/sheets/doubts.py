"""What would read without a fault, but perhaps not as it was meant. One answer can settle each for the whole file."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from games.sheets.advice import NO, OUT, YES, Advice, Use
from games.sheets.columns import POINTS, Columns
from games.sheets.errors import Choice, Question, gettext_noop
from games.sheets.grid import Cell, Kind, Role
from games.sheets.rows import Scored, round_of
from games.sheets.words import MAX_ROUNDS, figure, is_cross


def crosses(columns: Columns, advice: Advice) -> Iterator[Question]:
    """People cross out those who were away, but some mark going out so."""
    table, points = columns.table, columns.of(*POINTS)
    cells = (row.at(each.index) for row in table.rows if table.use(row) != OUT for each in points)
    found = [cell for cell in cells if is_cross(cell.text)]
    if found and "crosses" not in advice:
        reason = gettext_noop("What does “%(text)s” mean? If that differs from cell to cell, type each one’s score.")
        away = Choice(gettext_noop("They did not play"), "crosses", "empty")
        zero = Choice(gettext_noop("They scored 0"), "crosses", "zero")
        yield Question(reason, found[0].place, away, zero, text=found[0].text)
    # Among rounds they stay empty, so that someone who went home is still asked about.
    has_rounds = columns.are_rows_rounds or columns.of(Use.ROUND)
    for cell in found if advice.get("crosses") == "zero" and not has_rounds else ():
        cell.text, cell.kind = "0", Kind.FIGURE


def merged_scores(columns: Columns) -> Iterator[Question]:
    """A tie may be written once for both, and then the second would seem not to have played."""
    table, merged = columns.table, columns.table.top.sheet.merged
    rows = [row for row in table.rows if table.use(row) != OUT] if merged else []
    # Beside a list of rounds, a total may well reach down all those that it adds up.
    points = [each.index for each in columns.of(*POINTS) if each.use is not Use.TOTAL or not columns.are_rows_rounds]
    for at, row in enumerate(rows):
        for cell in (row.at(index) for index in points if (row.number, index) in merged):
            bottom, right = merged[row.number, cell.column]
            down = rows[at : bisect_right(rows, bottom, key=lambda each: each.number)]
            covered = (each.at(index) for each in down for index in points if cell.column <= index <= right)
            is_score = cell.kind is Kind.FIGURE and cell.role is not Role.OUT
            if is_score and (empty := next((each for each in covered if not each.text), None)):
                reason = gettext_noop("This cell is merged with %(cell)s. Is it a tie?")
                is_tie = Choice(gettext_noop("Yes, it is %(text)s too"), f"cell:{empty.key}", str(figure(cell.text)))
                are_empty = Choice(gettext_noop("No, all such cells are empty"), "merged", YES)
                yield Question(reason, empty.place, is_tie, are_empty, cell=str(cell.place), text=cell.text)
                return


def carried_on(games: Sequence[list[Scored]], label: int, advice: Advice) -> tuple[list[list[Scored]], list[Question]]:
    """Rounds that count on under another date may be one game: it was put by for a week, or the date is a slip."""
    joined: list[list[Scored]] = []
    questions: list[Question] = []
    for rows in games:
        counts_on = bool(joined) and _counts_on(joined[-1], rows, label)
        if counts_on and "carried" not in advice and not questions:
            questions.append(_one_game_or_two(rows[0].date or rows[0].row.at(label)))
        if counts_on and advice.get("carried") == YES:
            joined[-1] = sorted([*joined[-1], *rows], key=lambda each: each.row.number)
        else:
            joined.append(rows)
    return joined, questions


def _counts_on(before: Sequence[Scored], after: Sequence[Scored], label: int) -> bool:
    def rounds(rows: Sequence[Scored]) -> set[int]:
        return {counted.number for each in rows if (counted := round_of(each.row.at(label)))}

    first, then = before[0], after[0]
    if (first.block, first.number) != (then.block, then.number) or first.date is then.date:
        return False
    done, more = rounds(before), rounds(after)
    if len(done) > MAX_ROUNDS:  # It will be refused already, and joining a whole file would be slow.
        return False
    return done.isdisjoint(more) and any(each + step in done for each in more for step in (1, -1))


def _one_game_or_two(date: Cell) -> Question:
    reason = gettext_noop("The date changes here, but the rounds count on. Is it still the same game?")
    same = Choice(gettext_noop("Such rounds are one game, on its first date"), "carried", YES)
    return Question(reason, date.place, same, Choice(gettext_noop("Each date is another game"), "carried", NO))
