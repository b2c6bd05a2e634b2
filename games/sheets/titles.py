"""Giving each game the date that is written over it, under it or on its worksheet's tab."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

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


def date_games(sheet: Sheet, games: Sequence[WrittenGame], advice: Advice) -> Question | None:
    titles = [cell for cell in sheet.cells if cell.kind is Kind.DATE and not cell.role]
    undated = [game for game in games if not game.date]
    side = advice.get("captions") or _side(sheet, titles, games) if titles and undated else "above"
    numbers, claimed = [cell.row.number for cell in titles], set[Cell]()
    tops = sorted(game.top.number for game in games)
    for game in undated:
        if side == "below":
            end = next(iter(tops[bisect_right(tops, game.bottom.number) :][:1]), numbers[-1] + 1)
            near = titles[bisect_right(numbers, game.bottom.number) : bisect_left(numbers, end)]
        else:
            at = bisect_right(numbers, game.top.number)
            near = titles[max(0, at - _FAR) : at][::-1]
        if title := _title_of(game, near, claimed):
            game.date, title.role = title, Role.DATE
            game.is_labelled |= title not in claimed
            claimed.add(title)
        elif kind_of(sheet.title) is Kind.DATE and not dates.has_several(sheet.title):
            game.date = Cell(game.top, game.table.first, sheet.title, Kind.DATE)
        game.is_labelled |= game is games[0] and (bool(game.date) or words.mentioned(sheet.title) == "game")
    if side:
        return None
    above = Choice(gettext_noop("Each date is above its game"), "captions", "above")
    below = Choice(gettext_noop("Each date is below its game"), "captions", "below")
    return Question(gettext_noop("Is each date above its game, or below it?"), titles[-1].place, above, below)


def _title_of(game: WrittenGame, near: Sequence[Cell], claimed: set[Cell]) -> Cell | None:
    """`near` has the nearest first. One date may be over several games side by side, and then it is at the left."""
    table = game.table
    own = next((cell for cell in near if table.left <= cell.column < table.right), None)
    return own if own and own not in claimed else next((cell for cell in near if cell.column < table.right), None)


def _side(sheet: Sheet, titles: Sequence[Cell], games: Sequence[WrittenGame]) -> str:
    """By whether the first game has a date over it and the last one under it, and by where the empty rows fall."""
    empties = {row.number: row.number - at for at, row in enumerate(sheet.rows)}
    tops, bottoms = sorted(game.top.number for game in games), sorted(game.bottom.number for game in games)
    has_first, has_last = titles[0].row.number <= tops[0], titles[-1].row.number > bottoms[-1]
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
    return by_spacing or ("" if has_first and len(titles) > 2 else "above")
