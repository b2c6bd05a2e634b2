"""Which of a table's rows, and which of its columns, make up each game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import datetime

from games.sheets import words
from games.sheets.advice import Use
from games.sheets.columns import Column, Columns
from games.sheets.grid import Cell, Kind, Row
from games.sheets.rows import Rows, Scored, round_of

Moment = Callable[[Cell], datetime | None]  # None if it is still to be asked about.


def name_on(row: Row, columns: Columns, names: Column) -> Cell:
    cell = row.at(names.index)
    if not columns.rest_of_name:
        return cell
    whole = " ".join(filter(None, (row.at(each.index).text for each in (names, *columns.rest_of_name))))
    return Cell(row, cell.column, whole, Kind.WORDS)


def round_key(label: Cell) -> Hashable:
    return (counted := round_of(label)) and counted.number


class Grouping:
    def __init__(self, columns: Columns, rows: Rows, moment: Moment, *, parts_at_repeats: bool) -> None:
        self._columns, self._rows, self._moment, self._parts_at_repeats = columns, rows, moment, parts_at_repeats
        self._names, self._labels = columns.of(Use.NAMES), columns.of(Use.ROUNDS)

    def __iter__(self) -> Iterator[list[Scored]]:
        blocks, groups = defaultdict(list), defaultdict(list)
        for each in self._rows.scored:
            blocks[each.block].append(each)
        for block in blocks.values():
            # A game's one date may be written beside any of its rows.
            if len(dated := {each.date for each in block} - {None}) == 1 and not self._repeats(block):
                (date,) = dated
                for each in block:
                    each.date = date
            for each, when in zip(block, self._whens(block), strict=True):
                groups[each.block, when, each.number].append(each)
        for group in groups.values():
            yield from self._parted(group) if self._repeats(group) else [group]

    def _whens(self, block: Sequence[Scored]) -> list[Hashable]:
        """A time tells a day's games apart, unless a row has one to itself, as when a form stamps each."""
        moments = [each.date and (self._moment(each.date) or each.date.text) for each in block]
        alone = (each for each, rows in Counter(moments).items() if rows == 1 and len(self._names) < 2)
        stamped = {each.date() for each in alone if isinstance(each, datetime)}
        return [each.date() if isinstance(each, datetime) and each.date() in stamped else each for each in moments]

    def _whose(self, each: Scored) -> Hashable:
        """What no two rows of one game share."""
        names = [words.spelling(name_on(each.row, self._columns, column).text) for column in self._names]
        labels = [round_key(each.row.at(column.index)) for column in self._labels]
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
            is_parted = has_gap or each.is_after_note or starts_afresh or self._parts_at_repeats
            if at > start and ((whose[at] in seen and is_parted) or (has_gap and not self._labels)):
                yield list(rows[start:at])
                start, seen = at, set()
            seen.add(whose[at])
        yield list(rows[start:])


def side_by_side(columns: Columns, use: Use) -> list[list[Column]]:
    """Games may share one column of names, or of rounds. Each has these columns, with any totals."""
    found = columns.of(use, Use.TOTAL)
    headings = [words.spelling(each.heading.text) for each in found if each.use is use]
    if len({*headings}) == len(headings):
        return [found]
    groups: list[list[Column]] = [[]]
    for column in found:
        is_again = column.heading.text == next((each.heading.text for each in groups[-1] if each.use is use), None)
        has_gap = bool(groups[-1]) and column.index > groups[-1][-1].index + 1
        if column.use is use and (has_gap if use is Use.PLAYER else is_again):
            groups.append([])
        groups[-1].append(column)
    return groups if all(sum(each.use is use for each in group) > 1 for group in groups) else [found]
