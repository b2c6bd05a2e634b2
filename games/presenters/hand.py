"""One player's own part of the table: their tiles and their moves."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.coach import Reason
from games.engine import DRAW, PASS, Play, SeatView, Tile, tile_points


def hand(view: SeatView, order: str) -> dict[str, Any]:
    table = view.table
    numbers = dict(table.board.targets)
    plays = sorted((move for move in view.legal if isinstance(move, Play)), key=lambda play: -numbers[play.target])
    playable = {play.tile for play in plays}
    tiles = list(view.hand)
    if order == "number":
        tiles.sort(reverse=True)
    elif order == "points":
        tiles.sort(key=lambda tile: (tile_points(tile, table.rules), tile), reverse=True)
    return {
        "hand": [(tile, "" if tile in playable else _why_not(view, tile), tile == view.drawn) for tile in tiles],
        "is_my_turn": bool(view.legal),
        "plays": [(play, str(numbers[play.target])) for play in plays],
        "must_draw": DRAW in view.legal,
        "must_pass": PASS in view.legal,
    }


def _why_not(view: SeatView, tile: Tile) -> str:
    board = view.table.board
    if not view.legal:
        return _("It is not your turn.")
    if board.owed:
        return _("The %(double)s must be filled first, and only a %(number)d fits it.") % {
            "double": board.foot,
            "number": board.foot.high,
        }
    if tile.is_double:
        return _("No open end shows a %(number)d.") % {"number": tile.high}
    return _("No open end shows a %(high)d or a %(low)d.") % tile._asdict()


def hint(reason: Reason, names: Sequence[str]) -> str:
    kind, number, count = reason
    sentences = {
        "only": _("It is your only move."),
        "out": _("It is your last tile, so you go out."),
        "lacks": _("%(name)s has shown that they hold no %(number)d."),
        "toes": ngettext(
            "You hold %(count)d more tile for its toes.", "You hold %(count)d more tiles for its toes.", count
        ),
        "heaviest": _("It sheds the most points: %(number)d."),
        "follow_up": _("It leaves a %(number)d open, and you hold one to follow it."),
        "sampled": _("It did best over many ways that the hidden tiles could lie."),
    }
    return sentences[kind] % {"name": names[count] if kind == "lacks" else "", "number": number, "count": count}
