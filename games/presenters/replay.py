"""One step of a replay, with every hand face up."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import engine
from games.bots.coach import Reason
from games.models import Review, Round, Seat
from games.presenters import hand, words
from games.presenters.board import LIVE_FRAME, board_svg
from games.presenters.sheet import score_sheet
from games.queries.records import played_through
from games.queries.table import Table


def replay_step(
    table: Table, rounds: Sequence[Round], number: int, move: int, slip: dict[str, Any] | None = None
) -> dict[str, Any]:
    """The position after `move` moves of round `number`. A move past the end gives the end.

    With a review's `slip`, the board also shows the better move, and the hands stay as they were before it.
    """
    round_ = rounds[number - 1]
    steps, movers = played_through(table, rounds, number)
    last = len(steps) - 1
    move = min(move, last)
    position = steps[move]
    view = engine.table_view(position)
    names = table.names

    board = position.board.lay(engine.Play.parse(slip["better"])) if slip else position.board

    note = words.ending(view, names) if view.ending else words.call(view)

    def link(number: int, move: int | str) -> str:
        return f"?round={number}&move={move}"

    return {
        "game": table.game,
        "round_number": number,
        "round_links": [(other.number, link(other.number, 0)) for other in rounds],
        "move": move,
        "last_move": last,
        "here": link(number, move) + ("&better" if slip else ""),
        "start": link(number, 0),
        "end": link(number, last),
        "back": link(number, move - 1) if move else link(number - 1, "end") if number > 1 else "",
        "onward": link(number, move + 1) if move < last else link(number + 1, 0) if number < len(rounds) else "",
        "board": board_svg(board, position.rules, _("The board"), frame=LIVE_FRAME),
        "caption": _better(slip)
        if slip
        else words.latest(view, names, words.credited(movers[:move], view, table.seats)),
        "note": f"{_why(slip, names)} {_played(slip)}" if slip else note,
        "is_better": bool(slip),
        "hands": [
            {"seat": seat, "tiles": tiles, "points": points, "is_to_move": seat.index == position.turn}
            for seat, tiles, points in zip(table.seats, position.hands, position.points, strict=True)
        ],
        "yard": position.yard,
        "sheet": score_sheet(table, latest=round_.double),
        "fingerprint": round_.fingerprint,
        "salt": round_.salt,
    }


def slips(review: Review) -> list[dict[str, Any]]:
    names = [seat.name for seat in Seat.objects.filter(game=review.game_id).select_related("player")]
    return [
        {**slip, "better": _better(slip), "played": _played(slip), "why": _why(slip, names)}
        for slip in review.costliest
    ]


def _why(slip: dict[str, Any], names: Sequence[str]) -> str:
    """An older review has no reason stored, and every better move did best in the samples."""
    return hand.hint(Reason(*slip.get("why", ["sampled"])), names)


def _better(slip: dict[str, Any]) -> str:
    points = round(slip["points"])
    sentence = ngettext(
        "%(tile)s on %(target)s was better, by about %(points)d point.",
        "%(tile)s on %(target)s was better, by about %(points)d points.",
        points,
    )
    return sentence % {**engine.Play.parse(slip["better"])._asdict(), "points": points}


def _played(slip: dict[str, Any]) -> str:
    return _("You played %(tile)s on %(target)s.") % engine.Play.parse(slip["played"])._asdict()
