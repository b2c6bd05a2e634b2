"""One player's own part of the table: their tiles and their moves."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.coach import Reason
from games.engine import Play, tile_points
from games.models import Seat
from games.presenters.stencils import Stencils, joined
from games.queries.table import Table


def hand(stencil: Stencils, table: Table, seat: Seat, order: str, *, can_hand_over: bool) -> SafeString:
    view, mover = table.view_of(seat), table.to_move or seat
    board, legal = view.table.board, () if seat.stand_in else view.legal
    numbers = dict(board.targets)
    plays = sorted((move for move in legal if isinstance(move, Play)), key=lambda play: -numbers[play.target])
    playable = {play.tile for play in plays}
    tiles = list(view.hand)
    if order == "number":
        tiles.sort(reverse=True)
    elif order == "points":
        tiles.sort(key=lambda tile: (tile_points(tile, view.table.rules), tile), reverse=True)
    turn = {"is_my_turn": bool(legal), "foot": board.foot if legal and board.owed else None}
    blanks = {
        "size": "huge" if len(tiles) > 24 else "large" if len(tiles) > 7 else "",
        "tiles": joined([stencil("held", tile=t, fits=t in playable, is_drawn=t == view.drawn, **turn) for t in tiles]),
        "plays": joined([stencil("play", {**play._asdict(), "number": numbers[play.target]}) for play in plays]),
        "open_numbers": SafeString("".join([f"<li>{number}</li>" for number in sorted(board.wanted, reverse=True)])),
        "mover": mover.index,
        "name": mover.name,
    }
    return stencil(
        "hand",
        blanks,
        order=order,
        can_play=bool(plays),
        forced=legal[0] if legal and not plays else None,
        stand_in=seat.stand_in,
        can_hand_over=can_hand_over,
        can_hint=len(table.people) == 1,
        has_hints=table.game.has_hints,
    )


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
