"""The boards that teach the game, drawn by the renderer that draws real ones."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine import Board, Play, Rules, Tile
from games.tables.render.board import board_svg
from games.tables.render.tiles import lone_tile

_PLAYS = "6-4@6-6 6-2@6-6 6-1@6-6 6-5@6-6 3-2@6-2 4-4@6-4 4-1@4-4 5-4@4-4 4-3@4-4 3-3@3-2 5-3@3-3 3-0@3-3 3-1@3-3"


def _board(double: int, plays: list[str], label: str, sides: int = 4) -> SafeString:
    board = Board.opened_with(Tile(double, double), sides)
    for play in plays:
        board = board.lay(Play.parse(play))
    return board_svg(board, Rules(opening_sides=sides), label)


def _after(count: int, label: str) -> SafeString:
    return _board(6, _PLAYS.split()[:count], label)


def _tiles(written: str) -> SafeString:
    return SafeString("".join(lone_tile(Tile.parse(tile), upright=True) for tile in written.split()))


def of_house_rules() -> dict[str, SafeString]:
    """By rule."""
    return {
        "set": _tiles("6-6 9-9 12-12 15-13"),
        "draw": _board(6, _PLAYS.split()[:6], _("The double four needs three toes, so anyone with no four must draw")),
        "blanks": _tiles("0-0 5-0"),
        "opener": _board(6, [], _("The double six, set out alone")),
        "order": _tiles("0-0 1-1 2-2 3-3"),
        "opening_sides": _board(6, [f"6-{n}@6-6" for n in range(6)], _("The double six with a foot on each side"), 6),
    }


def drawn() -> dict[str, SafeString]:
    return {
        "opening": _after(2, _("The double six, with two of its four sides filled")),
        "arms": _after(5, _("The double six with all four sides filled, and a tile added to one arm")),
        "foot": _after(7, _("The double four laid crosswise, with one toe played and two to go")),
        "game": _after(13, _("A game in progress, with two finished chicken feet")),
    }
