"""Giving each game the date that is written over it, under it or on its worksheet's tab."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from games.sheets import dates, words
from games.sheets.advice import Advice
from games.sheets.errors import Choice, Question, gettext_noop
from games.sheets.grid import Cell, Kind, Role, Sheet, kind_of
from games.sheets.written import WrittenGame

_FAR = 200  # Titles, past which one that is over another table is no longer looked behind.


def year_on(sheet: Sheet, advice: Advice) -> str:
    """For dates that have none: the one year on its tab or in its title. "2019-20" is two."""
    texts = [sheet.title, *(cell.text for row in sheet.rows[:3] if len(row.cells) < 3 for cell in row.cells.values())]
    years = {match[0] for text in texts for match in re.finditer(rf"{dates.YEAR.pattern}(?:[-/–]\d+)?", text)}
    return advice.get(f"year:{sheet.key}") or (years.pop() if len(years) == 1 and len(min(years)) == 4 else "")


def date_games(sheet: Sheet, games: Sequence[WrittenGame], advice: Advice) -> Iterator[Question]:
    loose = [cell for cell in sheet.cells if not cell.role and cell.kind in (Kind.DATE, Kind.WORDS)]
    titles = [cell for cell in loose if cell.kind is Kind.DATE]
    on_tab = kind_of(sheet.title) is Kind.DATE and not dates.has_several(sheet.title)
    undated = [game for game in games if not game.date]
    side = advice.get("captions") or _side(sheet, titles, games, on_tab=on_tab) if titles and undated else "above"
    if not side:
        above = Choice(gettext_noop("Each date is above its game"), "captions", "above")
        below = Choice(gettext_noop("Each date is below its game"), "captions", "below")
        yield Question(gettext_noop("Is each date above its game, or below it?"), titles[-1].place, above, below)
    finder = _Finder(
        titles, [cell.row.number for cell in loose if cell.kind is Kind.WORDS and dates.YEAR.search(cell.text)], games
    )
    for game in undated:
        if title := finder.under(game) if side == "below" else finder.over(game):
            game.is_labelled |= not title.role
            game.date, title.role = title, Role.DATE
        elif on_tab:
            game.date = Cell(game.top, game.table.first, sheet.title, Kind.DATE)
        game.is_labelled |= game is games[0] and (bool(game.date) or words.mentioned(sheet.title) == "game")
    for game in undated:
        row, left = game.date.row.cells.values() if game.date and game.date.role else (), game.table.left
        if other := next(
            (cell for cell in row if cell.kind is Kind.DATE and not cell.role and left <= cell.column < game.right),
            None,
        ):
            reason = gettext_noop("“%(text)s” is a second date over one game. Keep one.")
            yield Question(reason, other.place, other.leave_out, text=other.text)


def _wording(title: Cell) -> str:
    return re.sub(r"\d+", "", words.unaccented(title.text).replace(dates.find(title.text), ""))


class _Finder:
    def __init__(self, titles: Sequence[Cell], vague: Sequence[int], games: Sequence[WrittenGame]) -> None:
        """`vague` has the rows of titles such as "Easter 2024"."""
        self._titles, self._rows, self._vague = titles, [cell.row.number for cell in titles], vague
        self._tops, self._bottoms = (
            sorted(game.top.number for game in games),
            sorted(game.bottom.number for game in games),
        )
        self._wordings = Counter(map(_wording, titles))

    def under(self, game: WrittenGame) -> Cell | None:
        after = bisect_right(self._tops, game.bottom.number)
        end = bisect_left(self._rows, self._tops[after]) if after < len(self._tops) else None
        near = self._titles[bisect_right(self._rows, game.bottom.number) : end][:_FAR]
        return self._nearest(game, sorted(near, key=lambda cell: (cell.row.number, -cell.column)))

    def over(self, game: WrittenGame) -> Cell | None:
        at, before = bisect_right(self._rows, game.top.number), bisect_left(self._bottoms, game.top.number)
        near = self._titles[max(0, at - _FAR) : at][::-1]
        last_game = self._bottoms[before - 1] if before else 0
        # Of several since the last game, one that is worded like the other games' is its own.
        fresh = [cell for cell in near if cell.row.number > last_game]
        title = self._nearest(
            game, [*sorted(fresh, key=lambda cell: self._wordings[_wording(cell)] < 2), *near[len(fresh) :]]
        )
        is_vague = bisect_left(self._vague, game.top.number) > bisect_right(self._vague, last_game)
        return None if title and is_vague and title.row.number <= last_game else title

    @staticmethod
    def _nearest(game: WrittenGame, near: Sequence[Cell]) -> Cell | None:
        """One date may be over several games side by side, and then it is at the left."""
        own = next((cell for cell in near if game.table.left <= cell.column < game.right), None)
        return own if own and not own.role else next((cell for cell in near if cell.column < game.right), None)


def _side(sheet: Sheet, titles: Sequence[Cell], games: Sequence[WrittenGame], *, on_tab: bool) -> str:
    """By whether the first game has a date over it and the last one under it, and by where the empty rows fall."""
    empties = {row.number: row.number - at for at, row in enumerate(sheet.rows)}
    tops, bottoms = sorted(game.top.number for game in games), sorted(game.bottom.number for game in games)
    has_first, has_last = on_tab or titles[0].row.number <= tops[0], titles[-1].row.number > bottoms[-1]
    votes = 0
    for number in {cell.row.number for cell in titles}:
        before, after = bisect_left(bottoms, number), bisect_left(tops, number)
        over = empties[number] - empties[bottoms[before - 1]] if before else 1
        under = empties[tops[after]] - empties[number] if after < len(tops) else 1
        if (before and after < len(tops)) or (has_first and has_last):
            votes += (under < over) - (under > over)
    by_spacing = "above" if votes > 0 else "below" if votes else ""
    if has_first != has_last:
        by_ends = "above" if has_first else "below"
        return by_ends if by_spacing in ("", by_ends) else ""
    return by_spacing or ("" if has_first and len({cell.row for cell in titles}) > 2 else "above")
