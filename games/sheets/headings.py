"""Telling a row of headings from one of scores, and where each table's headings begin in a row that has several."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.sheets import words
from games.sheets.grid import NUMBERS, Cell, Kind, Row

_BY_CHANCE = 4  # So many of a player's scores may happen to count up.
_LOOK_AHEAD = 30  # Rows with no scores, such as those of people who were away, between headings and the first that has.


class Above(NamedTuple):
    """The table that some cells would belong to, if they are not headings."""

    headings: Sequence[Cell]
    is_parted: bool  # From them, by an empty row or a title.


def first_scores(below: Sequence[Row], left: int, right: float) -> Row | None:
    scored = (row for row in below[:_LOOK_AHEAD] if any(cell.kind in NUMBERS for cell in row.within(left, right)))
    return next((row for row in scored if not row.is_hidden), None)


def parts(cells: Sequence[Cell], below: Sequence[Row]) -> Iterator[list[Cell]]:
    """Were these headings, those of each table."""
    part: list[Cell] = []
    for at, cell in enumerate(cells):
        if part and at + 1 < len(cells) and _begins_another(part, cell, cells[at + 1], below):
            yield part
            part = []
        part.append(cell)
    if part:
        yield part


def _begins_another(part: Sequence[Cell], cell: Cell, after: Cell, below: Sequence[Row]) -> bool:
    has_gap, meanings = cell.column > part[-1].column + 1, {words.meaning(each.text) for each in part}
    is_again = cell.text == part[0].text or (words.is_whose(cell.text) and words.meaning(cell.text) in meanings)
    is_title = cell.kind is Kind.DATE and not any(each.kind is Kind.DATE for each in part[1:])
    if not (has_gap or is_again or is_title) or all(words.is_whose(each.text) for each in part):
        return False
    if words.meaning(cell.text) == "player" and {"date", "game"} & meanings and not has_gap:
        return False  # A game's row may have a name and a total for each player.
    if (scores := first_scores(below, cell.column, after.column + 1)) is None:
        return is_again or words.is_whose(cell.text)
    if words.mentioned(cell.text) in ("notes", "other") and after.column == cell.column + 1:
        return has_gap and words.is_whose(after.text)
    if words.is_whose(cell.text):
        return len(part) > 1
    # Its corner may be empty, or hold a title. What tells is a column that is not scores.
    corner, before = scores.cells.get(cell.column - 1), scores.cells.get(cell.column - 2)
    if has_gap and corner and (corner.kind is not Kind.FIGURE or not before or is_again):
        return corner.kind is not Kind.BLANK and len(part) > 1
    is_label = scores.at(cell.column).kind in (Kind.WORDS, Kind.DATE) or _is_double(scores.at(cell.column))
    return len(part) > 1 and (is_label or (has_gap and cell.kind is Kind.DATE and after.kind is Kind.WORDS))


def _is_double(cell: Cell) -> bool:
    return cell.kind is Kind.ODD and bool((counted := words.counted(cell.text)) and counted.is_round)


def are_plainly_scores(cells: Sequence[Cell]) -> bool:
    """A quick test that most rows pass, and that no row of headings can."""
    figures = [words.figure(cell.text) for cell in cells if cell.kind is Kind.FIGURE]
    if not figures or any(cell.kind is Kind.WORDS and words.meaning(cell.text) for cell in cells):
        return False
    return not words.is_run([each or 0 for each in figures[-3:]])


def are_headings(cells: Sequence[Cell], below: Sequence[Row], right: float, above: Above | None) -> bool:
    """`right` is where any next table begins. In doubt they are scores, so that a fault in them is named."""
    meanings = [words.meaning(cell.text) for cell in cells]
    scores = first_scores(below, cells[0].column, cells[-1].column + 1)
    if len(cells) < 2:
        is_total = meanings == ["total"] and bool(scores and scores.at(cells[0].column - 1).kind is Kind.WORDS)
        return is_total and not (above and above.headings[0].column < cells[0].column and not above.is_parted)
    is_anchored = any(words.is_whose(cell.text) for cell in cells) or "total" in meanings[1:]
    if meanings[0] in ("total", "summary", "other", "notes") and not any(words.is_whose(cell.text) for cell in cells):
        return meanings[0] == "summary" and not any(cell.kind in NUMBERS for cell in cells) and bool(scores)
    if any(cell.kind in NUMBERS for cell in cells):
        return _are_numbered(cells, scores, above, is_anchored=is_anchored)
    named = {cell.text for cell in cells if cell.kind is not Kind.BLANK and not words.marks(cell.text)}
    is_counted = sum(cell.kind is Kind.DATE or bool(words.counted(cell.text)) for cell in cells[1:]) > 1
    if not (scores and _cover(cells, scores, right)):  # A blank form.
        is_dated = any(cell.kind is Kind.DATE for cell in cells[1:])
        return is_anchored and not is_dated and (len(cells) > 2 or all(meanings))
    if len(named) < 2 or above is None or is_anchored or is_counted:
        return len(named) > 1
    is_round = bool((label := words.counted(cells[0].text)) and label.is_round)
    return not is_round and (above.is_parted or bool(named & {cell.text for cell in above.headings}))


def _are_numbered(cells: Sequence[Cell], scores: Row | None, above: Above | None, *, is_anchored: bool) -> bool:
    """Whether the numbers among them are those of rounds or games."""
    numbered = [cell for cell in cells if cell.kind in NUMBERS]
    counted = [each for cell in numbered if (each := words.counted(cell.text))]
    numbers = [each.number for each in counted]
    span = len(set(numbers))
    is_repeated = span > 1 and numbers == numbers[:span] * (len(numbers) // span) and words.is_run(numbers[:span])
    if len(counted) < len(numbered) or (2 * span <= len(numbers) and not is_repeated):
        return False
    if all(each.word or cell.kind is Kind.ODD for each, cell in zip(counted, numbered, strict=True)):
        return is_anchored or len(numbers) > 1 or any(cell.kind is Kind.DATE for cell in cells[1:])
    before = [cell for cell in cells if cell.column < numbered[0].column]
    if above and not before and any(cell.kind is Kind.WORDS and not words.meaning(cell.text) for cell in cells):
        return False  # A list's row may begin with its game's number, and have the word "Total" in it.
    meanings, numbers = {words.meaning(cell.text) for cell in cells}, numbers[:span] if is_repeated else numbers
    if "player" in meanings or ("total" in meanings and words.meaning(cells[0].text) != "total"):
        return len(cells) > 2 and (max(numbers) <= words.MAX_ROUNDS or words.is_run(numbers))
    names = scores.within(cells[0].column - (not before), numbered[0].column) if scores else ()
    if not words.is_run(numbers) or not any(cell.kind is Kind.WORDS for cell in names):
        return False
    if is_anchored or not before:
        return True
    if above is None:
        return len(numbers) > 2
    corner = before[0]
    is_title = corner.kind is Kind.DATE or words.mentioned(corner.text) == "game"
    is_same = [cell.text for cell in numbered] == [cell.text for cell in above.headings if cell.kind in NUMBERS]
    if len(numbers) > _BY_CHANCE or (is_title and above.is_parted):
        return is_same or above.is_parted
    return is_same and (is_title or corner.text == above.headings[0].text)


def _cover(cells: Sequence[Cell], scores: Row, right: float) -> bool:
    """Whether half or more of the numbers beneath have one of these above them. A title has few."""
    columns, end = {cell.column for cell in cells}, cells[-1].column + 1
    while end in scores.cells and end < right:
        end += 1
    numbers = [cell.column for cell in scores.within(cells[0].column, end) if cell.kind in NUMBERS]
    return 2 * len(columns.intersection(numbers)) >= len(numbers)
