"""The boards that teach the game, drawn by the renderer that draws real ones."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine import Board, Play, Rules, Tile
from games.presenters.board import board_svg

_PLAYS = "6-4@6-6 6-2@6-6 6-1@6-6 6-5@6-6 3-2@6-2 4-4@6-4 4-1@4-4 5-4@4-4 4-3@4-4 3-3@3-2 5-3@3-3 3-0@3-3 3-1@3-3"


def _after(count: int, label: str) -> SafeString:
    board = Board.opened_with(Tile(6, 6), 4)
    for play in _PLAYS.split()[:count]:
        board = board.lay(Play.parse(play))
    return board_svg(board, Rules(), label)


def drawn() -> dict[str, SafeString]:
    return {
        "opening": _after(2, _("The double six, with two of its four sides filled")),
        "arms": _after(5, _("The double six with all four sides filled, and a tile added to one arm")),
        "foot": _after(7, _("The double four laid crosswise, with one toe played and two to go")),
        "game": _after(13, _("A game in progress, with two finished chicken feet")),
    }
