"""Telling a row of headings from the rest, and which of the four shapes it begins."""

from enum import Enum, auto
from typing import NamedTuple

from games.sheets import dates, words
from games.sheets.cells import Row
from games.sheets.scores import Heading


class Shape(Enum):
    PAPER = auto()  # A row is a player.
    TURNED = auto()  # A row is a round.
    SEASON = auto()  # A row is a game.
    LIST = auto()  # A row is one player's game.


class Layout(NamedTuple):
    shape: Shape
    header: Row
    label: int  # The column that says whose a row is: its player, round or date.
    roles: dict[str, int]  # The first column with each kind of heading.
    rounds: dict[int, Heading]
    players: dict[int, str]


def layout_of(row: Row, below: Row | None, current: Layout | None) -> Layout | None:
    """None unless the row is one of headings. `below` is the next that has more than one cell."""
    if below is None or len(row.cells) < 2:
        return None
    roles = {role: column for column, text in reversed(row.cells.items()) if (role := words.role(text))}
    rest = {column: text for column, text in row.cells.items() if not words.role(text)}
    return _of_rounds(row, below, current, roles, rest) or _of_players(row, below, roles, rest)


def _of_rounds(
    row: Row, below: Row, current: Layout | None, roles: dict[str, int], rest: dict[int, str]
) -> Layout | None:
    label = roles.get("player", min(below.cells))
    rounds = {
        column: heading
        for column, text in rest.items()
        if column != label and (heading := words.round_heading(text, even_as_date=True))
    }
    if not (rounds or roles.get("total", label) != label) or words.figure(below.cells.get(label, "")) is not None:
        return None
    if "player" in roles:
        is_list = "date" in roles or "game" in roles
        return Layout(Shape.LIST if is_list else Shape.PAPER, row, label, roles, rounds, {})
    if "date" in roles or words.round_heading(below.cells[label]):
        return None
    # The corner may be empty, or hold a title. Then only the headings themselves tell this from a player's scores.
    numbers, corner = [number for _kind, number in rounds.values()], row.cells.get(label, "")
    is_run = len(numbers) > 2 and sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers)))
    is_worded = roles.get("total", label) != label or any(words.figure(rest[column]) is None for column in rounds)
    may_begin = current is None or (current.shape == Shape.PAPER and (not corner or dates.find(corner, row.where)))
    is_only_rounds = not rest.keys() - rounds.keys() - {label}
    if (is_worded and (len(rounds) > 1 or is_only_rounds)) or (
        is_run and is_only_rounds and (may_begin or "round" in roles)
    ):
        return Layout(Shape.PAPER, row, label, roles, rounds, {})
    return None


def _of_players(row: Row, below: Row, roles: dict[str, int], rest: dict[int, str]) -> Layout | None:
    label = roles.get("date", roles.get("round", min(below.cells)))
    players = {column: text for column, text in rest.items() if column != label}
    if sum(words.figure(text) is None and not words.is_blank(text) for text in players.values()) < max(
        2, len(players) - 1
    ):
        return None
    if sum(words.figure(below.cells.get(column, "")) is not None for column in players) < 1 and not roles:
        return None
    first = below.cells.get(label, "")
    if "round" in roles and "date" not in roles:
        return Layout(Shape.TURNED, row, label, roles, {}, players)
    if "date" in roles or dates.in_column(first, below.where) or roles.get("game") == label:
        is_dated = "date" in roles or roles.get("game") != label or dates.in_column(first, below.where)
        return Layout(Shape.SEASON, row, label, {**roles, "date": label} if is_dated else roles, {}, players)
    if words.round_heading(first) or words.role(first) == "total":
        return Layout(Shape.TURNED, row, label, roles, {}, players)
    return None
